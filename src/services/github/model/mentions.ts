// What follows from the words in a body: notifications, cross-references, and issues to close.
import { sql } from "kysely";
import { sameName } from "../ids.js";
import { ANY_REFERENCE, CLOSING_REFERENCE, MAX_MENTIONS, prose, referencesIn } from "../references.js";
import type { Issue } from "../tables/index.js";
import { findUser, peopleIn } from "./accounts.js";
import { findIssue, record } from "./conversations.js";
import { findRepo, type Repo } from "./repo.js";

export interface Located {
  readonly repo: Repo;
  readonly issue: Issue;
}

async function referenced(from: Repo, text: string | null, pattern: RegExp): Promise<Located[]> {
  const all: Located[] = [];
  for (const [name = "", number = ""] of referencesIn(text, from.name, pattern).map((one) => one.split("#"))) {
    const repo = sameName(name, from.name) ? from : await findRepo(from.session, name);
    const issue = repo && (await findIssue(repo, number));
    if (issue) all.push({ repo, issue });
  }
  return all;
}

/** The issues that a description or a commit message says it closes. */
export async function closedBy(repo: Repo, text: string | null): Promise<Located[]> {
  return (await referenced(repo, text, CLOSING_REFERENCE)).filter(({ issue }) => !issue.is_pull);
}

/** Tells people of an issue, for the first reason that names them. Those who were told before hear again. */
export async function notify(
  repo: Repo,
  issue: Issue,
  reasons: Readonly<Record<string, readonly string[]>>,
): Promise<void> {
  const { session } = repo;
  const rows = new Map<string, string>();
  for (const [reason, logins] of Object.entries(reasons)) {
    for (const login of logins)
      if (login !== session.login && !rows.has(login) && repo.permissionOf(login) !== "none") rows.set(login, reason);
  }
  if (rows.size === 0) return;
  const fresh = { unread: true, done: false, updated_at: session.now };
  await session.bookkeeping
    .insertInto("notifications")
    .values(
      [...rows]
        .slice(0, 1000)
        .map(([user, reason]) => ({ user, reason, repo: repo.name, number: issue.number, ...fresh })),
    )
    .onConflict((conflict) =>
      conflict.columns(["user", "repo", "number"]).doUpdateSet({ ...fresh, reason: sql`excluded.reason` }),
    )
    .execute();
}

async function mentioned(
  { session, owner }: Repo,
  text: string | null,
): Promise<{ mention: string[]; team_mention: string[] }> {
  const handles = [...new Set(prose(text).match(/(?<![\w@/.])@[a-z\d][\w-]{0,38}(\/[\w-]{1,100})?/gi))]
    .slice(0, MAX_MENTIONS)
    .map((handle) => handle.slice(1).toLowerCase());
  const users = await Promise.all(handles.map((handle) => findUser(session, handle)));
  const slugs = handles
    .filter((handle) => handle.startsWith(`${owner.toLowerCase()}/`))
    .map((handle) => handle.slice(owner.length + 1));
  return { mention: users.flatMap((user) => user?.login ?? []), team_mention: await peopleIn(session, owner, slugs) };
}

/** To be called for each text that is posted in an issue. `others` have taken part in it. */
export async function announce(
  repo: Repo,
  issue: Issue,
  text: string | null,
  others: readonly string[] = [],
): Promise<void> {
  const { session } = repo;
  await notify(repo, issue, {
    ...(await mentioned(repo, text)),
    author: [issue.author],
    assign: issue.assignees,
    comment: others,
  });
  const source = { repository: String(repo.row.id), number: String(issue.number) };
  for (const { issue: target } of await referenced(repo, text, ANY_REFERENCE)) {
    if (target.id === issue.id) continue;
    const known = await session.db
      .selectFrom("issue_events")
      .select("id")
      .where("repo", "=", target.repo)
      .where("number", "=", target.number)
      .where("details", "=", sql<Record<string, string>>`${JSON.stringify(source)}::text::jsonb`)
      .executeTakeFirst();
    if (!known) await record(session, target, [["cross-referenced", source]]);
  }
}
