// Parses queries, once each, and refuses those whose mere shape would make validating or running them slow.
import {
  GraphQLError,
  Kind,
  Lexer,
  parse,
  Source,
  TokenKind,
  type DocumentNode,
  type FragmentDefinitionNode,
  type SelectionSetNode,
} from "graphql/index.js";
import { LRUCache } from "lru-cache";
import type { Fragments } from "./fields.js";

const MAX_TOKENS = 30_000;
const MAX_DEFINITIONS = 300;
const MAX_DEPTH = 25;
/** With every fragment written out where it is used. */
const MAX_FIELDS = 10_000;
/** Validation compares every two fields that answer to one name. */
const MAX_REPEATS = 500;

export const MAX_NESTING = 64;

export function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (value === null || typeof value !== "object") return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(levels - 1, inner));
}

/** A request that cannot be run. Each service says so in its vendor's words. */
export class UnreadableQuery extends Error {
  constructor(
    readonly kind: "parameters" | "syntax" | "operation" | "complexity",
    message: string,
    readonly locations?: GraphQLError["locations"],
  ) {
    super(message);
  }
}

export const tooComplex = (detail: string): UnreadableQuery => new UnreadableQuery("complexity", detail);

export interface ParsedQuery {
  readonly document: DocumentNode;
  readonly fragments: Fragments;
  readonly introspects: boolean;
}

const OPENING = new Set<TokenKind>([TokenKind.BRACE_L, TokenKind.BRACKET_L]);
const CLOSING = new Set<TokenKind>([TokenKind.BRACE_R, TokenKind.BRACKET_R]);

/** The parser recurses, so nesting is measured before it runs. */
function checkTokens(source: Source): void {
  const lexer = new Lexer(source);
  let [count, nesting] = [0, 0];
  for (let { kind } = lexer.advance(); kind !== TokenKind.EOF; { kind } = lexer.advance()) {
    nesting += Number(OPENING.has(kind)) - Number(CLOSING.has(kind));
    if (nesting > MAX_NESTING) throw tooComplex(`Brackets may nest ${MAX_NESTING} deep.`);
    if (++count > MAX_TOKENS) throw tooComplex(`It may have ${MAX_TOKENS} tokens.`);
  }
}

function checkShape({ definitions }: DocumentNode, fragments: Fragments): void {
  if (definitions.length > MAX_DEFINITIONS) throw tooComplex(`It may have ${MAX_DEFINITIONS} definitions.`);
  let selections = 0;
  const repeats = new Map<string, number>();

  function walk(set: SelectionSetNode | undefined, path: string, depth: number, within: readonly string[]): void {
    if (!set) return;
    if (depth > MAX_DEPTH || within.length > MAX_NESTING) throw tooComplex(`Selections may nest ${MAX_DEPTH} deep.`);
    for (const selection of set.selections) {
      if (++selections > MAX_FIELDS) throw tooComplex(`It may select ${MAX_FIELDS} fields.`);
      if (selection.kind === Kind.FIELD) {
        const inner = `${path}.${(selection.alias ?? selection.name).value}`;
        const count = (repeats.get(inner) ?? 0) + 1;
        if (count > MAX_REPEATS) throw tooComplex(`It may repeat a field ${MAX_REPEATS} times.`);
        repeats.set(inner, count);
        walk(selection.selectionSet, inner, depth + 1, within);
      } else if (selection.kind === Kind.INLINE_FRAGMENT) {
        walk(selection.selectionSet, path, depth, [...within, ""]);
      } else if (!within.includes(selection.name.value)) {
        // A fragment that contains itself is left for validation to report.
        const name = selection.name.value;
        reached.add(fragments[name]);
        walk(fragments[name]?.selectionSet, path, depth, [...within, name]);
      }
    }
  }

  const reached = new Set<unknown>();
  for (const kind of [Kind.OPERATION_DEFINITION, Kind.FRAGMENT_DEFINITION]) {
    for (const [index, definition] of definitions.entries()) {
      if (definition.kind === kind && "selectionSet" in definition && !reached.has(definition)) {
        walk(definition.selectionSet, String(index), 1, []);
      }
    }
  }
}

function parseAnew(text: string): ParsedQuery {
  const source = new Source(text);
  try {
    checkTokens(source);
    const document = parse(source);
    const named = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
    const fragments = Object.create(null) as Record<string, FragmentDefinitionNode>;
    for (const fragment of named) fragments[fragment.name.value] = fragment;
    checkShape(document, fragments);
    return { document, fragments, introspects: /\b__(schema|type)\b/.test(text) };
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    throw new UnreadableQuery("syntax", error.message, error.locations);
  }
}

/** Sized by the length of the text, which a tree takes some fifty times over. */
const parsed = new LRUCache<string, ParsedQuery>({
  maxSize: 500_000,
  sizeCalculation: (_query, text) => Math.max(text.length, 100),
});

export function parseQuery(text: string): ParsedQuery {
  let query = parsed.get(text);
  if (!query) parsed.set(text, (query = parseAnew(text)));
  return query;
}
