// Finding and changing what issues and pull requests have in common.
import { type Expression, type RawBuilder, sql, type SqlBool } from "kysely";
import { isDeepStrictEqual } from "node:util";
import { isAmong } from "../../kit/lists.js";
import { found } from "../errors.js";
import { numberIn } from "../ids.js";
import type { Session } from "../session.js";
import { type Issue, type Pull, type Stored, tables } from "../tables/index.js";
import type { Listing } from "./listing.js";
import type { Repo } from "./repo.js";

export type Condition = Expression<SqlBool>;
export type Columns = Partial<Stored<"issues"> & Stored<"pull_requests">>;

const COLUMNS = Object.keys({ ...tables.issues.columns, ...tables.pull_requests.columns });

function side(table: "issues" | "pull_requests"): string {
  const columns = COLUMNS.map((name) => (name in tables[table].columns ? `"${name}"` : `null as "${name}"`));
  return `select ${columns.join(", ")}, ${table === "pull_requests"} as is_pull from ${table}`;
}

/** Both tables as one, named `i`. */
const ALL = sql.raw(`(${side("issues")} union all ${side("pull_requests")}) i`);

export const COMMENT_COUNT = sql<number>`(select count(*) from comments c where c.repo = i.repo and c.number = i.number)`;
export const REACTION_COUNT = sql<number>`(select count(*) from reactions x where x.subject_id = i.id and x.subject = 'issue')`;

const ORDERS: Readonly<Record<string, RawBuilder<unknown>>> = {
  created: sql`extract(epoch from i.created_at)`,
  updated: sql`extract(epoch from i.updated_at)`,
  comments: COMMENT_COUNT,
  reactions: REACTION_COUNT,
  interactions: sql`${COMMENT_COUNT} + ${REACTION_COUNT}`,
  position: sql`i.position`,
};

export const isOrder = (name: string): boolean => Object.hasOwn(ORDERS, name);
export const inRepos = (repos: readonly Repo[]): Condition =>
  repos.length === 1
    ? sql`i.repo = ${repos[0]!.name}`
    : isAmong(
        "i.repo",
        repos.map(({ name }) => name),
      );
/** Whether a list column holds a name, in any case. */
export const holds = (column: string, name: string): Condition =>
  sql`exists (select from jsonb_array_elements_text(${sql.ref(`i.${column}`)}) item where item = ${name} or lower(item) = lower(${name}))`;
export const equals = (column: string, name: string): Condition =>
  sql`lower(${sql.ref(`i.${column}`)}) = lower(${name})`;
export const allOf = (conditions: readonly Condition[]): Condition =>
  sql`(${sql.join([sql`true`, ...conditions], sql` and `)})`;
export const anyOf = (conditions: readonly Condition[]): Condition =>
  sql`(${sql.join([sql`false`, ...conditions], sql` or `)})`;

export function listConversations(
  session: Session,
  conditions: readonly Condition[],
  order = "created",
  direction = "desc",
): Listing<Issue> {
  const [where, key, isRising] = [allOf(conditions), ORDERS[order]!, direction.toLowerCase() === "asc"];
  const way = sql.raw(isRising ? "asc" : "desc");
  const count = async (also: Condition): Promise<number> =>
    (await sql<{ count: number }>`select count(*) from ${ALL} where ${where} and ${also}`.execute(session.db)).rows[0]!
      .count;
  return {
    count: () => count(sql`true`),
    async slice(offset, limit) {
      const query = sql<Issue>`select i.*, ${key} as rank from ${ALL} where ${where} order by rank ${way}, i.number ${way}, i.id limit ${limit} offset ${offset}`;
      return (await query.execute(session.db)).rows;
    },
    marks: {
      of: (issue) => `${(issue as Issue & { rank: number }).rank} ${issue.number}`,
      countUpTo(mark) {
        const [, rank = "0", number = "0"] = /^(-?\d{1,15}(?:\.\d{1,6})?) (\d{1,15})$/.exec(mark) ?? [];
        return count(sql`(${key}, i.number) ${sql.raw(isRising ? "<=" : ">=")} (${rank}::numeric, ${number}::bigint)`);
      },
    },
  };
}

