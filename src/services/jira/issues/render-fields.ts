// The value of each field of an issue.
import { customValue } from "../fields/editors.js";
import { renderOption, type Field } from "../fields/list.js";
import { renderCategory, renderComponent, renderLinkType, renderPriority, renderProject } from "../render.js";
import { renderResolution, renderStatus, renderType, renderVersion, richText, sprintFields } from "../render.js";
import { timeOf, userOf, type Shown } from "../render.js";
import { categoryOf, levelOf, projectOf, type Session } from "../session.js";
import type { CustomField, Issue, JiraRow, Sprint } from "../tables.js";
import { sourceOf, type Source } from "../text/stored.js";
import { durationText } from "../times.js";
import { EPIC_LINK, RANK, SPRINT, STORY_POINTS } from "../vocabulary.js";
import { readable, renderComment } from "./comments.js";
import { byAge } from "./history.js";
import { typeOfLink } from "./links.js";
import type { Brief, Related } from "./related.js";
import { renderWorklog } from "./worklogs.js";

type Renderer = (issue: Issue, session: Session, related: Related) => unknown;

const WORKLOGS_SHOWN = 20;

export function renderBrief(session: Session, { id, key, summary, status, priority, type }: Brief): Shown {
  const fields = {
    summary,
    status: renderStatus(session, status),
    priority: priority === null ? undefined : renderPriority(session, priority),
    issuetype: renderType(session, type),
  };
  return { id, key, self: `${session.api}/issue/${id}`, fields };
}

export function renderAttachment(session: Session, file: JiraRow<"attachments">): Shown {
  return {
    self: `${session.api}/attachment/${file.id}`,
    id: file.id,
    filename: file.filename,
    author: userOf(session, file.author_id),
    created: timeOf(session, file.created_at),
    size: file.size,
    mimeType: file.mime_type,
    content: `${session.api}/attachment/content/${file.id}`,
  };
}

/** A sub-task is in its parent's sprints. */
export function sprintsOf(issue: Issue, session: Session, related: Related): Sprint[] {
  const { past_sprint_ids, sprint_id } = (levelOf(session, issue.type) < 0 && related.brief(issue.parent_key)) || issue;
  return [...past_sprint_ids, sprint_id].flatMap((id) => related.sprints.find((sprint) => sprint.id === id) ?? []);
}

/** What a field of rich text was written as. Undefined for any other field. */
export function sourceOfField(issue: Issue, { id, custom }: Field): Source | null | undefined {
  if (id === "description" || id === "environment") return sourceOf(issue.markup, id, issue[id]);
  return custom?.type === "textarea"
    ? sourceOf(issue.markup, id, customValue(issue, custom) as string | null)
    : undefined;
}

const spentOn = (issue: Issue, related: Related): number | null =>
  related.of("worklogs", issue).reduce((sum, { seconds }) => sum + seconds, 0) || null;

const versions =
  (column: "fix_versions" | "affects_versions"): Renderer =>
  (issue, session, related) =>
    related.versions
      .filter(({ project, name }) => project === issue.project && issue[column].includes(name))
      .map((version) => renderVersion(session, version));

