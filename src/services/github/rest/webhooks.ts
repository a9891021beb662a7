import { z } from "zod";
import { forbidden, found, invalid } from "../errors.js";
import { numberIn } from "../ids.js";
import type { Repo } from "../model/repo.js";
import { renderHook } from "../render/automation.js";
import type { Stored } from "../tables/index.js";
import { each, inRepo, optional, paged, short } from "./operation.js";

type Hook = Stored<"webhooks">;

const MAX_HOOKS = 20;
const scopes = ["admin:repo_hook", "write:repo_hook", "repo"];
const events = optional(z.array(z.string().regex(/^(\*|[a-z_]{1,60})$/)).max(100));
const config = z.object({
  url: z.url({ protocol: /^https?$/ }).max(2000),
  content_type: optional(z.enum(["json", "form"])),
  secret: optional(short),
});

function hooksOf(repo: Repo): Promise<Hook[]> {
  if (!repo.can("admin")) throw forbidden("Must have admin rights to Repository.");
  return repo.db.selectFrom("webhooks").selectAll().where("repo", "=", repo.name).orderBy("id").execute();
}

const openHook = async (repo: Repo, id: string): Promise<Hook> =>
  found((await hooksOf(repo)).find((hook) => hook.id === numberIn(id)));

async function update(repo: Repo, { id }: Hook, columns: Partial<Hook>): Promise<Hook> {
  repo.require("admin");
  return repo.db
    .updateTable("webhooks")
    .set({ ...columns, updated_at: repo.session.now })
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

export const webhooks = [
  inRepo({
    name: "repos/list-webhooks",
    route: "GET /hooks",
    scopes,
    run: async (input, repo) =>
      paged(
        input,
        await hooksOf(repo),
        each((hook) => renderHook(repo, hook)),
      ),
  }),
  inRepo({
    name: "repos/get-webhook",
    route: "GET /hooks/{hook_id}",
    scopes,
    run: async ({ params }, repo) => renderHook(repo, await openHook(repo, params.hook_id)),
  }),
  inRepo({
    name: "repos/create-webhook",
    route: "POST /hooks",
    status: 201,
    scopes,
    body: z.object({ name: optional(z.literal("web")), config, events, active: optional(z.boolean()) }),
    async run({ body }, repo) {
      const { session } = repo;
      const others = await hooksOf(repo);
      repo.require("admin");
      if (others.some(({ url }) => url === body.config.url))
        throw invalid("Hook", null, "custom", "Hook already exists on this repository");
      if (others.length >= MAX_HOOKS)
        throw invalid("Hook", null, "custom", `A repository cannot have more than ${MAX_HOOKS} hooks`);
      const own = {
        id: await session.nextId("webhooks"),
        repo: repo.name,
        content_type: body.config.content_type ?? "form",
        created_at: session.now,
        updated_at: session.now,
      };
      return renderHook(
        repo,
        await repo.db
          .insertInto("webhooks")
          .values({ ...body.config, ...own, events: body.events, active: body.active })
          .returningAll()
          .executeTakeFirstOrThrow(),
      );
    },
  }),
  inRepo({
    name: "repos/update-webhook",
    route: "PATCH /hooks/{hook_id}",
    scopes,
    body: z.object({
      config: optional(config),
      events,
      add_events: events,
      remove_events: events,
      active: optional(z.boolean()),
    }),
    async run({ params, body }, repo) {
      const hook = await openHook(repo, params.hook_id);
      const names = [...new Set([...(body.events ?? hook.events), ...(body.add_events ?? [])])].filter(
        (name) => !body.remove_events?.includes(name),
      );
      return renderHook(repo, await update(repo, hook, { ...body.config, events: names, active: body.active }));
    },
  }),
  inRepo({
    name: "repos/get-webhook-config-for-repo",
    route: "GET /hooks/{hook_id}/config",
    scopes,
    run: async ({ params }, repo) => renderHook(repo, await openHook(repo, params.hook_id)).config,
  }),
  inRepo({
    name: "repos/update-webhook-config-for-repo",
    route: "PATCH /hooks/{hook_id}/config",
    scopes,
    body: config.partial(),
    ignores: ["insecure_ssl"],
    run: async ({ params, body }, repo) =>
      renderHook(repo, await update(repo, await openHook(repo, params.hook_id), body)).config,
  }),
  inRepo({
    name: "repos/ping-webhook",
    route: "POST /hooks/{hook_id}/pings",
    scopes,
    async run({ params }, repo) {
      const hook = await openHook(repo, params.hook_id);
      await update(repo, hook, { pings: hook.pings + 1 });
    },
  }),
  inRepo({
    name: "repos/delete-webhook",
    route: "DELETE /hooks/{hook_id}",
    scopes,
    async run({ params }, repo) {
      const { id } = await openHook(repo, params.hook_id);
      repo.require("admin");
      await repo.db.deleteFrom("webhooks").where("id", "=", id).execute();
    },
  }),
];
