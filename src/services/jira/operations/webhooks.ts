// Apps' webhooks, which expire, and those of administrators, which may have a secret.
import { z } from "zod";
import { ApiError, notImplemented } from "../../kit/errors.js";
import { isAmong } from "../../kit/lists.js";
import { emptyReply } from "../../kit/replies.js";
import { DAY } from "../../kit/zones.js";
import { fail } from "../errors.js";
import { EVENT_NAMES } from "../events/names.js";
import { prepareSearch } from "../jql/search.js";
import { paging } from "../paging.js";
import { requireSiteAdmin } from "../permissions.js";
import type { Shown } from "../render.js";
import { nextId, type Session } from "../session.js";
import type { JiraRow } from "../tables.js";
import { byId } from "../vocabulary.js";
import { given, idText, name, operation, platform, prose, truth, valuesPage } from "./operation.js";

type Webhook = JiraRow<"webhooks">;

const scopes = ["manage:jira-webhook"];
const MOST_WEBHOOKS = 100;
const FILTER = "issue-related-events-section";
const names = z.array(name).max(100);
const ids = z.object({ webhookIds: z.array(idText).max(MOST_WEBHOOKS) });
const settings = z.object({
  ...{ name: name.nullish(), url: prose.nullish(), events: names.nullish(), secret: name.nullish() },
  ...{
    filters: z.object({ [FILTER]: prose.nullish() }).nullish(),
    excludeBody: truth.nullish(),
    enabled: truth.nullish(),
  },
});

const expiry = ({ context }: Session): string => new Date(context.now.getTime() + 30 * DAY).toISOString();

async function check(session: Session, { url, events, jql }: Webhook): Promise<void> {
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) fail(400, "The webhook's URL is not valid.");
  if (/\$?\{[\w.]+\}/.test(url)) throw notImplemented("variables in a webhook's URL");
  const other = events.find((event) => !EVENT_NAMES.includes(event));
  if (other !== undefined && /^(jira:|(user|board|option|filter|issuetype|project|issue_property)_)/.test(other))
    throw notImplemented(`the event ${other}`);
  if (other !== undefined) fail(400, `The event '${other}' is not valid.`);
  if (jql) await prepareSearch(session, [jql]);
}

async function all({ db }: Session): Promise<Webhook[]> {
  return (await db.selectFrom("webhooks").selectAll().execute()).sort(byId);
}

async function add(session: Session, details: Partial<Webhook>): Promise<Webhook> {
  if ((await all(session)).length >= MOST_WEBHOOKS) fail(400, `A maximum of ${MOST_WEBHOOKS} webhooks is allowed.`);
  const blank = {
    name: null,
    url: "",
    events: [],
    jql: null,
    field_ids: null,
    secret: null,
    is_enabled: true,
    excludes_body: false,
    expires_at: null,
  };
  const webhook = { id: "", ...blank, owner_id: session.user.account_id, updated_at: session.now, ...details };
  await check(session, webhook);
  webhook.id = await nextId(session);
  await session.db.insertInto("webhooks").values(webhook).execute();
  return webhook;
}

const ofApp = async (session: Session): Promise<Webhook[]> =>
  (await all(session)).filter((one) => one.name === null && one.owner_id === session.user.account_id);

const ownIds = async (session: Session, asked: readonly string[]): Promise<string[]> =>
  (await ofApp(session)).flatMap(({ id }) => (asked.includes(id) ? id : []));

async function ofAdmins(session: Session): Promise<Webhook[]> {
  requireSiteAdmin(session);
  return (await all(session)).filter((one) => one.name !== null);
}

const requireWebhook = async (session: Session, id: string): Promise<Webhook> =>
  (await ofAdmins(session)).find((one) => one.id === id) ?? fail(404, "The webhook does not exist.");

const settingsOf = (body: z.output<typeof settings>): Partial<Webhook> =>
  given({
    ...{
      name: body.name || undefined,
      url: body.url ?? undefined,
      events: body.events ?? undefined,
      jql: body.filters?.[FILTER],
    },
    ...{ secret: body.secret, excludes_body: body.excludeBody ?? undefined, is_enabled: body.enabled ?? undefined },
  });

