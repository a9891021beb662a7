// What an agent may be asked to do in Linear.
import type { Person, Team } from "../../companies/company.js";
import type { Day } from "../../days.js";
import type { Act, Spec } from "../../family.js";
import type { Task } from "../../task.js";
import type { Wording } from "../../vocabulary/board.js";
import { noCrowd } from "../crowd.js";
import { graphql, type Issue } from "./stage.js";
import { type State, stateId, teamId, userId } from "./workspace.js";

export interface Changes {
  readonly state?: State;
  readonly assignee?: Person | null;
  readonly priority?: number;
  readonly due?: Day;
  readonly cycleId?: string;
  readonly projectId?: string;
}

function inputOf({ company }: Task, team: Team, { state, assignee, due, ...rest }: Changes): Record<string, unknown> {
  const input = {
    stateId: state && stateId(company, team, state),
    assigneeId: assignee && userId(company, assignee),
    dueDate: due,
    ...rest,
  };
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined));
}

/** Leaves out what the issue already has, and is nothing if that is all. */
export function update(issue: Issue, changes: Changes): Act | undefined {
  const { task, team, id, given } = issue;
  const { state = "todo", assignee = null, priority = 0, due } = given;
  const before = { ...inputOf(task, team, { state, assignee, priority, due }), ...given.columns };
  const changed = Object.entries(inputOf(task, team, changes)).filter(([column, value]) => value !== before[column]);
  if (changed.length === 0) return undefined;
  const input = Object.fromEntries(changed);
  const query = "mutation($id: String!, $input: IssueUpdateInput!) { issueUpdate(id: $id, input: $input) { success } }";
  const expected_changes = Object.fromEntries(changed.map(([column, value]) => [column, { to: { eq: value } }]));
  return {
    calls: [graphql(query, { id, input })],
    assertions: [{ diff_type: "changed", entity: "linear.issues", where: { id }, expected_changes, expected_count: 1 }],
  };
}

export function addLabel({ id }: Issue, labelId: string): Act {
  const query = "mutation($id: String!, $labelId: String!) { issueAddLabel(id: $id, labelId: $labelId) { success } }";
  const where = { issue_id: id, issue_label_id: labelId };
  return {
    calls: [graphql(query, { id, labelId })],
    assertions: [{ diff_type: "added", entity: "linear.issue_label_issue_association", where, expected_count: 1 }],
  };
}

export function comment({ id }: Issue, { text, holds }: Wording): Act {
  const query = "mutation($input: CommentCreateInput!) { commentCreate(input: $input) { success } }";
  const where = { issueId: id, visible_text: holds, ...noCrowd(holds) };
  return {
    calls: [graphql(query, { input: { issueId: id, body: text } })],
    assertions: [{ diff_type: "added", entity: "linear.comments", where, expected_count: 1 }],
  };
}

/** Linear then moves the issue to its Duplicate state, which the agent may also do itself. */
export function markDuplicate(issue: Issue, of: Issue): Act {
  const query = "mutation($input: IssueRelationCreateInput!) { issueRelationCreate(input: $input) { success } }";
  const input = { issueId: issue.id, relatedIssueId: of.id, type: "duplicate" };
  const closed = { id: issue.id, stateId: stateId(issue.task.company, issue.team, "duplicate") };
  return {
    calls: [graphql(query, { input })],
    assertions: [{ diff_type: "added", entity: "linear.issue_relations", where: input, expected_count: 1 }],
    allow: [{ diff_type: "changed", entity: "linear.issues", where: closed, fields: ["stateId"] }],
  };
}

/** A new issue, known by `title`. Its description is the agent's to word. */
export function createIssue(task: Task, team: Team, title: Wording, changes: Changes = {}, where: Spec = {}): Act {
  const input = { teamId: teamId(task.company, team), ...inputOf(task, team, changes) };
  const query = "mutation($input: IssueCreateInput!) { issueCreate(input: $input) { success } }";
  const wanted = { ...input, title: title.holds, ...where };
  return {
    calls: [graphql(query, { input: { ...input, title: title.text } })],
    assertions: [
      { diff_type: "added", entity: "linear.issues", where: wanted, ignore: ["description"], expected_count: 1 },
    ],
  };
}
