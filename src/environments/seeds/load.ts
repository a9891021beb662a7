import { createHash } from "node:crypto";
import { type Document, DocumentProblems, problemAt } from "../../files/document.js";
import { isPlainObject } from "../../files/nesting.js";
import { suggestion } from "../../files/suggestion.js";
import type { SeedSummary, Service } from "../../services/contract.js";
import { type Contents, hashesIn } from "../../store/bytes.js";
import { type Row, type Rows, usualValue } from "../../store/tables.js";
import { unknownBytes, violations } from "./integrity.js";
import { canonical, SeedReader, type SeedSources, sortRows } from "./reader.js";

/** A checked seed. Two files that mean the same give equal rows and so the same fingerprint. */
export interface Seed {
  readonly service: string;
  /** Every table, every column, in key order. */
  readonly rows: Rows;
  /** The bytes that the rows name. */
  readonly contents: Contents;
  readonly fingerprint: string;
  readonly summary: SeedSummary;
  readonly description: string | null;
  readonly defaultUser: string | null;
  readonly warnings: readonly string[];
}

function fingerprintOf({ name: service, tables }: Service, rows: Rows): string {
  const hash = createHash("sha256").update(service);
  for (const name of Object.keys(rows).sort()) {
    const later = Object.entries(tables[name]!.columns).filter(([, { addedLater }]) => addedLater);
    const counted = (row: Row): Row => {
      const unused = later.filter(([at, column]) => canonical(row[at]!) === canonical(usualValue(column)));
      return Object.fromEntries(Object.entries(row).filter(([at]) => !unused.some(([other]) => other === at)));
    };
    for (const row of rows[name]!) hash.update(name + canonical(later.length > 0 ? counted(row) : row));
  }
  return hash.digest("hex").slice(0, 32);
}

/** Checks a seed and fills in what it leaves out. Throws with every problem at once. */
export function loadSeed(document: Document, service: Service, sources?: SeedSources): Seed {
  const given = document.value;
  if (!isPlainObject(given)) {
    throw new DocumentProblems([problemAt(document, [], "a seed is an object with a list of rows for each table")]);
  }
  const { tables } = service;
  const reader = new SeedReader(document, service, sources);
  const rows = reader.readTables(given);
  reader.complete(rows);
  for (const [name, table] of Object.entries(tables)) {
    reader.finish(name, rows[name]!);
    sortRows(table, rows[name]!);
  }
  for (const violation of violations(tables, rows)) reader.reportViolation(violation);
  for (const violation of unknownBytes(tables, rows, (hash) => reader.contents.has(hash))) reader.reportViolation(violation);
  const description = reader.readRemark(given, "_description");
  const named = reader.readRemark(given, "_defaultUser");
  if (reader.problems.length > 0) throw new DocumentProblems(reader.problems);

  const summary = service.summarise(rows);
  const ids = summary.people.map(({ id }) => id);
  if (named !== null && !ids.includes(named)) {
    const cause = `no user has the id ${JSON.stringify(named)}${suggestion(named, ids)}`;
    throw new DocumentProblems([problemAt(document, ["_defaultUser"], cause)]);
  }
  return {
    service: service.name,
    rows,
    contents: new Map([...hashesIn(tables, rows)].map((hash) => [hash, reader.contents.get(hash)!])),
    fingerprint: fingerprintOf(service, rows),
    summary,
    description,
    defaultUser: named ?? (ids.length === 1 ? ids[0]! : null),
    warnings: reader.warnings,
  };
}
