import { SEED_TIME, type SeedContext } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { pageUrl, updateUrl, type PageKind } from "../rules/naming.js";
import { firstOfType, initiativeStep, progressTimes } from "../rules/workflow.js";
import { byId, fill, seededSlugId, urlKeyOf, type Seed } from "./support.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;

type Page = { id?: string; slugId?: string; url?: string };
type Update = Page & { createdAt?: string; archivedAt?: string | null; health?: string };
type Effort = Page & { health?: string | null; healthUpdatedAt?: string | null };

const earliestFirst = (a = "", b = ""): number => Number(a > b) - Number(a < b);

function completePage(seed: Seed, kind: PageKind, page: Page, name = ""): void {
  page.slugId ??= seededSlugId(page.id);
  page.url ??= pageUrl(urlKeyOf(seed), kind, name, page.slugId);
}

function completeUpdates<U extends Update>(
  kind: PageKind,
  efforts: Effort[],
  updates: U[],
  effortId: (update: U) => string | undefined,
  { template }: SeedContext,
): void {
  const effortOf = byId(efforts);
  for (const update of updates.toSorted((a, b) => earliestFirst(a.createdAt, b.createdAt)).reverse()) {
    const effort = effortOf(effortId(update));
    update.slugId ??= seededSlugId(update.id);
    update.url ??= updateUrl(effort?.url ?? "", kind, update.id ?? "");
    if (!effort || update.archivedAt) continue;
    const latest = { health: update.health ?? "onTrack", healthUpdatedAt: update.createdAt };
    const isNews = template?.has(effort) && !template.has(update) && update.createdAt! > (effort.healthUpdatedAt ?? "");
    if (isNews) Object.assign(effort, latest);
    else fill(effort, latest);
  }
}

function completeProjects(seed: Seed, context: SeedContext): void {
  const statuses = seed.project_statuses;
  const issuesOf = groupBy(seed.issues, (issue) => issue.projectId);
  for (const project of seed.projects) {
    completePage(seed, "project", project, project.name);
    const given = project.statusId;
    const status =
      statuses.find(({ id }) => id === given) ??
      statuses.find(({ name }) => name === given) ??
      (given ? firstOfType(statuses, given) : firstOfType(statuses, "backlog", "planned"));
    if (status) project.statusId = status.id;
    fill(project, progressTimes({}, status?.type ?? "backlog", project.updatedAt ?? SEED_TIME));
    const teamIds = new Set(issuesOf.get(project.id)?.flatMap((issue) => issue.teamId ?? []));
    project.teamIds ??= teamIds.size > 0 ? [...teamIds] : seed.teams.slice(0, 1).flatMap((team) => team.id ?? []);
  }
  for (const milestones of groupBy(seed.project_milestones, (milestone) => milestone.projectId).values()) {
    for (const [index, milestone] of milestones.entries()) milestone.sortOrder ??= index * 1000;
  }
  completeUpdates("project", seed.projects, seed.project_updates, (update) => update.projectId, context);
}

function completeCycles(seed: Seed, { template }: SeedContext): void {
  const teamOf = byId(seed.teams);
  for (const [teamId, cycles] of groupBy(seed.cycles, (cycle) => cycle.teamId)) {
    const team = teamOf(teamId);
    if (team) team.cyclesEnabled ??= true;
    const taken = new Set(cycles.flatMap((cycle) => (template?.has(cycle) ? cycle.number! : [])));
    let last = 0;
    for (const cycle of cycles.sort((a, b) => earliestFirst(a.startsAt, b.startsAt))) {
      while (cycle.number === undefined && taken.has(last + 1)) last += 1;
      last = cycle.number ??= last + 1;
      if (template) taken.add(last);
      const end = new Date(Date.parse(cycle.startsAt ?? SEED_TIME) + (team?.cycleDuration ?? 2) * WEEK_MS);
      if (!Number.isNaN(end.getTime())) cycle.endsAt ??= end.toISOString();
    }
  }
}

export function completePlanning(seed: Seed, context: SeedContext): void {
  completeProjects(seed, context);
  completeCycles(seed, context);
  for (const document of seed.documents) completePage(seed, "document", document, document.title);
  for (const initiative of seed.initiatives) {
    completePage(seed, "initiative", initiative, initiative.name);
    const step = initiativeStep(initiative.status ?? "Planned");
    const { startedAt, completedAt } = progressTimes({}, step, initiative.updatedAt ?? SEED_TIME);
    fill(initiative, { startedAt, completedAt });
  }
  completeUpdates("initiative", seed.initiatives, seed.initiative_updates, (update) => update.initiativeId, context);
}
