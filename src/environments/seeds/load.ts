import { createHash } from "node:crypto";
import { type Document, DocumentProblems, type Path, problemAt } from "../../files/document.js";
import { isPlainObject } from "../../files/nesting.js";
import { suggestion } from "../../files/suggestion.js";
import { SEED_TIME, type SeedSummary, type Service } from "../../services/contract.js";
import { type Json, keyOf, type Row, type Rows, type Table } from "../../store/tables.js";
import { violations } from "./integrity.js";
import { readValue } from "./values.js";

/** A checked seed. Two files that mean the same give equal rows and so the same fingerprint. */
export interface Seed {
  readonly service: string;
  /** Every table, every column, in key order. */
  readonly rows: Rows;
  readonly fingerprint: string;
  readonly summary: SeedSummary;
  readonly description: string | null;
  readonly defaultUser: string | null;
}

const PLACED_PROBLEM = /^(\w+)(?:\[(\d+)\]\.(\w+))?: (.*)$/s;

const isRemark = (key: string): boolean => (key.startsWith("_") && key !== "__proto__") || key === "$schema";

function sortRows(table: Table, rows: Row[]): void {
  const whole = (row: Row): boolean => table.key.every((column) => row[column] !== undefined);
  const order = new Map(rows.map((row) => [row, whole(row) ? keyOf(table, row) : canonical(row)]));
  rows.sort((a, b) => (order.get(a)! < order.get(b)! ? -1 : order.get(a)! > order.get(b)! ? 1 : 0));
}

function canonical(value: Json): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const entries = Object.keys(value).sort();
  return `{${entries.map((key) => `${JSON.stringify(key)}:${canonical(value[key]!)}`).join()}}`;
}

function fingerprintOf(service: string, rows: Rows): string {
  const hash = createHash("sha256").update(service);
  for (const name of Object.keys(rows).sort()) {
    for (const row of rows[name]!) hash.update(name + canonical(row));
  }
  return hash.digest("hex").slice(0, 32);
}

function fillDefaults(table: Table, row: Row): void {
  for (const [name, column] of Object.entries(table.columns)) {
    if (row[name] !== undefined && (row[name] !== null || column.nullable)) continue;
    row[name] = (column.default as Json | undefined) ?? (column.kind === "time" && !column.nullable ? SEED_TIME : null);
  }
}

class SeedReader {
  readonly problems: string[] = [];
  private readonly indexOf = new Map<Row, number>();
  /** Places that have a problem already, and need no second one for being empty. */
  private readonly faulty = new Set<string>();

  constructor(
    private readonly document: Document,
    private readonly service: Service,
  ) {}

  report(path: Path, cause: string): void {
    if (this.faulty.has(path.join())) return;
    this.faulty.add(path.join());
    this.problems.push(problemAt(this.document, path, cause));
  }

  readTables(given: Record<string, unknown>): Rows {
    const { tables, name: service } = this.service;
    const rows: Rows = Object.fromEntries(Object.keys(tables).map((name) => [name, []]));
    for (const [name, list] of Object.entries(given)) {
      if (isRemark(name)) continue;
      if (!Object.hasOwn(tables, name)) {
        this.report([name], `unknown table of ${service}${suggestion(name, Object.keys(tables))}`);
      } else if (Array.isArray(list)) {
        rows[name] = list.flatMap((row, index) => this.readRow(name, index, row));
        sortRows(tables[name]!, rows[name]);
      } else if (list !== null) {
        this.report([name], "expected a list of rows");
      }
    }
    return rows;
  }

  /** A service counts rows as it was given them, which is sorted; the file has them in its own order. */
  reportFromService(rows: Rows, problem: string): void {
    const [, table = "", position, column, cause = problem] = PLACED_PROBLEM.exec(problem) ?? [];
    if (!Object.hasOwn(rows, table)) return void this.problems.push(`${this.document.name}: ${problem}`);
    const index = this.indexOf.get(rows[table]![Number(position)]!);
    if (index !== undefined) this.report([table, index, column!], cause);
    else this.report([table], column ? `in a row derived from others, ${column} ${cause}` : cause);
  }

  checkIntegrity(rows: Rows): void {
    for (const { table, row, column, cause, twin } of violations(this.service.tables, rows)) {
      const index = this.indexOf.get(row);
      const twinIndex = twin && this.indexOf.get(twin);
      const also = twinIndex === undefined ? "" : `, as in ${table}[${twinIndex}]`;
      if (index === undefined) this.report([table], `in a row derived from others, ${column ?? ""} ${cause}`);
      else this.report(column ? [table, index, column] : [table, index], cause + also);
    }
  }

  readRemark(given: Record<string, unknown>, key: string): string | null {
    const reading = readValue({ kind: "text" }, given[key] ?? null, () => this.document.sourceOf([key]));
    if ("value" in reading) return reading.value as string | null;
    this.report([key], reading.problem);
    return null;
  }

  private readRow(name: string, index: number, given: unknown): Row[] {
    if (!isPlainObject(given)) {
      this.report([name, index], "expected a row, as an object of columns");
      return [];
    }
    const { columns } = this.service.tables[name]!;
    const row: Row = {};
    for (const [column, value] of Object.entries(given)) {
      if (isRemark(column)) continue;
      const path = [name, index, column];
      const definition = Object.hasOwn(columns, column) ? columns[column] : undefined;
      if (!definition) {
        this.report(path, `unknown column${suggestion(column, Object.keys(columns))}`);
        continue;
      }
      const reading = readValue(definition, value, (within) => this.document.sourceOf([...path, ...within]));
      if ("problem" in reading) this.report([...path, ...(reading.at ?? [])], reading.problem);
      else if (reading.value !== null || definition.nullable) row[column] = reading.value;
    }
    this.indexOf.set(row, index);
    return [row];
  }
}

/** Checks a seed and fills in what it leaves out. Throws with every problem at once. */
export function loadSeed(document: Document, service: Service): Seed {
  const given = document.value;
  if (!isPlainObject(given)) {
    throw new DocumentProblems([problemAt(document, [], "a seed is an object with a list of rows for each table")]);
  }
  const reader = new SeedReader(document, service);
  const rows = reader.readTables(given);
  for (const problem of service.completeSeed(rows, undefined as never)) reader.reportFromService(rows, problem);
  for (const [name, table] of Object.entries(service.tables)) {
    for (const row of rows[name]!) fillDefaults(table, row);
    sortRows(table, rows[name]!);
  }
  reader.checkIntegrity(rows);
  const description = reader.readRemark(given, "_description");
  const named = reader.readRemark(given, "_defaultUser");
  if (reader.problems.length > 0) throw new DocumentProblems(reader.problems);

  const summary = service.summarise(rows);
  const ids = summary.people.map(({ id }) => id);
  if (named !== null && !ids.includes(named)) {
    const cause = `no user has the id ${JSON.stringify(named)}${suggestion(named, ids)}`;
    throw new DocumentProblems([problemAt(document, ["_defaultUser"], cause)]);
  }
  const defaultUser = named ?? (ids.length === 1 ? ids[0]! : null);
  const fingerprint = fingerprintOf(service.name, rows);
  return { service: service.name, rows, fingerprint, summary, description, defaultUser };
}
