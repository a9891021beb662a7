import { shareBytes } from "../../store/bytes.js";
import { copyJournal } from "../../store/journal.js";
import { copySetups } from "../../store/setups.js";
import { insertEnvironment, type Making } from "./creation.js";
import type { Environment } from "../environment.js";
import { copyRequests } from "../log/request-log.js";
import { fillSchema } from "./pool.js";
import { inheritRun, type Run } from "./runs.js";
import { findSnapshot, firstMark } from "./snapshots.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

export interface Fork<Made = Environment> {
  readonly environment: Made;
  readonly run: Run | undefined;
}

/** Makes an environment with the parent's setup, and its journal, log and state up to a snapshot. */
export async function forkAt(parent: LockedEnvironment, snapshotId: string, making: Making): Promise<Fork> {
  const { transaction, registry } = parent;
  const { id: parentId, leases, settings } = parent.environment;
  const [{ position, state }, first] = await Promise.all([findSnapshot(parent, snapshotId), firstMark(parent)]);
  const environment = await insertEnvironment(transaction, making, {
    leases,
    setups: [],
    settings: { ...settings, parentId },
    firstState: first.state,
    state,
    position,
  });
  copyRequests(transaction, parentId, environment.id, position);
  shareBytes(transaction, { owner: parentId, request: position }, environment.id);
  copyJournal(transaction, parentId, environment.id, position);
  if (leases.some(({ hasSetup }) => hasSetup)) copySetups(transaction, parentId, environment.id);
  const leased = environment.leases.filter(({ schema }) => schema !== null);
  const [run] = await Promise.all([
    inheritRun(parent, environment.id, position),
    ...leased.map((lease) => fillSchema(transaction, registry, environment.id, lease, position > 0)),
  ]);
  return { environment, run };
}
