import { z } from "zod";

const row = z.record(z.string(), z.unknown());
const requestNumbers = z.array(z.int()).describe("The numbers of the requests involved, as in the request log");

const changedRow = z.object({
  type: z.enum(["added", "removed", "changed"]),
  service: z.string(),
  table: z.string(),
  key: row,
  before: row.nullable(),
  after: row.nullable(),
  requests: requestNumbers,
});

const unexpectedChange = changedRow.extend({
  columns: z.array(z.string()).describe("For a changed row, the columns that nothing accounts for"),
});

const mismatch = z.object({ column: z.string(), wanted: z.string(), found: z.string() });

const assertionResult = z.object({
  id: z.string().nullable(),
  description: z.string().nullable(),
  passed: z.boolean(),
  wanted: z.string(),
  found: z.string(),
  nearest: changedRow.extend({ mismatches: z.array(mismatch) }).nullable(),
  requests: requestNumbers,
});

export const gradeSchema = z.object({
  status: z.enum(["passed", "failed", "error"]),
  passed: z.boolean(),
  score: z.object({ passed: z.int(), total: z.int(), percent: z.number() }).nullable().describe("Null for an error"),
  reward: z.number().nullable().describe("From 0 to 1; null for an error"),
  failures: z.array(z.string()),
  assertions: z.array(assertionResult).describe("In the order of the spec"),
  unexpectedChanges: z.array(unexpectedChange),
  gaps: z.array(
    z.object({ request: z.int(), service: z.string().nullable(), operation: z.string(), detail: z.string() }),
  ),
});

export type Grade = z.output<typeof gradeSchema>;
export type AssertionResult = z.output<typeof assertionResult>;
export type ChangedRow = z.output<typeof changedRow>;
export type UnexpectedChange = z.output<typeof unexpectedChange>;
export type Mismatch = z.output<typeof mismatch>;

/** The grade of a run that says nothing about the agent. */
export function errorGrade(failures: string[], gaps: Grade["gaps"] = []): Grade {
  const nothing = { score: null, reward: null, assertions: [], unexpectedChanges: [] };
  return { status: "error", passed: false, ...nothing, failures, gaps };
}
