import { sql } from "kysely";
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { found, invalid, notFound } from "../errors.js";
import { numberIn, sameName } from "../ids.js";
import { findOrganization } from "../model/accounts.js";
import {
  type Condition,
  equals,
  findIssue,
  holds,
  inRepos,
  listConversations,
  openIssue,
  selectConversations,
} from "../model/conversations.js";
import {
  addSubIssue,
  assignable,
  createIssue,
  editWords,
  placeSubIssue,
  removeSubIssue,
  setLock,
  subIssuesOf,
  triage,
} from "../model/issues.js";
import { findMilestone } from "../model/labels.js";
import { queryListing } from "../model/listing.js";
import { changeState } from "../model/pulls.js";
import { anyRepo, type Repo, visibleRepos } from "../model/repo.js";
import { renderUsers } from "../render/accounts.js";
import { renderIssue, renderIssues, renderIssueType } from "../render/issues.js";
import { renderRepo } from "../render/repositories.js";
import { eventsOf, renderEvent, renderMoment, timelineOf } from "../render/timeline.js";
import { mentions } from "../search/issues.js";
import type { Session } from "../session.js";
import { type Issue, ISSUE_TYPES, type Stored } from "../tables/index.js";
import { direction, each, inRepo, operation, optional, paged, timeParameter, whole } from "./operation.js";

export const labelNames = z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]));
const logins = z.array(z.string());
const title = z.union([z.string(), z.number().transform(String)]);
const triageFields = {
  labels: optional(labelNames),
  assignees: optional(logins),
  assignee: z.string().nullish(),
  milestone: z.union([z.literal("").transform(() => null), whole]).nullish(),
  type: z.string().nullish(),
};

const listing = {
  state: parameter.oneOf("open", "closed", "all"),
  labels: parameter.commaList,
  sort: parameter.oneOf("created", "updated", "comments"),
  direction,
  since: timeParameter,
};
const across = {
  ...listing,
  filter: parameter.oneOf("assigned", "created", "mentioned", "subscribed", "repos", "all"),
};

export const inState = (state = "open"): Condition =>
  state === "all" ? sql`true` : state === "open" ? sql`i.state = 'open'` : sql`i.state <> 'open'`;

function commonConditions({ state, labels, since }: z.output<z.ZodObject<typeof listing>>): Condition[] {
  return [
    inState(state),
    ...labels.slice(0, 100).map((name) => holds("labels", name)),
    ...(since ? [sql<boolean>`i.updated_at >= ${since}`] : []),
  ];
}

const assigneesIn = ({
  assignees,
  assignee,
}: {
  assignees?: string[];
  assignee?: string | null;
}): string[] | undefined => assignees ?? (assignee === undefined ? undefined : assignee ? [assignee] : []);

async function issueWithId(repo: Repo, id: number): Promise<Issue> {
  return found(
    (await selectConversations(repo.session, sql`i.id = ${id} and ${inRepos(await visibleRepos(repo.session))}`))[0],
  );
}

async function listAcross(
  input: Parameters<typeof paged>[0] & { query: z.output<z.ZodObject<typeof across>> },
  session: Session,
  org?: string,
): Promise<unknown> {
  const { query } = input;
  const { login } = session;
  const repos = (await visibleRepos(session)).filter((repo) => org === undefined || repo.owner === org);
  const own = {
    assigned: holds("assignees", login),
    created: equals("author", login),
    mentioned: mentions(login),
    subscribed: sql<boolean>`exists (select from notifications n where n."user" = ${login} and n.repo = i.repo and n.number = i.number)`,
    repos: inRepos(repos.filter((repo) => repo.people.includes(login))),
    all: sql<boolean>`true`,
  }[query.filter ?? "assigned"];
  return paged(
    input,
    listConversations(session, [inRepos(repos), own, ...commonConditions(query)], query.sort, query.direction),
    async (issues) => {
      const shown = await renderIssues(session, issues);
      return Promise.all(
        issues.map(async (issue, index) => ({
          ...shown[index],
          repository: await renderRepo((await anyRepo(session, issue.repo))!),
        })),
      );
    },
  );
}

const eventWithIssue = async (repo: Repo, event: Stored<"issue_events">): Promise<unknown> => ({
  ...(await renderEvent(repo, event)),
  issue: await renderIssue(repo, await openIssue(repo, event.number)),
});
const plainEvents = (repo: Repo) =>
  repo.db.selectFrom("issue_events").selectAll().where("repo", "=", repo.name).where("event", "<>", "cross-referenced");

