// Searching issues and pull requests, in SQL.
import { sql } from "kysely";
import { notImplemented } from "../../kit/errors.js";
import { isIn, teamsOf } from "../model/accounts.js";
import { verdictsOf } from "../model/checks.js";
import {
  allOf,
  anyOf,
  COMMENT_COUNT,
  type Condition,
  equals,
  holds,
  inRepos,
  isOrder,
  listConversations,
  REACTION_COUNT,
  selectPulls,
} from "../model/conversations.js";
import type { Listing } from "../model/listing.js";
import { closedBy } from "../model/mentions.js";
import { worstOf } from "../model/outcomes.js";
import { reviewDecision, reviewsOf } from "../model/protection.js";
import { commitsOfPull } from "../model/pulls.js";
import type { Repo } from "../model/repo.js";
import type { Session } from "../session.js";
import type { Issue, Pull } from "../tables/index.js";
import { badQuery, fold, parseQuery, valuesOf } from "./query.js";
import { numberRange, timeRange } from "./ranges.js";
import { loginIn, PLACES, placeTest, searchable } from "./scope.js";
import { wordPattern } from "./words.js";

const said = (where: Condition): Condition =>
  sql`exists (select from comments c where c.repo = i.repo and c.number = i.number and ${where})`;
const commentedBy = (login: string): Condition => said(sql`lower(c.author) = lower(${login})`);
const reviewedBy = (login: string): Condition =>
  sql`exists (select from reviews r where r.repo = i.repo and r.number = i.number and r.state <> 'PENDING' and lower(r.author) = lower(${login}))`;

export function mentions(login: string): Condition {
  const pattern = `(^|[^a-z0-9_@/.])@${login.slice(0, 150).replace(/[^\w/-]/g, "")}($|[^a-z0-9_/-])`;
  return anyOf([sql`i.body ~* ${pattern}`, said(sql`c.body ~* ${pattern}`)]);
}

const STATES: Readonly<Record<string, string>> = {
  open: "i.state = 'open'",
  closed: "i.state <> 'open'",
  merged: "i.state = 'merged'",
  unmerged: "i.is_pull and i.state <> 'merged'",
  issue: "not i.is_pull",
  pr: "i.is_pull",
  "pull-request": "i.is_pull",
  draft: "i.draft",
  locked: "i.locked",
  unlocked: "not i.locked",
};
const HAS: Readonly<Record<string, string>> = {
  label: "i.labels <> '[]'",
  assignee: "i.assignees <> '[]'",
  milestone: "i.milestone is not null",
  type: "i.type is not null",
  "parent-issue": "i.parent is not null",
  project: "false",
};

function fixed(options: Readonly<Record<string, string>>, qualifier: string, value: string): Condition {
  if (!Object.hasOwn(options, value.toLowerCase()))
    throw notImplemented(`the search qualifier ${qualifier}:${value.slice(0, 40)}`);
  return sql.raw(`(${options[value.toLowerCase()]})`);
}

class IssueSearch {
  constructor(
    private readonly session: Session,
    private readonly repos: readonly Repo[],
    private readonly fields: readonly string[],
  ) {}

  readonly qualifiers: Readonly<Record<string, (value: string, login: string) => Condition | Promise<Condition>>> = {
    is: (value) => fixed(STATES, "is", value),
    state: (value) => fixed(STATES, "state", value),
    type: (value) => (/^(issue|pr|pull-request)$/i.test(value) ? fixed(STATES, "type", value) : equals("type", value)),
    has: (value) => fixed(HAS, "has", value),
    no: (value) => sql`not ${fixed(HAS, "no", value)}`,
    draft: (value) => sql`i.draft = ${value === "true"}`,
    reason: (value) => sql`i.state_reason = ${value.toLowerCase().replace(/[ -]/, "_")}`,
    label: (value) => holds("labels", value),
    milestone: (value) => equals("milestone", value),
    author: (_value, login) => equals("author", login),
    assignee: (value, login) => (value === "*" ? fixed(HAS, "has", "assignee") : holds("assignees", login)),
    mentions: (_value, login) => mentions(login),
    team: (_value, login) => mentions(login),
    commenter: (_value, login) => commentedBy(login),
    involves: (_value, login) =>
      anyOf([equals("author", login), holds("assignees", login), mentions(login), commentedBy(login)]),
    "reviewed-by": (_value, login) => reviewedBy(login),
    "user-review-requested": (_value, login) => holds("requested_reviewers", login),
    "team-review-requested": (value) => holds("requested_teams", value.split("/").at(-1)!),
    "review-requested": async (_value, login) => {
      const teams = await Promise.all(
        [...new Set(this.repos.map(({ owner }) => owner))].map((org) => teamsOf(this.session, org)),
      );
      const own = teams.flat().filter((team) => isIn(team, login));
      return anyOf([
        holds("requested_reviewers", login),
        ...own.map(({ org, slug }) => allOf([sql`starts_with(i.repo, ${`${org}/`})`, holds("requested_teams", slug)])),
      ]);
    },
    head: (value) => sql`starts_with(i.head, ${value})`,
    base: (value) => sql`i.base = ${value}`,
    "parent-issue": (value) => sql`lower(i.repo || '#' || i.parent) = lower(${value})`,
    created: (value) => timeRange(sql`i.created_at`, value),
    updated: (value) => timeRange(sql`i.updated_at`, value),
    closed: (value) => timeRange(sql`i.closed_at`, value),
    merged: (value) => allOf([fixed(STATES, "is", "merged"), timeRange(sql`i.closed_at`, value)]),
    comments: (value) => numberRange(COMMENT_COUNT, value),
    reactions: (value) => numberRange(REACTION_COUNT, value),
    interactions: (value) => numberRange(sql`${COMMENT_COUNT} + ${REACTION_COUNT}`, value),
    review: (value) =>
      this.pullsWhere(async (repo, pull) => {
        if (value === "none") return (await reviewsOf(repo, pull)).every(({ state }) => state === "PENDING");
        return (
          (await reviewDecision(repo, pull)).decision ===
          (value === "required" ? "REVIEW_REQUIRED" : value.toUpperCase())
        );
      }),
    status: (value) =>
      this.pullsWhere(async (repo, pull) => {
        const verdicts = (await verdictsOf(repo, pull.head_sha)).map(({ verdict }) => verdict);
        return (verdicts.length > 0 ? worstOf(verdicts) : "pending") === value;
      }),
    linked: async (value) => {
      const targets: Issue[] = [];
      const fixing = await this.pullsWhere(async (repo, pull) => {
        const issues = pull.state === "closed" ? [] : await closedBy(repo, pull.body);
        targets.push(...issues.map(({ issue }) => issue));
        return issues.length > 0;
      });
      return value === "pr" ? this.among(targets) : fixing;
    },
    // These two say how to search, and rule nothing out.
    in: () => sql`true`,
    sort: () => sql`true`,
  };

