// What every action starts from: the person, the app that they turn to, and the row that tells it.
import { sql } from "kysely";
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { actionMaker, cannot } from "../../kit/action.js";
import { createDirect, findDirect } from "../conversations/direct.js";
import { type Conversation, selectConversations } from "../conversations/find.js";
import { shownName } from "../conversations/render.js";
import { appIdOf, VERIFICATION_TOKEN } from "../events/callback.js";
import { type Context, openSession, type Session } from "../session.js";
import type { JsonObject, SlackTables } from "../tables.js";
import { selectUsers, type User } from "../users/select.js";
import type { Interaction } from "./triggers.js";

export const action = actionMaker<SlackTables>();

export const appInput = { app: z.string().optional().describe("The app's bot user; by default the impersonated user") };

export async function openPerson(context: Context): Promise<Session> {
  const session = await openSession(context, {});
  return session.caller.is_active ? session : cannot("account_inactive", "their account is deactivated");
}

export async function findApp(session: Session, id: string): Promise<User> {
  const [app] = await selectUsers(session, sql`is_active and ${id} in (user_id, app_id, username)`, 1);
  return app ?? cannot("app_not_found", `there is no app "${id}"`);
}

export async function directWith(session: Session, app: User): Promise<string> {
  return (await findDirect(session, [app.user_id]))?.channel_id ?? createDirect(session, [app.user_id]);
}

/** By its id or name. */
export async function findSeen(session: Session, name: string): Promise<Conversation> {
  const [found] = await selectConversations(session, sql`${name.replace(/^#/, "")} in (c.channel_id, c.channel_name)`);
  return found ?? cannot("channel_not_found", `they can see no conversation "${name}"`);
}

/** A conversation that the person can type in. By default, their direct message with the app. */
export async function findWritable(session: Session, name: string | undefined, app: User): Promise<Conversation> {
  const conversation = await findSeen(session, name ?? (await directWith(session, app)));
  if (conversation.is_archived) cannot("is_archived", `#${conversation.channel_name} is archived`);
  return conversation.is_member
    ? conversation
    : cannot("not_in_channel", `they are not in #${conversation.channel_name}`);
}

/** Slack does not tell an app the name of what is private. */
export function channelOf(conversation: Conversation): { id: string; name: string } {
  const { channel_id: id, is_dm, is_gc, is_private } = conversation;
  return { id, name: is_dm ? "directmessage" : is_private && !is_gc ? "privategroup" : shownName(conversation) };
}

/** What all payloads but a command's begin with. */
export function envelopeOf({ team, caller }: Session, app: User): JsonObject {
  return {
    token: VERIFICATION_TOKEN,
    api_app_id: appIdOf(app),
    team: { id: team.team_id, domain: team.domain },
    user: { id: caller.user_id, username: caller.username, name: caller.username, team_id: team.team_id },
    enterprise: null,
    is_enterprise_install: false,
  };
}

export interface Telling extends Partial<Pick<Interaction, "channel_id" | "message_id" | "view_id">> {
  readonly type: string;
  readonly app: User;
  /** The family of its `response_url`, if it has one. */
  readonly respondsAt?: "commands" | "actions" | "app";
  payload(keys: { trigger_id: string; response_url: string }): Readonly<Record<string, unknown>>;
}

/** Records what the person did. The event is derived from the row. */
export async function tell({ context, caller, team, now }: Session, telling: Telling): Promise<{ trigger_id: string }> {
  const { app, respondsAt, payload, ...place } = telling;
  const digits = (): string => context.ids.characters("123456789", 13);
  const secret = (): string => context.ids.characters("0123456789abcdef", 32);
  const trigger_id = `${digits()}.${digits()}.${secret()}`;
  const response_path = respondsAt && `${respondsAt}/${team.team_id}/${digits()}/${secret()}`;
  const sent = payload({ trigger_id, response_url: `https://hooks.slack.com/${response_path}` });
  await context.bookkeeping
    .insertInto("interactions")
    .values({
      ...place,
      trigger_id,
      user_id: caller.user_id,
      app_user_id: app.user_id,
      payload: sent as Record<string, Json>,
      response_path,
      stopwatch: context.stopwatch,
      created_at: now,
    })
    .execute();
  return { trigger_id };
}
