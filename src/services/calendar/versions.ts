// Each write takes the next revision of its table, which is all that etags and sync tokens need.
import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { googleError } from "../google/errors.js";
import { DAY } from "../kit/zones.js";
import { decodeCursor, encodeCursor } from "../kit/paging.js";
import { fail, invalid } from "./errors.js";
import { etagAt, numberFrom } from "./ids.js";
import type { Session } from "./session.js";

export type Versioned = "calendars" | "calendar_list_entries" | "calendar_acl_rules" | "calendar_events";

export interface Version {
  readonly etag: string;
  readonly revision: number;
  readonly updated_at: string;
}

const SYNC_TOKEN_DAYS = 90;

export async function latestRevision({ db }: Pick<Session, "db">, table: Versioned): Promise<number> {
  const { rows } = await sql<{
    revision: number | null;
  }>`select max(revision) as revision from ${sql.table(table)}`.execute(db);
  return rows[0]!.revision ?? 0;
}

/** One operation's writes to a table share a version. */
export async function nextVersion(session: Session, table: Versioned): Promise<Version> {
  const revision = session.revisions.get(table) ?? (await latestRevision(session, table)) + 1;
  session.revisions.set(table, revision);
  return { revision, etag: etagAt(session.now, revision), updated_at: session.now };
}

/** The id itself, unless a row has it; see `shownId`. */
export async function freeId({ db }: Session, table: Versioned, id: string): Promise<string> {
  const taken = await db.selectFrom(table).select("id").where("id", ">=", id).where("id", "<", `${id}~:`).execute();
  const ids = new Set(taken.map((row) => row.id));
  let free = id;
  for (let mark = 2; ids.has(free); mark++) free = `${id}~${mark}`;
  return free;
}

/** What `wanted` would change. A value that it leaves undefined stays. */
export function differences<Row extends object>(present: Row, wanted: Partial<Row>): Partial<Row> {
  const entries = Object.entries(wanted).filter(
    ([column, value]) => value !== undefined && !isDeepStrictEqual(value, present[column as keyof Row]),
  );
  return Object.fromEntries(entries) as Partial<Row>;
}

export const isEmpty = (changes: object): boolean => Object.keys(changes).length === 0;

/** `list` names what is synced and all that decides how much of it the user sees. */
export function syncToken({ context, user }: Session, list: readonly unknown[], revision: number): string {
  return encodeCursor(String(numberFrom(user.id, list)), `${revision} ${Math.floor(context.now.getTime() / DAY)}`);
}

/** The revision that the client has seen. A token from before a restore may be ahead of the rows, and is dead too. */
export function revisionOf(
  { context, user }: Session,
  list: readonly unknown[],
  token: string,
  latest: number,
): number {
  const [revision, day] = (decodeCursor(String(numberFrom(user.id, list)), token) ?? "").split(" ").map(Number);
  const isAlive = context.now.getTime() / DAY - day! <= SYNC_TOKEN_DAYS;
  if (isAlive && Number.isSafeInteger(revision) && revision! <= latest) return revision!;
  return fail(
    googleError(410, "fullSyncRequired", "Sync token is no longer valid, a full sync is required.", {
      domain: "calendar",
      location: "syncToken",
      locationType: "parameter",
    }),
  );
}

/** `others` are the parameters that cannot go with a sync token. */
export function refuseWithSync(token: string | undefined, others: Readonly<Record<string, boolean>>): void {
  const [name] = Object.entries(others).find(([, isGiven]) => isGiven) ?? [];
  if (token && name) fail(invalid(`The parameter ${name} cannot be used like this together with syncToken.`));
}