export async function selectConversations(session: Session, where: Condition): Promise<Issue[]> {
  return (await sql<Issue>`select * from ${ALL} where ${where} order by i.repo, i.number`.execute(session.db)).rows;
}

export async function findIssue(repo: Repo, number: number | string): Promise<Issue | undefined> {
  return (
    await selectConversations(repo.session, sql`i.repo = ${repo.name} and i.number = ${numberIn(String(number))}`)
  )[0];
}

export const openIssue = async (repo: Repo, number: number | string): Promise<Issue> =>
  found(await findIssue(repo, number));

export async function openPull(repo: Repo, number: number | string): Promise<Pull> {
  const issue = await findIssue(repo, number);
  return found(issue?.is_pull ? issue : undefined);
}

export const selectPulls = (session: Session, where: Condition): Promise<Pull[]> =>
  selectConversations(session, sql`i.is_pull and ${where}`) as Promise<Pull[]>;

export async function nextNumber(repo: Repo): Promise<number> {
  const { rows } = await sql<{ number: number | null }>`select greatest(
    (select max(number) from issues where repo = ${repo.name}), (select max(number) from pull_requests where repo = ${repo.name})) as number`.execute(
    repo.db,
  );
  return Math.max(rows[0]!.number ?? 0, repo.row.retired_number) + 1;
}

/** Writes what differs, to the row and to `issue`. `consequences` follow from the call without being asked for. */
export async function change(
  session: Session,
  issue: Issue,
  asked: Columns,
  consequences: Columns = {},
): Promise<void> {
  const differing = (columns: Columns): Columns =>
    Object.fromEntries(
      Object.entries(columns).filter(
        ([name, value]) => value !== undefined && !isDeepStrictEqual(value, (issue as Columns)[name as keyof Columns]),
      ),
    );
  const writes = [
    [session.db, differing(asked)],
    [session.bookkeeping, differing(consequences)],
  ] as const;
  for (const [db, columns] of writes) {
    if (Object.keys(columns).length === 0) continue;
    columns.updated_at = session.now;
    await db
      .updateTable(issue.is_pull ? "pull_requests" : "issues")
      .set(columns)
      .where("repo", "=", issue.repo)
      .where("number", "=", issue.number)
      .execute();
    Object.assign(issue, columns);
  }
}

export const touch = (session: Session, issue: Issue): Promise<void> =>
  change(session, issue, {}, { updated_at: session.now });

export type Happening = readonly [event: string, details?: Record<string, string>];

/** Adds to an issue's timeline. */
export async function record(
  session: Session,
  { repo, number }: Issue,
  happenings: readonly Happening[],
): Promise<void> {
  if (happenings.length === 0) return;
  const first = await session.nextId("issue_events");
  const rows = happenings.map(([event, details = {}], index) => ({
    id: first + index,
    repo,
    number,
    event,
    details,
    actor: session.login,
    created_at: session.now,
  }));
  await session.bookkeeping.insertInto("issue_events").values(rows).execute();
}

/** The happenings that turn one list into another. */
export function listChanges(
  before: readonly string[],
  after: readonly string[],
  [added, removed]: [string, string],
  detail: string,
): Happening[] {
  return [
    ...before.filter((item) => !after.includes(item)).map((item): Happening => [removed, { [detail]: item }]),
    ...after.filter((item) => !before.includes(item)).map((item): Happening => [added, { [detail]: item }]),
  ];
}

export const htmlUrlOf = (repo: Repo, { is_pull, number }: Issue): string =>
  `${repo.html}/${is_pull ? "pull" : "issues"}/${number}`;
