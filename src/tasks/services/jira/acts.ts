// What an agent may be asked to do in Jira.
import type { SolutionCall } from "../../../protocol/solution.js";
import type { Person } from "../../companies/company.js";
import { addDays, type Day, iso, timeOn } from "../../days.js";
import type { Act, Spec } from "../../family.js";
import type { Wording } from "../../vocabulary/board.js";
import { accountId, type Resolution } from "./site.js";
import { API, type Issue, type NumberField, type Project } from "./stage.js";

const call = (method: "POST" | "PUT", path: string, body: object): SolutionCall => ({
  service: "jira",
  method,
  path: `${API}/${path}`,
  body,
});

const changed = ({ key }: Issue, expected_changes: Spec): Spec => ({
  ...{ diff_type: "changed", entity: "jira.issues", where: { key } },
  ...{ expected_changes, expected_count: 1 },
});

/** Takes these transitions in turn, of which the last asks for the resolution. */
export function resolve(issue: Issue, transitionIds: readonly string[], resolution: Resolution): Act {
  return {
    calls: transitionIds.map((id) =>
      call("POST", `issue/${issue.key}/transitions`, {
        transition: { id },
        ...(id === transitionIds.at(-1) && { fields: { resolution: { name: resolution } } }),
      }),
    ),
    assertions: [changed(issue, { status: { to: { eq: "Done" } }, resolution: { to: { eq: resolution } } })],
  };
}

/** Keeps the labels that it has, and may fill in a number too. */
export function addLabel(issue: Issue, label: string, number?: { field: NumberField; value: number }): Act {
  const body = { update: { labels: [{ add: label }] }, ...(number && { fields: { [number.field.id]: number.value } }) };
  const changes = {
    labels: { to: { same_items: [...(issue.given.labels ?? []), label] } },
    ...(number && { custom_fields: { to: { eq: { [number.field.name]: number.value } } } }),
  };
  return { calls: [call("PUT", `issue/${issue.key}`, body)], assertions: [changed(issue, changes)] };
}

/** Nothing, if it has just these already. */
export function replaceFixVersions(issue: Issue, versions: readonly string[]): Act | undefined {
  const names = versions.toSorted();
  if (names.join() === (issue.given.fixVersions ?? []).toSorted().join()) return undefined;
  return {
    calls: [call("PUT", `issue/${issue.key}`, { fields: { fixVersions: names.map((name) => ({ name })) } })],
    assertions: [changed(issue, { fix_versions: { to: { same_items: names } } })],
  };
}

/** Any start on `day`, by the office's clock, will do. */
export function logWork({ task, key }: Issue, day: Day, minutes: number, { text, holds }: Wording): Act {
  const at = (on: Day, hours: number): string => iso(timeOn(task.company.place.zone, on, hours));
  const [seconds, started_at] = [60 * minutes, { gte: at(day, 0), lt: at(addDays(day, 1), 0) }];
  const body = { started: at(day, 12).replace("Z", "+0000"), timeSpentSeconds: seconds, comment: text };
  const where = { issue_key: key, seconds, started_at, visible_text: holds };
  return {
    calls: [call("POST", `issue/${key}/worklog`, body)],
    assertions: [{ diff_type: "added", entity: "jira.worklogs", where, expected_count: 1 }],
  };
}

export interface NewBug {
  readonly summary: string;
  readonly label: string;
  readonly priority: string;
  readonly assignee: Person;
  readonly due: Day;
}

/** Its description is the agent's to word. */
export function createBug({ key }: Project, { summary, label, priority, assignee, due }: NewBug): Act {
  const fields = {
    ...{ project: { key }, issuetype: { name: "Bug" }, summary, labels: [label], priority: { name: priority } },
    ...{ assignee: { accountId: accountId(assignee) }, duedate: due },
  };
  const where = {
    ...{ project: key, type: "Bug", summary, labels: { same_items: [label] }, priority },
    ...{ assignee_id: accountId(assignee), due_date: due },
  };
  return {
    calls: [call("POST", "issue", { fields })],
    assertions: [{ diff_type: "added", entity: "jira.issues", where, ignore: ["description"], expected_count: 1 }],
  };
}