  async term(qualifier: string | undefined, value: string, isQuoted: boolean): Promise<Condition> {
    const place = placeTest(this.session, qualifier, value);
    if (place) return inRepos(this.repos.filter(place));
    if (qualifier) return this.qualifiers[qualifier]!(value, loginIn(this.session, value));
    const pattern = wordPattern(value, isQuoted);
    const places: Record<string, Condition> = {
      title: sql`i.title ~ ${pattern}`,
      body: sql`i.body ~ ${pattern}`,
      comments: said(sql`c.body ~ ${pattern}`),
    };
    const found = Object.keys(places)
      .filter((name) => this.fields.length === 0 || this.fields.includes(name))
      .map((name) => places[name]!);
    if (/^#?\d{1,9}$/.test(value)) found.push(sql`i.number = ${Number(value.replace("#", ""))}`);
    if (/^[0-9a-f]{7,40}$/.test(value)) {
      found.push(
        await this.pullsWhere(async (repo, pull) =>
          [pull.merge_commit_sha, ...(await commitsOfPull(repo, pull))].some((sha) => sha?.startsWith(value)),
        ),
      );
    }
    return anyOf(found);
  }

  private among(issues: readonly Issue[]): Condition {
    return sql`(i.id = any (array(select json_array_elements_text(${JSON.stringify(issues.map(({ id }) => id))}::text::json)::bigint)))`;
  }

  /** For what no column says. */
  private async pullsWhere(test: (repo: Repo, pull: Pull) => Promise<boolean>): Promise<Condition> {
    const pulls = await this.session.remember("searched pulls", () => selectPulls(this.session, inRepos(this.repos)));
    const repos = new Map(this.repos.map((repo) => [repo.name, repo]));
    const fitting: Pull[] = [];
    for (const pull of pulls) {
      const repo = repos.get(pull.repo)!;
      repo.git.objects.spend(200);
      if (await test(repo, pull)) fitting.push(pull);
    }
    return this.among(fitting);
  }
}

const LACKING = [
  "project",
  "language",
  "label-name",
  "blocking",
  "blocked-by",
  "field",
  "sub-issue",
  "issue-type",
  "review-involves",
  "queued",
];
const COMMON_WORDS = /^(a|about|an|and|are|for|how|in|is|issues?|of|on|that|the|to|when|where|which|with)$/i;

export interface IssueOrder {
  readonly sort?: string | undefined;
  readonly order?: string | undefined;
  /** Any one of the words is enough. This stands in for GitHub's search by meaning. */
  readonly loosely?: boolean;
}

export async function searchIssues(
  session: Session,
  text: string,
  { sort, order, loosely }: IssueOrder = {},
): Promise<Listing<Issue>> {
  const query = parseQuery(text, {
    known: [...PLACES, "archived", ...Object.keys(new IssueSearch(session, [], []).qualifiers)],
    lacking: LACKING,
  });
  const repos = await searchable(session, query);
  const search = new IssueSearch(session, repos, valuesOf(query, "in"));
  const conditionOf = (withWords: boolean): Promise<Condition> =>
    fold<Promise<Condition>>(query, {
      term: async (qualifier, value, { isQuoted }) =>
        qualifier || withWords ? search.term(qualifier, value, isQuoted) : sql<boolean>`true`,
      not: async (condition) => sql<boolean>`(${await condition}) is not true`,
      all: async (conditions) => allOf(await Promise.all(conditions)),
      any: async (conditions) => anyOf(await Promise.all(conditions)),
    });
  const [, written, way] = /^(.*?)(?:-(asc|desc))?$/s.exec(valuesOf(query, "sort").at(-1) ?? "")!;
  const by = sort ?? (written === "relevance" ? "" : written) ?? "";
  if (by && (!isOrder(by) || by === "position"))
    throw by.startsWith("reactions-")
      ? notImplemented(`sorting by ${by.slice(0, 40)}`)
      : badQuery(`Cannot sort by ${by}.`);
  const listing = (...conditions: Condition[]): Listing<Issue> =>
    listConversations(session, [inRepos(repos), ...conditions], by || "created", (sort ? order : way) ?? "desc");
  const exact = listing(await conditionOf(true));
  const words = valuesOf(query, undefined).filter((word) => !COMMON_WORDS.test(word));
  if (!loosely || words.length === 0 || (await exact.count()) > 0) return exact;
  return listing(
    await conditionOf(false),
    anyOf(await Promise.all(words.map((word) => search.term(undefined, word, false)))),
  );
}
