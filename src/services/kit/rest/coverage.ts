import type { Tables } from "../../../store/tables.js";
import { groupBy } from "../lists.js";
import { codeList, markdownTable } from "../markdown.js";
import type { RestApi } from "./api.js";

/** A Markdown account of what an API serves, beside what the vendor describes. */
export function restCoverage<T extends Tables, Session>(api: RestApi<T, Session>): string {
  const { operations, described = [] } = api.definition;
  const served = groupBy(operations, ({ name }) => name);
  const all = [...new Set(described.map(({ name }) => name))];
  const missing = all.filter((name) => !served.has(name)).sort();
  const rows = [...served.keys()].sort().map((name) => {
    const operation = served.get(name)![0]!;
    const { query, body } = api.gapsOf(operation);
    const gaps = [...new Set([...query, ...body])];
    const notes = [gaps.length > 0 && `Gaps: ${codeList(gaps)}`, operation.differences].filter(Boolean);
    return [codeList([name]), codeList([operation.route]), notes.join(". ")];
  });
  const families = [...groupBy(missing, (name) => name.replace(/[./][^./]*$/, ""))];
  const parts = [
    `Of the ${all.length} operations that the vendor describes, ${all.length - missing.length} are served.`,
    markdownTable(["Operation", "Route", "Notes"], rows),
    `The other ${missing.length} are reported as gaps.`,
    markdownTable(
      ["Family", "Operations"],
      families.map(([family, names]) => [
        codeList([family]),
        names.length > 12 ? String(names.length) : codeList(names.map((name) => name.slice(family.length + 1) || name)),
      ]),
    ),
  ];
  return parts.slice(0, missing.length > 0 ? undefined : 2).join("\n\n");
}
