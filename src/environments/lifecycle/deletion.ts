import type { Logger } from "pino";
import { type Registry, ServiceAbsent } from "../../services/registry.js";
import { dropCopy, returnCopy } from "../../store/copies.js";
import { type Database, DatabaseUnavailable, prepared, type Transaction } from "../../store/database.js";
import { qualifiedName } from "../../store/ddl.js";
import { applySwaps, takeJournal } from "../../store/journal.js";
import { takeSetups } from "../../store/setups.js";
import type { Vacuum } from "../../store/vacuum.js";
import { type Environment, type Lease, placementsOf } from "../environment.js";
import { alertSockets } from "../events/outbox.js";

// Deleting the row takes the same lock as a request does, so none is midway when the copies go back.
const DELETE = prepared(`
  DELETE FROM soundstage.environments WHERE id = $1 AND (expires_at <= clock_timestamp() OR NOT $2)
  RETURNING leases, subscriptions`);

type Ended = Pick<Environment, "leases" | "subscriptions">;

const DELETE_RECORDS = prepared(`
  WITH requests AS (DELETE FROM soundstage.requests WHERE environment_id = $1),
    holds AS (DELETE FROM soundstage.byte_holds WHERE owner = $1)
  DELETE FROM soundstage.snapshots WHERE environment_id = $1`);

type Undo = Awaited<ReturnType<typeof takeJournal>>;

const schemasOf = (leases: readonly Lease[]): string[] => leases.flatMap(({ schema }) => schema ?? []);

async function undoAll(
  transaction: Transaction,
  registry: Registry,
  id: string,
  leases: readonly Lease[],
  undo: Undo,
  vacuum: Vacuum,
): Promise<void> {
  const placements = placementsOf(registry, leases);
  undo(placements);
  const setups = leases.some(({ hasSetup }) => hasSetup) ? await takeSetups(transaction, id) : [];
  for (const { service, back } of setups) {
    const placement = placements[service]!;
    applySwaps(transaction, placement, back);
    for (const [table, { leaving }] of Object.entries(back)) {
      vacuum.note("soundstage.setups", leaving.length);
      if (placement.schema !== null) vacuum.note(qualifiedName(placement.schema, table), leaving.length);
    }
  }
}

/**
 * Ends an environment and puts its copies back in the pool, in one transaction, so that a copy is never idle and
 * dirty. False if it was gone already, or is only to go once expired and has not.
 */
export async function deleteEnvironment(
  { database, registry, logger, vacuum }: { database: Database; registry: Registry; logger: Logger; vacuum: Vacuum },
  id: string,
  when: "now" | "if expired",
  schemaHint: string | undefined,
): Promise<boolean> {
  const remove = (
    release: (transaction: Transaction, leases: readonly Lease[], undo: Undo) => Promise<void>,
  ): Promise<boolean> =>
    database.transaction(async (transaction) => {
      const deleting = transaction.query<Ended>(DELETE, [id, when === "if expired"]);
      // One that is to go in any case loses its journal in the same round trip.
      if (when === "if expired" && (await deleting).rows.length === 0) return false;
      const [{ rows }, undo] = await Promise.all([deleting, takeJournal(transaction, id, 0)]);
      const [row] = rows;
      if (!row) return false;
      transaction.dontWait(transaction.query(DELETE_RECORDS, [id]));
      if (row.subscriptions.some(({ url }) => url === null)) transaction.dontWait(alertSockets(transaction, id));
      await release(transaction, row.leases, undo);
      return true;
    }, schemaHint);

  try {
    return await remove(async (transaction, leases, undo) => {
      await undoAll(transaction, registry, id, leases, undo, vacuum);
      for (const schema of schemasOf(leases)) returnCopy(transaction, schema);
    });
  } catch (error) {
    if (error instanceof DatabaseUnavailable) throw error;
    if (!(error instanceof ServiceAbsent))
      logger.error({ err: error, environment: id }, "Could not undo an environment; dropping its copies instead");
    return remove(async (transaction, leases) => {
      await takeSetups(transaction, id);
      for (const schema of schemasOf(leases)) await dropCopy(transaction, schema);
    });
  }
}
