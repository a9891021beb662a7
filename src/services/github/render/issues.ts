import { sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import { idOfName, nodeId } from "../ids.js";
import type { Comment, Reaction, Subject } from "../model/comments.js";
import { COMMENT_COUNT, htmlUrlOf } from "../model/conversations.js";
import { findMilestone, isDefaultLabel, type Label, labelsNamed, type Milestone } from "../model/labels.js";
import { anyRepo, type Repo } from "../model/repo.js";
import type { Session } from "../session.js";
import { type Issue, REACTIONS } from "../tables/index.js";
import { type Fields, renderUser, renderUsers, stamp, stamps } from "./accounts.js";

export const issueNodeId = (repo: Repo, { is_pull, number }: Issue): string =>
  nodeId(is_pull ? "PullRequest" : "Issue", repo.row.id, number);

export function renderLabel(repo: Repo, label: Label): Fields {
  const { id, name, color, description } = label;
  const url = `${repo.url}/labels/${encodeURIComponent(name)}`;
  return {
    id,
    node_id: nodeId("Label", repo.row.id, id),
    url,
    name,
    color,
    default: isDefaultLabel(label),
    description,
    archived_at: null,
    archived_by: null,
  };
}

export const renderLabels = async (repo: Repo, names: readonly string[]): Promise<Fields[]> =>
  (await labelsNamed(repo, names)).map((label) => renderLabel(repo, label));

export function renderMilestone(repo: Repo, milestone: Milestone): Fields {
  const { id, number, title, description, state, open_issues, closed_issues } = milestone;
  const url = `${repo.url}/milestones/${number}`;
  return {
    ...{
      url,
      html_url: `${repo.html}/milestone/${number}`,
      labels_url: `${url}/labels`,
      id,
      node_id: nodeId("Milestone", repo.row.id, number),
    },
    ...{
      number,
      title,
      description,
      creator: renderUser(repo.session, milestone.creator),
      open_issues,
      closed_issues,
      state,
    },
    ...{ ...stamps(milestone), due_on: stamp(milestone.due_on), closed_at: stamp(milestone.closed_at) },
  };
}

export const renderIssueType = (name: string): Fields => ({
  id: idOfName(name),
  node_id: nodeId("IssueType", name),
  name,
  description: null,
  is_enabled: true,
});

export function renderReaction(repo: Repo, { id, user, content, created_at }: Reaction): Fields {
  return {
    id,
    node_id: nodeId("Reaction", repo.row.id, id),
    user: renderUser(repo.session, user),
    content,
    created_at: stamp(created_at),
  };
}

function reactionTotals(url: string, contents: readonly string[]): Fields {
  const counts = REACTIONS.map((content) => [content, contents.filter((one) => one === content).length]);
  return { url: `${url}/reactions`, total_count: contents.length, ...Object.fromEntries(counts) };
}

/** Reads the reactions to several things at once, and gives a function that sums up one's. */
export async function reactionsFor(
  repo: Repo,
  subject: Subject["subject"],
  rows: readonly { id: number }[],
): Promise<(id: number, url: string) => Fields> {
  const ids = sql<boolean>`subject_id = any (array(select json_array_elements_text(${JSON.stringify(rows.map(({ id }) => id))}::text::json)::bigint))`;
  const all =
    rows.length === 0
      ? []
      : await repo.db
          .selectFrom("reactions")
          .select(["subject_id", "content"])
          .where("subject", "=", subject)
          .where(ids)
          .execute();
  return (id, url) =>
    reactionTotals(
      url,
      all.filter(({ subject_id }) => subject_id === id).map(({ content }) => content),
    );
}

/** What an issue and a pull request show alike. */
export async function renderConversation(repo: Repo, issue: Issue): Promise<Fields> {
  const { session } = repo;
  const [labels, milestone] = await Promise.all([
    renderLabels(repo, issue.labels),
    findMilestone(repo, { title: issue.milestone }),
  ]);
  return {
    node_id: issueNodeId(repo, issue),
    html_url: htmlUrlOf(repo, issue),
    comments_url: `${repo.url}/issues/${issue.number}/comments`,
    number: issue.number,
    state: issue.state === "open" ? "open" : "closed",
    title: issue.title,
    body: issue.body,
    user: renderUser(session, issue.author),
    labels,
    assignee: renderUser(session, issue.assignees[0] ?? null),
    assignees: renderUsers(session, issue.assignees),
    milestone: milestone ? renderMilestone(repo, milestone) : null,
    locked: issue.locked,
    active_lock_reason: issue.lock_reason,
    ...stamps(issue),
    closed_at: stamp(issue.closed_at),
    author_association: repo.associationOf(issue.author),
  };
}

interface Counts {
  readonly id: number;
  readonly comments: number;
  readonly reactions: string[];
  readonly children: string[];
}

async function renderCounted(repo: Repo, issue: Issue, { comments, reactions, children }: Counts): Promise<Fields> {
  const url = `${repo.url}/issues/${issue.number}`;
  const completed = children.filter((state) => state !== "open").length;
  const html_url = htmlUrlOf(repo, issue);
  const own = issue.is_pull
    ? {
        draft: issue.draft,
        state_reason: null,
        pull_request: {
          url: `${repo.url}/pulls/${issue.number}`,
          html_url,
          diff_url: `${html_url}.diff`,
          patch_url: `${html_url}.patch`,
          merged_at: issue.state === "merged" ? stamp(issue.closed_at) : null,
        },
      }
    : {
        state_reason: issue.state_reason,
        type: issue.type ? renderIssueType(issue.type) : null,
        sub_issues_summary: {
          total: children.length,
          completed,
          percent_completed: Math.floor((100 * completed) / (children.length || 1)),
        },
        ...(issue.parent !== null && { parent_issue_url: `${repo.url}/issues/${issue.parent}` }),
      };
  const links = {
    url,
    repository_url: repo.url,
    labels_url: `${url}/labels{/name}`,
    events_url: `${url}/events`,
    timeline_url: `${url}/timeline`,
    id: issue.id,
  };
  const rest = {
    comments,
    closed_by: renderUser(repo.session, issue.closed_by),
    reactions: reactionTotals(url, reactions),
    performed_via_github_app: null,
  };
  return Object.assign(links, await renderConversation(repo, issue), own, rest);
}

/** `home` spares a look-up where all are of one repository. */
export async function renderIssues(session: Session, issues: readonly Issue[], home?: Repo): Promise<Fields[]> {
  if (issues.length === 0) return [];
  const keys = JSON.stringify(issues.map(({ id, repo, number }) => ({ id, repo, number })));
  const { rows } = await sql<Counts>`
    with i as (select * from json_to_recordset(${keys}::text::json) as given(id bigint, repo text, number bigint)),
      family as (select s.repo, s.parent, jsonb_agg(s.state) as states from issues s where s.parent is not null and ${isAmong(
        "s.repo",
        issues.map(({ repo }) => repo),
      )} group by 1, 2)
    select i.id, ${COMMENT_COUNT} as comments, coalesce(family.states, '[]') as children,
      coalesce((select jsonb_agg(content) from reactions x where x.subject_id = i.id and x.subject = 'issue'), '[]') as reactions
    from i left join family on family.repo = i.repo and family.parent = i.number`.execute(session.db);
  const counts = new Map(rows.map((row) => [row.id, row]));
  return Promise.all(
    issues.map(async (issue) =>
      renderCounted(home ?? (await anyRepo(session, issue.repo))!, issue, counts.get(issue.id)!),
    ),
  );
}

export const renderIssue = async (repo: Repo, issue: Issue): Promise<Fields> =>
  (await renderIssues(repo.session, [issue], repo))[0]!;

export async function renderComments(
  repo: Repo,
  comments: readonly Comment[],
  isPull: (number: number) => boolean,
): Promise<Fields[]> {
  const reactions = await reactionsFor(repo, "comment", comments);
  return comments.map((comment) => {
    const { id, number, author, body } = comment;
    const url = `${repo.url}/issues/comments/${id}`;
    return {
      ...{
        url,
        html_url: `${repo.html}/${isPull(number) ? "pull" : "issues"}/${number}#issuecomment-${id}`,
        issue_url: `${repo.url}/issues/${number}`,
      },
      ...{
        id,
        node_id: nodeId("IssueComment", repo.row.id, id),
        user: renderUser(repo.session, author),
        ...stamps(comment),
      },
      ...{
        author_association: repo.associationOf(author),
        body,
        reactions: reactions(id, url),
        performed_via_github_app: null,
      },
    };
  });
}

export const renderComment = async (repo: Repo, issue: Issue, comment: Comment): Promise<Fields> =>
  (await renderComments(repo, [comment], () => issue.is_pull))[0]!;
