// What several entities' descriptions have in common.
import type { Json } from "../../../store/tables.js";
import { groupBy } from "../../kit/lists.js";
import {
  expression,
  lookUp,
  referring,
  sortBy,
  type Expression,
  type OtherKey,
  type Relation,
  type Sort,
} from "../model/entity.js";
import { allOf, type RowSql } from "../model/statement.js";
import type { Viewing } from "../model/viewing.js";
import type { EntityTable, Stored } from "../tables/index.js";

export const inVisibleTeam =
  (column = "teamId"): RowSql =>
  (row, statement) =>
    `(${row}."${column}" = ANY(${statement.array(statement.viewpoint.hiddenTeamIds)})) IS NOT TRUE`;

/** Visible if the row that `column` refers to is, or if it refers to none. */
export const visibleWith =
  (column: string, table: EntityTable, visible: RowSql): RowSql =>
  (row, statement) => {
    const other = statement.alias();
    const found = `SELECT FROM ${table} ${other} WHERE ${other}.id = ${row}."${column}" AND ${visible(other, statement)}`;
    return `(${row}."${column}" IS NULL OR EXISTS (${found}))`;
  };

export const visibleIfAll =
  (...conditions: RowSql[]): RowSql =>
  (row, statement) =>
    allOf(...conditions.map((condition) => condition(row, statement)));

export const projectIsVisible: RowSql = (row, statement) =>
  `(${row}."teamIds" = '[]' OR NOT ${row}."teamIds" <@ ${statement.value(statement.viewpoint.hiddenTeamIds, "json")})`;

export const withIssue = (column = "issueId"): RowSql => visibleWith(column, "issues", inVisibleTeam());
export const withProject = (column = "projectId"): RowSql => visibleWith(column, "projects", projectIsVisible);
export const withInitiative = visibleWith("initiativeId", "initiatives", inVisibleTeam("leadTeamId"));
export const documentIsVisible = visibleIfAll(
  inVisibleTeam(),
  withIssue(),
  withProject(),
  withInitiative,
  visibleWith("cycleId", "cycles", inVisibleTeam()),
);

/** For a name that is stored in capitals and may be given in any case. */
export const byCapitals =
  (name: RowSql): OtherKey =>
  (row, statement, key) =>
    `${name(row, statement)} = ${statement.value(key.toUpperCase())}`;

/** A page's slug id, alone or at the end of its URL's last part. */
export const bySlug: OtherKey = (row, statement, key) =>
  `${row}."slugId" IN (${statement.value(key)}, ${statement.value(key.slice(key.lastIndexOf("-") + 1))})`;

export const always = (value: boolean): Expression => expression("boolean", () => String(value));

export function joinedText(...columns: string[]): Expression {
  return expression("text", (row) => `concat_ws(' ', ${columns.map((column) => `${row}."${column}"`).join(", ")})`);
}

/** The place of a value among `order`, for sorting. */
export function rankOf(value: Expression, order: readonly string[]): Expression {
  return expression(
    "integer",
    (row, statement) => `array_position(${statement.array(order)}, ${value.sql(row, statement)})`,
  );
}

export const column = (name: string, kind: Expression["kind"] = "text"): Expression =>
  expression(kind, (row) => `${row}."${name}"`);

export const byUserName = (reference: string): Sort => sortBy(lookUp(reference, "users", "name"));

/** Descending puts urgent first. */
export const byPriority: Sort = {
  options: ["noPriorityFirst", "usePrioritySortOrderTiebreaker"],
  by: ({ noPriorityFirst, usePrioritySortOrderTiebreaker }) => [
    expression("integer", (row) => `coalesce(5 - nullif(${row}.priority, 0), ${noPriorityFirst ? 5 : 0})`),
    ...(usePrioritySortOrderTiebreaker ? [expression("number", (row) => `-${row}."prioritySortOrder"`)] : []),
  ],
};

export const byTimes = { createdAt: "createdAt", updatedAt: "updatedAt" };

/** The API says null where the table says false. */
export const trashed = (row: { trashed: boolean | null }): true | null => row.trashed || null;

/** Of a search result, whose first sort key is its relevance or else a time. */
export function metadata(row: object): Json {
  const { key0 } = row as { key0: number | string };
  return { score: typeof key0 === "number" ? key0 : Date.parse(key0), context: {} };
}

export const reactionsTo = (column: string): Relation => referring("reactions", column);

export const reactionData =
  (table: EntityTable) =>
  async ({ id }: { id: string }, { read }: Viewing): Promise<Json> => {
    const byEmoji = groupBy(await read.list<Stored<"reactions">>(table, id, "reactions"), ({ emoji }) => emoji);
    return [...byEmoji].map(([emoji, reactions]) => ({
      emoji,
      reactions: reactions.map(({ id, createdAt, userId }) => ({ id, reactedAt: createdAt, userId })),
    }));
  };

const CONTENT_OWNERS = {
  issues: "issue",
  projects: "project",
  project_milestones: "projectMilestone",
  initiatives: "initiative",
  documents: "document",
} as const;

/** Long text is a column of its owner here, so its `DocumentContent` has the owner's id and times. */
export function documentContent(
  table: keyof typeof CONTENT_OWNERS,
  { id, createdAt, updatedAt }: { id: string; createdAt: string; updatedAt: string },
  content: string | null,
  { read }: Viewing,
): object | null {
  if (content === null) return null;
  return { id, createdAt, updatedAt, content, [CONTENT_OWNERS[table]]: () => read.load(table, id) };
}

/** The issues that count towards the progress of the row that their `column` refers to. */
const workOf = (column: string, row: string): string => `(
  SELECT coalesce(i.estimate, 0)::numeric AS points,
    CASE s.type WHEN 'completed' THEN 1 WHEN 'started' THEN 0.25 ELSE 0 END AS done
  FROM issues i JOIN workflow_states s ON s.id = i."stateId"
  WHERE i."${column}" = ${row}.id AND i.trashed IS NOT TRUE AND s.type IN ('backlog', 'unstarted', 'started', 'completed')
) work`;

/** From 0 to 1, by estimates if there are any and else by count. */
export const progressSql = (column: string, row: string): string => `(SELECT CASE
    WHEN count(*) = 0 THEN 0
    WHEN sum(points) = 0 THEN avg(done)
    WHEN sum(points * done) = sum(points) AND min(done) < 1 THEN 0.999
    ELSE sum(points * done) / sum(points) END
  FROM ${workOf(column, row)})`;

export const progressOf = (column: string): Expression => expression("number", (row) => progressSql(column, row));
export const scopeOf = (column: string): Expression =>
  expression("number", (row) => `(SELECT coalesce(sum(points), 0) FROM ${workOf(column, row)})`);
