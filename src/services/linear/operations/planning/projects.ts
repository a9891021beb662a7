import { invalidArgument, notImplemented, refused } from "../../errors.js";
import type { Args } from "../../model/entity.js";
import { allReferred, filled, hexColor, markdown, priority, referred, upTo } from "../../model/inputs.js";
import {
  archive,
  creates,
  list,
  one,
  onRow,
  trashes,
  unarchives,
  updates,
  type Operations,
} from "../../model/operation.js";
import { changesTo, type Values } from "../../model/writer.js";
import { idsOf, missingFrom } from "../../lists.js";
import { firstOfType, progressTimes } from "../../rules/workflow.js";
import type { Session } from "../../session.js";
import type { Stored } from "../../tables/index.js";
import { checkLabels } from "../labels.js";
import { newPage, renamedPage } from "./page.js";

type Project = Stored<"projects">;
type Changes = Values<"projects">;

const INPUTS = `
  name description content icon color statusId priority leadId teamIds memberIds labelIds convertedFromIssueId
  startDate startDateResolution targetDate targetDateResolution sortOrder prioritySortOrder`;

export const EFFORT_RULES = { name: filled(255), description: upTo(255), content: markdown, color: hexColor, priority };

async function checkedTeams(session: Session, wanted: string[], project?: Project): Promise<string[]> {
  const before = project?.teamIds ?? [];
  const added = await allReferred(session, "teams", "teamIds", missingFrom(before, wanted));
  // Teams out of the viewer's sight stay.
  const kept = before.filter((id) => wanted.includes(id) || session.read.viewpoint.hiddenTeamIds.includes(id));
  const teamIds = [...new Set([...kept, ...idsOf(added)])];
  if (teamIds.length === 0) throw invalidArgument("teamIds", "should not be empty");
  if (
    project &&
    (await session.read.exists("issues", { projectId: project.id, teamId: missingFrom(teamIds, before) }))
  ) {
    throw refused("A team that has issues in the project cannot be removed from it.");
  }
  return teamIds;
}

/** Checks the lists and dates among `given`, and puts the lists in their stored form. */
async function checked(session: Session, given: Changes, project?: Project): Promise<Changes> {
  const values = { ...given };
  if (given.teamIds) values.teamIds = await checkedTeams(session, given.teamIds, project);
  const { teamIds = [], leadId, startDate, targetDate } = { ...project, ...values };
  if (given.memberIds || given.leadId) {
    const members = await allReferred(session, "users", "memberIds", [
      ...(given.memberIds ?? []),
      ...(leadId ? [leadId] : []),
    ]);
    if (members.some(({ app }) => app))
      throw refused("An application user cannot lead a project or be a member of one.");
    if (given.memberIds || !project) values.memberIds = idsOf(members, project?.memberIds);
  }
  if (given.labelIds) {
    const labels = await allReferred(session, "project_labels", "labelIds", given.labelIds);
    await checkLabels(session, "project_labels", labels, teamIds, project?.labelIds);
    values.labelIds = idsOf(labels, project?.labelIds);
  }
  if ((given.startDate || given.targetDate) && startDate && targetDate && startDate > targetDate) {
    throw refused("A project's start date must not be after its target date.");
  }
  return values;
}

async function createProject(given: Changes, session: Session, input: Args): Promise<Project> {
  const { read, write, viewer, now } = session;
  const values = await checked(session, given);
  if (input.useDefaultTemplate) {
    const { defaultProjectTemplateId } = await read.get("teams", values.teamIds![0]!);
    throw defaultProjectTemplateId
      ? notImplemented("applying a project's template")
      : refused("The team has no default project template.");
  }
  const status = values.statusId
    ? await read.get("project_statuses", values.statusId)
    : firstOfType(await read.where("project_statuses", {}), "backlog", "planned", "started");
  if (!status) throw refused("The workspace has no project status for a new project.");
  return write.create("projects", {
    ...values,
    ...progressTimes({}, status.type, now),
    ...newPage(session, "project", values.name),
    statusId: status.id,
    creatorId: viewer.id,
  });
}

async function updateProject(project: Project, given: Changes, session: Session): Promise<Project> {
  const values = await checked(session, given, project);
  if (values.trashed === null) values.trashed = project.trashed && false;
  const { name, statusId, leadId } = changesTo(project, values);
  const effects: Changes = renamedPage(session, "project", project, name);
  if (statusId) {
    const times = progressTimes(project, (await session.read.get("project_statuses", statusId)).type, session.now);
    // Unlike an issue, a project keeps the time at which it was first started.
    times.startedAt ??= project.startedAt;
    Object.assign(effects, Object.fromEntries(Object.entries(times).filter(([column]) => !(column in values))));
  }
  if (leadId && !values.memberIds) effects.memberIds = [...new Set([...project.memberIds, leadId])];
  return session.write.update("projects", project, values, effects);
}

async function relabel(project: Project, session: Session, { labelId }: Args, add: boolean): Promise<Project> {
  const { id } = await referred(session, "project_labels", "labelId", labelId as string);
  return updateProject(
    project,
    { labelIds: add ? [...project.labelIds, id] : missingFrom([id], project.labelIds) },
    session,
  );
}

export const queries: Operations = { project: one("projects"), projects: list("projects") };

export const mutations: Operations = {
  projectCreate: creates("projects", { inputs: `id useDefaultTemplate ${INPUTS}`, rules: EFFORT_RULES }, createProject),
  projectUpdate: updates(
    "projects",
    { inputs: `completedAt canceledAt trashed ${INPUTS}`, rules: EFFORT_RULES },
    updateProject,
  ),
  projectAddLabel: onRow("projects", (project, session, args) => relabel(project, session, args, true)),
  projectRemoveLabel: onRow("projects", (project, session, args) => relabel(project, session, args, false)),
  projectArchive: onRow(
    "projects",
    (project, session, { trash }) => archive(session, "projects", project, trash === true),
    "trash",
  ),
  projectDelete: trashes("projects"),
  projectUnarchive: unarchives("projects"),
};
