import type { Row, RowOf, Tables } from "../../store/tables.js";
import type { SeedRows, TemplateRows } from "../contract.js";

/** For every table, the template's rows that `rows` name through `references`: a start for `setupNeeds`. */
export function referencedRows<T extends Tables>(
  tables: T,
  rows: Partial<SeedRows<T>>,
  template: TemplateRows<T>,
): { -readonly [Name in keyof T]: RowOf<T[Name]>[] } {
  const keys = new Map(Object.keys(tables).map((name) => [name, new Set<unknown>()]));
  for (const [name, { columns }] of Object.entries(tables)) {
    const list = (rows[name] ?? []) as Row[];
    for (const [column, { references }] of list.length > 0 ? Object.entries(columns) : []) {
      if (references) for (const row of list) if (row[column] != null) keys.get(references)!.add(row[column]);
    }
  }
  const found = [...keys].map(([name, values]) => [name, template.where(name, tables[name]!.key[0]!, values)]);
  return Object.fromEntries(found) as never;
}
