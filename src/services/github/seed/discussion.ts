// Issues and pull requests, and what people say in them.
import { SEED_TIME } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { GitError } from "../git/objects.js";
import { diffFiles, patchOf } from "../git/patches.js";
import { placeInPatch } from "../git/records.js";
import { idOfName } from "../ids.js";
import type { TableName } from "../tables/index.js";
import type { SeedRepositories } from "./repository.js";
import { type Given, minutesAfter, type SeedWork } from "./work.js";

type Conversation = Given<"issues"> | Given<"pull_requests">;

export const keyOf = ({ repo, number }: { repo?: string; number?: number | null }): string => `${repo}#${number}`;

/** Comes before the history, since a merge's message has the pull request's number. Gives the rows that were not whole. */
export function numberConversations(work: SeedWork): Set<object> {
  const all: Conversation[] = [...work.rows.issues, ...work.rows.pull_requests];
  const terse = all.filter(({ id }) => id === undefined);
  work.giveNumbers(all, "number", ({ repo }) => repo);
  work.giveIds(all, ({ created_at }) => created_at);
  for (const row of terse) {
    row.author ??= work.someone;
    row.state ??= row.closed_at ? "closed" : "open";
  }
  return new Set(terse);
}

function addReactions(work: SeedWork, table: TableName, subject: string, row: Conversation | Given<"comments">): void {
  for (const [content, users] of Object.entries(row.reactions ?? {})) {
    const { repo, number, id: subject_id, created_at } = row;
    if (!Array.isArray(users)) work.report(table, row, "reactions", "expected a list of logins for each reaction");
    else
      for (const user of users)
        work.rows.reactions.push({ repo, number, subject, subject_id, content, user: String(user), created_at });
  }
}

function completeConversation(work: SeedWork, table: "issues" | "pull_requests", row: Conversation): void {
  const { repo, number, state } = row;
  const created = (row.created_at ??= work.repository(repo)?.created_at ?? SEED_TIME);
  const later = (index: number, first = 20): Given<"comments"> => ({
    repo,
    number,
    created_at: minutesAfter(created, first + 5 * index),
  });
  const said: { created_at?: string }[] = work.adopt("comments", table, row, "comments", later);
  if (table === "pull_requests")
    said.push(...work.adopt("reviews", table, row, "reviews", (index) => later(index, 42)));
  addReactions(work, table, "issue", row);
  const last = said.reduce((latest, { created_at = latest }) => (created_at > latest ? created_at : latest), created);
  if (state !== "open") {
    row.closed_at ??= minutesAfter(last, 30);
    row.closed_by ??= row.author;
    if (table === "issues") (row as Given<"issues">).state_reason ??= "completed";
    for (const event of state === "merged" ? ["merged", "closed"] : ["closed"]) {
      work.rows.issue_events.push({
        repo,
        number,
        event,
        actor: row.closed_by ?? undefined,
        created_at: row.closed_at,
      });
    }
  }
  row.updated_at ??= row.closed_at && row.closed_at > last ? row.closed_at : last;
}

/** A label or a milestone need only be named. */
function completeLabels(work: SeedWork, conversations: readonly Conversation[]): void {
  const { labels, milestones } = work.rows;
  const names = new Map(labels.map(({ repo, name }) => [`${repo} ${name?.toLowerCase()}`, name]));
  const titles = new Set(milestones.map(({ repo, title }) => `${repo} ${title}`));
  for (const row of conversations) {
    const { repo, milestone: title, created_at } = row;
    for (const [index, name] of (row.labels ?? []).entries()) {
      const known = names.get(`${repo} ${name.toLowerCase()}`);
      names.set(`${repo} ${name.toLowerCase()}`, known ?? name);
      if (known === undefined) labels.push({ repo, name });
      else if (known !== name) row.labels = row.labels!.with(index, known);
    }
    if (title && !titles.has(`${repo} ${title}`)) milestones.push({ repo, title, created_at });
    titles.add(`${repo} ${title}`);
  }
  for (const label of labels) label.id ??= idOfName(`${label.repo} ${label.name}`);
  work.giveNumbers(milestones, "number", ({ repo }) => repo);
  work.giveIds(milestones, ({ created_at }) => created_at);
  for (const milestone of milestones) milestone.updated_at ??= milestone.created_at;
}

