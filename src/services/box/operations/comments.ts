import { sql } from "kysely";
import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { denied, missingParameter, notFound } from "../errors.js";
import { recordEvent } from "../events.js";
import { select, withFields } from "../fields.js";
import { newId } from "../ids.js";
import { findItem, type Item } from "../items/find.js";
import { MENTION, withoutTags } from "../mentions.js";
import { operation, reference } from "../operation.js";
import { byOffset, offsetPage } from "../paging.js";
import { findUser, loadPeople } from "../people.js";
import type { Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { boxTime } from "../times.js";

type Comment = BoxRow<"box_comments">;

const PATH = "/2.0/comments/{comment_id}";
const text = z.string().max(10_000).nullish();
const words = z.object({ message: text, tagged_message: text });

async function show(
  session: Session,
  comments: readonly Comment[],
  fields: readonly string[] = [],
): Promise<JsonObject[]> {
  const person = await loadPeople(
    session,
    comments.map(({ created_by_id }) => created_by_id),
  );
  return comments.map((comment) => {
    const whole = {
      type: "comment",
      id: comment.id,
      is_reply_comment: comment.is_reply_comment,
      message: comment.message,
      tagged_message: comment.tagged_message ?? "",
      created_by: person(comment.created_by_id),
      created_at: boxTime(comment.created_at),
      modified_at: boxTime(comment.modified_at),
      item: { id: comment.file_id, type: "file" },
    };
    return select(whole, fields, comment.tagged_message ? [] : ["tagged_message"]);
  });
}

async function findComment(session: Session, id: string): Promise<{ comment: Comment; file: Item }> {
  const comment = await session.db.selectFrom("box_comments").selectAll().where("id", "=", id).executeTakeFirst();
  if (!comment) throw notFound("comment", id);
  return { comment, file: await findItem(session, "file", comment.file_id, "preview") };
}

async function readWords(
  session: Session,
  { message, tagged_message }: z.output<typeof words>,
): Promise<Pick<Comment, "message" | "tagged_message">> {
  if (!tagged_message?.trim()) {
    if (!message?.trim()) throw missingParameter("message");
    return { message, tagged_message: null };
  }
  for (const [, id] of tagged_message.matchAll(MENTION)) await findUser(session, id!);
  return { message: withoutTags(tagged_message), tagged_message };
}

export const commentOperations = [
  operation({
    name: "comments.getFileComments",
    route: "GET /2.0/files/{file_id}/comments",
    query: { ...withFields, ...byOffset },
    async run({ params, query }, session) {
      const file = await findItem(session, "file", params.file_id, "preview");
      const all = session.db.selectFrom("box_comments").selectAll().where("file_id", "=", file.id);
      const page = offsetPage(await all.orderBy("created_at").orderBy("id").execute(), query);
      return { ...page, entries: await show(session, page.entries, query.fields) };
    },
  }),
  operation({
    name: "comments.getCommentById",
    route: `GET ${PATH}`,
    query: withFields,
    run: async ({ params, query }, session) =>
      (await show(session, [(await findComment(session, params.comment_id)).comment], query.fields))[0],
  }),
  operation({
    name: "comments.createComment",
    route: "POST /2.0/comments",
    query: withFields,
    body: words.extend({ item: reference.extend({ type: z.enum(["file", "comment"]) }) }),
    status: 201,
    async run({ query, body }, session) {
      const { id, type } = body.item;
      const file =
        type === "file" ? await findItem(session, type, id, "preview") : (await findComment(session, id)).file;
      const comment = await session.db
        .insertInto("box_comments")
        .values({
          id: newId(session.context.ids),
          ...(await readWords(session, body)),
          file_id: file.id,
          item_id: id,
          item_type: type,
          is_reply_comment: type === "comment",
          created_by_id: session.user.id,
          // Keeps comments in order while the clock stands still.
          created_at: sql`greatest(${session.now}::timestamptz,
            (select max(created_at) + interval '1 ms' from box_comments where file_id = ${file.id}))`,
          modified_at: session.now,
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      const [shown] = await show(session, [comment], query.fields);
      await recordEvent(session, "COMMENT_CREATE", file, (await show(session, [comment]))[0]);
      return shown;
    },
  }),
  operation({
    name: "comments.updateCommentById",
    route: `PUT ${PATH}`,
    query: withFields,
    body: words,
    async run({ params, query, body }, session) {
      const { comment } = await findComment(session, params.comment_id);
      if (comment.created_by_id !== session.user.id) throw denied();
      const changes = { ...(await readWords(session, body)), modified_at: session.now };
      await session.db.updateTable("box_comments").set(changes).where("id", "=", comment.id).execute();
      return (await show(session, [{ ...comment, ...changes }], query.fields))[0];
    },
  }),
  operation({
    name: "comments.deleteCommentById",
    route: `DELETE ${PATH}`,
    async run({ params }, session) {
      const { comment, file } = await findComment(session, params.comment_id);
      if (comment.created_by_id !== session.user.id && !file.rights.has("manage")) throw denied();
      await session.db.deleteFrom("box_comments").where("id", "=", comment.id).execute();
      await recordEvent(session, "COMMENT_DELETE", file, { type: "comment", id: comment.id });
    },
  }),
];
