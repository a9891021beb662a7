// Rewrites the coverage section of docs/linear.md from the schema and the operations. Run it after `npm run build`.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SECTION = /(<!-- coverage -->\n)[\s\S]*(<!-- end of coverage -->)/;

const code = (names) => names.map((name) => `\`${name}\``).join(", ");

function table(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [rows[0], widths.map((width) => "-".repeat(width)), ...rows.slice(1)].map(line).join("\n");
}

export function coverage({ schema, queries, mutations, untaken }) {
  const describe = (kind, type, operations) =>
    Object.values(type.getFields()).map((field) => {
      const operation = Object.hasOwn(operations, field.name) ? operations[field.name] : undefined;
      const lacks = operation && untaken(field, operation).map((path) => path.split(".").at(-1));
      return { kind, name: field.name, state: !operation ? "none" : lacks.length > 0 ? "part" : "whole", lacks };
    });
  const all = [
    ...describe("Queries", schema.getQueryType(), queries),
    ...describe("Mutations", schema.getMutationType(), mutations),
  ];
  const names = (kind, state) =>
    all.filter((field) => field.kind === kind && (!state || field.state === state)).map(({ name }) => name);
  const kinds = ["Queries", "Mutations"];
  const listed = (state) => kinds.map((kind) => `${kind}: ${code(names(kind, state))}.`);

  return [
    table([
      ["Kind", "In the schema", "With every argument", "With some refused", "Not implemented"],
      ...kinds.map((kind) => [
        kind,
        ...[undefined, "whole", "part", "none"].map((state) => String(names(kind, state).length)),
      ]),
    ]),
    "### With every argument",
    ...listed("whole"),
    "### With some arguments refused",
    all
      .filter(({ state }) => state === "part")
      .map(({ name, lacks }) => `- \`${name}\` refuses ${code(lacks)}.`)
      .join("\n"),
    "### Not implemented",
    "<details><summary>The list</summary>",
    ...listed("none"),
    "</details>",
  ].join("\n\n");
}

export function withCoverage(page, text) {
  return page.replace(SECTION, (_section, start, end) => `${start}\n${text}\n\n${end}`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const parts = ["graphql/schema", "graphql/bind-operations", "operations/index"];
  const modules = await Promise.all(parts.map((part) => import(`../../../dist/services/linear/${part}.js`)));
  const page = new URL("../../../docs/linear.md", import.meta.url);
  writeFileSync(page, withCoverage(readFileSync(page, "utf8"), coverage(Object.assign({}, ...modules))));
}