const RENDERERS: Readonly<Record<string, Renderer>> = {
  summary: ({ summary }) => summary,
  issuetype: ({ type }, session) => renderType(session, type),
  project: ({ project }, session) => renderProject(session, projectOf(session, project)),
  parent({ parent_key }, session, related) {
    const parent = related.brief(parent_key);
    return parent && renderBrief(session, parent);
  },
  status: ({ status }, session) => renderStatus(session, status),
  statusCategory: ({ status }, session) => renderCategory(session, categoryOf(session, status)),
  statuscategorychangedate: (issue, session) => timeOf(session, issue.category_changed_at),
  resolution: ({ resolution }, session) => resolution && renderResolution(session, resolution),
  resolutiondate: ({ resolved_at }, session) => resolved_at && timeOf(session, resolved_at),
  priority: ({ priority }, session) => priority && renderPriority(session, priority),
  assignee: (issue, session) => userOf(session, issue.assignee_id),
  reporter: (issue, session) => userOf(session, issue.reporter_id),
  creator: (issue, session) => userOf(session, issue.creator_id),
  labels: ({ labels }) => labels,
  components: (issue, session, related) =>
    related.components
      .filter(({ project, name }) => project === issue.project && issue.components.includes(name))
      .map((component) => renderComponent(session, component)),
  fixVersions: versions("fix_versions"),
  versions: versions("affects_versions"),
  created: (issue, session) => timeOf(session, issue.created_at),
  updated: (issue, session) => timeOf(session, issue.updated_at),
  duedate: ({ due_date }) => due_date,
  timetracking(issue, _, related) {
    const amounts = Object.entries({
      originalEstimate: issue.original_estimate_seconds,
      remainingEstimate: issue.remaining_estimate_seconds,
      timeSpent: spentOn(issue, related),
    });
    const shown: Shown = {};
    for (const [name, seconds] of amounts) {
      if (seconds !== null) Object.assign(shown, { [name]: durationText(seconds), [`${name}Seconds`]: seconds });
    }
    return shown;
  },
  timeoriginalestimate: (issue) => issue.original_estimate_seconds,
  timeestimate: (issue) => issue.remaining_estimate_seconds,
  timespent: (issue, _, related) => spentOn(issue, related),
  subtasks: (issue, session, related) => related.subtasksOf(issue).map((subtask) => renderBrief(session, subtask)),
  issuelinks: (issue, session, related) =>
    related.linksOf(issue).flatMap((link) => {
      const isOutward = link.from_key === issue.key;
      const other = related.brief(isOutward ? link.to_key : link.from_key);
      if (!other) return [];
      const type = renderLinkType(session, typeOfLink(session, link));
      const end = { [isOutward ? "outwardIssue" : "inwardIssue"]: renderBrief(session, other) };
      return { id: link.id, self: `${session.api}/issueLink/${link.id}`, type, ...end };
    }),
  attachment: (issue, session, related) =>
    related
      .of("attachments", issue)
      .toSorted(byAge)
      .map((file) => renderAttachment(session, file)),
  comment(issue, session, related) {
    const comments = readable(session, issue, related.of("comments", issue)).map((row) =>
      renderComment(session, issue, row),
    );
    const self = `${session.api}/issue/${issue.id}/comment`;
    return { comments, self, maxResults: comments.length, total: comments.length, startAt: 0 };
  },
  worklog(issue, session, related) {
    const logs = readable(session, issue, related.of("worklogs", issue));
    const worklogs = logs.slice(0, WORKLOGS_SHOWN).map((log) => renderWorklog(session, issue, log));
    return { startAt: 0, maxResults: WORKLOGS_SHOWN, total: logs.length, worklogs };
  },
  watches(issue, { api, user }, related) {
    const watchers = related.of("watchers", issue);
    const isWatching = watchers.some(({ account_id }) => account_id === user.account_id);
    return { self: `${api}/issue/${issue.key}/watchers`, watchCount: watchers.length, isWatching };
  },
  votes: ({ key, voter_ids }, { api, user }) => ({
    self: `${api}/issue/${key}/votes`,
    votes: voter_ids.length,
    hasVoted: voter_ids.includes(user.account_id),
  }),
  [EPIC_LINK]: ({ type, parent_key }, session) =>
    levelOf(session, type) === 0 && session.projects.some(({ key }) => parent_key?.startsWith(`${key}-`))
      ? parent_key
      : null,
  [STORY_POINTS]: ({ story_points }) => story_points,
  [RANK]: ({ rank }) => rank,
  [SPRINT](issue, session, related) {
    const sprints = sprintsOf(issue, session, related);
    const shown = sprints.map((sprint) => ({ ...sprintFields(sprint), boardId: Number(sprint.board_id) || undefined }));
    return shown.length > 0 ? shown : null;
  },
};

function renderCustom(session: Session, issue: Issue, { schema }: Field, field: CustomField): unknown {
  const value = customValue(issue, field);
  if (value === null) return null;
  if (schema.items === "option") return (value as string[]).map((option) => renderOption(session, field, option));
  if (schema.type === "option") return renderOption(session, field, value as string);
  if (schema.type === "user") return userOf(session, value as string);
  return schema.type === "datetime" ? timeOf(session, value as string) : value;
}

export function renderValue(session: Session, issue: Issue, field: Field, related: Related): unknown {
  const source = sourceOfField(issue, field);
  if (source !== undefined) return richText(session, source);
  return field.custom
    ? renderCustom(session, issue, field, field.custom)
    : RENDERERS[field.id]!(issue, session, related);
}
