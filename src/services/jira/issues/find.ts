import { sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import { fail } from "../errors.js";
import { may } from "../permissions.js";
import { projectOf, type Session } from "../session.js";
import type { Issue } from "../tables.js";

export const NO_SUCH_ISSUE = "Issue does not exist or you do not have permission to see it.";

export const isVisible = ({ projects }: Session, issue: { project: string }): boolean =>
  projects.some(({ key }) => key === issue.project);

export async function findIssue(session: Session, idOrKey: string): Promise<Issue | undefined> {
  const issue = await session.db
    .selectFrom("issues")
    .selectAll()
    .where(/^\d+$/.test(idOrKey) ? "id" : "key", "=", idOrKey.toUpperCase())
    .executeTakeFirst();
  return issue && isVisible(session, issue) ? issue : undefined;
}

/** One for each that is asked for, undefined where the caller can see none. */
export async function findIssues(session: Session, idsOrKeys: readonly string[]): Promise<(Issue | undefined)[]> {
  const names = idsOrKeys.map((name) => name.toUpperCase());
  const rows = await session.db
    .selectFrom("issues")
    .selectAll()
    .where(sql<boolean>`${isAmong("key", names)} or ${isAmong("id", names)}`)
    .execute();
  const visible = rows.filter((issue) => isVisible(session, issue));
  const named = new Map(visible.flatMap((issue) => [[issue.key, issue] as const, [issue.id, issue] as const]));
  return names.map((name) => named.get(name));
}

export async function requireIssue(session: Session, idOrKey: string): Promise<Issue> {
  return (await findIssue(session, idOrKey)) ?? fail(404, NO_SUCH_ISSUE);
}

/** `action` completes "You do not have permission to ... in this project." */
export function requireWork(session: Session, issue: Issue, action: string): Issue {
  if (may(session, "work", projectOf(session, issue.project))) return issue;
  return fail(403, `You do not have permission to ${action} in this project.`);
}

export const childrenOf = ({ db }: Session, { key }: Issue): Promise<Issue[]> =>
  db.selectFrom("issues").selectAll().where("parent_key", "=", key).orderBy("rank").orderBy("key").execute();
