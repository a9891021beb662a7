import { writeFile } from "node:fs/promises";
import { replaceFile } from "./replace-file.js";

// Line separators are escaped for readers, such as Python's splitlines, that would take them for line ends.
export function jsonLine(value: unknown): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029]/g, escape)}\n`;
}

/** Writes a JSON Lines file whole or not at all, and counts its lines. */
export async function writeLines(file: string, values: AsyncIterable<unknown>): Promise<number> {
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    for await (const value of values) {
      count += 1;
      yield jsonLine(value);
    }
  }
  await replaceFile(file, (partial) => writeFile(partial, lines()));
  return count;
}
