import { Refusal } from "../../errors.js";
import { type Contents, hashesIn, readHeldBytes } from "../../store/bytes.js";
import type { Change, Diff } from "../../store/changes.js";
import { foldDiff } from "../../store/diff.js";
import { readChanges } from "../../store/journal.js";
import { readRows } from "../../store/rows.js";
import type { Rows } from "../../store/tables.js";
import type { Lease } from "../environment.js";
import type { LoggedRequest } from "./logged-request.js";
import { readRequests } from "./request-log.js";
import { findSnapshot } from "../lifecycle/snapshots.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

export interface RequestPage {
  readonly requests: (LoggedRequest & { readonly changes: Diff })[];
  /** The `after` of the next page, or null on the last. */
  readonly next: number | null;
}

const PAGE_BYTES = 16 * 1024 * 1024;

/** A point is a snapshot's id or a request's number. */
async function positionOf(locked: LockedEnvironment, point: string): Promise<number> {
  if (!/^\d+$/.test(point)) return (await findSnapshot(locked, point)).position;
  if (Number(point) > locked.position)
    throw new Refusal(400, `there is no request ${point}; the last is ${locked.position}`);
  return Number(point);
}

export async function diffBetween(
  locked: LockedEnvironment,
  from: string | undefined,
  to: string | undefined,
): Promise<Diff> {
  const after = from === undefined ? 0 : await positionOf(locked, from);
  const upTo = to === undefined ? locked.position : await positionOf(locked, to);
  if (after > upTo) throw new Refusal(400, "from is later than to");
  return foldDiff(await readChanges(locked.transaction, locked.environment.id, locked.placements, { after, upTo }));
}

/** Requests numbered above `after`, each with the rows that it changed. */
export async function requestPage(locked: LockedEnvironment, after: number, limit: number): Promise<RequestPage> {
  const { transaction, environment, position } = locked;
  if (after >= position) return { requests: [], next: null };
  const lines = await readRequests(transaction, environment.id, { after, upTo: after + limit }, PAGE_BYTES);
  const upTo = lines.at(-1)?.number ?? after;
  const byRequest = new Map<number, Change[]>(lines.map(({ number }) => [number, []]));
  for (const change of await readChanges(transaction, environment.id, locked.placements, { after, upTo })) {
    byRequest.get(change.request)!.push(change);
  }
  return {
    requests: lines.map((line) => ({ ...line, changes: foldDiff(byRequest.get(line.number)!) })),
    next: upTo < position ? upTo : null,
  };
}

/** One service's rows. `service` may be left out if there is no other, and `only` names some of its tables. */
export async function presentRows(
  locked: LockedEnvironment,
  service: string | undefined,
  only: readonly string[] | undefined,
): Promise<{ lease: Lease; rows: Rows }> {
  const { leases } = locked.environment;
  const lease = service === undefined && leases.length === 1 ? leases[0] : leases.find((l) => l.service === service);
  if (!lease) throw new Refusal(400, `service: must be one of ${leases.map((l) => l.service).join(", ")}`);
  const tables = Object.entries(locked.registry.get(lease.service).tables);
  const unknown = only?.find((name) => !tables.some(([known]) => known === name));
  if (unknown !== undefined) throw new Refusal(400, `${lease.service} has no table "${unknown}"`);
  const chosen = Object.fromEntries(tables.filter(([name]) => only?.includes(name) ?? true));
  return { lease, rows: await readRows(locked.transaction, await locked.schemaOf(lease.service), chosen) };
}

/** All of one service's rows, and the bytes that they name. */
export async function presentWorld(
  locked: LockedEnvironment,
  service: string | undefined,
): Promise<{ lease: Lease; rows: Rows; contents: Contents }> {
  const { lease, rows } = await presentRows(locked, service, undefined);
  const hashes = hashesIn(locked.placements[lease.service]!.tables, rows);
  return {
    lease,
    rows,
    contents: await readHeldBytes(locked.transaction, [locked.environment.id, lease.versionId], hashes),
  };
}
