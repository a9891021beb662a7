// Tells each listener of what its own user may see.
import type { Audience, VendorEvent, Write } from "../../events.js";
import { ApiError } from "../../kit/errors.js";
import { isAmong } from "../../kit/lists.js";
import { isVisible } from "../issues/find.js";
import { meets, prepareSearch } from "../jql/search.js";
import { mayRead } from "../permissions.js";
import { openSession, projectOf, type Context, type Session } from "../session.js";
import type { Issue, JiraRow } from "../tables.js";
import { byId } from "../vocabulary.js";
import { happeningsIn, type Happening } from "./happenings.js";

type Webhook = JiraRow<"webhooks">;

async function issuesNamed({ changes }: Write, { db }: Context): Promise<Map<string, Issue>> {
  const rows = changes.map(({ table, before, after }) => ({ table, row: (after ?? before)! }));
  const keys = rows.flatMap(({ row }) =>
    [row.issue_key, row.from_key, row.to_key].filter((key) => typeof key === "string"),
  );
  const others = await db.selectFrom("issues").selectAll().where(isAmong("key", keys)).execute();
  const written = rows.flatMap(({ table, row }) => (table === "issues" ? [row as Issue] : []));
  return new Map([...written, ...others].map((issue) => [issue.key, issue]));
}

function maySee(session: Session, { issues = [], project, restriction }: Happening): boolean {
  if (!issues.every((issue) => isVisible(session, issue)) || (project && !isVisible(session, { project })))
    return false;
  return !restriction || mayRead(session, projectOf(session, issues[0]!.project), restriction);
}

async function wants(webhook: Webhook, { name, issues, changedFields }: Happening, owner: Session): Promise<boolean> {
  const { events, field_ids, jql } = webhook;
  if (!events.includes(name) || (field_ids && changedFields && !changedFields.some((id) => field_ids.includes(id))))
    return false;
  if (!jql || !issues) return true;
  try {
    return await meets(owner, issues[0]!, await prepareSearch(owner, [jql]));
  } catch (error) {
    // What the query names may have been deleted since.
    if (error instanceof ApiError) return false;
    throw error;
  }
}

export async function derive(write: Write, audience: Audience, context: Context): Promise<VendorEvent[]> {
  const { db, now } = context;
  const [rows, tokens] = await Promise.all([
    db.selectFrom("webhooks").selectAll().where(isAmong("id", audience.webhookIds)).execute(),
    db.selectFrom("tokens").select("token").execute(),
  ]);
  const webhooks = rows
    .filter(({ is_enabled, expires_at }) => is_enabled && (!expires_at || new Date(expires_at) > now))
    .sort(byId);
  const sessions = new Map<string, Session>();
  for (const accountId of new Set([...audience.userIds, ...webhooks.map(({ owner_id }) => owner_id)])) {
    sessions.set(accountId, await openSession(context, { accountId }));
  }
  const actor = await openSession(context, { token: tokens.find(({ token }) => write.carriedToken(token))?.token });

  const events: VendorEvent[] = [];
  for (const happening of await happeningsIn(write.changes, await issuesNamed(write, context), actor)) {
    const names = [happening.name];
    for (const [accountId, session] of sessions) {
      if (!maySee(session, happening)) continue;
      const payload = { timestamp: now.getTime(), webhookEvent: happening.name, ...(await happening.payload(session)) };
      if (audience.userIds.includes(accountId)) events.push({ names, payload, userIds: [accountId] });
      for (const webhook of webhooks) {
        if (webhook.owner_id !== accountId || !(await wants(webhook, happening, session))) continue;
        const { id, url, secret, name, excludes_body } = webhook;
        const own = excludes_body ? {} : name === null ? { ...payload, matchedWebhookIds: [Number(id)] } : payload;
        events.push({ names, payload: own, userIds: [], webhooks: [{ id, url, secret: secret ?? "" }] });
      }
    }
  }
  return events;
}
