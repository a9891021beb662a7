// Questions about an entity that its description and its table answer together.
import type { Column, Tables } from "../../../store/tables.js";
import { entities } from "../entities/index.js";
import { tables, type EntityTable, type TableName } from "../tables/index.js";
import { expression, type Entity, type Expression } from "./entity.js";
import { allOf, type Statement } from "./statement.js";

export function entityOf(table: EntityTable): Entity {
  return entities[table] as unknown as Entity;
}

/** Looks a name up without meeting what every object inherits. */
export function own<Value>(record: Readonly<Record<string, Value>> | undefined, name: string): Value | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

export function columnOf(table: TableName, name: string): Column | undefined {
  return own((tables as Tables)[table]?.columns, name);
}

export function expressionOf(table: EntityTable, name: string): Expression | undefined {
  const column = columnOf(table, name);
  return own(entityOf(table).expressions, name) ?? (column && expression(column.kind, (row) => `${row}."${name}"`));
}

/** The table of the one row that a field such as `assignee` leads to. */
export function referenceOf(table: EntityTable, field: string): EntityTable | undefined {
  return columnOf(table, `${field}Id`)?.references as EntityTable | undefined;
}

/** The condition for a row to be served to this viewer. */
export function served(table: EntityTable, alias: string, statement: Statement, includeArchived: boolean): string {
  const { archivedMeansDeleted, owned, visible } = entityOf(table);
  return allOf(
    (!includeArchived || archivedMeansDeleted) && `${alias}."archivedAt" IS NULL`,
    owned?.(alias, statement),
    statement.viewpoint.hiddenTeamIds.length > 0 && visible?.(alias, statement),
  );
}
