// Rewrites the coverage tables in docs/slack.md from the built code: `npm run build && node src/services/slack/coverage.mjs`.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";

export const PAGE = fileURLToPath(new URL("../../../docs/slack.md", import.meta.url));
const MARK = "<!-- Everything below is written by src/services/slack/coverage.mjs. -->";

const code = (names) => names.map((name) => `\`${name}\``).join(", ");
const table = (headings, rows) =>
  [headings, headings.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

function methodRow(name, { arguments: schema, gaps = [], tokens = [], differences } = {}) {
  const notes = [
    tokens.join() === "user" && "User token under `strictAuth`",
    gaps.length > 0 && `Gaps: ${code(gaps)}`,
    differences,
  ];
  return [code([name]), code(Object.keys(schema?.shape ?? {})), notes.filter(Boolean).join(". ")];
}

function missingRows(names) {
  const families = new Map();
  for (const name of names) {
    const [family, ...rest] = name.split(".");
    families.set(family, [...(families.get(family) ?? []), rest.join(".")]);
  }
  return [...families].map(([family, rest]) => [
    code([family]),
    family === "admin" ? `All ${rest.length}` : code(rest),
  ]);
}

/** The page as it should be, given the replica's method table. */
export async function currentPage(methods) {
  const { source, items } = JSON.parse(
    readFileSync(new URL("../../../generated/slack/methods.json", import.meta.url), "utf8"),
  );
  const served = items.filter((name) => name === "api.test" || methods.has(name));
  const missing = items.filter((name) => !served.includes(name));
  const page = [
    readFileSync(PAGE, "utf8").split(MARK)[0] + MARK,
    `Of the ${items.length} methods in \`${source}\`, ${served.length} are served.`,
    table(
      ["Method", "Arguments", "Notes"],
      served.map((name) => methodRow(name, methods.get(name))),
    ),
    `The other ${missing.length} are reported as gaps.`,
    table(["Family", "Methods"], missingRows(missing)),
  ].join("\n\n");
  return format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { methods } = await import("../../../dist/services/slack/methods/index.js");
  writeFileSync(PAGE, await currentPage(methods));
}
