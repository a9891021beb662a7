import type { Change, Diff, DiffRow, DiffUpdate } from "./changes.js";
import type { Json, Row } from "./tables.js";

/** One row's state at both ends of its writes. */
export interface NetChange {
  readonly service: string;
  readonly table: string;
  readonly before: Row | null;
  readonly after: Row | null;
  readonly writes: readonly Change[];
}

// Postgres gives a JSON object's keys in one fixed order, so equal values have equal text.
const same = (a: Json | undefined, b: Json | undefined): boolean =>
  a === b || (typeof a === "object" && typeof b === "object" && JSON.stringify(a) === JSON.stringify(b));

export function changedColumns(before: Row, after: Row): string[] {
  return Object.keys(after).filter((column) => !same(before[column], after[column]));
}

/** Each row's writes, with the rows in the order in which they were first written. */
function writesByRow(changes: readonly Change[]): Change[][] {
  const rows = new Map<string, Change[]>();
  for (const change of changes) {
    const id = `${change.service} ${change.table} ${change.key}`;
    const writes = rows.get(id);
    if (writes) writes.push(change);
    else rows.set(id, [change]);
  }
  return [...rows.values()];
}

function differs({ before, after }: NetChange): boolean {
  return before && after ? changedColumns(before, after).length > 0 : before !== after;
}

function netChange(writes: readonly Change[], before: Row | null, after: Row | null): NetChange {
  return { service: writes[0]!.service, table: writes[0]!.table, before, after, writes };
}

/** Added then deleted is nothing, and so is changed then changed back. */
export function netChanges(changes: readonly Change[]): NetChange[] {
  return writesByRow(changes)
    .map((writes) => netChange(writes, writes[0]!.before, writes.at(-1)!.after))
    .filter(differs);
}

const touches = ({ before, after }: Change, column: string): boolean =>
  !before || !after || !same(before[column], after[column]);

const isBookkeeping = ({ bookkeeping }: Change, column: string): boolean =>
  bookkeeping === true || bookkeeping.includes(column);

function wholeRow({ service, table, writes }: NetChange, row: Row, way: "added" | "removed"): DiffRow {
  const marked: DiffRow = Object.assign({}, row, { __table__: table, __service__: service });
  const causes = writes.filter((write) => (way === "added" ? write.before : write.after) === null);
  // A row that came by itself and was then changed on purpose is no longer mere bookkeeping.
  const edits = way === "added" ? writes.filter((write) => write.before && write.after) : [];
  const editedOnPurpose = edits.some((write) =>
    changedColumns(write.before!, write.after!).some((column) => !isBookkeeping(write, column)),
  );
  if (!editedOnPurpose && causes.every((write) => write.bookkeeping === true)) marked.__bookkeeping__ = true;
  if (causes.every((write) => write.origin === "script")) marked.__script__ = true;
  return marked;
}

function update({ service, table, writes }: NetChange, before: Row, after: Row): DiffUpdate {
  const marked: DiffUpdate = { __table__: table, __service__: service, before, after };
  const columns = changedColumns(before, after);
  const onlyBy = (test: (write: Change, column: string) => boolean): string[] =>
    columns.filter((column) => writes.every((write) => !touches(write, column) || test(write, column)));
  const bookkeeping = onlyBy(isBookkeeping);
  const script = onlyBy((write) => write.origin === "script");
  if (bookkeeping.length > 0) marked.__bookkeeping__ = bookkeeping;
  if (script.length > 0) marked.__script__ = script;
  return marked;
}

function diffOf(changes: readonly NetChange[]): Diff {
  const diff: Diff = { inserts: [], updates: [], deletes: [] };
  for (const change of changes) {
    const { before, after } = change;
    if (before && after) diff.updates.push(update(change, before, after));
    else if (after) diff.inserts.push(wholeRow(change, after, "added"));
    else if (before) diff.deletes.push(wholeRow(change, before, "removed"));
  }
  return diff;
}

/** Everything that differs between the two ends of `changes`, with the script's part marked. */
export function foldDiff(changes: readonly Change[]): Diff {
  return diffOf(netChanges(changes));
}

/** The agent's part in one row that the script wrote too. */
function agentsPart(writes: readonly Change[]): NetChange | undefined {
  const own = writes.filter(({ origin }) => origin === "agent");
  if (own.length === 0) return undefined;
  const first = own[0]!.before;
  const last = own.at(-1)!.after;
  if (!first && !last) return undefined;
  if (!last) return netChange(own, first, null);
  const before = first && { ...last };
  const after = { ...last };
  for (const column of Object.keys(last)) {
    const setting = own.filter((write) => write.after && touches(write, column));
    if (setting.length === 0) continue;
    after[column] = setting.at(-1)!.after![column]!;
    if (!before) continue;
    // The value that the agent found. If it ended on that same value, it may still have overwritten the script's.
    const found = setting.filter((write, index) => {
      const previous = setting[index - 1];
      return !previous || (write.before && !same(previous.after![column], write.before[column]));
    });
    const values = found.map((write) => (write.before ?? first!)[column]!);
    const overwritten = values.findIndex((value) => !same(value, after[column]));
    before[column] = values[Math.max(overwritten, 0)]!;
  }
  return netChange(own, before, after);
}

/**
 * What the agent did, as if the script's writes had been part of the world all along: deleting a row that the
 * script added is a removal, and a change that the script later overwrote still stands.
 */
export function foldAgentDiff(changes: readonly Change[]): Diff {
  const parts = writesByRow(changes).map((writes) =>
    writes.every(({ origin }) => origin === "agent")
      ? netChange(writes, writes[0]!.before, writes.at(-1)!.after)
      : agentsPart(writes),
  );
  return diffOf(parts.filter((part): part is NetChange => part !== undefined && differs(part)));
}
