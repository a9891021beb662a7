import { arg } from "../arguments.js";
import { findConversation, findReadable, requireActiveMember } from "../conversations/find.js";
import { isEmoji } from "../emoji.js";
import { fail, NotImplemented } from "../errors.js";
import { method, type Methods } from "../method.js";
import { newId } from "../names.js";
import type { Session } from "../session.js";
import type { SlackRow } from "../tables.js";
import { secondsOf } from "../timestamps.js";

const MAX_BOOKMARKS = 100;
const scopes = ["bookmarks:write"];
const named = { channel_id: arg.required, bookmark_id: arg.required };

function renderBookmark(bookmark: SlackRow<"bookmarks">, { team }: Session): object {
  const { bookmark_id, channel_id, title, link, emoji } = bookmark;
  return {
    id: bookmark_id,
    channel_id,
    title,
    link,
    emoji,
    icon_url: null,
    type: "link",
    entity_id: null,
    date_created: secondsOf(bookmark.created_at),
    date_updated: secondsOf(bookmark.updated_at),
    last_updated_by_user_id: bookmark.updated_by,
    last_updated_by_team_id: team.team_id,
    shortcut_id: null,
    app_id: null,
  };
}

async function checkChange(
  session: Session,
  { channel_id, link, emoji }: { channel_id: string; link?: string; emoji?: string },
): Promise<void> {
  requireActiveMember(await findConversation(session, channel_id));
  if (link !== undefined && !/^https?:\/\/\S+$/i.test(link)) fail("invalid_link");
  if (emoji && !isEmoji(emoji.replace(/^:|:$/g, ""), session.team.custom_emoji)) fail("invalid_emoji");
}

function bookmarksOf({ db }: Session, channelId: string): Promise<SlackRow<"bookmarks">[]> {
  return db
    .selectFrom("bookmarks")
    .selectAll()
    .where("channel_id", "=", channelId)
    .orderBy("created_at")
    .orderBy("bookmark_id")
    .execute();
}

export const bookmarks: Methods = {
  "bookmarks.add": method({
    scopes,
    gaps: ["entity_id", "parent_id", "access_level"],
    differences: "Links only, no folders",
    arguments: { channel_id: arg.required, title: arg.required, type: arg.required, link: arg.text, emoji: arg.text },
    async run({ channel_id, title, type, link = "", emoji }, session) {
      if (["local_folder", "folder", "message", "file"].includes(type))
        throw new NotImplemented(`bookmarks of type ${type}`);
      if (type !== "link") fail("invalid_bookmark_type");
      await checkChange(session, { channel_id, link, emoji });
      if ((await bookmarksOf(session, channel_id)).length >= MAX_BOOKMARKS) fail("too_many_bookmarks");
      const bookmark_id = newId(session.context.ids, "Bk");
      const row = await session.db
        .insertInto("bookmarks")
        .values({
          bookmark_id,
          channel_id,
          title,
          link,
          emoji: emoji || null,
          created_at: session.now,
          updated_by: session.caller.user_id,
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      return { bookmark: renderBookmark(row, session) };
    },
  }),

  "bookmarks.edit": method({
    scopes,
    arguments: { ...named, title: arg.text, link: arg.text, emoji: arg.text },
    async run({ channel_id, bookmark_id, ...changes }, session) {
      await checkChange(session, { channel_id, ...changes });
      const row = await session.db
        .updateTable("bookmarks")
        .set({ ...changes, updated_at: session.now, updated_by: session.caller.user_id })
        .where((eb) => eb.and({ channel_id, bookmark_id }))
        .returningAll()
        .executeTakeFirst();
      return { bookmark: renderBookmark(row ?? fail("not_found"), session) };
    },
  }),

  "bookmarks.remove": method({
    scopes,
    arguments: named,
    async run(args, session) {
      await checkChange(session, args);
      const removed = await session.db
        .deleteFrom("bookmarks")
        .where((eb) => eb.and(args))
        .returning("bookmark_id")
        .executeTakeFirst();
      return removed ? {} : fail("not_found");
    },
  }),

  "bookmarks.list": method({
    scopes: ["bookmarks:read"],
    arguments: { channel_id: arg.required },
    async run({ channel_id }, session) {
      await findReadable(session, channel_id);
      return { bookmarks: (await bookmarksOf(session, channel_id)).map((row) => renderBookmark(row, session)) };
    },
  }),
};
