import { z } from "zod";
import { parseEnvironmentId } from "../environments/environment.js";
import { type EnvironmentPlan, environmentOptions, type TemplateChoice } from "../environments/options.js";
import { Refusal } from "../errors.js";
import { detailsOf, summaryOf } from "./environment-views.js";
import type { Platform } from "./platform.js";
import { jsonRoute, type Route } from "./route.js";
import { diff } from "../protocol/diff.js";
import {
  environmentDetails,
  environmentSummary,
  extendRequest,
  initEnvRequest,
  type InitEnvRequest,
} from "../protocol/environments.js";
import { requestPage, requestPageQuery } from "../protocol/episodes.js";

function templatesNamedIn(request: InitEnvRequest, { registry }: Platform): TemplateChoice[] | undefined {
  const name = request.templateId ?? request.templateName ?? request.templateSchema;
  if (request.templates && name !== undefined) throw new Refusal(400, "give templates or a single template, not both");
  const service = request.templateService === undefined ? undefined : registry.require(request.templateService).name;
  if (name !== undefined) return [{ name, service }];
  return request.templates?.map((choice) => (typeof choice === "string" ? { name: choice } : choice));
}

/** What the request itself says overrides what its test does. */
async function planOf(request: InitEnvRequest, platform: Platform): Promise<EnvironmentPlan> {
  const { suites } = platform;
  const test = request.testId === undefined ? undefined : await suites.planOf(request.testId);
  const templates = templatesNamedIn(request, platform) ?? test?.templates;
  if (!templates) throw new Refusal(400, "one of templateId, templateName, templates or testId must be provided");
  const { impersonateUserId, impersonateEmail, ttlSeconds } = request;
  if (impersonateUserId !== undefined && templates.length > 1) {
    throw new Refusal(400, "impersonateUserId fits one service only: put it in templates, or use impersonateEmail");
  }
  const impersonates = impersonateUserId !== undefined || impersonateEmail !== undefined;
  return {
    ...test,
    ...environmentOptions.parse(request),
    templates: templates.map((choice) => {
      const keepsOwn = request.templates && (choice.impersonateUserId ?? choice.impersonateEmail) !== undefined;
      return impersonates && !keepsOwn ? { ...choice, impersonateUserId, impersonateEmail } : choice;
    }),
    ttlSeconds,
    subscriptions: request.subscriptions,
  };
}

const point = z.string().optional();

export const environmentRoutes: readonly Route[] = [
  jsonRoute({
    method: "post",
    path: "/api/platform/initEnv",
    summary: "Make an environment",
    status: 201,
    body: initEnvRequest,
    reply: environmentDetails,
    handle: async ({ platform, body, base }) =>
      detailsOf(await platform.environments.create(await planOf(body, platform)), platform, base),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/env",
    summary: "List live environments, newest first",
    reply: z.object({ environments: z.array(environmentSummary) }),
    handle: async ({ platform }) => ({ environments: (await platform.environments.list()).map(summaryOf) }),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/env/{id}",
    summary: "An environment, with its proxy URL",
    reply: environmentDetails,
    handle: async ({ platform, params, base }) =>
      detailsOf(await platform.environments.get(parseEnvironmentId(params.id!)), platform, base),
  }),
  jsonRoute({
    method: "delete",
    path: "/api/platform/env/{id}",
    summary: "Delete an environment; results of its runs remain",
    reply: z.object({ environmentId: z.string(), status: z.literal("deleted") }),
    async handle({ platform, params }) {
      const environmentId = parseEnvironmentId(params.id!);
      await platform.environments.delete(environmentId);
      return { environmentId, status: "deleted" as const };
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/extend",
    summary: "Put off an environment's expiry",
    body: extendRequest,
    reply: z.object({ environmentId: z.string(), expiresAt: z.string() }),
    async handle({ platform, params, body }) {
      const environmentId = parseEnvironmentId(params.id!);
      return { environmentId, expiresAt: await platform.environments.extend(environmentId, body.seconds) };
    },
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/env/{id}/diff",
    summary: "What changed between two snapshots or request numbers; by default from the start to now",
    query: z.object({ from: point, to: point }),
    reply: z.object({ diff }),
    handle: async ({ platform, params, query }) => ({
      diff: await platform.environments.diff(
        parseEnvironmentId(params.id!),
        query.from || undefined,
        query.to || undefined,
      ),
    }),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/env/{id}/requests",
    summary: "The request log, oldest first, each line with the rows it changed",
    query: requestPageQuery,
    reply: requestPage,
    handle: ({ platform, params, query }) =>
      platform.environments.requests(parseEnvironmentId(params.id!), query.after, query.limit),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/env/{id}/rows",
    summary: "The present rows of one service",
    query: z.object({
      service: z.string().optional().meta({ description: "Needed when the environment has several" }),
      tables: z.string().optional().meta({ description: "Names with commas between; by default all" }),
    }),
    reply: z.object({ service: z.string(), rows: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))) }),
    async handle({ platform, params, query }) {
      const id = parseEnvironmentId(params.id!);
      const { lease, rows } = await platform.environments.rows(id, query.service, query.tables?.split(","));
      return { service: lease.service, rows };
    },
  }),
];
