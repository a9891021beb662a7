import { type Document, type Path, pathText, problemAt } from "../../files/document.js";
import { isPlainObject } from "../../files/nesting.js";
import { suggestion } from "../../files/suggestion.js";
import { SEED_TIME, type SeedContext, type Service } from "../../services/contract.js";
import { type Contents, hashOf } from "../../store/bytes.js";
import { type Column, type Json, keyOf, type Row, type Rows, type Table, usualValue } from "../../store/tables.js";
import { readBytesValue } from "./bytes.js";
import { checkedColumns, type Violation } from "./integrity.js";
import { readValue } from "./values.js";

/** Where a seed's bytes may come from, besides its own text. */
export interface SeedSources {
  readonly readFile?: SeedContext["readFile"];
  /** Bytes that its rows may name by hash. */
  readonly contents?: Contents;
}

const PLACED_PROBLEM = /^(\w+)(?:\[(\d+)\](?:\.(\w+))?)?: (.*)$/s;

const isRemark = (key: string): boolean => (key.startsWith("_") && key !== "__proto__") || key === "$schema";

export function canonical(value: Json): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const entries = Object.keys(value).sort();
  return `{${entries.map((key) => `${JSON.stringify(key)}:${canonical(value[key]!)}`).join()}}`;
}

export function sortRows(table: Table, rows: Row[]): void {
  const whole = (row: Row): boolean => table.key.every((column) => row[column] !== undefined);
  const order = new Map(rows.map((row) => [row, whole(row) ? keyOf(table, row) : canonical(row)]));
  rows.sort((a, b) => (order.get(a)! < order.get(b)! ? -1 : order.get(a)! > order.get(b)! ? 1 : 0));
}

/** Reads the rows of a seed or a setup, and words what is wrong with them by their places in the document. */
export class SeedReader {
  readonly problems: string[] = [];
  readonly warnings: string[] = [];
  readonly contents: Map<string, Buffer>;
  readonly context: SeedContext;
  private readonly indexOf = new Map<Row, number>();
  /** Places that have a problem already, and need no second one for being empty. */
  private readonly faulty = new Set<string>();

  /** The tables stand at `prefix` in the document. */
  constructor(
    private readonly document: Document,
    private readonly service: Service,
    sources: SeedSources = {},
    private readonly prefix: Path = [],
  ) {
    this.contents = new Map(sources.contents);
    this.context = {
      putBytes: (content) => {
        const hash = hashOf(content);
        this.contents.set(hash, content);
        return hash;
      },
      getBytes: (hash) => this.contents.get(hash),
      readFile: sources.readFile ?? (() => undefined),
      warn: (message) => void this.warnings.push(message),
    };
  }

  report(path: Path, cause: string): void {
    if (this.faulty.has(path.join())) return;
    this.faulty.add(path.join());
    this.problems.push(problemAt(this.document, [...this.prefix, ...path], cause));
  }

  /** Every table, and every table of shorthand, which keeps its order. */
  readTables(given: Record<string, unknown>): Rows {
    const { tables, seedShorthand = {}, name: service } = this.service;
    const rows: Rows = Object.fromEntries(Object.keys({ ...tables, ...seedShorthand }).map((name) => [name, []]));
    for (const [name, list] of Object.entries(given)) {
      if (isRemark(name)) continue;
      if (!Object.hasOwn(rows, name)) {
        this.report([name], `unknown table of ${service}${suggestion(name, Object.keys(rows))}`);
      } else if (Array.isArray(list)) {
        const columns = { ...tables[name]?.columns, ...seedShorthand[name] };
        rows[name] = list.flatMap((row, index) => this.readRow(name, columns, index, row));
        if (tables[name]) sortRows(tables[name], rows[name]);
      } else if (list !== null) {
        this.report([name], "expected a list of rows");
      }
    }
    return rows;
  }

  /** Has the service complete the rows, in place. */
  complete(rows: Rows, context = this.context): void {
    const given = Object.fromEntries(Object.entries(rows).map(([name, list]) => [name, [...list]]));
    for (const problem of this.service.completeSeed(rows, context)) {
      const [, table = "", position, column, cause = problem] = PLACED_PROBLEM.exec(problem) ?? [];
      if (!Object.hasOwn(given, table)) {
        this.problems.push(problemAt(this.document, this.prefix, problem));
      } else if (position === undefined) {
        this.report([table], cause);
      } else {
        // A service counts rows as it has them, which is sorted; the file has them in its own order.
        const row = rows[table]?.[Number(position)] ?? given[table]![Number(position)] ?? {};
        this.reportViolation({ table, row, column, cause }, context.template?.has(row));
      }
    }
    for (const name of Object.keys(rows)) if (!Object.hasOwn(this.service.tables, name)) delete rows[name];
  }

  /** Takes the shorthand out of completed rows, and fills in defaults: all, or those that the checks will read. */
  finish(table: string, rows: readonly Row[], which: "all" | "checked" = "all"): void {
    if (rows.length === 0) return;
    const definition = this.service.tables[table]!;
    const { columns } = definition;
    const names = which === "all" ? Object.keys(columns) : checkedColumns(definition).map(({ name }) => name);
    for (const name of names) {
      const column = columns[name]!;
      const usual = usualValue(column) ?? (column.kind === "time" && !column.nullable ? SEED_TIME : null);
      for (const row of rows) {
        const value = row[name];
        if (value === undefined || (value === null && !column.nullable)) row[name] = usual;
      }
    }
    for (const name in this.service.seedShorthand?.[table]) {
      if (!Object.hasOwn(columns, name)) for (const row of rows) delete row[name];
    }
  }

  reportViolation({ table, row, column, cause, twin }: Violation, inTemplate = false): void {
    const index = this.indexOf.get(row);
    const twinIndex = twin && this.indexOf.get(twin);
    const also = twinIndex === undefined ? "" : `, as in ${pathText([table, twinIndex])}`;
    if (index !== undefined) return this.report(column ? [table, index, column] : [table, index], cause + also);
    const where = inTemplate ? "in a row of the template" : "in a row derived from others";
    this.report([table], `${where}, ${column ? `${column} ` : ""}${cause}`);
  }

  readRemark(given: Record<string, unknown>, key: string): string | null {
    const reading = readValue({ kind: "text" }, given[key] ?? null, () => this.document.sourceOf([key]));
    if ("value" in reading) return reading.value as string | null;
    this.report([key], reading.problem);
    return null;
  }

  private readRow(name: string, columns: Readonly<Record<string, Column>>, index: number, given: unknown): Row[] {
    if (!isPlainObject(given)) {
      this.report([name, index], "expected a row, as an object of columns");
      return [];
    }
    const row: Row = {};
    for (const [column, value] of Object.entries(given)) {
      if (isRemark(column) || value === undefined) continue;
      const path = [name, index, column];
      const definition = Object.hasOwn(columns, column) ? columns[column] : undefined;
      if (!definition) {
        this.report(path, `unknown column${suggestion(column, Object.keys(columns))}`);
        continue;
      }
      const source = (within: Path): string | undefined => this.document.sourceOf([...this.prefix, ...path, ...within]);
      const reading = definition.holdsBytes
        ? readBytesValue(value, this.context.putBytes, (form) => source([form]))
        : readValue(definition, value, source);
      if ("problem" in reading) this.report([...path, ...(reading.at ?? [])], reading.problem);
      else if (reading.value !== null || definition.nullable) row[column] = reading.value;
    }
    this.indexOf.set(row, index);
    return [row];
  }
}
