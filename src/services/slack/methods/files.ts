import { sql } from "kysely";
import { z } from "zod";
import { arg, pageArguments } from "../arguments.js";
import { directMessageWith, requireCanPost } from "../conversations/destination.js";
import { findConversation, selectConversations } from "../conversations/find.js";
import { fail } from "../errors.js";
import { fileTypeNamed, fileTypeOf, isKind, isOfKind } from "../file-types.js";
import { CONTENT_COLUMNS, loadContent, previewOf } from "../files/content.js";
import { filesUrl } from "../files/render.js";
import { findFile, renderSharedFile, selectFiles } from "../files/select.js";
import { isAmong } from "../../kit/lists.js";
import { authorArguments, contentArguments, readContent } from "../messages/content.js";
import { forPosting, postMessage } from "../messages/post.js";
import { method, type Methods } from "../method.js";
import { newId } from "../names.js";
import { pageSize } from "../../kit/paging.js";
import { numberedPage } from "../paging.js";
import type { Session } from "../session.js";
import { parseTs, secondsOf } from "../timestamps.js";
import { findUser } from "../users/select.js";

const MAX_BYTES = 1024 ** 3;
const MAX_SNIPPET_BYTES = 1024 ** 2;
const MAX_ALT_TEXT = 1000;
const MAX_CHANNELS = 100;

const uploadList = z
  .array(z.object({ id: z.string(), title: z.string().nullish() }))
  .min(1)
  .max(100);

/** Turns the caller's upload into a file, which works once. */
async function complete(session: Session, file_id: string, title: string | null | undefined): Promise<void> {
  const { user_id } = session.caller;
  const upload = await session.context.bookkeeping
    .deleteFrom("file_uploads")
    .where((eb) => eb.and({ file_id, user_id }))
    .returningAll()
    .executeTakeFirst();
  if (!upload || upload.content === null) fail("file_not_found");
  const { name, content, encoding, content_hash, alt_text, snippet_type } = upload;
  const { filetype, mimetype } = snippet_type ? fileTypeNamed(snippet_type) : fileTypeOf(name, encoding);
  const bytes = await loadContent(session.context.bytes, { content, encoding, content_hash });
  await session.db
    .insertInto("files")
    .values({
      file_id,
      user_id,
      name,
      title: title || name,
      filetype,
      mimetype,
      size: bytes.length,
      content,
      encoding,
      content_hash,
      preview: content_hash && previewOf(bytes, encoding),
      alt_text,
      created_at: session.now,
    })
    .execute();
}

function secondsIn(value: string | undefined, usual: number): number {
  if (!value || value === "0" || value === "now") return usual;
  return Number(parseTs(value) ?? fail("invalid_arguments", "ts_from and ts_to must be Unix times"));
}

