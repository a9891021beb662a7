import { isUtf8 } from "node:buffer";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { isPlainObject } from "../../files/nesting.js";
import type { SeedContext } from "../../services/contract.js";
import type { Contents } from "../../store/bytes.js";
import type { Row, Rows, Tables } from "../../store/tables.js";
import { LIMITS } from "../limits.js";
import type { Reading } from "./values.js";

const BASE64 = /^[\w+/-]*={0,2}$/;
const HASH = /^[0-9a-f]{64}$/;

/** Reads a seed's value for a `bytes` column. That a bare hash is of the seed's own bytes is checked later. */
export function readBytesValue(
  given: unknown,
  put: SeedContext["putBytes"],
  sourceOf: (form: string) => string | undefined,
): Reading {
  if (given === null || (typeof given === "string" && HASH.test(given))) return { value: given };
  const [[form, value] = [], ...others] = isPlainObject(given) ? Object.entries(given) : [];
  if ((form !== "text" && form !== "base64") || others.length > 0 || typeof value === "object") {
    return { problem: 'expected bytes, as {"text": "..."} or {"base64": "..."}' };
  }
  const text = typeof value === "string" ? value : (sourceOf(form) ?? String(value));
  if (form === "text") return { value: put(Buffer.from(text)) };
  const digits = text.replace(/\s+/g, "");
  const isWhole = BASE64.test(digits) && digits.replace(/==?$/, "").length % 4 !== 1;
  return isWhole ? { value: put(Buffer.from(digits, "base64")) } : { problem: "is not base64", at: [form] };
}

/** Rows as a seed gives them: with their bytes in place of the hashes. */
export function withBytes(tables: Tables, rows: Rows, contents: Contents): Rows {
  const written = (content: Buffer): Row =>
    isUtf8(content) && !content.includes(0) ? { text: content.toString() } : { base64: content.toString("base64") };
  const entries = Object.entries(rows).map(([name, list]): [string, Row[]] => {
    const columns = Object.entries(tables[name]!.columns).filter(([, { holdsBytes }]) => holdsBytes);
    const filled = (row: Row): Row => {
      const named = columns.map(([column]) => column).filter((column) => row[column] !== null);
      return { ...row, ...Object.fromEntries(named.map((at) => [at, written(contents.get(row[at] as string)!)])) };
    };
    return [name, columns.length > 0 ? list.map(filled) : list];
  });
  return Object.fromEntries(entries);
}

function readWithin(path: string, folders: readonly string[]): Buffer | undefined {
  try {
    const real = realpathSync(path);
    if (!folders.some((folder) => real.startsWith(join(realpathSync(folder), sep)))) return undefined;
    const found = statSync(real);
    return found.isFile() && found.size <= LIMITS.seedFileBytes ? readFileSync(real) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Reads the files that a seed names. A path starts from the seed's folder or from one above it, such as a
 * repository's root, but the file must lie below one of `folders` once links are followed.
 */
export function fileReader(seedPath: string, folders: readonly string[]): SeedContext["readFile"] {
  return (path) => {
    for (let from = dirname(resolve(seedPath)); ; from = dirname(from)) {
      const content = readWithin(resolve(from, path), folders);
      if (content || from === dirname(from)) return content;
    }
  };
}
