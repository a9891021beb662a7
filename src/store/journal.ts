import type { Change, Origin } from "./changes.js";
import { prepared, type Transaction } from "./database.js";
import { changedColumns, netChanges } from "./diff.js";
import { replaceRows, rowFromJson } from "./rows.js";
import { keyOf, type Row, type Tables } from "./tables.js";

/** Where an environment keeps one service's rows. */
export interface Placement {
  /** Null until the service is first used. */
  readonly schema: string | null;
  readonly tables: Tables;
}

/** By service name. */
export type Placements = Readonly<Record<string, Placement>>;

/** By table, the rows that go, of which the keys are enough, and those that come. */
export type Swaps = Readonly<Record<string, { readonly leaving: Row[]; readonly arriving: Row[] }>>;

/** Requests numbered above `after`, up to and including `upTo`. */
export interface Span {
  readonly after: number;
  readonly upTo: number;
}

interface Entry {
  request: number;
  origin: Origin;
  service: string;
  table_name: string;
  before: Row | null;
  after: Row | null;
  bookkeeping: boolean;
}

export const ENTRY_COLUMNS = "request, origin, service, table_name, before, after, bookkeeping";

const READ = prepared(`
  SELECT ${ENTRY_COLUMNS} FROM soundstage.journal
  WHERE environment_id = $1 AND request > $2 AND request <= $3 ORDER BY request, sequence`);

const READ_SERVICE = prepared(`
  SELECT ${ENTRY_COLUMNS} FROM soundstage.journal WHERE environment_id = $1 AND service = $2 ORDER BY request, sequence`);

const TAKE = prepared(`
  WITH taken AS (DELETE FROM soundstage.journal WHERE environment_id = $1 AND request > $2 RETURNING *)
  SELECT ${ENTRY_COLUMNS} FROM taken ORDER BY request, sequence`);

const COPY = prepared(`
  INSERT INTO soundstage.journal (environment_id, sequence, ${ENTRY_COLUMNS})
  SELECT $2, sequence, ${ENTRY_COLUMNS} FROM soundstage.journal WHERE environment_id = $1 AND request <= $3`);

const SILENCE = prepared("SET LOCAL soundstage.writer = 'undo'");

/** Selects the size, as text, of the entries of the environment `$1` after a request. */
export const journalSizeSql = (after: string): string => `
  SELECT coalesce(sum(coalesce(octet_length(before::text), 0) + coalesce(octet_length(after::text), 0)), 0) AS bytes
  FROM soundstage.journal WHERE environment_id = $1 AND request > ${after}`;

/** The trigger looks for this at the start of the statement that fired it. */
export const BOOKKEEPING_MARK = "/*bookkeeping*/";

export interface Writer {
  readonly environmentId: string;
  readonly request: number;
  readonly origin: Origin;
  readonly service: string;
}

/** The value of `soundstage.writer` that has the journal credit what follows to one request. */
export function writerLabel({ environmentId, request, origin, service }: Writer): string {
  return `${environmentId} ${request} ${origin} ${service}`;
}

function changesOf(entry: Entry, placements: Placements): Change[] {
  const { request, origin, service, table_name: name } = entry;
  const table = placements[service]!.tables[name]!;
  const whole = entry.bookkeeping || table.bookkeeping === true;
  const change = (before: Row | null, after: Row | null, columns: string[] = []): Change => ({
    request,
    origin,
    service,
    table: name,
    key: keyOf(table, (after ?? before)!),
    before,
    after,
    bookkeeping: whole || columns.filter((column) => table.columns[column]!.bookkeeping),
  });
  const before = entry.before && rowFromJson(table, entry.before);
  const after = entry.after && rowFromJson(table, entry.after);
  if (!before || !after) return [change(before, after)];
  if (keyOf(table, before) !== keyOf(table, after)) return [change(before, null), change(null, after)];
  const columns = changedColumns(before, after);
  return columns.length > 0 ? [change(before, after, columns)] : [];
}

/** The writes of a span of requests, in the order in which they were made. */
export async function readChanges(
  transaction: Transaction,
  environmentId: string,
  placements: Placements,
  span: Span,
): Promise<Change[]> {
  const { rows } = await transaction.query<Entry>(READ, [environmentId, span.after, span.upTo]);
  return rows.flatMap((entry) => changesOf(entry, placements));
}

/** Changes a copy without journalling it. With no copy yet, there is nothing to change. */
export function applySwaps(transaction: Transaction, { schema, tables }: Placement, swaps: Swaps): void {
  if (schema === null || Object.keys(swaps).length === 0) return;
  transaction.dontWait(transaction.query(SILENCE));
  for (const [name, { leaving, arriving }] of Object.entries(swaps)) {
    replaceRows(transaction, { schema, name, table: tables[name]! }, leaving, arriving);
  }
}

function apply(transaction: Transaction, placements: Placements, entries: Entry[], way: "forward" | "back"): void {
  const changes = entries.flatMap((entry) => changesOf(entry, placements));
  const swaps: Record<string, Record<string, Swaps[string]>> = {};
  for (const { service, table, before, after } of netChanges(changes)) {
    const swap = ((swaps[service] ??= {})[table] ??= { leaving: [], arriving: [] });
    const [from, to] = way === "forward" ? [before, after] : [after, before];
    if (from) swap.leaving.push(from);
    if (to) swap.arriving.push(to);
  }
  for (const [service, own] of Object.entries(swaps)) applySwaps(transaction, placements[service]!, own);
}

/** Takes back, and forgets, the writes of every request numbered above `position`. */
export async function undo(
  transaction: Transaction,
  environmentId: string,
  placements: Placements,
  position: number,
): Promise<void> {
  (await takeJournal(transaction, environmentId, position))(placements);
}

/** The first half of `undo`, for a caller who has yet to learn the placements. It gives the second. */
export async function takeJournal(
  transaction: Transaction,
  environmentId: string,
  position: number,
): Promise<(placements: Placements) => void> {
  const { rows } = await transaction.query<Entry>(TAKE, [environmentId, position]);
  return (placements) => apply(transaction, placements, rows, "back");
}

/** Gives a new environment its parent's journal up to `position`. */
export function copyJournal(transaction: Transaction, parentId: string, childId: string, position: number): void {
  transaction.dontWait(transaction.query(COPY, [parentId, childId, position]));
}

/** Makes, in a copy that has had none of them, all the writes to one service that the journal holds. */
export async function catchUp(
  transaction: Transaction,
  environmentId: string,
  service: string,
  to: Placement,
): Promise<void> {
  const { rows } = await transaction.query<Entry>(READ_SERVICE, [environmentId, service]);
  apply(transaction, { [service]: to }, rows, "forward");
}
