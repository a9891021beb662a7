import type { Database } from "../../store/database.js";
import type { Environments } from "../environments.js";

// Any number of servers may do these chores at once: each takes the environment's or the copy's lock.

/** Bounds one round, so that shutdown never waits long for it. */
const BATCH = 50;

async function environmentsWhere(database: Database, condition: string): Promise<string[]> {
  const select = `SELECT id FROM soundstage.environments WHERE ${condition} LIMIT ${BATCH}`;
  return (await database.query<{ id: string }>(select)).rows.map(({ id }) => id);
}

export async function deleteExpired(database: Database, environments: Environments): Promise<void> {
  for (const id of await environmentsWhere(database, "expires_at <= now()")) {
    await environments.delete(id, "if expired");
  }
}

/** Delivers, in environments that run on real time, what has come due with no request to set it off. */
export async function wakeSleepers(database: Database, environments: Environments): Promise<void> {
  for (const id of await environmentsWhere(database, "wake_at <= now() AND expires_at > now() ORDER BY wake_at DESC")) {
    await environments.locks.catchUp(id);
  }
}

/** Logs what an outage kept out of the request logs, so that other nodes grade on it too. */
export async function logMissedCalls(database: Database, environments: Environments): Promise<void> {
  for (const id of await environments.missed.environments(database)) await environments.locks.catchUp(id);
}
