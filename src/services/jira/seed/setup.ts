import type { SeedRows, TemplateRows, WholeRows } from "../../contract.js";
import { referencedRows } from "../../kit/setup.js";
import { tables, type Issue, type JiraTables } from "../tables.js";
import { contentIn, firstChoice, largeTables } from "./ids.js";
import { completeKeys } from "./issues.js";

/** A row steps past ids that are taken, and a run of this many is as good as impossible. */
const STEPS = [0, 1, 2, 3, 4, 5, 6, 7];

function lastIssues({ issues }: WholeRows<JiraTables>): Issue[] {
  const last = new Map<string, Issue>();
  for (const issue of issues) if (issue.number > (last.get(issue.project)?.number ?? 0)) last.set(issue.project, issue);
  return [...last.values()];
}

/** The issues that the new rows name, each project's last, and the rows whose ids they might otherwise be given. */
export function setupNeeds(
  added: SeedRows<JiraTables>,
  template: TemplateRows<JiraTables>,
): Partial<WholeRows<JiraTables>> {
  const last = template.once(lastIssues);
  const issues = added.issues.map((issue) => ({ ...issue }));
  completeKeys({ projects: [...template.all.projects], issues: [...last, ...issues] });
  const needs: Record<string, object[]> = { watchers: [] };
  for (const table of largeTables) {
    const rows: object[] = table === "issues" ? issues : added[table];
    const ids = rows.flatMap((row) => STEPS.map((step) => String(firstChoice(contentIn(table, row)) + step)));
    needs[table] = template.where(table, "id", ids);
  }
  needs.issues = [...new Set([...needs.issues!, ...last, ...referencedRows(tables, added, template).issues])];
  return needs;
}