const render = ({ base }: Session, webhook: Webhook): Shown => ({
  ...{
    name: webhook.name,
    url: webhook.url,
    excludeBody: webhook.excludes_body,
    filters: { [FILTER]: webhook.jql ?? "" },
  },
  ...{ events: webhook.events, enabled: webhook.is_enabled, self: `${base}/rest/webhooks/1.0/webhook/${webhook.id}` },
  ...{ lastUpdated: Date.parse(webhook.updated_at), isSigned: !!webhook.secret },
});

export const webhookOperations = [
  platform({
    name: "webhooks.registerDynamicWebhooks",
    route: "POST /webhook",
    scopes,
    body: z.object({
      url: prose,
      webhooks: z
        .array(z.object({ events: names.min(1), jqlFilter: prose, fieldIdsFilter: names.nullish() }))
        .max(MOST_WEBHOOKS),
    }),
    differences: "Any user counts as an app, and any JQL is taken",
    async run({ body: { url, webhooks } }, session) {
      const webhookRegistrationResult: Shown[] = [];
      for (const { events, jqlFilter: jql, fieldIdsFilter } of webhooks) {
        try {
          const { id } = await add(session, {
            url,
            events,
            jql,
            field_ids: fieldIdsFilter ?? null,
            expires_at: expiry(session),
          });
          webhookRegistrationResult.push({ createdWebhookId: Number(id) });
        } catch (error) {
          if (!(error instanceof ApiError) || error.gap) throw error;
          webhookRegistrationResult.push({ errors: [error.message] });
        }
      }
      return { webhookRegistrationResult };
    },
  }),
  platform({
    name: "webhooks.getDynamicWebhooksForApp",
    route: "GET /webhook",
    scopes,
    query: paging,
    run: async (call, session) =>
      valuesPage(call, await ofApp(session), ({ id, url, events, jql, field_ids, expires_at }) => ({
        ...{ id: Number(id), url, events, jqlFilter: jql ?? "", fieldIdsFilter: field_ids ?? undefined },
        expirationDate: expires_at ? Date.parse(expires_at) : undefined,
      })),
  }),
  platform({
    name: "webhooks.deleteWebhookById",
    route: "DELETE /webhook",
    scopes,
    body: ids,
    async run({ body }, session) {
      await session.db
        .deleteFrom("webhooks")
        .where(isAmong("id", await ownIds(session, body.webhookIds)))
        .execute();
      return emptyReply(202);
    },
  }),
  platform({
    name: "webhooks.refreshWebhooks",
    route: "PUT /webhook/refresh",
    scopes,
    body: ids,
    async run({ body }, session) {
      const expires_at = expiry(session);
      await session.db
        .updateTable("webhooks")
        .set({ expires_at })
        .where(isAmong("id", await ownIds(session, body.webhookIds)))
        .execute();
      return { expirationDate: Date.parse(expires_at) };
    },
  }),
  operation({
    name: "adminWebhooks.createWebhook",
    route: "POST /rest/webhooks/1.0/webhook",
    scopes,
    body: settings,
    status: 201,
    async run({ body }, session) {
      requireSiteAdmin(session);
      if (!body.name) fail(400, "The webhook needs a name.");
      return render(session, await add(session, settingsOf(body)));
    },
  }),
  operation({
    name: "adminWebhooks.getWebhooks",
    route: "GET /rest/webhooks/1.0/webhook",
    scopes,
    run: async (_, session) => (await ofAdmins(session)).map((webhook) => render(session, webhook)),
  }),
  operation({
    name: "adminWebhooks.getWebhook",
    route: "GET /rest/webhooks/1.0/webhook/{id}",
    scopes,
    run: async ({ params }, session) => render(session, await requireWebhook(session, params.id)),
  }),
  operation({
    name: "adminWebhooks.updateWebhook",
    route: "PUT /rest/webhooks/1.0/webhook/{id}",
    scopes,
    body: settings,
    async run({ params, body }, session) {
      const webhook = { ...(await requireWebhook(session, params.id)), ...settingsOf(body), updated_at: session.now };
      await check(session, webhook);
      await session.db.updateTable("webhooks").set(webhook).where("id", "=", webhook.id).execute();
      return render(session, webhook);
    },
  }),
  operation({
    name: "adminWebhooks.deleteWebhook",
    route: "DELETE /rest/webhooks/1.0/webhook/{id}",
    scopes,
    async run({ params }, session) {
      await session.db
        .deleteFrom("webhooks")
        .where("id", "=", (await requireWebhook(session, params.id)).id)
        .execute();
    },
  }),
];
