import { z } from "zod";
import { isAmong } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail } from "../errors.js";
import { addComment, commentShape, peopleIn, readable, readBody, readVisibility } from "../issues/comments.js";
import { renderComment, requireOwn, type Comment } from "../issues/comments.js";
import { findIssues, requireIssue } from "../issues/find.js";
import { touch } from "../issues/save.js";
import { ordered, pageOf, paging } from "../paging.js";
import type { Session } from "../session.js";
import type { Issue } from "../tables.js";
import { withSource } from "../text/stored.js";
import { byId } from "../vocabulary.js";
import { idText, platform, READ } from "./operation.js";

const expand = parameter.commaList;
/** What a client sends back of a comment that it has read. */
const READ_ONLY = [
  "author",
  "created",
  "id",
  "jsdAuthorCanSeeRequest",
  "jsdPublic",
  "renderedBody",
  "self",
  "updateAuthor",
  "updated",
];

async function requireComment(
  session: Session,
  params: { issueIdOrKey: string; id: string },
): Promise<[Issue, Comment]> {
  const issue = await requireIssue(session, params.issueIdOrKey);
  const rows = await session.db
    .selectFrom("comments")
    .selectAll()
    .where("id", "=", params.id)
    .where("issue_key", "=", issue.key)
    .execute();
  const comment = readable(session, issue, rows)[0] ?? fail(404, `Can not find a comment for the id: ${params.id}.`);
  await session.people.load(peopleIn(comment));
  return [issue, comment];
}

export const commentOperations = [
  platform({
    name: "issueComments.getComments",
    route: "GET /issue/{issueIdOrKey}/comment",
    query: { ...paging, orderBy: parameter.text, expand },
    async run({ params, query }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      const rows = await session.db.selectFrom("comments").selectAll().where("issue_key", "=", issue.key).execute();
      const all = ordered(readable(session, issue, rows), query.orderBy, { created: (row) => row.created_at });
      const { startAt, maxResults, total, values } = pageOf(all, query, 100, 5000);
      await session.people.load(values.flatMap(peopleIn));
      return {
        startAt,
        maxResults,
        total,
        comments: values.map((row) => renderComment(session, issue, row, query.expand)),
      };
    },
  }),
  platform({
    name: "issueComments.getCommentsByIds",
    route: "POST /comment/list",
    scopes: READ,
    query: { expand },
    body: z.object({ ids: z.array(idText).min(1).max(1000) }),
    async run({ query, body }, session) {
      const rows = (await session.db.selectFrom("comments").selectAll().where(isAmong("id", body.ids)).execute()).sort(
        byId,
      );
      const issues = await findIssues(
        session,
        rows.map(({ issue_key }) => issue_key),
      );
      await session.people.load(rows.flatMap(peopleIn));
      const shown = issues.flatMap((issue, index) =>
        issue
          ? readable(session, issue, [rows[index]!]).map((row) => renderComment(session, issue, row, query.expand))
          : [],
      );
      return pageOf(shown, {}, 1000);
    },
  }),
  platform({
    name: "issueComments.addComment",
    route: "POST /issue/{issueIdOrKey}/comment",
    query: { expand },
    body: commentShape,
    ignores: READ_ONLY,
    status: 201,
    async run({ params, query, body: { body = null, visibility = null } }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      return renderComment(session, issue, await addComment(session, issue, { body, visibility }), query.expand);
    },
  }),
  platform({
    name: "issueComments.getComment",
    route: "GET /issue/{issueIdOrKey}/comment/{id}",
    query: { expand },
    run: async ({ params, query }, session) =>
      renderComment(session, ...(await requireComment(session, params)), query.expand),
  }),
  platform({
    name: "issueComments.updateComment",
    route: "PUT /issue/{issueIdOrKey}/comment/{id}",
    query: { expand },
    body: commentShape,
    ignores: ["notifyUsers"],
    gaps: ["properties"],
    async run({ params, query, body }, session) {
      const [issue, comment] = await requireComment(session, params);
      requireOwn(session, issue, comment, "edit this comment");
      const { source, text } = await readBody(session, body.body);
      const changes = {
        body: text,
        markup: withSource({}, "body", source, text),
        restricted_to:
          body.visibility === undefined ? comment.restricted_to : await readVisibility(session, issue, body.visibility),
        editor_id: session.user.account_id,
        updated_at: session.now,
      };
      await Promise.all([
        session.db.updateTable("comments").set(changes).where("id", "=", comment.id).execute(),
        touch(session, issue),
      ]);
      return renderComment(session, issue, { ...comment, ...changes }, query.expand);
    },
  }),
  platform({
    name: "issueComments.deleteComment",
    route: "DELETE /issue/{issueIdOrKey}/comment/{id}",
    async run({ params }, session) {
      const [issue, comment] = await requireComment(session, params);
      requireOwn(session, issue, comment, "delete this comment");
      await Promise.all([
        session.db.deleteFrom("comments").where("id", "=", comment.id).execute(),
        touch(session, issue),
      ]);
    },
  }),
];
