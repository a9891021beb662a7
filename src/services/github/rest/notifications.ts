import { sql } from "kysely";
import { z } from "zod";
import { isAmong } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { found } from "../errors.js";
import { numberIn } from "../ids.js";
import { inRepos, openIssue, selectConversations } from "../model/conversations.js";
import { queryListing } from "../model/listing.js";
import { anyRepo, type Repo, visibleRepos } from "../model/repo.js";
import { type Fields, stamp } from "../render/accounts.js";
import { renderMinimalRepo } from "../render/repositories.js";
import type { Session } from "../session.js";
import type { Stored } from "../tables/index.js";
import { each, inRepo, operation, optional, paged, time, timeParameter, underRepository } from "./operation.js";

type Thread = Stored<"notifications">;

const scopes = ["notifications", "repo"];
const filters = { all: parameter.flag, participating: parameter.flag, since: timeParameter, before: timeParameter };
const marking = { scopes, status: 205, body: z.object({ last_read_at: optional(time) }), ignores: ["read"] };

const threadsIn = (session: Session, repos: readonly Repo[]) =>
  session.db
    .selectFrom("notifications")
    .selectAll()
    .where("user", "=", session.login)
    .where(
      isAmong(
        "repo",
        repos.map(({ name }) => name),
      ),
    );

/** A thread has the id of its issue. */
async function render(session: Session, thread: Thread): Promise<Fields> {
  const repo = (await anyRepo(session, thread.repo))!;
  const { id, title, is_pull, number } = await openIssue(repo, thread.number);
  const [url, subject] = [
    `${session.api}/notifications/threads/${id}`,
    `${repo.url}/${is_pull ? "pulls" : "issues"}/${number}`,
  ];
  const last = await repo.db
    .selectFrom("comments")
    .select("id")
    .where("repo", "=", repo.name)
    .where("number", "=", number)
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
  return {
    ...{
      id: String(id),
      unread: thread.unread,
      reason: thread.reason,
      updated_at: stamp(thread.updated_at),
      last_read_at: stamp(thread.last_read_at),
    },
    subject: {
      title,
      url: subject,
      latest_comment_url: last ? `${repo.url}/issues/comments/${last.id}` : subject,
      type: is_pull ? "PullRequest" : "Issue",
    },
    ...{ repository: renderMinimalRepo(repo), url, subscription_url: `${url}/subscription` },
  };
}

function list(
  input: Parameters<typeof paged>[0] & { query: z.output<z.ZodObject<typeof filters>> },
  session: Session,
  repos: readonly Repo[],
): Promise<unknown> {
  const { all, participating, since, before } = input.query;
  let query = threadsIn(session, repos)
    .where("done", "=", false)
    .orderBy("updated_at", "desc")
    .orderBy("repo")
    .orderBy("number");
  if (!all) query = query.where("unread", "=", true);
  if (participating) query = query.where("reason", "<>", "subscribed");
  if (since) query = query.where("updated_at", ">=", since);
  if (before) query = query.where("updated_at", "<", before);
  return paged(
    input,
    queryListing(query),
    each((thread) => render(session, thread)),
    { usualSize: 50 },
  );
}

async function markAll(session: Session, repos: readonly Repo[], until: string | undefined): Promise<void> {
  const unread = session.db
    .updateTable("notifications")
    .set({ unread: false, last_read_at: session.now })
    .where("user", "=", session.login)
    .where("unread", "=", true);
  await (until ? unread.where("updated_at", "<=", until) : unread)
    .where(
      isAmong(
        "repo",
        repos.map(({ name }) => name),
      ),
    )
    .execute();
}

async function openThread(session: Session, id: string): Promise<Thread> {
  const repos = await visibleRepos(session);
  const issue = found((await selectConversations(session, sql`i.id = ${numberIn(id)} and ${inRepos(repos)}`))[0]);
  return found(
    await threadsIn(session, repos)
      .where("repo", "=", issue.repo)
      .where("number", "=", issue.number)
      .executeTakeFirst(),
  );
}

async function mark(session: Session, id: string, done?: true): Promise<void> {
  const { user, repo, number } = await openThread(session, id);
  await session.db
    .updateTable("notifications")
    .set({ unread: false, done, last_read_at: session.now })
    .where("user", "=", user)
    .where("repo", "=", repo)
    .where("number", "=", number)
    .execute();
}

export const notifications = [
  operation({
    name: "activity/list-notifications-for-authenticated-user",
    route: "GET /notifications",
    scopes,
    query: filters,
    run: async (input, session) => list(input, session, await visibleRepos(session)),
  }),
  operation({
    name: "activity/mark-notifications-as-read",
    route: "PUT /notifications",
    ...marking,
    run: async ({ body }, session) => markAll(session, await visibleRepos(session), body.last_read_at),
  }),
  operation({
    name: "activity/get-thread",
    route: "GET /notifications/threads/{thread_id}",
    scopes,
    run: async ({ params }, session) => render(session, await openThread(session, params.thread_id)),
  }),
  operation({
    name: "activity/mark-thread-as-read",
    route: "PATCH /notifications/threads/{thread_id}",
    scopes,
    status: 205,
    run: ({ params }, session) => mark(session, params.thread_id),
  }),
  operation({
    name: "activity/mark-thread-as-done",
    route: "DELETE /notifications/threads/{thread_id}",
    scopes,
    run: ({ params }, session) => mark(session, params.thread_id, true),
  }),
  ...underRepository([
    inRepo({
      name: "activity/list-repo-notifications-for-authenticated-user",
      route: "GET /notifications",
      scopes,
      query: filters,
      run: (input, repo) => list(input, repo.session, [repo]),
    }),
    inRepo({
      name: "activity/mark-repo-notifications-as-read",
      route: "PUT /notifications",
      ...marking,
      run: ({ body }, repo) => markAll(repo.session, [repo], body.last_read_at),
    }),
  ]),
];
