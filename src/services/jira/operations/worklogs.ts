import { z } from "zod";
import { isAmong } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail } from "../errors.js";
import { anyJson } from "../fields/apply.js";
import { peopleIn, readable, readVisibility, requireOwn } from "../issues/comments.js";
import { findIssues, requireIssue, requireWork } from "../issues/find.js";
import { addWorklog, adjustEstimate, readWorklog, renderWorklog, type Worklog } from "../issues/worklogs.js";
import { pageOf, paging } from "../paging.js";
import type { Session } from "../session.js";
import type { Issue } from "../tables.js";
import { byId } from "../vocabulary.js";
import { idText, platform, READ } from "./operation.js";

const adjustment = { adjustEstimate: parameter.oneOf("new", "leave", "manual", "auto"), newEstimate: parameter.text };
const body = z.record(z.string(), anyJson);
const traits = { ignores: ["notifyUsers", "expand"], gaps: ["properties"] };

async function requireWorklog(
  session: Session,
  params: { issueIdOrKey: string; id: string },
): Promise<[Issue, Worklog]> {
  const issue = await requireIssue(session, params.issueIdOrKey);
  const rows = await session.db
    .selectFrom("worklogs")
    .selectAll()
    .where("id", "=", params.id)
    .where("issue_key", "=", issue.key)
    .execute();
  const log = readable(session, issue, rows)[0] ?? fail(404, `Cannot find worklog with id: '${params.id}'.`);
  await session.people.load(peopleIn(log));
  return [issue, log];
}

export const worklogOperations = [
  platform({
    name: "issueWorklogs.getIssueWorklog",
    route: "GET /issue/{issueIdOrKey}/worklog",
    query: { ...paging, startedAfter: parameter.integer, startedBefore: parameter.integer },
    ignores: ["expand"],
    async run({ params, query }, session) {
      const { startedAfter = -Infinity, startedBefore = Infinity } = query;
      const issue = await requireIssue(session, params.issueIdOrKey);
      const rows = await session.db.selectFrom("worklogs").selectAll().where("issue_key", "=", issue.key).execute();
      const within = rows.filter(
        (log) => Date.parse(log.started_at) >= startedAfter && Date.parse(log.started_at) < startedBefore,
      );
      const { startAt, maxResults, total, values } = pageOf(readable(session, issue, within), query, 5000, 5000);
      await session.people.load(values.flatMap(peopleIn));
      return { startAt, maxResults, total, worklogs: values.map((log) => renderWorklog(session, issue, log)) };
    },
  }),
  platform({
    name: "issueWorklogs.getWorklogsForIds",
    route: "POST /worklog/list",
    scopes: READ,
    body: z.object({ ids: z.array(idText).min(1).max(1000) }),
    ignores: ["expand"],
    async run({ body: { ids } }, session) {
      const rows = (await session.db.selectFrom("worklogs").selectAll().where(isAmong("id", ids)).execute()).sort(byId);
      const issues = await findIssues(
        session,
        rows.map(({ issue_key }) => issue_key),
      );
      await session.people.load(rows.flatMap(peopleIn));
      return issues.flatMap((issue, index) =>
        issue ? readable(session, issue, [rows[index]!]).map((log) => renderWorklog(session, issue, log)) : [],
      );
    },
  }),
  platform({
    name: "issueWorklogs.addWorklog",
    route: "POST /issue/{issueIdOrKey}/worklog",
    query: { ...adjustment, reduceBy: parameter.text },
    body,
    ...traits,
    status: 201,
    async run({ params, query, body }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      return renderWorklog(session, issue, await addWorklog(session, issue, body, query));
    },
  }),
  platform({
    name: "issueWorklogs.getWorklog",
    route: "GET /issue/{issueIdOrKey}/worklog/{id}",
    ignores: ["expand"],
    run: async ({ params }, session) => renderWorklog(session, ...(await requireWorklog(session, params))),
  }),
  platform({
    name: "issueWorklogs.updateWorklog",
    route: "PUT /issue/{issueIdOrKey}/worklog/{id}",
    query: adjustment,
    body,
    ...traits,
    async run({ params, query, body }, session) {
      const [issue, before] = await requireWorklog(session, params);
      requireOwn(session, requireWork(session, issue, "work on issues"), before, "edit this worklog");
      const log = {
        ...(await readWorklog(session, body, before)),
        restricted_to:
          body.visibility === undefined ? before.restricted_to : await readVisibility(session, issue, body.visibility),
        editor_id: session.user.account_id,
        updated_at: session.now,
      };
      await session.db.updateTable("worklogs").set(log).where("id", "=", log.id).execute();
      await adjustEstimate(session, issue, log.id, log.seconds - before.seconds, query);
      return renderWorklog(session, issue, log);
    },
  }),
  platform({
    name: "issueWorklogs.deleteWorklog",
    route: "DELETE /issue/{issueIdOrKey}/worklog/{id}",
    query: { ...adjustment, increaseBy: parameter.text },
    ...traits,
    async run({ params, query }, session) {
      const [issue, log] = await requireWorklog(session, params);
      requireOwn(session, requireWork(session, issue, "work on issues"), log, "delete this worklog");
      await session.db.deleteFrom("worklogs").where("id", "=", log.id).execute();
      await adjustEstimate(session, issue, log.id, -log.seconds, query);
    },
  }),
];
