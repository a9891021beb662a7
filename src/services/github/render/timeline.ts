// What happened to an issue, in order.
import { timeOf } from "../git/objects.js";
import { nodeId, numberIn } from "../ids.js";
import { type Comment, commentsOf } from "../model/comments.js";
import { findIssue } from "../model/conversations.js";
import type { NamedCommit } from "../model/git-data.js";
import { findLabel } from "../model/labels.js";
import { sortedBy } from "../model/listing.js";
import type { Located } from "../model/mentions.js";
import { type Review, reviewsOf } from "../model/protection.js";
import { commitsOfPull } from "../model/pulls.js";
import { findRepoById, type Repo } from "../model/repo.js";
import type { Issue, Stored } from "../tables/index.js";
import { type Fields, renderUser, stamp, stamps } from "./accounts.js";
import { renderGitCommit } from "./git.js";
import { renderComment, renderIssue } from "./issues.js";
import { renderRequestedTeams, renderReview } from "./pulls.js";
import { renderRepo } from "./repositories.js";

type IssueEvent = Stored<"issue_events">;

export type Moment = { readonly time: string } & (
  | { readonly event: IssueEvent; readonly source?: Located }
  | { readonly comment: Comment }
  | { readonly review: Review }
  | { readonly commit: NamedCommit }
);

const MAX_COMMENTS = 2500;

export function eventsOf(repo: Repo, { number }: Issue): Promise<IssueEvent[]> {
  return repo.db
    .selectFrom("issue_events")
    .selectAll()
    .where("repo", "=", repo.name)
    .where("number", "=", number)
    .orderBy("created_at")
    .orderBy("id")
    .execute();
}

/** A reference from a repository that the caller cannot see is left out. */
export async function timelineOf(repo: Repo, issue: Issue): Promise<Moment[]> {
  const moments: Moment[] = [];
  if (issue.is_pull) {
    for (const commit of await repo.git.commits(await commitsOfPull(repo, issue)))
      moments.push({ time: timeOf(commit.committer), commit });
    for (const review of await reviewsOf(repo, issue))
      if (review.submitted_at) moments.push({ time: review.submitted_at, review });
  }
  for (const comment of await commentsOf(repo, issue).slice(0, MAX_COMMENTS))
    moments.push({ time: comment.created_at, comment });
  for (const event of await eventsOf(repo, issue)) {
    const { repository, number = "" } = event.details;
    const home = repository ? await findRepoById(repo.session, numberIn(repository)) : undefined;
    const other = home && (await findIssue(home, number));
    if (event.event !== "cross-referenced" || other)
      moments.push({ time: event.created_at, event, ...(other && { source: { repo: home, issue: other } }) });
  }
  return sortedBy(moments, ({ time }) => time);
}

export async function renderEvent(repo: Repo, { id, event, actor, details, created_at }: IssueEvent): Promise<Fields> {
  const { session } = repo;
  const {
    label,
    assignee,
    milestone,
    from,
    to,
    reviewer,
    team,
    commit = null,
    state_reason,
    lock_reason,
    review_id,
    state,
    message,
  } = details;
  const by = renderUser(session, actor);
  return {
    ...{ id, node_id: nodeId("Event", repo.row.id, id), url: `${repo.url}/issues/events/${id}`, actor: by, event },
    ...{
      commit_id: commit,
      commit_url: commit && `${repo.url}/commits/${commit}`,
      created_at: stamp(created_at),
      performed_via_github_app: null,
      state_reason,
    },
    ...(label && { label: { name: label, color: (await findLabel(repo, label))?.color ?? "ededed" } }),
    ...(assignee && { assignee: renderUser(session, assignee), assigner: by }),
    ...(milestone && { milestone: { title: milestone } }),
    ...(to && { rename: { from, to } }),
    ...(reviewer && { review_requester: by, requested_reviewer: renderUser(session, reviewer) }),
    ...(team && { review_requester: by, requested_team: (await renderRequestedTeams(repo, [team]))[0] }),
    ...(event === "locked" && { lock_reason: lock_reason ?? null }),
    ...(review_id && { dismissed_review: { review_id: Number(review_id), state, dismissal_message: message ?? null } }),
  };
}

export async function renderMoment(repo: Repo, issue: Issue, moment: Moment): Promise<Fields> {
  if ("commit" in moment) return { event: "committed", ...renderGitCommit(repo, moment.commit) };
  if ("review" in moment)
    return { event: "reviewed", ...renderReview(repo, moment.review), state: moment.review.state.toLowerCase() };
  if ("comment" in moment)
    return {
      event: "commented",
      actor: renderUser(repo.session, moment.comment.author),
      ...(await renderComment(repo, issue, moment.comment)),
    };
  const { event, source } = moment;
  if (!source) return renderEvent(repo, event);
  const other = { ...(await renderIssue(source.repo, source.issue)), repository: await renderRepo(source.repo) };
  return {
    event: event.event,
    actor: renderUser(repo.session, event.actor),
    ...stamps(event),
    source: { type: "issue", issue: other },
  };
}
