// mcp.slack.com. Names and arguments follow third parties' accounts of it.
import { z } from "zod";
import { storableText } from "../../../store/values.js";
import { VendorError } from "../../kit/errors.js";
import { HostedMcp } from "../../kit/mcp.js";
import { findDestination } from "../conversations/destination.js";
import { forPosting, parentOf } from "../messages/post.js";
import { permalink } from "../messages/render.js";
import { newId, workspaceUrl } from "../names.js";
import type { Session } from "../session.js";
import type { SlackTables } from "../tables.js";
import { type Api, openApi, tool } from "./api.js";
import { readingTools } from "./reading.js";

const message = {
  channel_id: z.string().describe("A conversation's id, or a person's for a direct message"),
  message: z.string().max(12_000).describe("In Markdown"),
  thread_ts: z.string().optional(),
};
const reply_broadcast = z.boolean().optional();

async function saveDraft(session: Session, channel: string, markdown: string, threadTs = ""): Promise<object> {
  const { db, caller, context, now, team } = session;
  const target = await findDestination(session, storableText(channel), forPosting(storableText(threadTs)));
  const place = { user_id: caller.user_id, channel_id: target.channel_id, parent_id: parentOf(target) };
  const others = await db
    .selectFrom("message_drafts")
    .selectAll()
    .where("user_id", "=", place.user_id)
    .where("channel_id", "=", place.channel_id)
    .execute();
  if (others.some(({ parent_id }) => parent_id === place.parent_id)) throw new VendorError("draft_already_exists");
  const draft_id = newId(context.ids, "Dr");
  await db
    .insertInto("message_drafts")
    .values({ ...place, draft_id, markdown: storableText(markdown), created_at: now })
    .execute();
  context.recordCall({
    operation: "message_draft",
    arguments: { channel: place.channel_id, text: storableText(markdown) },
  });
  return { draft_id, channel_link: `${workspaceUrl(team)}archives/${place.channel_id}` };
}

const writingTools = {
  slack_send_message: tool({
    description: "Sends a message, or a reply in a thread.",
    operation: "chat.postMessage",
    input: { ...message, reply_broadcast },
    async run({ channel_id, message: markdown_text, ...rest }, api) {
      const sent = await api.call<{ channel: string; ts: string; message: { thread_ts?: string } }>(
        "chat.postMessage",
        { channel: channel_id, markdown_text, ...rest },
      );
      const link = permalink(api.session, {
        channel_id: sent.channel,
        message_id: sent.ts,
        parent_id: sent.message.thread_ts ?? null,
      });
      return { message_link: link, message_context: { message_ts: sent.ts, channel_id: sent.channel } };
    },
  }),

  slack_send_message_draft: tool({
    description: "Saves a message as your draft, without sending it.",
    operation: "message_draft",
    input: message,
    run: ({ channel_id, message: text, thread_ts }, { session }) => saveDraft(session, channel_id, text, thread_ts),
  }),

  slack_schedule_message: tool({
    description: "Has a message sent later.",
    operation: "chat.scheduleMessage",
    input: { ...message, post_at: z.int().describe("Unix seconds"), reply_broadcast },
    async run({ channel_id, message: markdown_text, ...rest }, api) {
      const { channel, scheduled_message_id, post_at } = await api.call<Record<string, unknown>>(
        "chat.scheduleMessage",
        { channel: channel_id, markdown_text, ...rest },
      );
      return { channel_id: channel, scheduled_message_id, post_at };
    },
  }),

  slack_create_canvas: tool({
    description: "Makes a canvas from Markdown.",
    operation: "canvases.create",
    input: { title: z.string(), content: z.string() },
    async run({ title, content }, api) {
      const { canvas_id } = await api.call<{ canvas_id: string }>("canvases.create", {
        title,
        document_content: { type: "markdown", markdown: content },
      });
      const { team } = api.session;
      return { canvas_id, canvas_url: `${workspaceUrl(team)}docs/${team.team_id}/${canvas_id}` };
    },
  }),
};

export const server = new HostedMcp<SlackTables, Api>({
  name: "Slack MCP",
  tools: { ...readingTools, ...writingTools },
  endpoints: {
    authorization_endpoint: "https://slack.com/oauth/v2_user/authorize",
    token_endpoint: "https://slack.com/api/oauth.v2.user.access",
  },
  open: openApi,
});
