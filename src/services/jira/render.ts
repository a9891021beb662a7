// The small things that many replies hold.
import type { Session } from "./session.js";
import type { JiraRow, LinkType, Project, Sprint, User } from "./tables.js";
import { toHtml } from "./text/html.js";
import { documentOf, type Source } from "./text/stored.js";
import { toWiki } from "./text/to-wiki.js";
import type { Node } from "./text/document.js";
import { jiraTime } from "./times.js";
import { CATEGORIES } from "./vocabulary.js";

export type Shown = Record<string, unknown>;

const PRIORITY_COLOURS = ["#d04437", "#f15c75", "#f79232", "#707070", "#999999"];

const avatars = (url: string): Shown => ({ "48x48": url, "24x24": url, "16x16": url, "32x32": url });

export const timeOf = ({ user }: Session, time: string): string => jiraTime(time, user.timezone);

export function renderUser({ api, web }: Session, user: User): Shown {
  return {
    self: `${api}/user?accountId=${encodeURIComponent(user.account_id)}`,
    accountId: user.account_id,
    ...(user.email !== null && { emailAddress: user.email }),
    avatarUrls: avatars(`${web}/images/icons/user.png`),
    displayName: user.name,
    active: user.is_active,
    timeZone: user.timezone,
    accountType: user.is_app ? "app" : "atlassian",
  };
}

/** The user must have been loaded. */
export function userOf(session: Session, id: string | null): Shown | null {
  const user = session.people.get(id);
  return user ? renderUser(session, user) : null;
}

export const renderGroup = ({ api }: Session, { name, id }: JiraRow<"groups">): Shown => ({
  name,
  groupId: id,
  self: `${api}/group?groupId=${encodeURIComponent(id)}`,
});

export function renderProject({ api, web }: Session, project: Project): Shown {
  return {
    self: `${api}/project/${project.id}`,
    id: project.id,
    key: project.key,
    name: project.name,
    projectTypeKey: project.type,
    simplified: false,
    avatarUrls: avatars(`${web}/images/icons/project.png`),
  };
}

// The ids of the site's own lists are their places in them.
export const typeId = ({ site }: Session, name: string): string =>
  String(10_000 + site.issue_types.findIndex((type) => type.name === name));
export const priorityId = ({ site }: Session, name: string): string => String(1 + site.priorities.indexOf(name));
export const resolutionId = ({ site }: Session, name: string): string =>
  String(10_000 + site.resolutions.indexOf(name));
export const linkTypeId = ({ site }: Session, type: LinkType): string => String(10_000 + site.link_types.indexOf(type));
export const statusId = ({ statuses }: Session, name: string): string =>
  statuses.find((status) => status.name === name)!.id;

export function renderType(session: Session, name: string): Shown {
  const id = typeId(session, name);
  const { level } = session.site.issue_types[Number(id) - 10_000]!;
  const iconUrl = `${session.web}/images/icons/issuetypes/${id}.png`;
  const self = `${session.api}/issuetype/${id}`;
  return { self, id, description: "", iconUrl, name, subtask: level < 0, hierarchyLevel: level };
}

export function renderPriority(session: Session, name: string, inFull = false): Shown {
  const id = priorityId(session, name);
  const iconUrl = `${session.web}/images/icons/priorities/${id}.svg`;
  const more = inFull && { statusColor: PRIORITY_COLOURS[Number(id) - 1] ?? "#999999", description: "" };
  return { self: `${session.api}/priority/${id}`, iconUrl, name, id, ...more };
}

export function renderResolution(session: Session, name: string): Shown {
  const id = resolutionId(session, name);
  return { self: `${session.api}/resolution/${id}`, id, description: "", name };
}

export function renderLinkType(session: Session, type: LinkType): Shown {
  const id = linkTypeId(session, type);
  return { id, ...type, self: `${session.api}/issueLinkType/${id}` };
}

export function renderCategory({ api }: Session, key: string): Shown {
  const category = CATEGORIES.find((one) => one.key === key)!;
  return { self: `${api}/statuscategory/${category.id}`, ...category };
}

export function renderStatus(session: Session, name: string): Shown {
  const { id, category } = session.statuses.find((status) => status.name === name)!;
  const statusCategory = renderCategory(session, category);
  return { self: `${session.api}/status/${id}`, description: "", iconUrl: `${session.web}/`, name, id, statusCategory };
}

export function renderComponent({ api }: Session, { id, name, description }: JiraRow<"components">): Shown {
  return { self: `${api}/component/${id}`, id, name, description: description ?? undefined };
}

export function renderVersion({ api }: Session, version: JiraRow<"versions">): Shown {
  return {
    self: `${api}/version/${version.id}`,
    id: version.id,
    description: version.description ?? undefined,
    name: version.name,
    archived: version.is_archived,
    released: version.is_released,
    releaseDate: version.release_date ?? undefined,
  };
}

export function sprintFields(sprint: Sprint): Shown {
  return {
    id: Number(sprint.id),
    name: sprint.name,
    state: sprint.state,
    goal: sprint.goal ?? undefined,
    startDate: sprint.start_at ?? undefined,
    endDate: sprint.end_at ?? undefined,
    completeDate: sprint.completed_at ?? undefined,
  };
}

export const renderSprint = ({ base }: Session, sprint: Sprint): Shown => ({
  ...sprintFields(sprint),
  self: `${base}/rest/agile/1.0/sprint/${sprint.id}`,
  createdDate: sprint.created_at,
  originBoardId: sprint.board_id === null ? undefined : Number(sprint.board_id),
});

function withNames(session: Session, node: Node): Node {
  if (node.content) return { ...node, content: node.content.map((child) => withNames(session, child)) };
  const name = node.type === "mention" && session.people.nameOf(String(node.attrs!.id));
  return name ? { ...node, attrs: { ...node.attrs, text: `@${name}` } } : node;
}

/** Rich text in the form of the caller's version. Those whom it mentions must have been loaded. */
export function richText(session: Session, source: Source | null): Source | null {
  if (source === null) return null;
  if (session.version === 3) return withNames(session, documentOf(source));
  return typeof source === "string" ? source : toWiki(source);
}

export const htmlOf = ({ people }: Session, source: Source | null): string =>
  source === null ? "" : toHtml(documentOf(source), people.nameOf);
