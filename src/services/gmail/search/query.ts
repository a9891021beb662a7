// Gmail's search syntax. No query is malformed: what cannot be read as an operator is text.
import { invalid } from "../errors.js";

export type Query =
  | { readonly kind: "and" | "or"; readonly parts: readonly Query[] }
  | { readonly kind: "not"; readonly part: Query }
  | { readonly kind: "around"; readonly texts: readonly [string, string]; readonly distance: number }
  | Term;

export interface Term {
  readonly kind: "term";
  /** Undefined for plain text. */
  readonly operator?: string | undefined;
  readonly text: string;
}

const OPERATORS =
  "from to cc bcc subject label has filename list in is category after before older newer older_than newer_than size larger smaller rfc822msgid deliveredto header";
const TOKEN = new RegExp(
  String.raw`[(){}]|-(?=[^\s-])|(?:${OPERATORS.replaceAll(" ", "|")}):|\+?"[^"]*"?|[^\s(){}"]+`,
  "gi",
);
const LIMITS = { characters: 4000, terms: 100, depth: 20 };

export const allOf = (parts: readonly Query[]): Query => (parts.length === 1 ? parts[0]! : { kind: "and", parts });

export function parseQuery(text: string): Query {
  if (text.length > LIMITS.characters) invalid(`Invalid query: it may have ${LIMITS.characters} characters at most`);
  const tokens = text.replace(/[“”]/g, '"').match(TOKEN) ?? [];
  let at = 0;
  let terms = 0;
  const isClose = (token: string | undefined): boolean => token === undefined || token === ")" || token === "}";
  const isOperator = (token: string): boolean =>
    token.endsWith(":") && ` ${OPERATORS} `.includes(` ${token.slice(0, -1).toLowerCase()} `);

  function single(operator: string | undefined, depth: number): Query | undefined {
    if (depth > LIMITS.depth) invalid(`Invalid query: it may nest ${LIMITS.depth} deep at most`);
    if (isClose(tokens[at])) return undefined;
    const token = tokens[at++]!;
    if (token === "-") {
      const part = single(operator, depth + 1);
      return part && { kind: "not", part };
    }
    if (token === "(" || token === "{") {
      const parts = sequence(operator, depth + 1);
      at += 1;
      return parts.length === 0 ? undefined : { kind: token === "(" ? "and" : "or", parts };
    }
    if (isOperator(token)) return single(token.slice(0, -1).toLowerCase(), depth + 1);
    if (++terms > LIMITS.terms) invalid(`Invalid query: it may have ${LIMITS.terms} terms at most`);
    return { kind: "term", operator, text: token.replace(/^\+?"|"$/g, "") };
  }

  /** OR binds tighter than a space. */
  function sequence(operator: string | undefined, depth: number): Query[] {
    const parts: Query[] = [];
    while (!isClose(tokens[at])) {
      const token = tokens[at]!;
      const distance = token === "AROUND" && /^\d+$/.test(tokens[at + 1] ?? "") ? Number(tokens[at + 1]) : undefined;
      const isOr = token === "OR" || token === "|";
      at += distance !== undefined ? 2 : isOr || token === "AND" ? 1 : 0;
      const [left, right] = [parts.at(-1), single(operator, depth)];
      if (!right) continue;
      if (left && isOr)
        parts.splice(-1, 1, { kind: "or", parts: [...(left.kind === "or" ? left.parts : [left]), right] });
      else if (
        distance !== undefined &&
        left?.kind === "term" &&
        right.kind === "term" &&
        !left.operator &&
        !right.operator
      ) {
        parts.splice(-1, 1, { kind: "around", texts: [left.text, right.text], distance });
      } else parts.push(right);
    }
    return parts;
  }

  const parts: Query[] = [];
  // A bracket that closes nothing is skipped.
  for (; at < tokens.length; at += 1) parts.push(...sequence(undefined, 0));
  return allOf(parts);
}
