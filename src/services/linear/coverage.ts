import type { GraphQLObjectType } from "graphql";
import { codeList, markdownTable } from "../kit/markdown.js";
import { untaken } from "./graphql/bind-operations.js";
import { schema } from "./graphql/schema.js";
import { mutations, queries } from "./operations/index.js";

const KINDS = ["Queries", "Mutations"];

interface Field {
  readonly kind: string;
  readonly name: string;
  readonly state: string;
  readonly lacks: readonly string[];
}

function fieldsOf(kind: string, type: GraphQLObjectType, operations: typeof queries): Field[] {
  return Object.values(type.getFields()).map((field) => {
    const operation = Object.hasOwn(operations, field.name) ? operations[field.name] : undefined;
    const lacks = operation ? untaken(field, operation).map((path) => path.split(".").at(-1)!) : [];
    return { kind, name: field.name, state: !operation ? "none" : lacks.length > 0 ? "part" : "whole", lacks };
  });
}

export function coverage(): string {
  const all = [
    ...fieldsOf("Queries", schema.getQueryType()!, queries),
    ...fieldsOf("Mutations", schema.getMutationType()!, mutations),
  ];
  const names = (kind: string, state?: string): string[] =>
    all.filter((field) => field.kind === kind && (!state || field.state === state)).map(({ name }) => name);
  const listed = (state: string): string[] => KINDS.map((kind) => `${kind}: ${codeList(names(kind, state))}.`);

  return [
    markdownTable(
      ["Kind", "In the schema", "With every argument", "With some refused", "Not implemented"],
      KINDS.map((kind) => [
        kind,
        ...[undefined, "whole", "part", "none"].map((state) => `${names(kind, state).length}`),
      ]),
    ),
    "### With every argument",
    ...listed("whole"),
    "### With some arguments refused",
    all
      .filter(({ state }) => state === "part")
      .map(({ name, lacks }) => `- \`${name}\` refuses ${codeList(lacks)}.`)
      .join("\n"),
    "### Not implemented",
    "<details><summary>The list</summary>",
    ...listed("none"),
    "</details>",
  ].join("\n\n");
}
