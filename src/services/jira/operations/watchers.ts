import { z } from "zod";
import { isAmong } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail } from "../errors.js";
import { anyJson } from "../fields/apply.js";
import { findIssues, requireIssue, requireWork } from "../issues/find.js";
import { may } from "../permissions.js";
import { renderUser, type Shown } from "../render.js";
import { memberOf, projectOf, type Session } from "../session.js";
import type { Issue, User } from "../tables.js";
import { byName } from "../vocabulary.js";
import { idText, platform, READ } from "./operation.js";

async function watcherNamed(session: Session, issue: Issue, id: string): Promise<User> {
  if (id !== session.user.account_id) requireWork(session, issue, "manage watchers");
  return (await session.people.find(id)) ?? fail(404, `The user "${id}" does not exist.`);
}

async function usersOf(session: Session, ids: readonly string[]): Promise<Shown[]> {
  await session.people.load(ids);
  const users = ids.toSorted().flatMap((id) => session.people.get(id) ?? []);
  return users.sort(byName).map((user) => renderUser(session, user));
}

async function vote(session: Session, idOrKey: string, isFor: boolean): Promise<void> {
  const issue = await requireIssue(session, idOrKey);
  const { account_id } = session.user;
  if (isFor && issue.reporter_id === account_id) fail(404, "You cannot vote for an issue you have reported.");
  if (issue.resolution !== null) fail(404, "You cannot vote or change your vote on resolved issues.");
  if (!isFor && !issue.voter_ids.includes(account_id))
    fail(404, "Cannot remove a vote for an issue that the user has not already voted for.");
  if (isFor && issue.voter_ids.includes(account_id)) return;
  const voter_ids = isFor ? [...issue.voter_ids, account_id] : issue.voter_ids.filter((id) => id !== account_id);
  await session.db.updateTable("issues").set({ voter_ids }).where("key", "=", issue.key).execute();
}

export const watcherOperations = [
  platform({
    name: "issueWatchers.getIssueWatchers",
    route: "GET /issue/{issueIdOrKey}/watchers",
    async run({ params }, session) {
      const { key } = await requireIssue(session, params.issueIdOrKey);
      const rows = await session.db.selectFrom("watchers").select("account_id").where("issue_key", "=", key).execute();
      const ids = rows.map(({ account_id }) => account_id);
      const isWatching = ids.includes(session.user.account_id);
      return {
        self: `${session.api}/issue/${key}/watchers`,
        isWatching,
        watchCount: ids.length,
        watchers: await usersOf(session, ids),
      };
    },
  }),
  platform({
    name: "issueWatchers.addWatcher",
    route: "POST /issue/{issueIdOrKey}/watchers",
    // An account id as a JSON string, or nothing for the caller.
    body: anyJson,
    async run({ params, body }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      if (typeof body !== "string" && JSON.stringify(body) !== "{}")
        fail(400, "The body must be an account ID, as a JSON string.");
      const user = await watcherNamed(
        session,
        issue,
        typeof body === "string" && body ? body : session.user.account_id,
      );
      if (!user.is_active || !may(await memberOf(session, user), "browse", projectOf(session, issue.project))) {
        fail(
          401,
          `The user "${user.name}" does not have permission to view this issue. This user will not be added to the watch list.`,
          "forbidden",
        );
      }
      await session.db
        .insertInto("watchers")
        .values({ issue_key: issue.key, account_id: user.account_id })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    },
  }),
  platform({
    name: "issueWatchers.removeWatcher",
    route: "DELETE /issue/{issueIdOrKey}/watchers",
    query: { accountId: parameter.text },
    async run({ params, query }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      const user = await watcherNamed(
        session,
        issue,
        query.accountId ?? fail(400, "The query parameter 'accountId' is required."),
      );
      await session.db
        .deleteFrom("watchers")
        .where("issue_key", "=", issue.key)
        .where("account_id", "=", user.account_id)
        .execute();
    },
  }),
  platform({
    name: "issueWatchers.getIsWatchingIssueBulk",
    route: "POST /issue/watching",
    scopes: READ,
    body: z.object({ issueIds: z.array(idText).max(1000) }),
    async run({ body: { issueIds } }, session) {
      const keys = (await findIssues(session, issueIds)).map((issue) => issue?.key ?? "");
      const rows = await session.db
        .selectFrom("watchers")
        .select("issue_key")
        .where(isAmong("issue_key", keys))
        .where("account_id", "=", session.user.account_id)
        .execute();
      const watched = new Set(rows.map(({ issue_key }) => issue_key));
      return { issuesIsWatching: Object.fromEntries(issueIds.map((id, index) => [id, watched.has(keys[index]!)])) };
    },
  }),
  platform({
    name: "issueVotes.getVotes",
    route: "GET /issue/{issueIdOrKey}/votes",
    async run({ params }, session) {
      const { key, voter_ids } = await requireIssue(session, params.issueIdOrKey);
      const hasVoted = voter_ids.includes(session.user.account_id);
      return {
        self: `${session.api}/issue/${key}/votes`,
        votes: voter_ids.length,
        hasVoted,
        voters: await usersOf(session, voter_ids),
      };
    },
  }),
  platform({
    name: "issueVotes.addVote",
    route: "POST /issue/{issueIdOrKey}/votes",
    run: ({ params }, session) => vote(session, params.issueIdOrKey, true),
  }),
  platform({
    name: "issueVotes.removeVote",
    route: "DELETE /issue/{issueIdOrKey}/votes",
    run: ({ params }, session) => vote(session, params.issueIdOrKey, false),
  }),
];
