import { shareBytes } from "../../store/bytes.js";
import { inherit } from "../../store/journal.js";
import { insertEnvironment } from "./creation.js";
import { type Environment, placementsOf } from "../environment.js";
import { copyRequests } from "../log/request-log.js";
import { inheritRun, type Run } from "./runs.js";
import { findSnapshot, firstMark } from "./snapshots.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

export interface Fork {
  readonly environment: Environment;
  readonly run: Run | undefined;
}

/** Makes an environment with copies of its own, and the parent's journal, log and state up to a snapshot. */
export async function forkAt(parent: LockedEnvironment, snapshotId: string): Promise<Fork> {
  const { transaction } = parent;
  const { id: parentId, leases, settings } = parent.environment;
  const [{ position, state }, first] = await Promise.all([findSnapshot(parent, snapshotId), firstMark(parent)]);
  const environment = await insertEnvironment(transaction, {
    leases,
    settings: { ...settings, parentId },
    firstState: first.state,
    state,
    position,
  });
  copyRequests(transaction, parentId, environment.id, position);
  shareBytes(transaction, { owner: parentId, request: position }, environment.id);
  const [run] = await Promise.all([
    inheritRun(parent, environment.id, position),
    inherit(
      transaction,
      parentId,
      { id: environment.id, placements: placementsOf(parent.registry, environment.leases) },
      position,
    ),
  ]);
  return { environment, run };
}
