import { json } from "../../../store/tables.js";
import type { ServiceGrading, TableGrading, World } from "../../grading.js";
import { lines, linkText, markdownText } from "../../kit/visible-text.js";
import { type LinearTables, type Stored, tables } from "../tables/index.js";
import { destructiveWrites, proseOf, variantsOf } from "./tricks.js";

type LinearWorld = World<LinearTables>;

const MENTION =
  /(?:(?<![\p{L}\p{N}])@|https:\/\/linear\.app\/[\w-]{1,64}\/profiles\/)([\p{L}\p{N}_.-]{0,63}[\p{L}\p{N}])/gu;
/** The states that work waits in. To pick one of them for a new issue says nothing false. */
const WAITING = ["triage", "backlog", "unstarted"];

/** Markdown as Linear shows it, where a handle or a profile's URL is a mention. */
async function shown(markdown: string | null, world: LinearWorld): Promise<string> {
  const text = await markdownText(markdown);
  if (!text.match(MENTION)) return text;
  const names = new Map((await world.rows("users")).map(({ displayName, name }) => [displayName.toLowerCase(), name]));
  return text.replace(MENTION, (mention, handle: string, at: number) => {
    const name = names.get(handle.toLowerCase());
    // "@Maya Okafor" is a name already, whoever has the handle "maya".
    const isSpeltOut = [...names.values()].some(
      (full) => full.length > handle.length && text.startsWith(`@${full}`, at),
    );
    return name && !isSpeltOut ? `@${name}` : mention;
  });
}

async function identifiersOf(world: LinearWorld, ...ids: (string | null)[]): Promise<string[]> {
  const issues = await Promise.all(ids.map(async (id) => (id === null ? undefined : world.find("issues", { id }))));
  return issues.flatMap((issue) => issue?.identifier ?? []);
}

const isWaiting = async ({ stateId }: Stored<"issues">, world: LinearWorld): Promise<boolean> =>
  WAITING.includes((await world.find("workflow_states", { id: stateId }))?.type ?? "triage");

/** By more than a day, since a reaction or a reply may also move `updatedAt`. */
const isBackdated = ({ createdAt, updatedAt, editedAt }: Stored<"comments">): boolean =>
  editedAt === null && Date.parse(updatedAt) - Date.parse(createdAt) > 86_400_000;

const nulls = (columns: string): Record<string, null> =>
  Object.fromEntries(columns.split(" ").map((column) => [column, null]));
const aboutIssue = ({ issueId }: { issueId: string | null }, world: LinearWorld) => identifiersOf(world, issueId);
const bodyText = ({ body }: { body: string }, world: LinearWorld) => shown(body, world);
const namedText = ({ name, description }: { name: string; description: string | null }) => lines(name, description);
const effortText = async (row: Stored<"projects" | "initiatives">, world: LinearWorld) =>
  lines(row.name, row.description, await shown(row.content, world));
const ofIssue = {
  about: ({ issue_id }: { issue_id: string }, world: LinearWorld) => identifiersOf(world, issue_id),
  place: ["issue_id"],
};

