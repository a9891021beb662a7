import { groupBy } from "../../kit/lists.js";
import { seededId } from "../seed/support.js";
import type { IssueRecord, LinearDraft } from "./records.js";
import { teamIdOf } from "./teams.js";

export const projectIdOf = ({ project }: IssueRecord): string | undefined =>
  project.id ?? (project.name && seededId("projects", project.name));

export function milestoneIdOf(issue: IssueRecord): string | undefined {
  const { id, name } = issue.milestone;
  return projectIdOf(issue) && (id ?? (name && seededId("project_milestones", projectIdOf(issue), name)));
}

export const cycleIdOf = ({ key, cycle }: IssueRecord): string | undefined =>
  cycle.startsAt && seededId("cycles", key, cycle.number ?? cycle.startsAt);

/** The issues under each id, but for those with none. */
function groups(
  issues: readonly IssueRecord[],
  idOf: (issue: IssueRecord) => string | undefined,
): [string, IssueRecord[]][] {
  return [...groupBy(issues, idOf)].flatMap(([id, group]) => (id === undefined ? [] : [[id, group]]));
}

const createdAtOf = (issues: readonly IssueRecord[]): string | undefined =>
  issues.flatMap(({ times }) => times.createdAt ?? []).sort()[0];

function statusOf(issues: readonly IssueRecord[]): string {
  if (!issues.some(({ times }) => times.startedAt ?? times.completedAt)) return "backlog";
  return issues.every(({ times }) => times.completedAt ?? times.canceledAt) ? "completed" : "started";
}

export function addProjects(draft: LinearDraft, all: readonly IssueRecord[]): void {
  const initiatives = new Set<string>();
  for (const [id, issues] of groups(all, projectIdOf)) {
    const name = issues.find(({ project }) => project.name)?.project.name ?? "Untitled project";
    draft.add("projects", { id, name, statusId: statusOf(issues), createdAt: createdAtOf(issues) }, issues[0]!.line);
    draft.note("invented", "projects' statuses, from the progress of their issues");
    for (const initiative of new Set(issues.flatMap((issue) => issue.initiatives))) {
      const initiativeId = seededId("initiatives", initiative);
      if (!initiatives.has(initiative)) draft.add("initiatives", { id: initiativeId, name: initiative });
      initiatives.add(initiative);
      draft.add("initiative_to_projects", { id: seededId(initiativeId, id), initiativeId, projectId: id });
    }
  }
  for (const [id, issues] of groups(all, milestoneIdOf)) {
    const first = issues[0]!;
    const name = first.milestone.name ?? "Untitled milestone";
    draft.add(
      "project_milestones",
      { id, name, projectId: projectIdOf(first), createdAt: createdAtOf(issues) },
      first.line,
    );
  }
  const adrift = all.filter((issue) => !projectIdOf(issue) && (issue.milestone.name ?? issue.initiatives[0]));
  draft.note("left out", "milestones and initiatives of issues that have no project", adrift.length);
}

export function addCycles(draft: LinearDraft, all: readonly IssueRecord[]): void {
  const exportedAt =
    all
      .flatMap(({ times }) => times.updatedAt ?? times.createdAt ?? [])
      .sort()
      .at(-1) ?? "";
  for (const [id, [first]] of groups(all, cycleIdOf)) {
    const { number, name, startsAt, endsAt } = first!.cycle;
    const completedAt = endsAt !== undefined && endsAt <= exportedAt ? endsAt : undefined;
    // A cycle with no name of its own is exported under its number.
    const ownName = name === `Cycle ${number}` ? undefined : name;
    draft.add(
      "cycles",
      { id, teamId: teamIdOf(first!), number, name: ownName, startsAt, endsAt, completedAt },
      first!.line,
    );
  }
  const undated = all.filter(({ cycle }) => !cycle.startsAt && (cycle.number ?? cycle.name) !== undefined);
  draft.note("left out", "issues' cycles that have no start", undated.length);
}
