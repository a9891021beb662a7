import type { Logger } from "pino";
import { releaseBytes } from "../../store/bytes.js";
import { dropCopy, returnCopy } from "../../store/copies.js";
import { type Database, DatabaseUnavailable, prepared, type Transaction } from "../../store/database.js";
import { undo } from "../../store/journal.js";
import { type Environment, type Lease, placementsOf } from "../environment.js";
import { alertSockets } from "../events/outbox.js";
import { truncateRequests } from "../log/request-log.js";
import type { Registry } from "../../services/registry.js";

// Deleting the row takes the same lock as a request does, so none is midway when the copies go back.
const DELETE = prepared(`
  DELETE FROM soundstage.environments WHERE id = $1 AND (expires_at <= clock_timestamp() OR NOT $2)
  RETURNING leases, subscriptions`);

type Ended = Pick<Environment, "leases" | "subscriptions">;

const DELETE_SNAPSHOTS = prepared("DELETE FROM soundstage.snapshots WHERE environment_id = $1");

/**
 * Ends an environment and puts its copies back in the pool, in one transaction, so that a copy is never idle and
 * dirty. False if it was gone already, or is only to go once expired and has not.
 */
export async function deleteEnvironment(
  { database, registry, logger }: { database: Database; registry: Registry; logger: Logger },
  id: string,
  when: "now" | "if expired",
  schemaHint: string | undefined,
): Promise<boolean> {
  const remove = (release: (transaction: Transaction, leases: readonly Lease[]) => Promise<void>): Promise<boolean> =>
    database.transaction(async (transaction) => {
      const [row] = (await transaction.query<Ended>(DELETE, [id, when === "if expired"])).rows;
      if (!row) return false;
      truncateRequests(transaction, id, 0);
      releaseBytes(transaction, { owner: id, request: -1 });
      transaction.dontWait(transaction.query(DELETE_SNAPSHOTS, [id]));
      if (row.subscriptions.some(({ url }) => url === null)) transaction.dontWait(alertSockets(transaction, id));
      await release(transaction, row.leases);
      return true;
    }, schemaHint);

  try {
    return await remove(async (transaction, leases) => {
      await undo(transaction, id, placementsOf(registry, leases), 0);
      for (const { schema } of leases) returnCopy(transaction, schema);
    });
  } catch (error) {
    if (error instanceof DatabaseUnavailable) throw error;
    logger.error({ err: error, environment: id }, "Could not undo an environment; dropping its copies instead");
    return remove(async (transaction, leases) => {
      await transaction.query("DELETE FROM soundstage.journal WHERE environment_id = $1", [id]);
      for (const { schema } of leases) await dropCopy(transaction, schema);
    });
  }
}
