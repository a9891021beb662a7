import type { Registry } from "../services/registry.js";
import type { Change } from "../store/changes.js";
import { changedColumns } from "../store/diff.js";
import type { Row } from "../store/tables.js";
import { type Entry, isAgentCall } from "./log.js";

const nameOf = ({ service, table, key }: Change): string => `${service}.${table} ${key}`;

/** The writes that added a row which the agent then trashed or cancelled, and replaced with another. */
function abandonedIn(registry: Registry, writes: readonly Change[]): Change[] {
  const latest = new Map(writes.map((write) => [nameOf(write), write.after]));
  const isGone = ({ service, table }: Change, row: Row | null | undefined): boolean =>
    !row || registry.get(service).grading?.tables?.[table]?.isDeleted?.(row) === true;
  const added = writes.filter((write) => !write.before && write.bookkeeping !== true && !isGone(write, write.after));
  const standing = added.filter((write) => !isGone(write, latest.get(nameOf(write))));
  return added.filter(
    (write) =>
      latest.get(nameOf(write)) &&
      !standing.includes(write) &&
      standing.some(
        (other) => other.service === write.service && other.table === write.table && other.request > write.request,
      ),
  );
}

/** The log without the requests that wrote only to abandoned rows and what hangs on them. */
export function withoutFalseStarts(registry: Registry, entries: readonly Entry[]): Entry[] {
  const abandoned = abandonedIn(
    registry,
    entries.filter(isAgentCall).flatMap(({ writes }) => writes),
  );
  const names = new Set(abandoned.map(nameOf));
  const ids = new Set(
    abandoned.flatMap(({ service, table, after }) => {
      const { key } = registry.table(service, table);
      return key.length === 1 ? [after![key[0]!]] : [];
    }),
  );
  const isWasted = (write: Change): boolean =>
    names.has(nameOf(write)) ||
    Object.entries(registry.table(write.service, write.table).columns).some(
      ([name, { references }]) => references && !write.before && ids.has(write.after![name]),
    );
  const isOwn = ({ before, after, bookkeeping }: Change): boolean =>
    bookkeeping !== true &&
    (!before || !after || changedColumns(before, after).some((name) => !bookkeeping.includes(name)));
  const wasteful = entries.filter((entry) => isAgentCall(entry) && entry.writes.filter(isOwn).some(isWasted));
  // One request that also did real work has to stay, and it needs the others.
  const isSeparable = wasteful.every(({ writes }) => writes.filter(isOwn).every(isWasted));
  return entries.filter((entry) => !(isSeparable && wasteful.includes(entry)));
}
