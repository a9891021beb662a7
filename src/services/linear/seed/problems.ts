// Mistakes in a seed that column types and references do not catch.
import { z } from "zod";
import type { Row, Table } from "../../../store/tables.js";
import { historyName, TRACKED } from "../rules/history.js";
import { DEFAULT_PROJECT_STATUSES, STATE_TYPES } from "../rules/workflow.js";
import { tables, type TableName } from "../tables/index.js";
import { byId, type Seed } from "./support.js";

const PRIORITIES = [0, 1, 2, 3, 4];
const HEALTHS = ["onTrack", "atRisk", "offTrack"];
const RESOLUTIONS = ["month", "quarter", "halfYear", "year"];
const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

const CHOICES: [TableName, string, readonly unknown[]][] = [
  ["organizations", "projectUpdateRemindersDay", DAYS],
  ["organizations", "initiativeUpdateRemindersDay", DAYS],
  ["organizations", "slaDayCount", ["all", "onlyBusinessDays"]],
  ["organizations", "projectUpdatesReminderFrequency", ["never", "week", "twoWeeks", "month"]],
  ["organizations", "defaultFeedSummarySchedule", ["never", "daily", "weekly"]],
  ["workflow_states", "type", STATE_TYPES],
  ["issues", "priority", PRIORITIES],
  ["issue_labels", "groupType", ["singleSelect", "multiSelect"]],
  ["issue_relations", "type", ["blocks", "duplicate", "related", "similar"]],
  ["projects", "priority", PRIORITIES],
  ["projects", "health", HEALTHS],
  ["projects", "startDateResolution", RESOLUTIONS],
  ["projects", "targetDateResolution", RESOLUTIONS],
  ["project_labels", "groupType", ["singleSelect", "multiSelect"]],
  ["project_statuses", "type", DEFAULT_PROJECT_STATUSES.map(({ type }) => type)],
  ["project_updates", "health", HEALTHS],
  ["initiatives", "priority", PRIORITIES],
  ["initiatives", "health", HEALTHS],
  ["initiatives", "status", ["Proposed", "Planned", "Active", "Completed", "Canceled"]],
  ["initiatives", "targetDateResolution", RESOLUTIONS],
  ["initiative_updates", "health", HEALTHS],
  ["agent_sessions", "status", ["pending", "active", "awaitingInput", "stopping", "complete", "error", "stale"]],
  ["agent_activities", "type", ["thought", "action", "elicitation", "response", "error", "prompt"]],
  ["agent_activities", "signal", ["auth", "continue", "select", "stop"]],
];

/** Columns that hold a list of ids, and the table whose ids those are. */
const ID_LISTS: [TableName, string, TableName][] = [
  ["projects", "teamIds", "teams"],
  ["projects", "memberIds", "users"],
  ["projects", "labelIds", "project_labels"],
];

/** GraphQL's Int has 32 bits. Estimates are held to it too, so that their sums stay finite. */
const LARGEST_INT = 2 ** 31 - 1;
const ESTIMATES = ["estimate", "defaultIssueEstimate"];

const trackedValue = (column: string): z.ZodType =>
  column === "priority" || column === "estimate" ? z.number() : z.string();

const HistoryChanges = z
  .strictObject({
    ...Object.fromEntries(
      Object.keys(TRACKED).flatMap((column) =>
        [historyName("from", column), historyName("to", column)].map((name) => [name, trackedValue(column).nullable()]),
      ),
    ),
    addedLabelIds: z.array(z.string()),
    removedLabelIds: z.array(z.string()),
    attachmentId: z.string(),
    updatedDescription: z.boolean(),
    archived: z.boolean(),
    trashed: z.boolean(),
    relationChanges: z.array(z.object({ identifier: z.string(), type: z.string() })),
  })
  .partial();

const TREES = ["issues", "teams", "comments", "issue_labels", "project_labels"] as const;

export function findProblems(seed: Seed): string[] {
  const problems: string[] = [];
  const rowsOf = (table: TableName): Partial<Row>[] => seed[table] as Partial<Row>[];
  function check(
    table: TableName,
    column: string,
    problemOf: (value: NonNullable<Row[string]>, row: Partial<Row>) => string | false,
  ): void {
    for (const [index, row] of rowsOf(table).entries()) {
      const value = row[column];
      const problem = value != null && problemOf(value, row);
      if (problem) problems.push(`${table}[${index}].${column}: ${JSON.stringify(value)} ${problem}`);
    }
  }

  if (seed.organizations.length > 1) problems.push("organizations: a seed is one workspace, so give at most one");
  for (const [table, column, choices] of CHOICES) {
    check(table, column, (value) => !choices.includes(value) && `is not one of ${choices.join(", ")}`);
  }
  for (const [table, { columns }] of Object.entries<Table>(tables)) {
    for (const [column, { kind }] of Object.entries(columns)) {
      if (kind !== "integer" && !ESTIMATES.includes(column)) continue;
      check(
        table as TableName,
        column,
        (value) => Math.abs(value as number) > LARGEST_INT && `is beyond ${LARGEST_INT}`,
      );
    }
  }
  for (const [table, column, target] of ID_LISTS) {
    const ids = new Set(rowsOf(target).map((row) => row.id));
    check(table, column, (value) => {
      const unknown = (value as string[]).find((id) => !ids.has(id));
      return unknown !== undefined && `holds ${JSON.stringify(unknown)}, which is not in ${target}`;
    });
  }

  check("teams", "key", (key, team) => {
    if (!/^[A-Z0-9]{1,20}$/.test(key as string)) return "is not capital letters and digits";
    return rowsOf("teams").find((other) => other.key === key) !== team && "is another team's key";
  });
  const teamOf = byId(seed.teams);
  check("issues", "identifier", (identifier, { teamId, number }) => {
    const key = teamOf(teamId as string)?.key;
    return (
      key !== undefined &&
      identifier !== `${key}-${number as number}` &&
      `is not ${key}-${number as number}, its team's key and its number`
    );
  });
  check("issue_histories", "changes", (changes) => {
    const problem = HistoryChanges.safeParse(changes).error?.issues[0];
    return problem !== undefined && `is not a record of changes: ${[...problem.path, problem.message].join(": ")}`;
  });
  const stateOf = byId(seed.workflow_states);
  check("issues", "stateId", (id, issue) => {
    const state = stateOf(id as string);
    return (
      state !== undefined && issue.teamId !== undefined && state.teamId !== issue.teamId && "is a state of another team"
    );
  });
  for (const table of TREES) {
    const parents = new Map(rowsOf(table).map((row) => [row.id, row.parentId]));
    check(table, "parentId", (parentId, row) => {
      const seen = new Set();
      for (let id: Row[string] | undefined = parentId; id != null && !seen.has(id); id = parents.get(id)) seen.add(id);
      return seen.has(row.id) && "makes the row its own ancestor";
    });
  }
  return problems;
}
