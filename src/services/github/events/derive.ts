// Turns one request's writes into events, and says who hears each.
import { type NetChange, netChanges } from "../../../store/diff.js";
import type { Audience, VendorEvent, Write } from "../../events.js";
import { findOrganization, findUser } from "../model/accounts.js";
import { anyRepo, type Repo } from "../model/repo.js";
import { renderOrganization, renderUser } from "../render/accounts.js";
import { renderHook } from "../render/automation.js";
import { renderRepo } from "../render/repositories.js";
import { Session } from "../session.js";
import type { Context, Stored } from "../tables/index.js";
import { codeEvents } from "./code.js";
import { discussionEvents } from "./discussion.js";
import type { Announcement, Delivery } from "./names.js";
import type { Sources } from "./sources.js";

type Hook = Stored<"webhooks">;

const SOURCES: Sources = {
  ...codeEvents,
  ...discussionEvents,
  async webhooks(repo, before, after) {
    if (!after || (before && before.pings === after.pings)) return [];
    return [["ping", { zen: "Keep it logically awesome.", hook_id: after.id, hook: renderHook(repo, after) }]];
  },
};

async function senderOf(write: Write, context: Context): Promise<Session | undefined> {
  const tokens = await context.db.selectFrom("tokens").select(["token", "user"]).orderBy("token").execute();
  const login = tokens.find(({ token }) => write.carriedToken(token))?.user ?? context.actorId;
  const user = await context.db.selectFrom("users").selectAll().where("login", "=", login).executeTakeFirst();
  return user && new Session({ ...context, strictAuth: false }, { ...user, scopes: null });
}

async function eventsOf(
  repo: Repo,
  [event, fields]: Announcement,
  hooks: readonly Hook[],
  audience: Audience,
): Promise<VendorEvent[]> {
  const { session } = repo;
  const org = repo.row.in_organization ? await findOrganization(session, repo.owner) : undefined;
  const content = {
    ...fields,
    repository: { ...(await renderRepo(repo)), permissions: undefined },
    ...(org && { organization: renderOrganization(session, org) }),
    sender: renderUser(session, session.login),
  };
  const wanted = hooks.filter(
    (hook) =>
      hook.repo === repo.name &&
      (event === "ping" ? hook.id === fields.hook_id : hook.events.includes(event) || hook.events.includes("*")),
  );
  const userIds = [];
  for (const login of event === "ping" ? [] : audience.userIds)
    if (repo.permissionOf(login) !== "none" && !(await findUser(session, login))?.suspended) userIds.push(login);
  return [
    { asForm: false, userIds },
    { asForm: true, userIds: [] },
  ].flatMap(({ asForm, userIds: hearers }) => {
    const webhooks = wanted
      .filter(({ content_type }) => (content_type === "form") === asForm)
      .map(({ id, url, secret }) => ({ id: String(id), url, secret: secret ?? "" }));
    const payload: Delivery = { event, asForm, content };
    return hearers.length + webhooks.length > 0 ? { names: [event], payload, userIds: hearers, webhooks } : [];
  });
}

/** Making, renaming or deleting a repository writes many rows that are no events of their own. */
const isUpheaval = ({ table, before, after }: NetChange): boolean =>
  table === "repositories" && before?.full_name !== after?.full_name;

export async function derive(write: Write, audience: Audience, context: Context): Promise<VendorEvent[]> {
  const all = netChanges(write.changes);
  const changes = all.filter(({ table }) => Object.hasOwn(SOURCES, table));
  const session = changes.length > 0 && !all.some(isUpheaval) && (await senderOf(write, context));
  if (!session) return [];
  const live = new Set(audience.webhookIds.map(Number));
  const hooks = (
    await session.db.selectFrom("webhooks").selectAll().where("active", "=", true).orderBy("id").execute()
  ).filter(({ id }) => live.has(id));
  const events: VendorEvent[] = [];
  for (const { table, before, after } of changes) {
    const repo = await anyRepo(session, (after ?? before)!.repo as string);
    if (!repo) continue;
    const source = SOURCES[table as keyof Sources]!;
    for (const announcement of await source(repo, before as never, after as never, all))
      events.push(...(await eventsOf(repo, announcement, hooks, audience)));
  }
  return events;
}
