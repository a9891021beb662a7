// Completes the site and its projects, with whatever the issues name and no row declares.
import { groupBy } from "../../kit/lists.js";
import type { Transition } from "../tables.js";
import { ISSUE_TYPES, LINK_TYPES, openWorkflow, PRIORITIES, RESOLUTIONS, STATUSES } from "../vocabulary.js";
import { assignIds, NARROW, SMALL, uuidOf } from "./ids.js";
import type { Directory } from "./people.js";
import type { Rows } from "./shorthand.js";

const DONE = /^(done|closed|resolved|complete|cancel|reject|declined|won.?t|duplicate|released|shipped|approved$)/i;
const NEW = /^(to.?do|open|new|backlog|selected|reopened|triage|requested|draft|planned)/i;
const STAGES = ["new", "indeterminate", "done"];

export const categoryOf = (status: string): string => STAGES[DONE.test(status) ? 2 : NEW.test(status) ? 0 : 1]!;

function others(known: readonly string[], used: readonly (string | null | undefined)[]): string[] {
  return [...new Set(used)].filter((name): name is string => !!name && !known.includes(name)).sort();
}

function completeSite(rows: Rows): void {
  if (rows.sites.length === 0) rows.sites.push({});
  const site = rows.sites[0]!;
  const used = (column: "type" | "priority" | "resolution"): (string | null | undefined)[] =>
    rows.issues.map((issue) => issue[column]);
  const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);
  site.name ??= "example";
  site.cloud_id ??= uuidOf(`site ${site.name}`);
  site.issue_types ??= [
    ...ISSUE_TYPES,
    ...others(namesOf(ISSUE_TYPES), [...used("type"), ...rows.projects.flatMap((row) => row.issue_types ?? [])]).map(
      (name) => ({ name, level: /^sub-?task$/i.test(name) ? -1 : 0 }),
    ),
  ];
  site.priorities ??= [...PRIORITIES, ...others(PRIORITIES, used("priority"))];
  site.resolutions ??= [...RESOLUTIONS, ...others(RESOLUTIONS, used("resolution"))];
  site.link_types ??= [
    ...LINK_TYPES,
    ...others(
      namesOf(LINK_TYPES),
      rows.issue_links.map(({ type }) => type),
    ).map((name) => ({ name, inward: name.toLowerCase(), outward: name.toLowerCase() })),
  ];
}

function completeWorkflows(rows: Rows): void {
  const categories = new Map(rows.statuses.map((row) => [row.name, (row.category ??= categoryOf(row.name ?? ""))]));
  const stageOf = (status: string): number => STAGES.indexOf(categories.get(status) ?? categoryOf(status));
  for (const project of rows.projects) {
    const given = project.transitions as Partial<Transition>[] | undefined;
    if (project.statuses === undefined) {
      const named = (given ?? []).flatMap(({ from, to }) => [from ?? [], to ?? []].flat().map(String));
      const used = rows.issues.flatMap((issue) => (issue.project === project.key ? issue.status : []));
      const first = given ? [...new Set(named)] : STATUSES;
      project.statuses = [...first, ...others(first, used)].sort((a, b) => stageOf(a) - stageOf(b));
    }
    project.transitions ??= openWorkflow(project.statuses);
    for (const [index, transition] of project.transitions.entries()) {
      transition.id = String(transition.id ?? `${index + 1}1`);
      transition.name ??= transition.to ?? null;
    }
  }
  for (const name of new Set([...STATUSES, ...rows.projects.flatMap(({ statuses }) => statuses!)])) {
    if (!categories.has(name)) rows.statuses.push({ name, category: categoryOf(name) });
  }
  assignIds(rows.statuses, ({ name }) => [name], NARROW);
}

function addNamed(rows: Rows, table: "components" | "versions", columns: readonly ListColumn[]): void {
  const known = new Set(rows[table].map(({ project, name }) => `${project} ${name}`));
  for (const issue of rows.issues) {
    for (const column of columns) {
      for (const name of issue[column] ?? []) {
        if (!known.has(`${issue.project} ${name}`)) rows[table].push({ project: issue.project, name });
        known.add(`${issue.project} ${name}`);
      }
    }
  }
  assignIds<{ id?: string; project?: string; name?: string }>(rows[table], (row) => [row.project, row.name], NARROW);
}

type ListColumn = "components" | "fix_versions" | "affects_versions";

function completeBoards(rows: Rows, { idOf }: Directory): void {
  const scrumBoardOf = (key: string): Rows["boards"][number] | undefined =>
    rows.boards.find(({ project, type = "scrum" }) => project === key && type === "scrum");
  for (const { project, board_id } of rows.sprints) {
    if (project && board_id === undefined && !scrumBoardOf(project)) rows.boards.push({ project });
  }
  const made = rows.boards.flatMap((board) => {
    board.name ??= board.project ? `${board.project} board` : undefined;
    if (board.filter_id !== undefined) return [];
    const filter: Rows["filters"][number] = {
      name: `Filter for ${board.name}`,
      jql: board.jql ?? (board.project ? `project = "${board.project}" ORDER BY Rank ASC` : undefined),
      owner_id: (rows.projects.find(({ key }) => key === board.project) ?? rows.projects[0])?.lead_id,
      shared_with: [board.project ? `project:${board.project}` : "authenticated"],
    };
    rows.filters.push(filter);
    return { board, filter };
  });
  for (const filter of rows.filters) {
    filter.owner_id = idOf(filter.owner_id);
    filter.favourite_of &&= filter.favourite_of.map(idOf);
  }
  assignIds(rows.filters, ({ name, owner_id }) => [name, owner_id], NARROW);
  for (const { board, filter } of made) board.filter_id = filter.id;
  assignIds(rows.boards, ({ name }) => [name], SMALL);
  for (const sprint of rows.sprints) {
    if (sprint.project) sprint.board_id ??= scrumBoardOf(sprint.project)?.id;
    sprint.created_at ??= sprint.start_at ?? undefined;
    if (sprint.state === "closed") sprint.completed_at ??= sprint.end_at;
  }
  assignIds(rows.sprints, ({ name, board_id }) => [name, board_id], SMALL);
}

export function completeProjects(rows: Rows, directory: Directory): void {
  const { idOf } = directory;
  const lead = (rows.users.find(({ is_admin }) => is_admin) ?? rows.users[0])?.account_id;
  const declared = groupBy(rows.projects, ({ key }) => key);
  for (const key of new Set(rows.issues.map(({ project }) => project))) {
    if (key !== undefined && !declared.has(key)) rows.projects.push({ key });
  }
  completeSite(rows);
  for (const project of rows.projects) {
    project.name ??= project.key;
    project.lead_id = idOf(project.lead_id ?? lead);
    project.members &&= project.members.map(idOf);
    project.admins &&= project.admins.map(idOf);
    project.issue_types ??= rows.sites[0]!.issue_types!.map(({ name }) => String(name));
  }
  assignIds(rows.projects, ({ key }) => [key], NARROW);
  completeWorkflows(rows);
  addNamed(rows, "components", ["components"]);
  addNamed(rows, "versions", ["fix_versions", "affects_versions"]);
  for (const component of rows.components) component.lead_id = idOf(component.lead_id);
  assignIds(rows.fields, ({ name }) => [name], NARROW, "customfield_");
  completeBoards(rows, directory);
}
