import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { messageOf, Refusal } from "../../errors.js";
import { replaceFile } from "../../files/replace-file.js";

/** One row a line, which keeps a seed readable and its diffs small. */
export function seedText(seed: Record<string, unknown>): string {
  const members = Object.entries(seed).flatMap(([name, value]) => {
    if (!Array.isArray(value)) return value === null ? [] : `  ${JSON.stringify(name)}: ${JSON.stringify(value)}`;
    const rows = value.map((row) => `    ${JSON.stringify(row)}`);
    return rows.length === 0 ? [] : `  ${JSON.stringify(name)}: [\n${rows.join(",\n")}\n  ]`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}

/** A failure leaves what was there before. */
export async function writeSeed(file: string, seed: Record<string, unknown>): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await replaceFile(file, (partial) => writeFile(partial, seedText(seed)));
  } catch (error) {
    throw new Refusal(400, `cannot write ${file}: ${messageOf(error)}`);
  }
}
