import { prompt, sessionOn } from "../agents/sessions.js";
import { invalidArgument, notFound, notImplemented, refused } from "../errors.js";
import type { Args } from "../model/entity.js";
import { filled, markdown, referred } from "../model/inputs.js";
import { archive, creates, list, names, onRow, updates, type Operations } from "../model/operation.js";
import { readPage } from "../model/pages.js";
import type { RowSql } from "../model/statement.js";
import type { Values } from "../model/writer.js";
import { missingFrom } from "../lists.js";
import { commentUrl } from "../rules/naming.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";
import { mention, notify, subscribe, subscribersOf } from "./issues/activity.js";

type Comment = Stored<"comments">;

/** What can be commented on. */
const SUBJECTS = [
  ["issueId", "issues"],
  ["projectId", "projects"],
  ["projectUpdateId", "project_updates"],
  ["initiativeId", "initiatives"],
  ["initiativeUpdateId", "initiative_updates"],
  ["documentId", "documents"],
] as const;

const RULES = { body: filled(250_000) };

/** A document's content has the document's id. */
async function documentOf({ read }: Session, contentId: string): Promise<string> {
  if (await read.load("documents", contentId)) return contentId;
  for (const table of ["issues", "projects", "project_milestones", "initiatives"] as const) {
    if (await read.load(table, contentId)) throw notImplemented("comments on a description");
  }
  throw notFound("DocumentContent");
}

export async function createComment(
  session: Session,
  given: Values<"comments">,
  subscribeAuthor = true,
): Promise<Comment> {
  const { read, write, viewer } = session;
  const { documentContentId, ...values } = given;
  if (values.body === undefined) throw invalidArgument("body", "should not be empty");
  if (documentContentId) values.documentId = await documentOf(session, documentContentId);
  const parent = values.parentId ? await read.get("comments", values.parentId) : undefined;
  if (parent?.parentId) throw refused("Incorrect parent: a reply's parent must be the first comment of its thread.");

  const [subject, ...more] = SUBJECTS.filter(([column]) => values[column] ?? parent?.[column]);
  if (!subject || more.length > 0)
    throw refused("A comment must belong to exactly one issue, project, initiative, update or document.");
  const [column, table] = subject;
  const subjectId = values[column];
  if (!subjectId)
    throw invalidArgument(column === "documentId" ? "documentContentId" : column, "must be given for a reply too");
  if (parent && parent[column] !== subjectId)
    throw refused("Incorrect parent: a reply must be on the same thing as its parent.");

  const id = values.id ?? session.context.ids.uuid();
  const url = commentUrl((await read.get(table, subjectId)).url, id);
  const comment = await write.create("comments", { ...values, id, url, [column]: subjectId, userId: viewer.id });
  if (comment.issueId) {
    const about = { issueId: comment.issueId, commentId: id };
    const listening = parent && !viewer.app ? await sessionOn(session, parent.id) : undefined;
    if (listening) await prompt(session, listening, { body: comment.body, sourceCommentId: id });
    const mentioned = await mention(session, about, comment.body);
    await notify(session, missingFrom(mentioned, await subscribersOf(session, comment.issueId)), {
      ...about,
      type: "issueNewComment",
    });
    if (subscribeAuthor) await subscribe(session, comment.issueId, [viewer.id]);
  }
  return comment;
}

async function updateComment(
  comment: Comment,
  { body }: Values<"comments">,
  session: Session,
  _input: Args,
  args: Args,
): Promise<Comment> {
  session.requireAuthor(comment.userId);
  // Linear takes `quotedText` here, and does not apply it.
  if (body === undefined || body === comment.body) return comment;
  const updated = await session.write.update(
    "comments",
    comment,
    { body },
    {
      bodyData: null,
      editedAt: args.skipEditedAt ? undefined : session.now,
    },
  );
  if (comment.issueId)
    await mention(session, { issueId: comment.issueId, commentId: comment.id }, updated.body, comment.body);
  return updated;
}

const UNRESOLVED = { resolvedAt: null, resolvingCommentId: null, resolvingUserId: null };

async function deleteComment(comment: Comment, session: Session): Promise<Comment> {
  const { write, now } = session;
  session.requireAuthorOrAdmin(comment.userId);
  const deleted = await archive(session, "comments", comment);
  if (comment.parentId)
    await write.updateAll("comments", { id: comment.parentId, resolvingCommentId: comment.id }, UNRESOLVED);
  else await write.updateAll("comments", { parentId: comment.id, archivedAt: null }, { archivedAt: now });
  return deleted;
}

async function resolve(comment: Comment, session: Session, { resolvingCommentId }: Args): Promise<Comment> {
  if (comment.parentId) throw refused("Only the first comment of a thread can be resolved.");
  const reply = resolvingCommentId
    ? await referred(session, "comments", "resolvingCommentId", resolvingCommentId as string)
    : undefined;
  if (reply && reply.parentId !== comment.id) throw refused("The resolving comment must be a reply in the thread.");
  if (comment.resolvedAt && !reply) return comment;
  const asked = { resolvedAt: comment.resolvedAt ?? session.now, resolvingCommentId: reply?.id };
  return session.write.update("comments", comment, asked, { resolvingUserId: session.viewer.id });
}

export const queries: Operations = {
  comments: list("comments"),
  comment: {
    takes: names("id hash"),
    async run({ id, hash }, { read }) {
      if (id != null) return read.find("comments", id as string);
      if (hash == null) throw invalidArgument("id", "or hash must be given");
      const ending = `comment-${(hash as string).replace(/^#?comment-/, "")}`;
      const where: RowSql = (row, statement) => `split_part(${row}.url, '#', 2) = ${statement.value(ending)}`;
      const [comment] = (await readPage(read, { table: "comments", args: { first: 1 }, where })).nodes;
      if (!comment) throw notFound("Comment");
      return comment;
    },
  },
};

export const mutations: Operations = {
  commentCreate: creates(
    "comments",
    {
      inputs: `id body quotedText createdAt parentId doNotSubscribeToIssue
        issueId projectId projectUpdateId initiativeId initiativeUpdateId documentContentId`,
      rules: RULES,
    },
    (values, session, input) => createComment(session, values, !input.doNotSubscribeToIssue),
  ),
  commentUpdate: updates(
    "comments",
    { inputs: "body quotedText", options: "skipEditedAt", rules: { body: markdown } },
    updateComment,
  ),
  commentDelete: onRow("comments", deleteComment),
  commentResolve: onRow("comments", resolve, "resolvingCommentId"),
  commentUnresolve: onRow("comments", (comment, { write }) => write.update("comments", comment, UNRESOLVED)),
};
