import type { GraphQLObjectType } from "graphql/index.js";
import { codeList, markdownTable } from "../../kit/markdown.js";
import { schema, served } from "./schema.js";

const fieldsOf = (type: string): string[] => Object.keys((schema.getType(type) as GraphQLObjectType).getFields());

export function graphqlCoverage(): string {
  const roots = ["Query", "Mutation"].map((type) => {
    const own = served.get(type)!;
    return `Of the ${fieldsOf(type).length} fields of \`${type}\`, ${own.size} are served: ${codeList([...own.keys()].sort())}.`;
  });
  const rows = [...served.keys()].sort().flatMap((type) => {
    const own = served.get(type)!;
    const fields = type === "Mutation" || type === "Query" ? [] : fieldsOf(type).filter((name) => !own.has(name));
    const partial = [...own]
      .filter(([, lacking]) => lacking.length > 0)
      .map(([name, lacking]) => `${name}(${lacking.join(", ")})`);
    return fields.length + partial.length > 0 ? [[codeList([type]), codeList(fields), codeList(partial)]] : [];
  });
  return [
    ...roots,
    "<details><summary>Gaps in the main types</summary>",
    markdownTable(["Type", "Fields", "Arguments"], rows),
    "</details>",
  ].join("\n\n");
}