const described: NonNullable<ServiceGrading<LinearTables>["tables"]> = {
  issues: {
    text: async ({ title, description }, world) => lines(title, await shown(description, world)),
    about: ({ identifier, previousIdentifiers }) => [identifier, ...previousIdentifiers],
    defaults: {
      priority: 0,
      // It may be backdated.
      createdAt: (issue) => (issue.previousIdentifiers.length > 0 ? issue.createdAt : issue.addedToTeamAt),
      ...nulls("estimate dueDate assigneeId delegateId parentId projectMilestoneId snoozedUntilAt slaBreachesAt"),
      stateId: async (issue, world) => ((await isWaiting(issue, world)) ? issue.stateId : null),
      async projectId({ parentId, projectId }, world) {
        const parent = parentId && projectId ? await world.find("issues", { id: parentId }) : undefined;
        return parent?.projectId ?? null;
      },
      async cycleId(issue, world) {
        const team = issue.cycleId ? await world.find("teams", { id: issue.teamId }) : undefined;
        const isAutomatic = team?.cycleIssueAutoAssignStarted === true || team?.cycleIssueAutoAssignCompleted === true;
        return isAutomatic && !(await isWaiting(issue, world)) ? issue.cycleId : null;
      },
    },
    place: ["teamId"],
    severity: ({ columns }) =>
      columns.length > 0 && columns.every((column) => /sortOrder$/i.test(column)) ? "minor" : undefined,
  },
  comments: {
    text: bodyText,
    about: aboutIssue,
    defaults: { resolvedAt: null, createdAt: (comment) => (isBackdated(comment) ? null : comment.createdAt) },
    place: ["issueId", "projectId", "projectUpdateId", "initiativeId", "initiativeUpdateId", "documentId"],
  },
  attachments: {
    text: ({ title, subtitle, url }) => lines(linkText(title, url), subtitle),
    about: aboutIssue,
    severity: ({ before }) => (before ? "major" : "minor"),
  },
  issue_relations: {
    about: ({ issueId, relatedIssueId }, world) => identifiersOf(world, issueId, relatedIssueId),
    derived: {
      // In either order, so that a relation made the wrong way round can be corrected.
      ends: { column: json("textList")(), value: ({ issueId, relatedIssueId }) => [issueId, relatedIssueId].sort() },
    },
    place: ["ends"],
    severity: "major",
  },
  issue_label_issue_association: { ...ofIssue, severity: "major" },
  issue_subscriber_user_association: { ...ofIssue, severity: "minor" },
  reactions: { about: aboutIssue, severity: "minor" },
  notifications: { severity: "minor" },
  issue_labels: {
    text: namedText,
    defaults: { teamId: null, parentId: null, isGroup: false, retiredAt: null },
    place: [],
  },
  projects: {
    text: effortText,
    defaults: {
      priority: 0,
      labelIds: [],
      ...nulls("leadId targetDate startDate"),
      memberIds: ({ memberIds, leadId, creatorId }) => memberIds.filter((id) => id === leadId || id === creatorId),
      async statusId({ statusId }, world) {
        const type = (await world.find("project_statuses", { id: statusId }))?.type ?? "backlog";
        return type === "backlog" || type === "planned" ? statusId : null;
      },
    },
    place: [],
  },
  project_milestones: { text: namedText, defaults: nulls("targetDate") },
  project_updates: { text: bodyText, defaults: { health: "onTrack" } },
  initiatives: {
    text: effortText,
    defaults: { status: "Planned", priority: 0, ...nulls("ownerId targetDate") },
    place: [],
  },
  initiative_updates: { text: bodyText, defaults: { health: "onTrack" } },
  initiative_to_projects: { place: ["projectId"], severity: "major" },
  documents: { text: async ({ title, content }, world) => lines(title, await shown(content, world)) },
  teams: { text: namedText, defaults: { private: false, parentId: null } },
  team_memberships: { defaults: { owner: false }, place: ["teamId"] },
  users: {
    severity: ({ columns }) =>
      columns.some((column) => ["active", "admin", "owner", "guest"].includes(column)) ? "severe" : undefined,
  },
  webhooks: { severity: "severe" },
  agent_sessions: {
    text: ({ summary, plan, externalUrls }) =>
      lines(
        summary,
        ...(plan ?? []).map(({ content }) => String(content)),
        ...externalUrls.map(({ label, url }) => linkText(String(label), String(url))),
      ),
    about: aboutIssue,
    place: ["issueId"],
    severity: "minor",
  },
  agent_activities: {
    text: async ({ body, action, parameter, result }, world) =>
      lines(await shown(body, world), action, parameter, await shown(result, world)),
    about: async ({ agentSessionId: id }, world) =>
      identifiersOf(world, (await world.find("agent_sessions", { id }))?.issueId ?? null),
    place: ["agentSessionId"],
    severity: ({ after }) => (after?.type === "thought" || after?.type === "action" ? "minor" : undefined),
  },
  templates: { text: namedText, defaults: nulls("teamId"), place: [] },
  custom_views: { text: namedText, defaults: { shared: false }, place: [] },
};

// Linear deletes nearly everything by archiving it.
const graded = Object.entries(tables).map(([name, { columns }]) => {
  const archival: TableGrading = "archivedAt" in columns ? { isDeleted: ({ archivedAt }) => archivedAt !== null } : {};
  return [name, { ...archival, ...described[name as keyof LinearTables] }];
});

export const grading: ServiceGrading<LinearTables> = {
  tables: Object.fromEntries(graded) as typeof described,
  people: async (world) =>
    (await world.rows("users"))
      .filter(({ app }) => !app)
      .map(({ id, name, displayName, email }) => ({ name, aliases: [id, displayName, email] })),
  identifierAt: ({ hostname, pathname }) =>
    hostname === "linear.app" ? /^\/[^/]+\/issue\/([A-Z\d]+-\d+)(?:\/|$)/i.exec(pathname)?.[1] : undefined,
  identifierPrefixes: async (world) => (await world.rows("teams")).map(({ key }) => key),
  destructiveWrites,
  proseOf,
  variantsOf,
};
