import { literal, objectSource, withKit } from "./source.js";
import type { Field, PlannedTable } from "./tables.js";

function columnSource(field: Field, { key }: PlannedTable): string {
  const { kind, holds, parent, stamp } = field;
  const settings = [
    ["nullable", field === key ? undefined : "true"],
    ["default", field.default === undefined || parent ? undefined : literal(field.default)],
    ["references", parent && literal(parent.name)],
    ["bookkeeping", stamp && "true"],
  ] as const;
  return `${kind === "json" ? `json(${literal(holds)})` : kind}(${field === key ? "" : objectSource(settings)})`;
}

export function tablesSource(tables: readonly PlannedTable[]): string {
  const entries = tables.map((table) => {
    const columns = [...table.fields.values()].map((field) => [field.column, columnSource(field, table)] as const);
    return [
      table.name,
      objectSource(
        [
          ["key", literal([table.key.column])],
          ["columns", objectSource(columns, "    ")],
        ],
        "  ",
      ),
    ] as const;
  });
  const source = `\n// Seeds, diffs and assertions use these names.\nexport const tables = ${objectSource(entries, "")};\n`;
  return withKit(["boolean", "date", "integer", "json", "number", "text", "time"], source);
}
