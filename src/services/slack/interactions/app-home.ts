// What a person does in their direct message with an app: its Home tab, its assistant, and plain talk.
import { sql } from "kysely";
import { z } from "zod";
import { cannot } from "../../kit/action.js";
import { findConversation } from "../conversations/find.js";
import { forPosting, postMessage } from "../messages/post.js";
import { openSession, type Session } from "../session.js";
import type { User } from "../users/select.js";
import { homeOf, renderView } from "../views/store.js";
import { settingsOf } from "./apps.js";
import { action, appInput, directWith, findApp, findSeen, findWritable, openPerson, tell } from "./person.js";

const viewing = z.string().describe("The channel that they are looking at");

async function latestThread({ db }: Session, channel_id: string): Promise<string | undefined> {
  const { ts } = await db
    .selectFrom("messages")
    .select(sql<string | null>`max(message_id)`.as("ts"))
    .where((eb) => eb.and({ channel_id, subtype: "assistant_app_thread" }))
    .executeTakeFirstOrThrow();
  return ts ?? undefined;
}

async function tellAssistant(
  session: Session,
  type: string,
  app: User,
  thread: { channel_id: string; thread_ts: string },
  channel: string | undefined,
): Promise<object> {
  const seen = channel === undefined ? undefined : await findSeen(session, channel);
  const context = seen ? { channel_id: seen.channel_id, team_id: session.team.team_id, enterprise_id: null } : {};
  const assistant_thread = { user_id: session.caller.user_id, context, ...thread };
  await tell(session, { type, app, channel_id: thread.channel_id, payload: () => ({ type, assistant_thread }) });
  return thread;
}

export const appHomeActions = {
  open_home: action({
    description: "Opens the app's Home tab, or its Messages tab",
    input: { tab: z.enum(["home", "messages"]).default("home"), ...appInput },
    async run({ tab, ...input }, context, agentId) {
      const session = await openPerson(context);
      const app = await findApp(session, input.app ?? agentId);
      if (tab === "home" && (await settingsOf(session, app.user_id))?.has_home_tab === false)
        cannot("not_enabled", "the app has no Home tab");
      const [type, user, channel] = ["app_home_opened", session.caller.user_id, await directWith(session, app)];
      const home = tab === "home" ? await homeOf(session, user, app.user_id) : undefined;
      const view = home && renderView(home, session.team.team_id, app);
      await tell(session, { type, app, channel_id: channel, payload: () => ({ type, user, channel, tab, view }) });
      return { channel_id: channel, view_id: home?.view_id ?? null };
    },
  }),

  start_thread: action({
    description: "Starts a thread with the app's assistant",
    input: { channel: viewing.optional(), ...appInput },
    async run(input, context, agentId) {
      const session = await openPerson(context);
      const app = await findApp(session, input.app ?? agentId);
      const channel_id = await directWith(session, app);
      const asApp = await openSession(context, { userId: app.user_id });
      const target = await findConversation(asApp, channel_id, forPosting());
      const root = await postMessage(asApp, target, {
        subtype: "assistant_app_thread",
        message_text: "New Assistant Thread",
      });
      return tellAssistant(
        session,
        "assistant_thread_started",
        app,
        { channel_id, thread_ts: root.message_id },
        input.channel,
      );
    },
  }),

  switch_channel: action({
    description: "Goes to another channel while their latest assistant thread is open",
    input: { channel: viewing, ...appInput },
    async run(input, context, agentId) {
      const session = await openPerson(context);
      const app = await findApp(session, input.app ?? agentId);
      const channel_id = await directWith(session, app);
      const thread_ts =
        (await latestThread(session, channel_id)) ?? cannot("no_thread", "they have started no assistant thread");
      return tellAssistant(session, "assistant_thread_context_changed", app, { channel_id, thread_ts }, input.channel);
    },
  }),

  say: action({
    description: "Writes a message: by default to the app, in their latest assistant thread if there is one",
    input: {
      text: z.string().min(1).max(4000),
      channel: z.string().optional(),
      thread_ts: z.string().optional(),
      ...appInput,
    },
    async run({ text, channel, ...input }, context, agentId) {
      const session = await openPerson(context);
      const { channel_id } = await findWritable(session, channel, await findApp(session, input.app ?? agentId));
      const thread_ts =
        input.thread_ts ?? (channel === undefined ? await latestThread(session, channel_id) : undefined);
      const target = await findConversation(session, channel_id, forPosting(thread_ts));
      if (thread_ts !== undefined && target.thread?.isClosed !== false)
        cannot("thread_not_found", `there is no thread ${thread_ts} there`);
      const { message_id, parent_id } = await postMessage(session, target, { message_text: text });
      return { channel_id, ts: message_id, thread_ts: parent_id };
    },
  }),
};
