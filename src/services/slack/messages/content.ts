import { sql } from "kysely";
import type { Json } from "../../../store/tables.js";
import { arg, type ArgumentsOf } from "../arguments.js";
import { checkAttachments, checkBlocks } from "../blocks/check.js";
import { isObject } from "../../kit/bodies.js";
import { selectConversations } from "../conversations/find.js";
import { fail, NotImplemented } from "../errors.js";
import { hasScope, type Session } from "../session.js";
import type { contentColumns, JsonObject, SlackRow } from "../tables.js";
import { escapeMarkup, isLongerThan, linkNames, shownText, truncate } from "./text.js";

const MAX_TEXT = 40_000;
const MAX_MARKDOWN = 12_000;
const MAX_METADATA = 200_000;

/** The columns that say what a message holds. One that is absent was not sent. */
export type Content = Partial<Pick<SlackRow<"messages">, keyof typeof contentColumns>>;

export const contentArguments = {
  text: arg.text,
  markdown_text: arg.text,
  blocks: arg.json("invalid_blocks_format"),
  attachments: arg.json("invalid_attachments"),
  metadata: arg.json("invalid_metadata_format"),
  link_names: arg.flag,
  parse: arg.text,
};

export const authorArguments = { username: arg.text, icon_emoji: arg.text, icon_url: arg.text, as_user: arg.flag };

type Sent = ArgumentsOf<typeof contentArguments & typeof authorArguments>;

function checkMetadata(metadata: Json): JsonObject | null {
  if (!isObject(metadata)) fail("invalid_metadata_format");
  if (Object.keys(metadata).length === 0) return null;
  if (JSON.stringify(metadata).length > MAX_METADATA) fail("metadata_too_large");
  if (metadata.entities !== undefined) throw new NotImplemented("work objects in metadata.entities");
  if (typeof metadata.event_type !== "string" || !isObject(metadata.event_payload)) fail("invalid_metadata_schema");
  return metadata;
}

async function markupByName(session: Session): Promise<Map<string, string>> {
  const users = await session.db.selectFrom("users").select(["user_id", "username"]).orderBy("user_id").execute();
  const groups = await session.db
    .selectFrom("usergroups")
    .select(["usergroup_id", "handle"])
    .where("is_disabled", "=", false)
    .orderBy("usergroup_id")
    .execute();
  const channels = await selectConversations(session, sql`not c.is_dm and not c.is_gc`);
  return new Map([
    ...["here", "channel", "everyone"].map((name) => [`@${name}`, `<!${name}>`] as const),
    ...groups.map(({ usergroup_id, handle }) => [`@${handle}`, `<!subteam^${usergroup_id}|@${handle}>`] as const),
    ...users.map(({ user_id, username }) => [`@${username.toLowerCase()}`, `<@${user_id}>`] as const),
    ...channels.map(
      ({ channel_id, channel_name }) => [`#${channel_name}`, `<#${channel_id}|${channel_name}>`] as const,
    ),
  ]);
}

/** Null unless the arguments make the text show otherwise than usual. */
async function specialText(session: Session, text: string, { parse, link_names }: Sent): Promise<string | null> {
  if (parse !== "full" && parse !== "none" && !link_names) return null;
  let linked = parse === "full" ? escapeMarkup(text) : text;
  if ((parse === "full" || link_names) && /[@#]/.test(text)) {
    const markup = await markupByName(session);
    linked = linkNames(linked, (name) => markup.get(name));
  }
  const shown = shownText(linked, { linkUrls: parse !== "none" });
  return shown === shownText(text) ? null : shown;
}

/** Checks what a call says a message should hold. */
export async function readContent(session: Session, sent: Sent): Promise<Content> {
  const content: Content = {};
  if (sent.markdown_text) {
    if (sent.text || sent.blocks !== undefined) fail("markdown_text_conflict");
    if (isLongerThan(sent.markdown_text, MAX_MARKDOWN)) fail("msg_too_long");
    content.blocks = [{ type: "markdown", text: sent.markdown_text }];
  }
  const text = sent.markdown_text || sent.text;
  if (text !== undefined) {
    content.message_text = truncate(text, MAX_TEXT);
    content.shown_text = await specialText(session, content.message_text, sent);
    if (content.message_text !== text) session.warnings.push("message_truncated");
  }
  if (sent.blocks !== undefined) content.blocks = checkBlocks(sent.blocks);
  if (sent.attachments !== undefined) content.attachments = checkAttachments(sent.attachments);
  if (sent.metadata !== undefined) content.metadata = checkMetadata(sent.metadata);
  if (!sent.as_user && hasScope(session, "chat:write.customize")) {
    for (const column of ["username", "icon_emoji", "icon_url"] as const)
      if (sent[column]) content[column] = sent[column];
  }
  return content;
}

export function requireBody<Checked extends Content>(content: Checked): Checked {
  return content.message_text || content.blocks || content.attachments ? content : fail("no_text");
}
