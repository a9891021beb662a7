import { randomUUID } from "node:crypto";
import { Refusal } from "../../errors.js";
import { derive, type Derived, type Needs, NO_NEEDS } from "../../grading/derive.js";
import type { Change, Diff } from "../../store/changes.js";
import { prepared, type Queryable } from "../../store/database.js";
import { foldAgentDiff, foldDiff } from "../../store/diff.js";
import { readChanges } from "../../store/journal.js";
import { EnvironmentMissing } from "../environment.js";
import type { RequestSummary } from "../log/logged-request.js";
import { readRequests, readSummaries } from "../log/request-log.js";
import { findSnapshot, newSnapshotId } from "./snapshots.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";
import { rowSourceOf } from "../locking/row-source.js";

export interface Run {
  readonly id: string;
  readonly environmentId: string;
  /** The snapshot at which it started. */
  readonly snapshotId: string;
  readonly testId: string | null;
  readonly testSuiteId: string | null;
  readonly createdAt: string;
}

/** With what spares its grading two round trips. */
export interface FoundRun extends Run {
  readonly wasGraded: boolean;
  /** Of its snapshot. Null once the environment is gone. */
  readonly position: number | null;
}

/** All that happened since a run started. */
export interface RunRecord {
  readonly run: Run;
  readonly services: readonly string[];
  /** By service, the version of the template that its environment began with. */
  readonly templateFingerprints: Readonly<Record<string, string>>;
  /** Its requests are numbered above `after`, and no higher than `upTo`. */
  readonly span: { readonly after: number; readonly upTo: number };
  /** Everything, with the script's part marked. */
  readonly diff: Diff;
  /** The agent's part alone, which is what is graded. */
  readonly agentDiff: Diff;
  readonly changes: readonly Change[];
  /** With their replies, if those were asked for. */
  readonly requests: readonly RequestSummary[];
  readonly derived: Derived;
}

/** What is wanted of a record, given its environment's services. */
export type NeedsOf = (services: readonly string[]) => Needs | Promise<Needs>;

const RUN_COLUMNS = `id, environment_id AS "environmentId", snapshot_id AS "snapshotId", test_id AS "testId",
  test_suite_id AS "testSuiteId", created_at AS "createdAt"`;

const START = prepared(`
  WITH environment AS (
    SELECT id, position, state, settings ->> 'testId' AS test_id FROM soundstage.environments
    WHERE id = $1 AND expires_at > clock_timestamp() FOR UPDATE),
  snapshot AS (
    INSERT INTO soundstage.snapshots (environment_id, id, position, state, run_id)
    SELECT id, $3, position, state, $2 FROM environment)
  INSERT INTO soundstage.runs (id, environment_id, snapshot_id, test_id, test_suite_id)
  SELECT $2, id, $3, coalesce($4, test_id), $5 FROM environment
  RETURNING ${RUN_COLUMNS}`);

const FIND = prepared(`
  SELECT ${RUN_COLUMNS}, EXISTS (SELECT FROM soundstage.results WHERE run_id = run.id) AS "wasGraded",
    (SELECT position FROM soundstage.snapshots WHERE environment_id = run.environment_id AND id = run.snapshot_id)
  FROM soundstage.runs run WHERE id = $1`);

const INHERIT = prepared(`
  WITH latest AS (
    SELECT * FROM soundstage.snapshots WHERE environment_id = $1 AND run_id IS NOT NULL AND valid AND position <= $3
    ORDER BY created_at DESC LIMIT 1),
  snapshot AS (
    INSERT INTO soundstage.snapshots (environment_id, id, position, state, run_id)
    SELECT $2, id, position, state, $4 FROM latest)
  INSERT INTO soundstage.runs (id, environment_id, snapshot_id, test_id, test_suite_id)
  SELECT $4, $2, latest.id, parent.test_id, parent.test_suite_id
  FROM latest JOIN soundstage.runs parent ON parent.id = latest.run_id
  RETURNING ${RUN_COLUMNS}`);

export function parseRunId(text: string): string {
  if (!/^[0-9a-f]{32}$/i.test(text.replaceAll("-", "")) || !/^\w{8}(-?\w{4}){3}-?\w{12}$/.test(text)) {
    throw new Refusal(400, "invalid run id");
  }
  return text;
}

/** Without a test of its own, the run takes the one that the environment was made for. */
export async function startRun(
  source: Queryable,
  environmentId: string,
  test: { testId?: string; testSuiteId?: string },
): Promise<Run> {
  const values = [environmentId, randomUUID(), newSnapshotId("before"), test.testId, test.testSuiteId];
  const [run] = (await source.query<Run>(START, values)).rows;
  if (!run) throw new EnvironmentMissing(environmentId);
  return run;
}

export async function findRun(source: Queryable, id: string): Promise<FoundRun> {
  const [run] = (await source.query<FoundRun>(FIND, [parseRunId(id)])).rows;
  if (!run) throw new Refusal(404, "run not found");
  return run;
}

/** Gives a fork a run of its own that starts where its parent's latest did, if that is at or before the fork. */
export async function inheritRun(
  parent: LockedEnvironment,
  childId: string,
  position: number,
): Promise<Run | undefined> {
  const values = [parent.environment.id, childId, position, randomUUID()];
  return (await parent.transaction.query<Run>(INHERIT, values)).rows[0];
}

export async function readRunRecord(
  locked: LockedEnvironment,
  run: FoundRun,
  needsOf: NeedsOf = () => NO_NEEDS,
): Promise<RunRecord> {
  const [record] = await Promise.all([
    readRecord(locked, run.position ?? 0, needsOf),
    // Throws if a restore has undone the run's start.
    findSnapshot(locked, run.snapshotId, `run ${run.id}`),
  ]);
  return { run, ...record };
}

/** All that happened after the request numbered `after`. */
export async function readRecord(
  locked: LockedEnvironment,
  after: number,
  needsOf: NeedsOf,
): Promise<Omit<RunRecord, "run">> {
  const { transaction, environment } = locked;
  const span = { after, upTo: locked.position };
  const services = environment.leases.map(({ service }) => service);
  const needs = await needsOf(services);
  const [changes, requests] = await Promise.all([
    readChanges(transaction, environment.id, locked.placements, span),
    needs.replies
      ? readRequests(transaction, environment.id, span, Number.MAX_SAFE_INTEGER)
      : readSummaries(transaction, environment.id, span),
  ]);
  const diff = foldDiff(changes);
  const agentDiff = changes.every(({ origin }) => origin === "agent") ? diff : foldAgentDiff(changes);
  const described = services.map((name) => locked.registry.get(name));
  const derived = await derive(described, changes, needs, rowSourceOf(locked));
  const templateFingerprints = Object.fromEntries(environment.leases.map((one) => [one.service, one.versionId]));
  return { services, templateFingerprints, span, diff, agentDiff, changes, requests, derived };
}
