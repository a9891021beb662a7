import { changedColumns, type NetChange, netChanges } from "../../../store/diff.js";
import type { Row } from "../../../store/tables.js";
import type { ServiceContext } from "../../contract.js";
import type { Audience, VendorEvent, Write } from "../../events.js";
import { entityOf } from "../model/catalogue.js";
import { Session } from "../session.js";
import type { EntityTable, LinearTables } from "../tables/index.js";
import { AGENT_EVENT, agentPayload, callsOnAgent } from "./agents.js";
import { payloadOf, payloadType } from "./payloads.js";
import { canSee, covers, teamsOf } from "./reach.js";
import { RESOURCES } from "./resources.js";

type Context = ServiceContext<LinearTables>;

/** Undefined if nothing that a payload shows has changed. */
function actionOf({ table, before, after }: NetChange): { action: string; updatedFrom?: Row } | undefined {
  const isGone = (row: Row | null): boolean =>
    !row ||
    row.trashed === true ||
    (row.archivedAt !== null && entityOf(table as EntityTable).archivedMeansDeleted === true);
  if (!before) return { action: "create" };
  if (isGone(after)) return isGone(before) ? undefined : { action: "remove" };
  const fields = payloadType(RESOURCES.get(table)!).getFields();
  const changed = changedColumns(before, after!).filter((column) => column !== "updatedAt" && column in fields);
  if (changed.length === 0) return undefined;
  const updatedFrom = Object.fromEntries(["updatedAt", ...changed].map((column) => [column, before[column]!]));
  return { action: "update", updatedFrom };
}

/** Undefined for a user who is suspended. */
async function sessionOf(context: Context, actorId: string): Promise<Session | undefined> {
  const session = await Session.open({ ...context, actorId });
  return session instanceof Session ? session : undefined;
}

export async function derive(write: Write, audience: Audience, context: Context): Promise<VendorEvent[]> {
  const { db } = context;
  const changes = netChanges(write.changes).filter(
    (change) => callsOnAgent(change) || (RESOURCES.has(change.table) && actionOf(change)),
  );
  if (changes.length === 0) return [];
  const [tokens, anyone] = await Promise.all([
    db.selectFrom("api_tokens").select(["token", "userId"]).execute(),
    db.selectFrom("users").select("id").where("active", "=", true).orderBy("id").limit(1).executeTakeFirst(),
  ]);
  const session = anyone && (await sessionOf(context, anyone.id));
  if (!session) return [];
  const { read, viewer } = session;
  // Payloads are made with every team in sight; who gets them is decided apart.
  read.viewpoint = { ...read.viewpoint, hiddenTeamIds: [] };

  try {
    const actorId = tokens.find(({ token }) => write.carriedToken(token))?.userId ?? context.actorId;
    const [user, listeners, webhooks] = await Promise.all([
      read.get("users", actorId),
      Promise.all(audience.userIds.map((id) => sessionOf(context, id))),
      Promise.all(audience.webhookIds.map((id) => read.load("webhooks", id))),
    ]);
    const actor = { ...(await payloadOf("users", user, payloadType("UserActor"), session)), type: "user" };

    const agentEventOf = async (change: NetChange): Promise<VendorEvent> => {
      const { row, payload } = await agentPayload(change, session);
      const teams = await teamsOf("agent_sessions", row, session);
      // A test that impersonates a person may still be running the agent, under a token of its own.
      const hearers = listeners.flatMap((one) =>
        one && (one.viewer.id === row.appUserId || (!one.viewer.app && canSee(one.viewer, teams))) ? one.viewer.id : [],
      );
      return { names: [AGENT_EVENT], payload, userIds: hearers };
    };
    const eventOf = async (change: NetChange): Promise<VendorEvent> => {
      if (callsOnAgent(change)) return agentEventOf(change);
      const [table, row] = [change.table as EntityTable, (change.after ?? change.before)!];
      const type = RESOURCES.get(table)!;
      const [data, teams] = await Promise.all([
        payloadOf(table, row, payloadType(type), session),
        teamsOf(table, row, session),
      ]);
      const { action, updatedFrom } = actionOf(change)!;
      const { organizationId } = viewer;
      const url = table === "attachments" ? undefined : (data.url ?? row.url);
      return {
        names: [type],
        payload: { action, actor, createdAt: session.now, data, updatedFrom, url, type, organizationId },
        userIds: listeners.flatMap((one) => (one && canSee(one.viewer, teams) ? [one.viewer.id] : [])),
        webhooks: webhooks.flatMap((webhook) =>
          webhook?.enabled && webhook.resourceTypes.includes(type) && covers(webhook, teams)
            ? [{ id: webhook.id, url: webhook.url, secret: webhook.secret ?? "" }]
            : [],
        ),
      };
    };
    return await Promise.all(changes.map(eventOf));
  } finally {
    await read.close();
  }
}
