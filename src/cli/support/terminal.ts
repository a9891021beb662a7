import { styleText } from "node:util";

export { printable } from "../../printable.js";

export const USAGE_ERROR = 2;

type Style = "bold" | "dim" | "green" | "red" | "yellow" | "cyan";
export type Paint = (style: Style, text: string) => string;

/** Colours text only if `stream` is a terminal that wants colour. */
export function painterFor(stream: NodeJS.WriteStream): Paint {
  return stream.isTTY && stream.hasColors()
    ? (style, text) => styleText(style, text, { validateStream: false })
    : (_, text) => text;
}

/** JSON escapes the C0 controls itself, but not the C1 ones, which some terminals obey too. */
export function printJson(value: unknown, stream: NodeJS.WriteStream = process.stdout): void {
  const json = JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
  stream.write(`${json}\n`);
}

/** Cells must be printable already. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => cell.padEnd(widths[column]!))
          .join("  ")
          .trimEnd()}\n`,
    )
    .join("");
}
