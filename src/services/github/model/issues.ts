// Opening, editing and closing issues. A pull request is edited through these too.
import { sql } from "kysely";
import { ApiError, notImplemented } from "../../kit/errors.js";
import { invalid, unprocessable } from "../errors.js";
import { sameName } from "../ids.js";
import { type Issue, ISSUE_TYPES, type PlainIssue } from "../tables/index.js";
import { findUser } from "./accounts.js";
import {
  change,
  type Columns,
  findIssue,
  type Happening,
  listChanges,
  listConversations,
  nextNumber,
  record,
} from "./conversations.js";
import { addLabel, findLabel, findMilestone } from "./labels.js";
import type { Listing } from "./listing.js";
import { announce, notify } from "./mentions.js";
import type { Repo } from "./repo.js";

const [MAX_TITLE, MAX_BODY, MAX_ASSIGNEES, MAX_LABELS, MAX_SUB_ISSUES, MAX_PINNED] = [256, 65_536, 10, 100, 100, 3];

/** What takes triage access. */
export interface Triage {
  readonly labels?: readonly string[] | undefined;
  readonly assignees?: readonly string[] | undefined;
  /** Its number. */
  readonly milestone?: number | null | undefined;
  readonly type?: string | null | undefined;
}

export interface Words {
  readonly title?: string | undefined;
  readonly body?: string | null | undefined;
}

export function checkBody(resource: string, body: string | null | undefined): void {
  if (body && body.length > MAX_BODY)
    throw invalid(resource, "body", "custom", `body is too long (maximum is ${MAX_BODY} characters)`);
}

export function checkWords(resource: string, { title, body }: Words): void {
  if (title?.trim() === "") throw invalid(resource, "title", "missing_field");
  if (title && title.length > MAX_TITLE)
    throw invalid(resource, "title", "custom", `title is too long (maximum is ${MAX_TITLE} characters)`);
  checkBody(resource, body);
}

/** The login as it is stored, if that user can be assigned. */
export async function assignable(repo: Repo, login: string): Promise<string | undefined> {
  const user = repo.people.some((one) => sameName(one, login)) ? await findUser(repo.session, login) : undefined;
  return user?.suspended ? undefined : user?.login;
}

/** A list that holds the same as before keeps its order, so that it is no change. */
const inOldOrder = (before: readonly string[], after: readonly string[]): string[] => [
  ...new Set([...before.filter((item) => after.includes(item)), ...after]),
];

async function triageColumns(
  repo: Repo,
  { labels, assignees, milestone, type }: Triage,
  issue?: Issue,
): Promise<Columns> {
  const columns: Columns = {};
  if (labels) {
    if (new Set(labels).size > MAX_LABELS)
      throw invalid("Issue", "labels", "custom", `Issues cannot have more than ${MAX_LABELS} labels`);
    const names = [];
    for (const name of new Set(labels))
      names.push(((await findLabel(repo, name.trim())) ?? (await addLabel(repo, { name }))).name);
    columns.labels = inOldOrder(issue?.labels ?? [], names);
  }
  if (assignees) {
    if (new Set(assignees).size > MAX_ASSIGNEES)
      throw invalid("Issue", "assignees", "custom", `Issues can have ${MAX_ASSIGNEES} assignees at most`);
    const logins = await Promise.all(
      [...new Set(assignees)].map(
        async (login) => issue?.assignees.find((one) => sameName(one, login)) ?? assignable(repo, login),
      ),
    );
    if (logins.includes(undefined)) throw invalid("Issue", "assignees", "invalid");
    columns.assignees = inOldOrder(issue?.assignees ?? [], logins as string[]);
  }
  if (milestone !== undefined) {
    columns.milestone = milestone === null ? null : (await findMilestone(repo, { number: milestone }))?.title;
    if (columns.milestone === undefined) throw invalid("Issue", "milestone", "invalid");
  }
  if (type !== undefined && !issue?.is_pull) {
    columns.type = type === null ? null : ISSUE_TYPES.find((name) => repo.row.in_organization && sameName(name, type));
    if (columns.type === undefined) throw invalid("Issue", "type", "invalid");
  }
  return columns;
}