function completeReviews(all: SeedRepositories, pulls: ReadonlyMap<string, Given<"pull_requests">>): void {
  const { work } = all;
  const { reviews, review_comments: comments } = work.rows;
  const reviewOf = new Map<object, Given<"reviews">>();
  for (const review of reviews) {
    const { repo, number, author } = review;
    const created_at = (review.created_at ??=
      review.submitted_at ?? minutesAfter(pulls.get(keyOf(review))?.created_at ?? SEED_TIME, 42));
    for (const comment of work.adopt("review_comments", "reviews", review, "comments", () => ({
      repo,
      number,
      author,
      created_at,
    })))
      reviewOf.set(comment, review);
  }
  const rootOf = new Map<object, Given<"review_comments">>();
  // Replies are appended, and so are met later in this loop.
  for (const comment of comments) {
    const { repo, number, path, line, side } = comment;
    const created_at = (comment.created_at ??= minutesAfter(pulls.get(keyOf(comment))?.created_at ?? SEED_TIME, 42));
    comment.author ??= work.someone;
    comment.updated_at ??= created_at;
    const inherited = (index: number): Given<"review_comments"> => ({
      repo,
      number,
      path,
      line,
      side,
      created_at: minutesAfter(created_at, 6 * (index + 1)),
    });
    for (const reply of work.adopt("review_comments", "review_comments", comment, "replies", inherited))
      rootOf.set(reply, rootOf.get(comment) ?? comment);
    if (comment.review_id !== undefined || reviewOf.has(comment)) continue;
    reviews.push({ repo, number, author: comment.author, created_at });
    reviewOf.set(comment, reviews.at(-1)!);
  }
  work.giveIds(reviews, ({ created_at }) => created_at);
  work.giveIds(comments, ({ created_at }) => created_at);
  for (const review of reviews) {
    review.author ??= work.someone;
    review.state &&= review.state
      .toUpperCase()
      .replace(/^APPROVE$/, "APPROVED")
      .replace("REQUEST_CHANGES", "CHANGES_REQUESTED");
    if (review.state !== "PENDING") review.submitted_at ??= review.created_at;
    if (review.ref)
      all.within("reviews", review, "ref", (repository) => (review.commit_sha = repository.resolve(review.ref!)));
    review.commit_sha ??= pulls.get(keyOf(review))?.head_sha;
  }
  for (const comment of comments) {
    const pull = pulls.get(keyOf(comment));
    comment.review_id ??= reviewOf.get(comment)?.id;
    comment.commit_sha ??= reviewOf.get(comment)?.commit_sha ?? pull?.head_sha;
    if (rootOf.has(comment)) comment.in_reply_to = rootOf.get(comment)!.id;
    if (comment.diff_hunk !== undefined || !comment.line || !pull?.base_sha || !comment.commit_sha) continue;
    all.within("review_comments", comment, "line", (repository) => {
      const { objects, graph } = repository;
      const [from, to] = [graph.mergeBases([pull.base_sha!], comment.commit_sha!)[0], comment.commit_sha].map((sha) =>
        repository.run(objects.treeOf(sha)),
      );
      const file = repository.run(diffFiles(objects, from!, to!)).find(({ path }) => path === comment.path);
      const placed = file && placeInPatch(patchOf(file), comment);
      if (!placed) throw new GitError(`the pull request's diff does not show line ${comment.line} of ${comment.path}`);
      Object.assign(comment, placed);
    });
  }
}

export function completeDiscussion(all: SeedRepositories, terse: ReadonlySet<object>): void {
  const { work } = all;
  const { rows } = work;
  const conversations: Conversation[] = [...rows.issues, ...rows.pull_requests];
  for (const table of ["issues", "pull_requests"] as const)
    for (const row of rows[table]) if (terse.has(row)) completeConversation(work, table, row);
  completeLabels(work, conversations);
  completeReviews(all, new Map(rows.pull_requests.map((pull) => [keyOf(pull), pull])));

  const byKey = groupBy(conversations, keyOf);
  const subjectOf = (row: Parameters<typeof keyOf>[0]): Conversation | undefined => byKey.get(keyOf(row))?.[0];
  for (const comment of rows.comments) {
    if (comment.id !== undefined && comment.updated_at) continue;
    const subject = subjectOf(comment);
    comment.author ??= work.someone;
    comment.updated_at ??= comment.created_at ??= minutesAfter(subject?.created_at ?? SEED_TIME, 20);
    if (subject?.updated_at && subject.updated_at < comment.updated_at) subject.updated_at = comment.updated_at;
  }
  work.giveIds(rows.comments, ({ created_at }) => created_at);
  for (const comment of rows.comments) addReactions(work, "comments", "comment", comment);
  for (const reaction of rows.reactions) reaction.subject_id ??= subjectOf(reaction)?.id;
  for (const row of rows.notifications) row.updated_at ??= subjectOf(row)?.updated_at;
  work.giveIds(rows.reactions, ({ created_at }) => created_at);
  work.giveIds(rows.issue_events, ({ created_at }) => created_at);
}
