import { open, rename, rm } from "node:fs/promises";

// Line separators are escaped for readers, such as Python's splitlines, that would take them for line ends.
export function jsonLine(value: unknown): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029]/g, escape)}\n`;
}

/** Writes a JSON Lines file whole or not at all, and counts its lines. */
export async function writeLines(file: string, values: AsyncIterable<unknown>): Promise<number> {
  const partial = `${file}.partial`;
  const handle = await open(partial, "w");
  try {
    let count = 0;
    for await (const value of values) {
      await handle.appendFile(jsonLine(value));
      count += 1;
    }
    await rename(partial, file);
    return count;
  } finally {
    await handle.close();
    await rm(partial, { force: true });
  }
}
