import { z } from "zod";
import { arg } from "../arguments.js";
import { findConversation, requireActiveMember } from "../conversations/find.js";
import { fail } from "../errors.js";
import { forPosting } from "../messages/post.js";
import { method, type Methods } from "../method.js";
import type { Session } from "../session.js";
import type { SlackRow } from "../tables.js";

const STATUS_MS = 2 * 60_000;
const MAX_LOADING_MESSAGES = 10;
const scopes = ["assistant:write"];
const named = { channel_id: arg.required, thread_ts: arg.required };
const promptList = z.array(z.object({ title: z.string().min(1), message: z.string().min(1) })).max(4);

/** Without a ts, it is for the conversation as a whole, and the row's key is the channel's id. */
async function setOnThread(
  session: Session,
  { channel_id, thread_ts: given }: { channel_id: string; thread_ts?: string },
  changes: Partial<SlackRow<"assistant_threads">>,
): Promise<string> {
  const { thread } = requireActiveMember(await findConversation(session, channel_id, forPosting(given)));
  const thread_ts = given === undefined ? channel_id : (thread?.ts ?? fail("invalid_thread_ts"));
  const { db } = session;
  const changed = await db
    .updateTable("assistant_threads")
    .set(changes)
    .where("thread_ts", "=", thread_ts)
    .returning("thread_ts")
    .execute();
  if (changed.length === 0)
    await db
      .insertInto("assistant_threads")
      .values({ ...changes, thread_ts, channel_id })
      .execute();
  return thread_ts;
}

export const assistant: Methods = {
  "assistant.threads.setStatus": method({
    scopes: [...scopes, "chat:write"],
    arguments: { ...named, status: arg.required, loading_messages: arg.list },
    async run({ status, loading_messages = [], ...args }, session) {
      if (loading_messages.length > MAX_LOADING_MESSAGES) {
        fail(
          "invalid_arguments",
          `no more than ${MAX_LOADING_MESSAGES} items allowed [json-pointer:/loading_messages]`,
        );
      }
      const { context, now } = session;
      const ts = await setOnThread(session, args, { status, loading_messages, status_set_at: now });
      if (status) context.schedule(new Date(context.now.getTime() + STATUS_MS), { status: ts, setAt: now });
      return {};
    },
  }),

  "assistant.threads.setTitle": method({
    scopes,
    arguments: { ...named, title: arg.required },
    run: ({ title, ...args }, session) => setOnThread(session, args, { title }).then(() => ({})),
  }),

  "assistant.threads.setSuggestedPrompts": method({
    scopes,
    arguments: { ...named, thread_ts: arg.text, prompts: arg.json("invalid_arguments"), title: arg.text },
    async run({ title, ...args }, session) {
      const prompts =
        promptList.safeParse(args.prompts).data ??
        fail("invalid_arguments", "prompts must list up to 4 objects with a title and a message");
      await setOnThread(session, args, { prompts, prompts_title: title ?? null });
      return {};
    },
  }),
};
