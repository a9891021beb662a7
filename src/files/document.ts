import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { codeOf, messageOf, Refusal } from "../errors.js";
import { decodeText } from "./encoding.js";
import { parseJson } from "./json.js";
import type { Parsed, Path } from "./parsed.js";

export type { Path } from "./parsed.js";

export const DOCUMENT_EXTENSIONS: readonly string[] = [".json", ".jsonc", ".yaml", ".yml"];

const MAX_LISTED_PROBLEMS = 200;

/** A parsed file that remembers where its values stood. */
export interface Document {
  /** The file's path, or what else to call it in messages. */
  readonly name: string;
  readonly value: unknown;
  /** The line of the value at `path`, or of its nearest ancestor. */
  lineOf(path: Path): number | undefined;
  /** An unquoted number or boolean as it was written, such as `1700000000.000100`. */
  sourceOf(path: Path): string | undefined;
}

/** Everything that is wrong with a file, a line each. */
export class DocumentProblems extends Refusal {
  constructor(readonly problems: readonly string[]) {
    const more = problems.length - MAX_LISTED_PROBLEMS;
    super(400, [...problems.slice(0, MAX_LISTED_PROBLEMS), ...(more > 0 ? [`and ${more} more`] : [])].join("\n"));
  }
}

/** `messages[3].user_id` */
export function pathText(path: Path): string {
  return path.map((step, index) => (typeof step === "number" ? `[${step}]` : index > 0 ? `.${step}` : step)).join("");
}

/** `seed.json:12: messages[3].user_id: <cause>` */
export function problemAt(document: Document, path: Path, cause: string): string {
  const line = document.lineOf(path);
  const place = line === undefined ? document.name : `${document.name}:${line}`;
  return path.length > 0 ? `${place}: ${pathText(path)}: ${cause}` : `${place}: ${cause}`;
}

/** A document for a value that came from no text. */
export function documentOf(name: string, value: unknown): Document {
  return { name, value, lineOf: () => undefined, sourceOf: () => undefined };
}

/** The part of a document at `prefix`, as a document. */
export function subdocument(document: Document, prefix: Path, value: unknown): Document {
  return {
    name: document.name,
    value,
    lineOf: (path) => document.lineOf([...prefix, ...path]),
    sourceOf: (path) => document.sourceOf([...prefix, ...path]),
  };
}

function lineFinder(text: string): (offset: number) => number {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

function isYaml(name: string, text: string): boolean {
  const extension = extname(name).toLowerCase();
  return DOCUMENT_EXTENSIONS.includes(extension) ? extension.startsWith(".y") : !/^\s*[[{/]/.test(text);
}

/** Reads JSON, JSON with comments or trailing commas, or YAML. A name with no known extension is judged by content. */
export async function parseDocument(name: string, bytes: Uint8Array): Promise<Document> {
  const text = decodeText(bytes);
  if (text === undefined) throw new DocumentProblems([`${name}: is neither UTF-8 nor UTF-16; save it as UTF-8`]);
  if (text.trim() === "") throw new DocumentProblems([`${name}: is empty`]);
  if (/^\s*```/.test(text))
    throw new DocumentProblems([`${name}: starts with a Markdown fence; remove the \`\`\` lines`]);
  const parse = isYaml(name, text) ? (await import("./yaml.js")).parseYaml : parseJson;
  let parsed: Parsed;
  try {
    parsed = parse(text);
  } catch (error) {
    throw new DocumentProblems([`${name}: ${error instanceof RangeError ? "is nested too deeply" : messageOf(error)}`]);
  }
  const lineAt = lineFinder(text);
  if (parsed.problems.length > 0) {
    throw new DocumentProblems(parsed.problems.map(({ offset, cause }) => `${name}:${lineAt(offset)}: ${cause}`));
  }
  return {
    name,
    value: parsed.value,
    lineOf(path) {
      for (let length = path.length; length >= 0; length -= 1) {
        const span = parsed.spanOf(path.slice(0, length));
        if (span) return lineAt(span.start);
      }
      return undefined;
    },
    sourceOf(path) {
      const span = parsed.spanOf(path);
      return span && text.slice(span.start, span.end);
    },
  };
}

export function unreadable(path: string, error: unknown): DocumentProblems {
  const cause = { ENOENT: "no such file", EISDIR: "is a folder, not a file" }[codeOf(error) ?? ""];
  return new DocumentProblems([`${path}: ${cause ?? messageOf(error)}`]);
}

export async function readBytes(path: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

export async function readDocument(path: string): Promise<Document> {
  return parseDocument(path, await readBytes(path));
}
