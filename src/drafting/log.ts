import type { Environments } from "../environments/environments.js";
import type { LoggedRequest } from "../environments/log/logged-request.js";
import { isPlainObject } from "../files/nesting.js";
import type { Registry } from "../services/registry.js";
import type { Change, Diff, DiffRow } from "../store/changes.js";
import { type Json, keyOf, type Row } from "../store/tables.js";

export type Entry = LoggedRequest & { readonly changes: Diff; readonly writes: readonly Change[] };

export async function readLog(environments: Environments, id: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (let after: number | null = 0; after !== null;) {
    const page = await environments.requests(id, after, 1_000);
    entries.push(...page.requests.map((line) => ({ ...line, writes: writesOf(line, environments.registry) })));
    after = page.next;
  }
  return entries;
}

export const isAgentCall = ({ kind, origin }: LoggedRequest): boolean => kind === "call" && origin === "agent";

export function columnsOf({ __service__, __table__, __bookkeeping__, __script__, ...row }: DiffRow): Row {
  return row;
}

/** A request's writes. A solution cannot bring on a timer, so what one wrote counts as the script's. */
function writesOf(entry: Omit<Entry, "writes">, registry: Registry): Change[] {
  const write = (
    service: string,
    table: string,
    before: Row | null,
    after: Row | null,
    bookkeeping: Change["bookkeeping"] = [],
  ): Change => ({
    request: entry.number,
    origin: isAgentCall(entry) ? "agent" : "script",
    key: keyOf(registry.table(service, table), (after ?? before)!),
    ...{ service, table, before, after, bookkeeping },
  });
  const { inserts, updates, deletes } = entry.changes;
  return [
    ...inserts.map((row) => write(row.__service__, row.__table__, null, columnsOf(row), row.__bookkeeping__)),
    ...updates.map((row) => write(row.__service__, row.__table__, row.before, row.after, row.__bookkeeping__)),
    ...deletes.map((row) => write(row.__service__, row.__table__, columnsOf(row), null, row.__bookkeeping__)),
  ];
}

/** Every plain value inside `value`, with its dotted path. The shallowest come first. */
export function leavesOf(value: unknown): [path: string, leaf: Json][] {
  const queue: [string, unknown][] = [["", value]];
  const leaves: [string, Json][] = [];
  for (const [path, item] of queue) {
    if (!Array.isArray(item) && !isPlainObject(item)) leaves.push([path, item as Json]);
    else for (const [key, child] of Object.entries(item)) queue.push([path ? `${path}.${key}` : key, child]);
  }
  return leaves;
}

export function parsedJson(text: string | undefined): Json | undefined {
  try {
    return JSON.parse(text ?? "") as Json;
  } catch {
    return undefined;
  }
}