function triageHappenings(before: Columns, after: Columns): Happening[] {
  const listed = (title: string | null | undefined): string[] => (title ? [title] : []);
  return [
    ...listChanges(before.labels ?? [], after.labels ?? [], ["labeled", "unlabeled"], "label"),
    ...listChanges(before.assignees ?? [], after.assignees ?? [], ["assigned", "unassigned"], "assignee"),
    ...listChanges(listed(before.milestone), listed(after.milestone), ["milestoned", "demilestoned"], "milestone"),
  ];
}

/** As on GitHub, labels and the like are dropped without a word if the caller may not set them. */
export async function createIssue(repo: Repo, input: Words & Triage & { title: string }): Promise<PlainIssue> {
  const { session } = repo;
  repo.require("read");
  if (!repo.row.has_issues) throw new ApiError(410, "gone", "Issues has been disabled in this repository.");
  checkWords("Issue", input);
  const triage = repo.can("triage") ? await triageColumns(repo, input) : {};
  const [number, id] = await Promise.all([nextNumber(repo), session.nextId("issues", "pull_requests")]);
  const values = {
    ...triage,
    repo: repo.name,
    number,
    id,
    title: input.title.trim(),
    body: input.body || null,
    author: session.login,
    created_at: session.now,
    updated_at: session.now,
  };
  const issue = {
    ...(await repo.db.insertInto("issues").values(values).returningAll().executeTakeFirstOrThrow()),
    is_pull: false as const,
  };
  await record(session, issue, triageHappenings({}, issue));
  await announce(repo, issue, issue.body);
  repo.forget("milestones");
  return issue;
}

export async function editWords(repo: Repo, issue: Issue, { title, body }: Words): Promise<void> {
  if (title === undefined && body === undefined) return;
  repo.requireAuthorOr(issue.author, "write");
  checkWords(issue.is_pull ? "PullRequest" : "Issue", { title, body });
  const before = { ...issue };
  await change(repo.session, issue, { title: title?.trim(), body: body === "" ? null : body });
  if (issue.title !== before.title)
    await record(repo.session, issue, [["renamed", { from: before.title, to: issue.title }]]);
  if (issue.body !== before.body) await announce(repo, issue, issue.body);
}

export async function triage(repo: Repo, issue: Issue, input: Triage): Promise<void> {
  if ([input.labels, input.assignees, input.milestone, input.type].every((value) => value === undefined)) return;
  repo.require("triage");
  const before = { ...issue };
  await change(repo.session, issue, await triageColumns(repo, input, issue));
  await record(repo.session, issue, triageHappenings(before, issue));
  await notify(repo, issue, { assign: issue.assignees.filter((login) => !before.assignees.includes(login)) });
  repo.forget("milestones");
}

/** Closes or reopens, with no check of the caller. */
export async function setState(
  repo: Repo,
  issue: Issue,
  state: string,
  why: { reason?: string | null; commit?: string } = {},
): Promise<void> {
  const { session } = repo;
  const usual = state === "open" ? "reopened" : "completed";
  const state_reason = issue.is_pull ? undefined : state === "open" ? usual : (why.reason ?? usual);
  if (issue.state === state) return change(session, issue, state === "closed" && why.reason ? { state_reason } : {});
  const closing =
    state === "open" ? { closed_at: null, closed_by: null } : { closed_at: session.now, closed_by: session.login };
  await change(
    session,
    issue,
    { state, ...closing, ...(state_reason !== usual && { state_reason }) },
    { state_reason },
  );
  const details = { ...(why.commit && { commit: why.commit }), ...(state_reason && { state_reason }) };
  await record(session, issue, [
    ...(state === "merged" ? [["merged", details] as const] : []),
    [state === "open" ? "reopened" : "closed", details],
  ]);
  await notify(repo, issue, { author: [issue.author], assign: issue.assignees });
  repo.forget("milestones");
}

/** Null unlocks. */
export async function setLock(repo: Repo, issue: Issue, lock: { reason?: string | undefined } | null): Promise<void> {
  repo.require("write");
  if (issue.locked !== (lock !== null))
    await record(repo.session, issue, [
      [lock ? "locked" : "unlocked", lock?.reason ? { lock_reason: lock.reason } : {}],
    ]);
  await change(repo.session, issue, { locked: lock !== null, lock_reason: lock?.reason ?? null });
}

