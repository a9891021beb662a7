import type { TemplateRows, WholeRows } from "../../contract.js";
import { referencedRows } from "../../kit/setup.js";
import { parseIdentifier } from "../rules/naming.js";
import { type LinearTables, tables } from "../tables/index.js";
import type { Seed } from "./support.js";

type Rows = WholeRows<LinearTables>;

/** For each team's key, the issue that has or had its highest number. */
function lastIssues({ issues }: Rows): Rows["issues"] {
  const last = new Map<string, { number: number; issue: Rows["issues"][number] }>();
  for (const issue of issues) {
    for (const text of [issue.identifier, ...(issue.previousIdentifiers ?? [])]) {
      const { key = "", number = 0 } = parseIdentifier(text) ?? {};
      if (number > (last.get(key)?.number ?? 0)) last.set(key, { number, issue });
    }
  }
  return [...last.values()].map(({ issue }) => issue);
}

/** Beyond what the added rows refer to: the workspace's settings, and what numbers and orders go on from. */
export function setupNeeds(added: Seed, template: TemplateRows<LinearTables>): Rows {
  const { organizations, teams, workflow_states, project_statuses, project_labels } = template.all;
  // A reply takes its subject from its parent.
  const parents = template.where(
    "comments",
    "id",
    added.comments.map(({ parentId }) => parentId),
  );
  const needed = referencedRows(tables, { ...added, comments: [...parents, ...added.comments] }, template);
  const issues = [...needed.issues, ...(added.issues.length > 0 ? template.once(lastIssues) : [])];
  const members = [...needed.projects, ...added.projects].flatMap(({ memberIds }) => memberIds ?? []);
  const projectsWithMilestones = added.project_milestones.map(({ projectId }) => projectId);
  return {
    ...needed,
    ...{ organizations, teams, workflow_states, project_statuses, project_labels, issues },
    users: template.where("users", "id", members),
    issue_label_issue_association: template.where(
      "issue_label_issue_association",
      "issue_id",
      issues.map(({ id }) => id),
    ),
    cycles: template.where(
      "cycles",
      "teamId",
      added.cycles.map(({ teamId }) => teamId),
    ),
    project_milestones: [
      ...needed.project_milestones,
      ...template.where("project_milestones", "projectId", projectsWithMilestones),
    ],
  };
}
