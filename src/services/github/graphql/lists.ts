// The lists that several types have: of issues, of pull requests, of repositories and of people.
import { sql } from "kysely";
import { notImplemented } from "../../kit/errors.js";
import { isAmong } from "../../kit/lists.js";
import { isBot, numberIn } from "../ids.js";
import { allOf, anyOf, type Condition, equals, holds, inRepos, listConversations } from "../model/conversations.js";
import { allUsers } from "../model/git-data.js";
import type { Listing } from "../model/listing.js";
import { anyRepo, type Repo } from "../model/repo.js";
import { mentions } from "../search/issues.js";
import { sortRepos } from "../search/order.js";
import type { Session } from "../session.js";
import type { Issue } from "../tables/index.js";
import { Paged } from "./connections.js";
import { type Account, actor, heldIssue, heldRepo, includes, type Order, type Resolvers } from "./resolvers.js";

interface IssueFilters {
  readonly assignee?: string | null;
  readonly createdBy?: string | null;
  readonly mentioned?: string | null;
  readonly milestone?: string | null;
  readonly milestoneNumber?: string | null;
  readonly since?: string | null;
  readonly type?: string | null;
  readonly labels?: string[] | null;
  readonly states?: string[] | null;
  readonly viewerSubscribed?: boolean | null;
  readonly issueFieldValues?: unknown[] | null;
}

interface ConversationArguments extends Order {
  readonly states?: string[];
  readonly labels?: string[];
  readonly filterBy?: IssueFilters;
  readonly baseRefName?: string;
  readonly headRefName?: string;
}

const ORDERS: Readonly<Record<string, string>> = { CREATED_AT: "created", UPDATED_AT: "updated", COMMENTS: "comments" };

function milestoneIs(column: "id" | "number", value: string | null | undefined): Condition | false {
  if (value === undefined) return false;
  if (value === null || value === "*") return sql`(i.milestone is null) = ${value === null}`;
  return sql`exists (select from milestones m where m.repo = i.repo and m.title = i.milestone and ${sql.ref(`m.${column}`)} = ${numberIn(value)})`;
}

function conditionsOf({ states, labels, filterBy = {}, baseRefName, headRefName }: ConversationArguments): Condition[] {
  const { assignee, createdBy, mentioned, since, type } = filterBy;
  if (filterBy.viewerSubscribed || filterBy.issueFieldValues?.length)
    throw notImplemented(`the filter ${filterBy.viewerSubscribed ? "viewerSubscribed" : "issueFieldValues"}`);
  const conditions = [
    ...[states, filterBy.states].map(
      (some) =>
        some?.length &&
        isAmong(
          "i.state",
          some.map((state) => state.toLowerCase()),
        ),
    ),
    ...[labels, filterBy.labels].map(
      (some) => some?.length && anyOf(some.slice(0, 100).map((label) => holds("labels", label))),
    ),
    assignee === null || assignee === "*"
      ? sql<boolean>`(i.assignees = '[]') = ${assignee === null}`
      : assignee && holds("assignees", assignee),
    createdBy && equals("author", createdBy),
    mentioned && mentions(mentioned),
    since && sql<boolean>`i.updated_at >= ${since}`,
    type && (type === "*" ? sql<boolean>`i.type is not null` : equals("type", type)),
    milestoneIs("id", filterBy.milestone),
    milestoneIs("number", filterBy.milestoneNumber),
    baseRefName && sql<boolean>`i.base = ${baseRefName}`,
    headRefName && sql<boolean>`i.head = ${headRefName}`,
  ];
  return conditions.filter((condition) => typeof condition === "object" && condition !== null);
}

export function pagedIssues(
  session: Session,
  issues: readonly Issue[] | Listing<Issue>,
  fields?: object,
): Paged<Issue> {
  return new Paged(issues, async (issue) => heldIssue((await anyRepo(session, issue.repo))!, issue), { fields });
}

export function conversations(
  session: Session,
  repos: readonly Repo[],
  where: Condition,
  args: ConversationArguments,
): Paged<Issue> {
  const { field = "CREATED_AT", direction = "ASC" } = args.orderBy ?? {};
  const listing = listConversations(session, [inRepos(repos), where, ...conditionsOf(args)], ORDERS[field], direction);
  return new Paged(listing, (issue) =>
    heldIssue(
      repos.find(({ name }) => name === issue.repo)!,
      issue,
    ),
  );
}

export const PULL_ARGUMENTS = "(baseRefName headRefName labels orderBy states)";

/** `issues` and `pullRequests`, of what `scopeOf` narrows them to. */
export function conversationLists<Source>(
  scopeOf: (source: Source, session: Session) => [Repo[], Condition] | Promise<[Repo[], Condition]>,
): Resolvers<Source> {
  const list = (kind: Condition) => async (source: Source, args: ConversationArguments, session: Session) => {
    const [repos, where] = await scopeOf(source, session);
    return conversations(session, repos, allOf([kind, where]), args);
  };
  return {
    "issues(filterBy labels orderBy states)": list(sql`not i.is_pull`),
    [`pullRequests${PULL_ARGUMENTS}`]: list(sql`i.is_pull`),
  };
}

export interface RepositoryArguments extends Order {
  readonly privacy?: string;
  readonly visibility?: string;
  readonly isFork?: boolean;
  readonly isArchived?: boolean;
  readonly isLocked?: boolean;
  readonly hasIssuesEnabled?: boolean;
}

const REPOSITORY_ORDERS: Readonly<Record<string, string>> = {
  CREATED_AT: "created",
  UPDATED_AT: "updated",
  PUSHED_AT: "pushed",
  STARGAZERS: "stars",
};

export const REPOSITORY_FILTERS = "hasIssuesEnabled isArchived isFork isLocked orderBy privacy visibility";

export async function pagedRepos(repos: readonly Repo[], args: RepositoryArguments): Promise<Paged<Repo>> {
  const fits = <Value>(wanted: Value | undefined, value: Value): boolean => wanted === undefined || wanted === value;
  const fitting = repos.filter(
    ({ row }) =>
      [args.privacy, args.visibility].every((wanted) => fits(wanted, row.private ? "PRIVATE" : "PUBLIC")) &&
      fits(args.isFork, row.fork_of !== null) &&
      fits(args.isArchived, row.archived) &&
      fits(args.isLocked, false) &&
      fits(args.hasIssuesEnabled, row.has_issues),
  );
  const { field = "CREATED_AT", direction = "ASC" } = args.orderBy ?? {};
  return new Paged(await sortRepos(fitting, REPOSITORY_ORDERS[field] ?? "name", direction), heldRepo);
}

/** Those of `logins` who are people, can sign in, and fit a search by login or name. */
export async function people(session: Session, logins: readonly string[], query?: string): Promise<Account[]> {
  const wanted = new Set(logins);
  return (await allUsers(session))
    .filter(
      ({ login, name, suspended }) => wanted.has(login) && !suspended && !isBot(login) && includes(query, login, name),
    )
    .map(({ login }) => actor(login)!);
}
