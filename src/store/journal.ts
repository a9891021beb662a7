import type { Change, Origin } from "./changes.js";
import { prepared, type Transaction } from "./database.js";
import { changedColumns, netChanges } from "./diff.js";
import { replaceRows, rowFromJson } from "./rows.js";
import { keyOf, type Row, type Tables } from "./tables.js";

/** Where an environment keeps one service's rows. */
export interface Placement {
  readonly schema: string;
  readonly tables: Tables;
}

/** By service name. */
export type Placements = Readonly<Record<string, Placement>>;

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

const ENTRY_COLUMNS = "request, origin, service, table_name, before, after, bookkeeping";

const READ = prepared(`
  SELECT ${ENTRY_COLUMNS} FROM soundstage.journal
  WHERE environment_id = $1 AND request > $2 AND request <= $3 ORDER BY request, sequence`);

const TAKE = prepared(`
  WITH taken AS (DELETE FROM soundstage.journal WHERE environment_id = $1 AND request > $2 RETURNING *)
  SELECT ${ENTRY_COLUMNS} FROM taken ORDER BY request, sequence`);

const COPY = prepared(`
  INSERT INTO soundstage.journal (environment_id, sequence, ${ENTRY_COLUMNS})
  SELECT $2, sequence, ${ENTRY_COLUMNS} FROM soundstage.journal WHERE environment_id = $1 AND request <= $3`);

const SILENCE = prepared("SET LOCAL soundstage.writer = 'undo'");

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

function apply(transaction: Transaction, placements: Placements, changes: Change[], way: "forward" | "back"): void {
  const swaps = new Map<string, { service: string; name: string; leaving: Row[]; arriving: Row[] }>();
  for (const { service, table: name, before, after } of netChanges(changes)) {
    const id = `${service}.${name}`;
    const swap = swaps.get(id) ?? { service, name, leaving: [], arriving: [] };
    swaps.set(id, swap);
    const [from, to] = way === "forward" ? [before, after] : [after, before];
    if (from) swap.leaving.push(from);
    if (to) swap.arriving.push(to);
  }
  if (swaps.size === 0) return;
  transaction.dontWait(transaction.query(SILENCE));
  for (const { service, name, leaving, arriving } of swaps.values()) {
    const { schema, tables } = placements[service]!;
    replaceRows(transaction, { schema, name, table: tables[name]! }, leaving, arriving);
  }
}

/** Takes back, and forgets, the writes of every request numbered above `position`. */
export async function undo(
  transaction: Transaction,
  environmentId: string,
  placements: Placements,
  position: number,
): Promise<void> {
  const { rows } = await transaction.query<Entry>(TAKE, [environmentId, position]);
  const changes = rows.flatMap((entry) => changesOf(entry, placements));
  apply(transaction, placements, changes, "back");
}

/** Gives a new environment, whose copies are fresh, its parent's writes up to `position`. */
export async function inherit(
  transaction: Transaction,
  parentId: string,
  child: { id: string; placements: Placements },
  position: number,
): Promise<void> {
  transaction.dontWait(transaction.query(COPY, [parentId, child.id, position]));
  const changes = await readChanges(transaction, parentId, child.placements, { after: 0, upTo: position });
  apply(transaction, child.placements, changes, "forward");
}
