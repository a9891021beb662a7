import type { RunRecord } from "../environments/lifecycle/runs.js";
import { withNewColumns } from "../environments/log/stored-diffs.js";
import type { Grade, Judgment } from "../grading/result.js";
import { jsonInSlices } from "../services/kit/long-json.js";
import type { Registry } from "../services/registry.js";
import type { Diff } from "../store/changes.js";
import { type Database, prepared } from "../store/database.js";
import { storableJson, WrittenJson } from "../store/values.js";

/** What is kept of a graded run. */
export interface ResultDetail extends Grade {
  readonly diff: Diff;
  readonly answer: string | null;
  /** Of the run's test, as it was when the run was graded. */
  readonly prompt: string | null;
  /** Earlier releases kept neither of these. */
  readonly span?: RunRecord["span"];
  readonly templateFingerprints?: RunRecord["templateFingerprints"];
}

export interface RunListing {
  readonly runId: string;
  readonly environmentId: string;
  readonly testId: string | null;
  readonly status: Grade["status"] | "running";
  readonly passed: boolean;
  readonly reward: number | null;
  readonly createdAt: string;
  readonly evaluatedAt: string | null;
}

export interface RunFilter {
  readonly environmentId?: string | undefined;
  readonly testId?: string | undefined;
  readonly status?: RunListing["status"] | undefined;
  /** Only runs that are older than this one. */
  readonly before?: string | undefined;
  readonly limit: number;
}

/** Bounds the locks and the time of one statement. */
const PRUNED_AT_ONCE = 5_000;

const SAVE = prepared(`
  INSERT INTO soundstage.results (run_id, status, reward, detail) VALUES ($1, $2, $3, $4)
  ON CONFLICT (run_id) DO UPDATE
  SET status = excluded.status, reward = excluded.reward, detail = excluded.detail, evaluated_at = now()`);

const LISTING = `id AS "runId", environment_id AS "environmentId", test_id AS "testId",
  coalesce(status, 'running') AS status, coalesce(status = 'passed', false) AS passed, reward,
  created_at AS "createdAt", evaluated_at AS "evaluatedAt"`;
const RUNS = "soundstage.runs LEFT JOIN soundstage.results ON run_id = id";

const DETAIL = prepared("SELECT detail FROM soundstage.results WHERE run_id = $1");

const FIND = prepared(`SELECT ${LISTING}, detail FROM ${RUNS} WHERE id = $1`);

export class Results {
  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
  ) {}

  async save(runId: string, detail: ResultDetail): Promise<void> {
    const written = new WrittenJson(await jsonInSlices(detail, storableJson));
    await this.database.query(SAVE, [runId, detail.status, detail.reward, written]);
  }

  /** The verdicts of a judge that the run's latest grade kept. */
  async judgmentsOf(runId: string): Promise<Judgment[] | undefined> {
    return (await this.database.query<{ detail: ResultDetail }>(DETAIL, [runId])).rows[0]?.detail.judgments;
  }

  /** `detail` is null until the run is graded. */
  async find(runId: string): Promise<(RunListing & { detail: ResultDetail | null }) | undefined> {
    const [run] = (await this.database.query<RunListing & { detail: ResultDetail | null }>(FIND, [runId])).rows;
    return run?.detail
      ? { ...run, detail: { ...run.detail, diff: withNewColumns(this.registry, run.detail.diff) } }
      : run;
  }

  /** Newest first. */
  async list({ environmentId, testId, status, before, limit }: RunFilter): Promise<RunListing[]> {
    const { rows } = await this.database.query<RunListing>(
      `SELECT ${LISTING} FROM ${RUNS}
       WHERE ($1::text IS NULL OR environment_id = $1) AND ($2::text IS NULL OR test_id = $2)
         AND ($3::uuid IS NULL OR (created_at, id) < (SELECT created_at, id FROM soundstage.runs WHERE id = $3))
         AND ($5::text IS NULL OR coalesce(status, 'running') = $5)
       ORDER BY created_at DESC, id DESC LIMIT $4`,
      [environmentId, testId, before, limit, status],
    );
    return rows;
  }

  /** A run whose environment still lives is spared, since it can still be graded. */
  async prune(days: number): Promise<void> {
    for (let written = PRUNED_AT_ONCE; written === PRUNED_AT_ONCE;) {
      ({ written } = await this.database.query(
        `DELETE FROM soundstage.runs WHERE id IN (
           SELECT id FROM soundstage.runs run WHERE created_at < now() - $1 * interval '1 day'
             AND NOT EXISTS (SELECT FROM soundstage.environments WHERE id = run.environment_id)
           LIMIT ${PRUNED_AT_ONCE} FOR UPDATE SKIP LOCKED)`,
        [days],
      ));
    }
  }
}
