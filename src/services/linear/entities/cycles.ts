import { expression, referring, type Entities, type Expression } from "../model/entity.js";
import type { RowSql } from "../model/statement.js";
import { byCapitals, inVisibleTeam, progressOf } from "./shared.js";

const isPast: RowSql = (row, { now }) => `(${row}."completedAt" IS NOT NULL OR ${row}."endsAt" <= ${now})`;
const isFuture: RowSql = (row, { now }) => `(${row}."completedAt" IS NULL AND ${row}."startsAt" > ${now})`;
export const cycleIsActive: RowSql = (row, statement) =>
  `NOT (${isPast(row, statement)} OR ${isFuture(row, statement)})`;

/** Whether a cycle is the first, in `direction`, of its team's cycles that meet `condition`. */
function isNearest(condition: RowSql, direction: "ASC" | "DESC"): Expression {
  return expression(
    "boolean",
    (row, statement) => `((${row}.id = (SELECT other.id FROM cycles other
      WHERE other."teamId" = ${row}."teamId" AND other."archivedAt" IS NULL AND ${condition("other", statement)}
      ORDER BY other."startsAt" ${direction}, other.id LIMIT 1)) IS TRUE)`,
  );
}

/** Linear records these daily, and the replica does not. */
export const NO_PROGRESS_HISTORY = {
  completedIssueCountHistory: [],
  completedScopeHistory: [],
  inProgressScopeHistory: [],
  issueCountHistory: [],
  scopeHistory: [],
};

/** As in `ENG°12`. */
const byTeamAndNumber = byCapitals(
  (row) => `(SELECT key FROM teams WHERE id = ${row}."teamId") || '°' || ${row}.number`,
);

export const cycles: Entities["cycles"] = {
  type: "Cycle",
  visible: inVisibleTeam(),
  otherKeys: [byTeamAndNumber],
  relations: {
    issues: referring("issues", "cycleId"),
    uncompletedIssuesUponClose: referring("issues", "uncompletedInCycleUponCloseId"),
  },
  expressions: {
    isActive: expression("boolean", (row, statement) => `(${cycleIsActive(row, statement)})`),
    isPast: expression("boolean", isPast),
    isFuture: expression("boolean", isFuture),
    isNext: isNearest(isFuture, "ASC"),
    isPrevious: isNearest(isPast, "DESC"),
    progress: progressOf("cycleId"),
  },
  constants: NO_PROGRESS_HISTORY,
};