export const files: Methods = {
  "files.getUploadURLExternal": method({
    scopes: ["files:write"],
    arguments: {
      filename: arg.required,
      length: arg.requiredInteger,
      alt_txt: arg.text,
      alt_text: arg.text,
      snippet_type: arg.text,
    },
    async run({ filename, length, snippet_type, ...args }, session) {
      if (!filename || length < 1)
        fail("invalid_arguments", "filename must not be empty, and length must be at least 1");
      if (length > MAX_BYTES) fail("file_upload_size_restricted");
      if (snippet_type && length > MAX_SNIPPET_BYTES) fail("snippet_too_large");
      if ((args.alt_txt ?? args.alt_text ?? "").length > MAX_ALT_TEXT) fail("alt_txt_too_large");
      const file_id = newId(session.context.ids, "F");
      await session.context.bookkeeping
        .insertInto("file_uploads")
        .values({
          file_id,
          user_id: session.caller.user_id,
          name: filename,
          snippet_type,
          alt_text: args.alt_txt ?? args.alt_text,
          created_at: session.now,
        })
        .execute();
      return { upload_url: `${filesUrl(session)}/upload/v1/${file_id}`, file_id };
    },
  }),

  "files.completeUploadExternal": method({
    scopes: ["files:write"],
    arguments: {
      files: arg.json("invalid_arguments"),
      channel_id: arg.text,
      channels: arg.list,
      thread_ts: arg.text,
      initial_comment: arg.text,
      blocks: contentArguments.blocks,
      ...authorArguments,
    },
    async run({ channel_id, channels = [], initial_comment, ...args }, session) {
      const uploads =
        uploadList.safeParse(args.files).data ?? fail("invalid_arguments", "files must list objects that have an id");
      const destinations = new Set(channel_id ? [channel_id, ...channels] : channels);
      if (destinations.size > MAX_CHANNELS) fail("channels_limit_exceeded");
      const content = await readContent(
        session,
        initial_comment ? { ...args, text: initial_comment, blocks: undefined } : args,
      );
      for (const { id, title } of uploads) await complete(session, id, title);
      const file_ids = uploads.map(({ id }) => id);
      for (const named of destinations) {
        const id = channels.includes(named) && /^[UW]/.test(named) ? await directMessageWith(session, named) : named;
        const [target] = await selectConversations(session, sql`c.channel_id = ${id}`, {
          extras: forPosting(args.thread_ts),
        });
        if (!target && /^[CDGZ][A-Z0-9_]+$/.test(id)) fail("channel_not_found");
        if (!target && id === channel_id) {
          fail("invalid_arguments", "input must match regex pattern: ^[CGDZ][A-Z0-9]{8,}$ [json-pointer:/channel_id]");
        }
        if (!target) fail("invalid_channel");
        await postMessage(session, requireCanPost(session, target), { ...content, file_ids });
      }
      const found = await selectFiles(session, isAmong("f.file_id", file_ids));
      return {
        files: file_ids.map((id) =>
          renderSharedFile(
            found.find(({ file_id }) => file_id === id)!,
            session,
          ),
        ),
      };
    },
  }),

  "files.info": method({
    scopes: ["files:read"],
    arguments: { file: arg.required },
    async run(args, session) {
      const file = await findFile(session, args.file);
      const snippet =
        file.preview === null
          ? undefined
          : await session.db
              .selectFrom("files")
              .select(CONTENT_COLUMNS)
              .where("file_id", "=", args.file)
              .executeTakeFirst();
      return {
        file: renderSharedFile(file, session),
        content: snippet && (await loadContent(session.context.bytes, snippet)).toString(),
        comments: [],
        response_metadata: { next_cursor: "" },
      };
    },
  }),

  "files.list": method({
    scopes: ["files:read"],
    arguments: {
      channel: arg.text,
      user: arg.text,
      types: arg.list,
      ts_from: arg.text,
      ts_to: arg.text,
      ...pageArguments,
    },
    async run({ channel, user, types = [], ...args }, session) {
      if (channel) await findConversation(session, channel);
      if (user) await findUser(session, user);
      if (!types.every(isKind)) fail("unknown_type");
      const [from, to] = [secondsIn(args.ts_from, 0), secondsIn(args.ts_to, Infinity)];
      const found = (await selectFiles(session, user ? sql`f.user_id = ${user}` : sql`true`))
        .filter(({ created_at }) => secondsOf(created_at) >= from && secondsOf(created_at) <= to)
        .filter(({ shares }) => !channel || shares.some(({ channel_id }) => channel_id === channel))
        .filter((file) => types.length === 0 || types.some((type) => isOfKind(file, type)));
      const { rows, paging } = numberedPage(found, pageSize(args.count, 100, 1000), args.page);
      return { files: rows.map((file) => renderSharedFile(file, session)), paging };
    },
  }),

  "files.delete": method({
    scopes: ["files:write"],
    arguments: { file: arg.required },
    async run({ file }, session) {
      if ((await findFile(session, file)).user_id !== session.caller.user_id) fail("cant_delete_file");
      await session.db.deleteFrom("files").where("file_id", "=", file).execute();
      await session.context.bookkeeping
        .insertInto("deleted_files")
        .values({ file_id: file })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return {};
    },
  }),
};
