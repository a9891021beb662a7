// For coverage pages.

export const codeList = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(", ");

export function markdownTable(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  return [headings, headings.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