export const issueLists = [
  operation({
    name: "issues/list",
    route: "GET /issues",
    query: across,
    run: (input, session) => listAcross(input, session),
  }),
  operation({
    name: "issues/list-for-authenticated-user",
    route: "GET /user/issues",
    query: across,
    run: (input, session) => listAcross(input, session),
  }),
  operation({
    name: "issues/list-for-org",
    route: "GET /orgs/{org}/issues",
    query: across,
    run: async (input, session) =>
      listAcross(input, session, found(await findOrganization(session, input.params.org)).login),
  }),
  operation({
    name: "orgs/list-issue-types",
    route: "GET /orgs/{org}/issue-types",
    run: async ({ params }, session) =>
      found(await findOrganization(session, params.org)) && ISSUE_TYPES.map(renderIssueType),
  }),
];

export const issues = [
  inRepo({
    name: "issues/list-for-repo",
    route: "GET /issues",
    query: {
      ...listing,
      milestone: parameter.text,
      assignee: parameter.text,
      creator: parameter.text,
      mentioned: parameter.text,
      type: parameter.text,
    },
    async run(input, repo) {
      const { milestone, assignee, creator, mentioned, type, sort, direction } = input.query;
      const conditions = [inRepos([repo]), ...commonConditions(input.query)];
      const anyOrNone = async (
        value: string | undefined,
        isSet: Condition,
        named: (value: string) => Condition | Promise<Condition>,
      ): Promise<void> => {
        if (value) conditions.push(value === "*" ? isSet : value === "none" ? sql`not ${isSet}` : await named(value));
      };
      await anyOrNone(assignee, sql`i.assignees <> '[]'`, (login) => holds("assignees", login));
      await anyOrNone(type, sql`(i.type is not null)`, (name) => equals("type", name));
      await anyOrNone(milestone, sql`(i.milestone is not null)`, async (number) => {
        const known = await findMilestone(repo, { number: numberIn(number) });
        if (!known) throw invalid("Issue", "milestone", "invalid");
        return sql<boolean>`i.milestone = ${known.title}`;
      });
      if (creator) conditions.push(equals("author", creator));
      if (mentioned) conditions.push(mentions(mentioned));
      return paged(input, listConversations(repo.session, conditions, sort, direction), (page) =>
        renderIssues(repo.session, page, repo),
      );
    },
  }),
  inRepo({
    name: "issues/create",
    route: "POST /issues",
    status: 201,
    body: z.object({ title, body: z.string().nullish(), ...triageFields, parent_issue_id: optional(whole) }),
    async run({ body }, repo) {
      const issue = await createIssue(repo, { ...body, assignees: assigneesIn(body) });
      if (body.parent_issue_id) await addSubIssue(repo, await issueWithId(repo, body.parent_issue_id), issue);
      return renderIssue(repo, issue);
    },
  }),
  inRepo({
    name: "issues/get",
    route: "GET /issues/{issue_number}",
    run: async ({ params }, repo) => renderIssue(repo, await openIssue(repo, params.issue_number)),
  }),
  inRepo({
    name: "issues/update",
    route: "PATCH /issues/{issue_number}",
    body: z.object({
      ...{
        title: optional(title),
        body: z.string().nullish(),
        ...triageFields,
        state: optional(z.enum(["open", "closed"])),
      },
      state_reason: z.enum(["completed", "not_planned", "duplicate", "reopened"]).nullish(),
    }),
    async run({ params, body }, repo) {
      const issue = await openIssue(repo, params.issue_number);
      repo.requireAuthorOr(issue.author, "triage");
      await editWords(repo, issue, body);
      if (repo.can("triage")) await triage(repo, issue, { ...body, assignees: assigneesIn(body) });
      if (body.state)
        await changeState(repo, issue, body.state, body.state_reason === "reopened" ? null : body.state_reason);
      return renderIssue(repo, issue);
    },
  }),
  inRepo({
    name: "issues/lock",
    route: "PUT /issues/{issue_number}/lock",
    body: z.object({ lock_reason: optional(z.enum(["off-topic", "too heated", "resolved", "spam"])) }),
    run: async ({ params, body }, repo) =>
      setLock(repo, await openIssue(repo, params.issue_number), { reason: body.lock_reason }),
  }),
  inRepo({
    name: "issues/unlock",
    route: "DELETE /issues/{issue_number}/lock",
    run: async ({ params }, repo) => setLock(repo, await openIssue(repo, params.issue_number), null),
  }),

  inRepo({
    name: "issues/list-assignees",
    route: "GET /assignees",
    async run(input, repo) {
      const people = (await Promise.all(repo.people.map((login) => assignable(repo, login)))).flatMap(
        (login) => login ?? [],
      );
      return paged(input, people, (page) => renderUsers(repo.session, page));
    },
  }),
  inRepo({
    name: "issues/check-user-can-be-assigned",
    route: "GET /assignees/{assignee}",
    run: async ({ params }, repo) => void found(await assignable(repo, params.assignee)),
  }),
  inRepo({
    name: "issues/check-user-can-be-assigned-to-issue",
    route: "GET /issues/{issue_number}/assignees/{assignee}",
    run: async ({ params }, repo) =>
      void ((await openIssue(repo, params.issue_number)) && found(await assignable(repo, params.assignee))),
  }),
  inRepo({
    name: "issues/add-assignees",
    route: "POST /issues/{issue_number}/assignees",
    status: 201,
    body: z.object({ assignees: logins.max(100).default([]) }),
    async run({ params, body }, repo) {
      const issue = await openIssue(repo, params.issue_number);
      // Here GitHub passes over those who cannot be assigned.
      const added = (await Promise.all(body.assignees.map((login) => assignable(repo, login)))).flatMap(
        (login) => login ?? [],
      );
      if (repo.can("triage")) await triage(repo, issue, { assignees: [...issue.assignees, ...added] });
      return renderIssue(repo, issue);
    },
  }),
  inRepo({
    name: "issues/remove-assignees",
    route: "DELETE /issues/{issue_number}/assignees",
    body: z.object({ assignees: logins.default([]) }),
    async run({ params, body }, repo) {
      const issue = await openIssue(repo, params.issue_number);
      if (repo.can("triage"))
        await triage(repo, issue, {
          assignees: issue.assignees.filter((held) => !body.assignees.some((login) => sameName(login, held))),
        });
      return renderIssue(repo, issue);
    },
  }),

  inRepo({
    name: "issues/list-events",
    route: "GET /issues/{issue_number}/events",
    async run(input, repo) {
      const events = await eventsOf(repo, await openIssue(repo, input.params.issue_number));
      return paged(
        input,
        events.filter(({ event }) => event !== "cross-referenced"),
        each((event) => renderEvent(repo, event)),
      );
    },
  }),
  inRepo({
    name: "issues/list-events-for-timeline",
    route: "GET /issues/{issue_number}/timeline",
    async run(input, repo) {
      const issue = await openIssue(repo, input.params.issue_number);
      return paged(
        input,
        await timelineOf(repo, issue),
        each((moment) => renderMoment(repo, issue, moment)),
      );
    },
  }),
  inRepo({
    name: "issues/list-events-for-repo",
    route: "GET /issues/events",
    run: (input, repo) =>
      paged(
        input,
        queryListing(plainEvents(repo).orderBy("id", "desc")),
        each((event) => eventWithIssue(repo, event)),
      ),
  }),
  inRepo({
    name: "issues/get-event",
    route: "GET /issues/events/{event_id}",
    run: async ({ params }, repo) =>
      eventWithIssue(
        repo,
        found(await plainEvents(repo).where("id", "=", numberIn(params.event_id)).executeTakeFirst()),
      ),
  }),

  inRepo({
    name: "issues/list-sub-issues",
    route: "GET /issues/{issue_number}/sub_issues",
    run: async (input, repo) =>
      paged(input, subIssuesOf(repo, await openIssue(repo, input.params.issue_number)), (page) =>
        renderIssues(repo.session, page, repo),
      ),
  }),
  inRepo({
    name: "issues/get-parent",
    route: "GET /issues/{issue_number}/parent",
    async run({ params }, repo) {
      const issue = await openIssue(repo, params.issue_number);
      if (issue.is_pull || issue.parent === null) throw notFound("No parent issue found");
      return renderIssue(repo, found(await findIssue(repo, issue.parent)));
    },
  }),
  inRepo({
    name: "issues/add-sub-issue",
    route: "POST /issues/{issue_number}/sub_issues",
    status: 201,
    body: z.object({ sub_issue_id: whole, replace_parent: optional(z.boolean()) }),
    differences: "Both must be in one repository",
    async run({ params, body }, repo) {
      const parent = await openIssue(repo, params.issue_number);
      await addSubIssue(repo, parent, await issueWithId(repo, body.sub_issue_id), body.replace_parent);
      return renderIssue(repo, parent);
    },
  }),
  inRepo({
    name: "issues/remove-sub-issue",
    route: "DELETE /issues/{issue_number}/sub_issue",
    body: z.object({ sub_issue_id: whole }),
    async run({ params, body }, repo) {
      const parent = await openIssue(repo, params.issue_number);
      await removeSubIssue(repo, parent, await issueWithId(repo, body.sub_issue_id));
      return renderIssue(repo, parent);
    },
  }),
  inRepo({
    name: "issues/reprioritize-sub-issue",
    route: "PATCH /issues/{issue_number}/sub_issues/priority",
    body: z.object({ sub_issue_id: whole, after_id: optional(whole), before_id: optional(whole) }),
    async run({ params, body }, repo) {
      const [parent, child] = [await openIssue(repo, params.issue_number), await issueWithId(repo, body.sub_issue_id)];
      repo.require("triage");
      if (child.is_pull || child.repo !== repo.name || child.parent !== parent.number) throw notFound();
      if (!body.after_id === !body.before_id)
        throw invalid("Issue", "after_id", "custom", "Give one of after_id and before_id");
      await placeSubIssue(repo, parent, child, body.after_id ? { after: body.after_id } : { before: body.before_id });
      return renderIssue(repo, parent);
    },
  }),
];
