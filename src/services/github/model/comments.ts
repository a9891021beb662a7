// Comments, and reactions to them and to other things.
import { forbidden, found, invalid } from "../errors.js";
import { numberIn } from "../ids.js";
import type { Issue, Stored } from "../tables/index.js";
import { touch } from "./conversations.js";
import { checkBody } from "./issues.js";
import { type Listing, queryListing } from "./listing.js";
import { announce } from "./mentions.js";
import type { Repo } from "./repo.js";

export type Comment = Stored<"comments">;
export type Reaction = Stored<"reactions">;

export function commentsOf(repo: Repo, { number }: Issue, since?: string): Listing<Comment> {
  const all = repo.db.selectFrom("comments").selectAll().where("repo", "=", repo.name).where("number", "=", number);
  return queryListing((since ? all.where("updated_at", ">=", since) : all).orderBy("created_at").orderBy("id"));
}

export async function openComment(repo: Repo, id: string): Promise<Comment> {
  return found(
    await repo.db
      .selectFrom("comments")
      .selectAll()
      .where("repo", "=", repo.name)
      .where("id", "=", numberIn(id))
      .executeTakeFirst(),
  );
}

export function checkComment(resource: string, body: string): void {
  if (body.trim() === "") throw invalid(resource, "body", "unprocessable", "Body cannot be blank");
  checkBody(resource, body);
}

export function requireVoice(repo: Repo, issue: Issue): void {
  repo.require("read");
  if (issue.locked && !repo.can("write")) throw forbidden("Unable to create comment because issue is locked.");
}

export async function commentersOf(repo: Repo, { number }: Issue): Promise<string[]> {
  const query = repo.db
    .selectFrom("comments")
    .select("author")
    .distinct()
    .where("repo", "=", repo.name)
    .where("number", "=", number);
  return (await query.orderBy("author").execute()).map(({ author }) => author);
}

export async function addComment(repo: Repo, issue: Issue, body: string): Promise<Comment> {
  const { session } = repo;
  requireVoice(repo, issue);
  checkComment("IssueComment", body);
  const [id, others] = await Promise.all([session.nextId("comments"), commentersOf(repo, issue)]);
  const comment = {
    id,
    repo: repo.name,
    number: issue.number,
    author: session.login,
    body,
    created_at: session.now,
    updated_at: session.now,
  };
  await Promise.all([repo.db.insertInto("comments").values(comment).execute(), touch(session, issue)]);
  await announce(repo, issue, body, others);
  return comment;
}

type CommentTable = "comments" | "review_comments";

export async function editComment<Row extends Comment>(
  repo: Repo,
  table: CommentTable,
  comment: Row,
  body: string,
): Promise<Row> {
  repo.requireAuthorOr(comment.author, "write");
  checkComment(table === "comments" ? "IssueComment" : "PullRequestReviewComment", body);
  if (body === comment.body) return comment;
  const columns = { body, updated_at: repo.session.now };
  await repo.db.updateTable(table).set(columns).where("id", "=", comment.id).execute();
  return { ...comment, ...columns };
}

export async function deleteComment(repo: Repo, table: CommentTable, { id, author }: Comment): Promise<void> {
  repo.requireAuthorOr(author, "write");
  await repo.db.deleteFrom(table).where("id", "=", id).execute();
  await clearReactions(repo, { subject: table === "comments" ? "comment" : "review_comment", id });
}

export interface Subject {
  readonly subject: "issue" | "comment" | "review_comment" | "release";
  readonly id: number;
  readonly number?: number;
}

export function reactionsTo(repo: Repo, { subject, id }: Subject): Promise<Reaction[]> {
  return repo.db
    .selectFrom("reactions")
    .selectAll()
    .where("subject_id", "=", id)
    .where("subject", "=", subject)
    .orderBy("id")
    .execute();
}

export async function clearReactions(repo: Repo, { subject, id }: Subject): Promise<void> {
  await repo.session.bookkeeping
    .deleteFrom("reactions")
    .where("subject_id", "=", id)
    .where("subject", "=", subject)
    .execute();
}

export async function addReaction(
  repo: Repo,
  to: Subject,
  content: string,
): Promise<{ reaction: Reaction; isNew: boolean }> {
  const { session } = repo;
  repo.require("read");
  const known = (await reactionsTo(repo, to)).find((one) => one.user === session.login && one.content === content);
  if (known) return { reaction: known, isNew: false };
  const where = { repo: repo.name, subject: to.subject, subject_id: to.id, number: to.number ?? null };
  const reaction = {
    id: await session.nextId("reactions"),
    ...where,
    user: session.login,
    content,
    created_at: session.now,
  };
  await repo.db.insertInto("reactions").values(reaction).execute();
  return { reaction, isNew: true };
}

export async function removeReaction(repo: Repo, { id, user }: Reaction): Promise<void> {
  repo.requireAuthorOr(user, "admin");
  await repo.db.deleteFrom("reactions").where("id", "=", id).execute();
}
