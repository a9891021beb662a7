import { parseEnvironmentId } from "../environments/environment.js";
import { Refusal } from "../errors.js";
import type { Platform } from "./platform.js";
import { jsonRoute, type Route } from "./route.js";
import { diffRunRequest, type DiffRunRequest, runDiff, startedRun, startRunRequest } from "../protocol/runs.js";

async function startOf(
  { environments }: Platform,
  { runId, envId, beforeSuffix }: DiffRunRequest,
): Promise<{ environmentId: string; snapshotId: string; what?: string }> {
  if (runId !== undefined && beforeSuffix === undefined) {
    return { ...(await environments.findRun(runId)), what: `run ${runId}` };
  }
  if (runId === undefined && envId !== undefined && beforeSuffix !== undefined) {
    return { environmentId: parseEnvironmentId(envId), snapshotId: beforeSuffix };
  }
  throw new Refusal(400, "provide exactly one of runId or (envId and beforeSuffix)");
}

export const runRoutes: readonly Route[] = [
  jsonRoute({
    method: "post",
    path: "/api/platform/startRun",
    summary: "Start a run: what happens from now on is diffed and graded",
    status: 201,
    body: startRunRequest,
    reply: startedRun,
    async handle({ platform, body }) {
      const environmentId = parseEnvironmentId(body.envId);
      const testId = body.testId === undefined ? undefined : (await platform.suites.planOf(body.testId)).testId;
      const run = await platform.environments.startRun(environmentId, { testId, testSuiteId: body.testSuiteId });
      return { runId: run.id, status: "running" as const, beforeSnapshot: run.snapshotId };
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/diffRun",
    summary: "What changed since a run's start, or since a snapshot",
    body: diffRunRequest,
    reply: runDiff,
    async handle({ platform, body }) {
      const { environmentId, snapshotId: beforeSnapshot, what } = await startOf(platform, body);
      const { diff, snapshotId } = await platform.environments.diffSince(environmentId, beforeSnapshot, what);
      return { beforeSnapshot, afterSnapshot: snapshotId, diff };
    },
  }),
];
