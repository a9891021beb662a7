import { nodeId, pullId } from "../ids.js";
import { teamsOf } from "../model/accounts.js";
import { commentsOf } from "../model/comments.js";
import { isMergeable, isRebaseable, mergeStateOf } from "../model/merging.js";
import { baseShaOf, type Review } from "../model/protection.js";
import { commitsOfPull, headLabel, headRepoOf } from "../model/pulls.js";
import type { Repo } from "../model/repo.js";
import { placeNow, type ReviewComment, reviewCommentsOf } from "../model/reviews.js";
import type { Pull } from "../tables/index.js";
import { type Fields, renderTeam, renderUser, renderUsers, stamp, stamps } from "./accounts.js";
import { totalsOf } from "./git.js";
import { reactionsFor, renderConversation } from "./issues.js";
import { renderOwner, renderRepo } from "./repositories.js";

const hrefs = (links: Record<string, string>): Fields =>
  Object.fromEntries(Object.entries(links).map(([name, href]) => [name, { href }]));

export async function renderRequestedTeams({ session, owner }: Repo, slugs: readonly string[]): Promise<Fields[]> {
  const teams = slugs.length > 0 ? await teamsOf(session, owner) : [];
  return teams.filter(({ slug }) => slugs.includes(slug)).map((team) => renderTeam(session, team));
}

export async function renderPull(repo: Repo, pull: Pull): Promise<Fields> {
  const { session } = repo;
  const { number, auto_merge } = pull;
  const [url, html, issue_url] = [
    `${repo.url}/pulls/${number}`,
    `${repo.html}/pull/${number}`,
    `${repo.url}/issues/${number}`,
  ];
  const source = await headRepoOf(repo, pull);
  const [shared, home, baseSha, teams] = await Promise.all([
    renderConversation(repo, pull),
    renderRepo(repo),
    baseShaOf(repo, pull),
    renderRequestedTeams(repo, pull.requested_teams),
  ]);
  const links = {
    commits: `${url}/commits`,
    review_comments: `${url}/comments`,
    review_comment: `${repo.url}/pulls/comments{/number}`,
    statuses: `${repo.url}/statuses/${pull.head_sha}`,
  };
  return {
    ...{ url, id: pullId(pull.id), diff_url: `${html}.diff`, patch_url: `${html}.patch`, issue_url },
    ...shared,
    merged_at: pull.state === "merged" ? stamp(pull.closed_at) : null,
    merge_commit_sha: pull.merge_commit_sha,
    requested_reviewers: renderUsers(session, pull.requested_reviewers),
    requested_teams: teams,
    draft: pull.draft,
    ...Object.fromEntries(Object.entries(links).map(([name, link]) => [`${name}_url`, link])),
    head: {
      ...{ label: headLabel(pull), ref: pull.head, sha: pull.head_sha },
      user: source ? renderOwner(source) : renderUser(session, pull.author),
      repo: source === repo ? home : source?.can("read") ? await renderRepo(source) : null,
    },
    base: { label: `${repo.owner}:${pull.base}`, ref: pull.base, sha: baseSha, user: renderOwner(repo), repo: home },
    _links: hrefs({ self: url, html, issue: issue_url, comments: `${issue_url}/comments`, ...links }),
    auto_merge: auto_merge && {
      enabled_by: renderUser(session, auto_merge.user ?? pull.author),
      merge_method: auto_merge.method ?? "merge",
      commit_title: auto_merge.title ?? "",
      commit_message: auto_merge.message ?? "",
    },
  };
}

export const renderPulls = (repo: Repo, pulls: readonly Pull[]): Promise<Fields[]> =>
  Promise.all(pulls.map((pull) => renderPull(repo, pull)));

export async function renderFullPull(repo: Repo, pull: Pull): Promise<Fields> {
  const [shown, comments, reviewComments, commits] = await Promise.all([
    renderPull(repo, pull),
    commentsOf(repo, pull).count(),
    reviewCommentsOf(repo, pull.number),
    commitsOfPull(repo, pull),
  ]);
  const files = await repo.git.diffSince(await baseShaOf(repo, pull), pull.head_sha);
  const merged = pull.state === "merged";
  return {
    ...shown,
    merged,
    mergeable: await isMergeable(repo, pull),
    rebaseable: await isRebaseable(repo, pull),
    mergeable_state: (await mergeStateOf(repo, pull)).toLowerCase(),
    merged_by: merged ? renderUser(repo.session, pull.closed_by) : null,
    maintainer_can_modify: pull.maintainer_can_modify && pull.head_repo !== pull.repo,
    ...{
      comments,
      review_comments: reviewComments.length,
      commits: commits.length,
      ...totalsOf(files),
      changed_files: files.length,
    },
  };
}

export function renderReview(
  repo: Repo,
  { id, number, author, body, state, commit_sha, submitted_at }: Review,
): Fields {
  const [html_url, pull_request_url] = [
    `${repo.html}/pull/${number}#pullrequestreview-${id}`,
    `${repo.url}/pulls/${number}`,
  ];
  return {
    ...{
      id,
      node_id: nodeId("PullRequestReview", repo.row.id, id),
      user: renderUser(repo.session, author),
      body,
      state,
      html_url,
      pull_request_url,
    },
    author_association: repo.associationOf(author),
    _links: hrefs({ html: html_url, pull_request: pull_request_url }),
    ...(submitted_at && { submitted_at: stamp(submitted_at) }),
    commit_id: commit_sha,
  };
}

export async function renderReviewComments(
  repo: Repo,
  comments: readonly ReviewComment[],
  pullOf: (number: number) => Pull | Promise<Pull>,
): Promise<Fields[]> {
  const reactions = await reactionsFor(repo, "review_comment", comments);
  const render = async (comment: ReviewComment): Promise<Fields> => {
    const { id, number, author, body, path, diff_hunk, side, start_side, start_line, line, in_reply_to } = comment;
    const pull = await pullOf(number);
    const now = await placeNow(repo, pull, comment);
    const [url, html_url, pull_request_url] = [
      `${repo.url}/pulls/comments/${id}`,
      `${repo.html}/pull/${number}#discussion_r${id}`,
      `${repo.url}/pulls/${number}`,
    ];
    return {
      ...{
        url,
        pull_request_review_id: comment.review_id,
        id,
        node_id: nodeId("PullRequestReviewComment", repo.row.id, id),
        diff_hunk,
        path,
      },
      ...{
        commit_id: now ? pull.head_sha : comment.commit_sha,
        original_commit_id: comment.commit_sha,
        user: renderUser(repo.session, author),
        body,
      },
      ...{
        ...stamps(comment),
        html_url,
        pull_request_url,
        author_association: repo.associationOf(author),
        reactions: reactions(id, url),
      },
      _links: hrefs({ self: url, html: html_url, pull_request: pull_request_url }),
      start_line: start_line && line && now?.line ? start_line + now.line - line : null,
      ...{
        original_start_line: start_line,
        start_side,
        side,
        line: now?.line ?? undefined,
        original_line: line ?? undefined,
      },
      ...{
        position: now?.position ?? comment.position,
        original_position: comment.position,
        subject_type: line === null ? "file" : "line",
      },
      ...(in_reply_to !== null && { in_reply_to_id: in_reply_to }),
    };
  };
  return Promise.all(comments.map(render));
}

export const renderReviewComment = async (repo: Repo, pull: Pull, comment: ReviewComment): Promise<Fields> =>
  (await renderReviewComments(repo, [comment], () => pull))[0]!;
