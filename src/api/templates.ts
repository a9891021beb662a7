import { z } from "zod";
import { parseEnvironmentId } from "../environments/environment.js";
import { withBytes } from "../environments/seeds/bytes.js";
import { loadSeed } from "../environments/seeds/load.js";
import type { Template, TemplateListing } from "../environments/templates/templates.js";
import { Refusal } from "../errors.js";
import { documentOf } from "../files/document.js";
import type { Platform } from "./platform.js";
import { jsonRoute, type Route } from "./route.js";
import {
  createdTemplate,
  type CreatedTemplate,
  createTemplateRequest,
  templateDetails,
  templateFromEnvironmentRequest,
  templateSummary,
  type TemplateSummary,
  warmedTemplate,
  warmTemplateRequest,
} from "../protocol/templates.js";

const summaryOf = ({ id, name, service, description }: TemplateListing): TemplateSummary => ({
  id,
  name,
  service,
  description,
});

const created = (listing: TemplateListing, warnings: readonly string[]): CreatedTemplate => ({
  ...summaryOf(listing),
  templateId: listing.id,
  templateName: listing.name,
  ...(warnings.length > 0 && { warnings: [...warnings] }),
});

async function requireTemplate({ templates }: Platform, nameOrId: string): Promise<Template> {
  const template = await templates.find(nameOrId);
  if (!template) throw new Refusal(404, "template not found");
  return template;
}

export const templateRoutes: readonly Route[] = [
  jsonRoute({
    method: "get",
    path: "/api/platform/templates",
    summary: "List templates",
    reply: z.object({ templates: z.array(templateSummary) }),
    handle: async ({ platform }) => ({ templates: (await platform.templates.list()).map(summaryOf) }),
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/templates",
    summary: "Make a template from a seed, or give an existing name a new version",
    status: 201,
    body: createTemplateRequest,
    reply: createdTemplate,
    readsOwnBody: true,
    async handle({ platform, bytes }) {
      const { name, seed } = await platform.readTemplate(bytes);
      return created(await platform.templates.save(name, seed), seed.warnings);
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/templates/from-environment",
    summary: "Make a template from an environment's present rows",
    body: templateFromEnvironmentRequest,
    reply: createdTemplate,
    async handle({ platform, body }) {
      const { lease, rows, contents } = await platform.environments.world(
        parseEnvironmentId(body.environmentId),
        body.service,
      );
      const document = documentOf(body.name, { ...rows, _description: body.description, _defaultUser: lease.actorId });
      const seed = loadSeed(document, platform.registry.require(lease.service), { contents });
      return created(await platform.templates.save(body.name, seed, body.version), seed.warnings);
    },
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/templates/{id}",
    summary: "A template, by id or name",
    reply: templateDetails,
    async handle({ platform, params }) {
      const template = await requireTemplate(platform, params.id!);
      const { label, name, version, defaultUser } = template;
      const users = version.summary.people;
      return { ...summaryOf(template), version: label, schemaName: name, fingerprint: version.id, defaultUser, users };
    },
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/templates/{id}/seed",
    summary: "A template's rows, as a seed that can be imported again",
    reply: z.object({ service: z.string(), seed: z.record(z.string(), z.unknown()) }),
    async handle({ platform, params }) {
      const { service, description, defaultUser, version } = await requireTemplate(platform, params.id!);
      const { versions } = platform.templates;
      const stored = await versions.rowsOf(version);
      const rows = withBytes(platform.registry.get(service).tables, stored, await versions.contentsOf(version, stored));
      return { service, seed: { _description: description, _defaultUser: defaultUser, ...rows } };
    },
  }),
  jsonRoute({
    method: "post",
    path: "/api/platform/templates/{id}/warm",
    summary: "Build idle copies of a template before a job, so that its environments and forks start at once",
    body: warmTemplateRequest,
    reply: warmedTemplate,
    async handle({ platform, params, body: { copies } }) {
      const { id, service, version } = await requireTemplate(platform, params.id!);
      const built = await platform.environments.pool.fill({ service, versionId: version.id }, copies);
      return { templateId: id, copies, built };
    },
  }),
  jsonRoute({
    method: "delete",
    path: "/api/platform/templates/{id}",
    summary: "Delete a template that was made through the API; its live environments go on",
    reply: z.object({ templateId: z.string(), status: z.literal("deleted") }),
    async handle({ platform, params }) {
      const template = await requireTemplate(platform, params.id!);
      await platform.templates.remove(template);
      return { templateId: template.id, status: "deleted" as const };
    },
  }),
];
