import { z } from "zod";
import { parseEnvironmentId } from "../environments/environment.js";
import { replay } from "../environments/log/replay.js";
import { parseTime } from "../files/times.js";
import { detailsOf } from "./environment-views.js";
import { jsonRoute, type Route } from "./route.js";
import {
  advanceRequest,
  forkReply,
  forkRequest,
  replayReply,
  replayRequest,
  scriptReply,
  scriptRequest,
} from "../protocol/episodes.js";

const snapshot = z.object({ snapshotId: z.string() });

export const episodeRoutes: readonly Route[] = [
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/snapshots",
    summary: "Mark the present, to diff, restore or fork from",
    status: 201,
    reply: snapshot,
    handle: async ({ platform, params }) => ({
      snapshotId: await platform.environments.snapshot(parseEnvironmentId(params.id!)),
    }),
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/restore",
    summary: "Go back to a snapshot; later snapshots and runs become invalid",
    body: snapshot,
    reply: z.object({ environmentId: z.string(), snapshotId: z.string(), status: z.literal("restored") }),
    async handle({ platform, params, body: { snapshotId } }) {
      const environmentId = parseEnvironmentId(params.id!);
      await platform.environments.restore(environmentId, snapshotId);
      return { environmentId, snapshotId, status: "restored" as const };
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/reset",
    summary: "Go back to the templates and the setup",
    reply: z.object({ environmentId: z.string(), status: z.literal("reset") }),
    async handle({ platform, params }) {
      const environmentId = parseEnvironmentId(params.id!);
      await platform.environments.restore(environmentId);
      return { environmentId, status: "reset" as const };
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/fork",
    summary: "Make independent environments that share this one's past",
    status: 201,
    body: forkRequest,
    reply: forkReply,
    async handle({ platform, params, body, base }) {
      const made = await platform.environments.fork(parseEnvironmentId(params.id!), body.count ?? 1, body.snapshotId);
      const forks = made.map(({ environment, run }) => ({ ...detailsOf(environment, platform, base), runId: run?.id }));
      return { ...forks[0]!, forks };
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/advance",
    summary: "Move a set clock forward, delivering what comes due",
    body: advanceRequest,
    reply: z.object({ now: z.string() }),
    async handle({ platform, params, body }) {
      const by = body.to === undefined ? { seconds: body.seconds! } : { to: parseTime(body.to)! };
      return { now: (await platform.environments.advance(parseEnvironmentId(params.id!), by)).toISOString() };
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/script",
    summary: "Act as other users: at once, at a time, or in answer to the agent",
    body: scriptRequest,
    reply: scriptReply,
    handle: async ({ platform, params, body }) => ({
      requests: await platform.environments.addScript(parseEnvironmentId(params.id!), body.steps),
    }),
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/replay",
    summary: "Run a saved request log again in a new environment, and report the first difference",
    body: replayRequest,
    reply: replayReply,
    handle: ({ platform, body }) => replay(platform, body.environment, body.requests),
  }),
];
