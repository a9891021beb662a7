import type { ServiceDescription } from "../../protocol/server.js";
import type { Diff, DiffRow, DiffUpdate } from "../../store/changes.js";
import { changedColumns } from "../../store/diff.js";
import type { Json, Row } from "../../store/tables.js";
import { type Paint, printable } from "./terminal.js";

const LONGEST_VALUE = 300;

type Place = Pick<DiffUpdate, "__service__" | "__table__">;

const nameOf = (place: Place): string => printable(`${place.__service__}.${place.__table__}`);

type Table = ServiceDescription["tables"][string];

function shown(value: Json | undefined): string {
  const text = JSON.stringify(value ?? null);
  return printable(text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);
}

function block(heading: string, fields: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(0, ...fields.map(([name]) => name.length));
  return [heading, ...fields.map(([name, value]) => `    ${name.padEnd(width)}  ${value}`)];
}

/** Columns that say something: neither empty, nor the default, nor bookkeeping. */
function tellingFields(row: DiffRow, table: Table | undefined): [string, string][] {
  return Object.entries(row).flatMap(([name, value]): [string, string][] => {
    const column = table?.columns[name];
    const dull = value === null || column?.bookkeeping || JSON.stringify(value) === JSON.stringify(column?.default);
    return name.startsWith("__") || (dull && !table?.key.includes(name)) ? [] : [[name, shown(value)]];
  });
}

const keyText = (table: Table | undefined, row: Row): string =>
  (table?.key ?? []).map((column) => shown(row[column])).join(" ");

const deliberateColumns = ({ before, after, __bookkeeping__ = [] }: DiffUpdate): string[] =>
  changedColumns(before, after).filter((column) => !__bookkeeping__.includes(column));

/** A diff for people to read, with bookkeeping folded into one line. */
export function formatDiff(diff: Diff, services: readonly ServiceDescription[], paint: Paint): string {
  const tableOf = (place: Place): Table | undefined =>
    services.find(({ name }) => name === place.__service__)?.tables[place.__table__];
  const byScript = (marked: unknown): string => (marked ? paint("dim", " (script)") : "");
  const added = diff.inserts.filter((row) => !row.__bookkeeping__);
  const changed = diff.updates.filter((update) => deliberateColumns(update).length > 0);
  const removed = diff.deletes.filter((row) => !row.__bookkeeping__);
  const lines = [
    ...added.flatMap((row) =>
      block(paint("green", `+ ${nameOf(row)}`) + byScript(row.__script__), tellingFields(row, tableOf(row))),
    ),
    ...changed.flatMap((update) =>
      block(
        paint("yellow", `~ ${nameOf(update)} ${keyText(tableOf(update), update.after)}`),
        deliberateColumns(update).map((column) => [
          column,
          `${shown(update.before[column])} -> ${shown(update.after[column])}${byScript(update.__script__?.includes(column))}`,
        ]),
      ),
    ),
    ...removed.flatMap((row) =>
      block(paint("red", `- ${nameOf(row)}`) + byScript(row.__script__), tellingFields(row, tableOf(row))),
    ),
  ];
  const printed = new Set<Place>([...added, ...changed, ...removed]);
  const folded = [...diff.inserts, ...diff.updates, ...diff.deletes].filter((row) => !printed.has(row));
  if (printed.size + folded.length === 0) return "No changes.\n";
  lines.push(paint("bold", `${added.length} added, ${changed.length} changed, ${removed.length} removed`));
  if (folded.length > 0) {
    const tables = [...new Set(folded.map(nameOf))].join(", ");
    lines.push(
      paint("dim", `and bookkeeping in ${folded.length} ${folded.length === 1 ? "row" : "rows"} of ${tables}`),
    );
  }
  return `${lines.join("\n")}\n`;
}
