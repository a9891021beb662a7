// A plug-in's files, from an OpenAPI document.
import { stringify } from "yaml";
import { plural } from "../../grading/wording.js";
import type { Samples } from "../../services/samples.js";
import type { Api } from "./document.js";
import { exampleSamples, exampleSeed, exampleSuite } from "./examples.js";
import { operationsSource } from "./operations-source.js";
import { findResources, MOST_RESOURCES } from "./resources.js";
import { listSource, literal, objectSource } from "./source.js";
import { tablesSource } from "./tables-source.js";
import { planTables } from "./tables.js";

function describedSource({ operations, shapes }: Api): string {
  const entries = operations.map(({ name, method, path, query, body }) => {
    const fields = body
      ? shapes.propertiesOf(body).flatMap(([field, { keywords }]) => (keywords.readOnly ? [] : field))
      : [];
    const names = (all: readonly string[]): string | undefined => (all.length > 0 ? literal(all) : undefined);
    return objectSource([
      ["name", literal(name)],
      ["route", literal(`${method} ${path}`)],
      ["query", names(query)],
      ["body", names(fields)],
    ]);
  });
  return `// All that the real API has. An operation, parameter or field that operations.js lacks is reported as a gap.
export const described = ${listSource(entries, "")};
`;
}

function indexSource({ title, tokenHeader, tokenFields }: Api, name: string, host: string, samples: Samples): string {
  const calls = (all: Samples["reads"]): string => listSource(all.map(literal), "    ");
  const { reads, writes, onlyAdds, gap } = samples;
  const sampled = [
    ["reads", calls(reads)],
    ["writes", calls(writes)],
    ["onlyAdds", onlyAdds ? "true" : undefined],
    ["gap", gap && literal(gap)],
  ] as const;
  const settings = [
    ["name", literal(name)],
    ["title", literal(title ?? name)],
    ["hosts", literal([host])],
    ["tokenHeader", tokenHeader && literal(tokenHeader)],
    ["tokenFields", tokenFields.length > 0 ? literal(tokenFields) : undefined],
    ["samples", objectSource(sampled, "  ")],
  ] as const;
  return `import { restService } from "soundstage/plugin";
import { described } from "./described.js";
import { operations } from "./operations.js";
import { tables } from "./tables.js";

export const service = restService(${objectSource(settings, "").slice(0, -1)}  tables,
  operations,
  described,
});
`;
}

export function generatePlugin(
  api: Api,
  name: string,
  host: string,
): { files: Record<string, string>; notes: string[] } {
  const { shapes, operations } = api;
  const resources = findResources(api);
  const tables = planTables(shapes, resources);
  const served = new Set(resources.flatMap(({ actions }) => actions.map(({ operation }) => operation.name)));
  const gaps = operations.filter((operation) => !served.has(operation.name));
  const suite = exampleSuite(shapes, tables, name, host);
  const yaml = (value: object): string => stringify(value, { aliasDuplicateObjects: false, lineWidth: 0 });
  const files = {
    "index.js": indexSource(api, name, host, exampleSamples(shapes, tables, gaps[0])),
    "tables.js": tablesSource(tables),
    "operations.js": operationsSource(shapes, tables),
    "described.js": describedSource(api),
    [`seeds/${name}_default.yaml`]: yaml(exampleSeed(tables)),
    ...(suite && { [`testsuites/${name}-bench.yaml`]: yaml(suite) }),
  };
  const listed = (names: readonly string[]): string => names.slice(0, 8).join(", ") + (names.length > 8 ? ", …" : "");
  const notes = [
    `${served.size} of ${plural(operations.length, "operation")} served, from ${plural(tables.length, "table")}.`,
    gaps.length > 0 &&
      `Not plain, and so reported as gaps: ${listed(gaps.map(({ method, path }) => `${method} ${path}`))}`,
    resources.length === MOST_RESOURCES && `Only the first ${MOST_RESOURCES} resources have tables.`,
    shapes.unresolved.size > 0 &&
      `These references lead nowhere in this file, and what they describe is left out: ${listed([...shapes.unresolved])}`,
    !suite && "No operation plainly creates anything, so there is no suite.",
  ];
  return { files, notes: notes.filter((note) => note !== false) };
}