export async function setPinned(repo: Repo, issue: Issue, pinned: boolean): Promise<void> {
  repo.require("write");
  const others = listConversations(repo.session, [
    sql`i.repo = ${repo.name} and i.pinned and i.number <> ${issue.number}`,
  ]);
  if (pinned && (await others.count()) >= MAX_PINNED)
    throw unprocessable(`Maximum ${MAX_PINNED} pinned issues per repository`);
  await change(repo.session, issue, { pinned });
}

export async function deleteIssue(repo: Repo, { number }: PlainIssue): Promise<void> {
  repo.require("admin");
  const { bookkeeping } = repo.session;
  await repo.db.deleteFrom("issues").where("repo", "=", repo.name).where("number", "=", number).execute();
  for (const table of ["comments", "reactions", "issue_events", "notifications"] as const) {
    await bookkeeping.deleteFrom(table).where("repo", "=", repo.name).where("number", "=", number).execute();
  }
  await retireNumber(repo, number);
}

/** To be called once an issue has left a repository. Its sub-issues stay, and its number is not given out again. */
export async function retireNumber(repo: Repo, number: number): Promise<void> {
  const { bookkeeping } = repo.session;
  await bookkeeping
    .updateTable("issues")
    .set({ parent: null })
    .where("repo", "=", repo.name)
    .where("parent", "=", number)
    .execute();
  await bookkeeping
    .updateTable("repositories")
    .set({ retired_number: Math.max(number, repo.row.retired_number) })
    .where("full_name", "=", repo.name)
    .execute();
}

export const subIssuesOf = (repo: Repo, { number }: Issue): Listing<Issue> =>
  listConversations(repo.session, [sql`i.repo = ${repo.name} and i.parent = ${number}`], "position", "asc");

/** Puts `child` last among the sub-issues of `parent`, or next to one of them. */
export async function placeSubIssue(
  repo: Repo,
  parent: Issue,
  child: Issue,
  next: { before?: number; after?: number } = {},
): Promise<void> {
  const siblings = (await subIssuesOf(repo, parent).slice(0, MAX_SUB_ISSUES + 1)).filter(({ id }) => id !== child.id);
  if (siblings.length >= MAX_SUB_ISSUES)
    throw unprocessable(`Parent cannot have more than ${MAX_SUB_ISSUES} sub-issues`);
  const anchor = next.before ?? next.after;
  const index = anchor === undefined ? siblings.length : siblings.findIndex(({ id }) => id === anchor);
  if (index < 0) throw unprocessable("The issue to place it next to is not a sub-issue of this issue");
  for (const [position, one] of siblings.toSpliced(index + Number(next.after !== undefined), 0, child).entries()) {
    await change(repo.session, one, { parent: parent.number }, { position });
  }
}

export async function addSubIssue(repo: Repo, parent: Issue, child: Issue, replaceParent = false): Promise<void> {
  repo.require("triage");
  if (parent.is_pull || child.is_pull) throw unprocessable("Pull requests cannot have or be sub-issues");
  if (child.repo !== parent.repo) throw notImplemented("sub-issues from another repository");
  if (child.parent === parent.number) throw unprocessable("Issue may not contain duplicate sub-issues");
  if (child.parent !== null && !replaceParent) throw unprocessable("Sub issue may only have one parent");
  let above: Issue | undefined = parent;
  for (let depth = 1; above && !above.is_pull; depth++) {
    if (above.id === child.id || depth >= 8)
      throw unprocessable("Sub issue may not be one of its own parents, nor nest more than 8 deep");
    above = above.parent === null ? undefined : await findIssue(repo, above.parent);
  }
  await placeSubIssue(repo, parent, child);
}

export async function removeSubIssue(repo: Repo, parent: Issue, child: Issue): Promise<void> {
  repo.require("triage");
  if (child.is_pull || child.repo !== parent.repo || child.parent !== parent.number)
    throw unprocessable("Issue is not a sub-issue of this issue");
  await change(repo.session, child, { parent: null });
}
