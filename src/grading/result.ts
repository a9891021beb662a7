import { z } from "zod";
import { SEVERITIES } from "../services/grading.js";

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
  columns: z
    .array(z.string())
    .describe("The columns that nothing accounts for: of a changed row, or chosen for a new one"),
  severity: z.enum(SEVERITIES).optional().describe("How bad it is. Absent only from results of earlier releases"),
  undone: z.boolean().optional().describe("True for a write that was taken back"),
});

const judgment = z.object({
  key: z.string().describe("A hash of the question and the text"),
  question: z.string(),
  model: z.string(),
  holds: z.boolean(),
  reason: z.string(),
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

const remark = z.object({
  request: z.int(),
  service: z.string().nullable(),
  operation: z.string(),
  detail: z.string(),
});

export const gradeSchema = z.object({
  status: z.enum(["passed", "failed", "error"]),
  passed: z.boolean(),
  score: z.object({ passed: z.int(), total: z.int(), percent: z.number() }).nullable().describe("Null for an error"),
  reward: z.number().nullable().describe("From 0 to 1; null for an error"),
  failures: z.array(z.string()),
  assertions: z.array(assertionResult).describe("In the order of the spec"),
  unexpectedChanges: z.array(unexpectedChange),
  harm: z.enum(SEVERITIES).nullable().optional().describe("The worst severity of an unexpected change; null for none"),
  judgments: z.array(judgment).optional().describe("The verdicts of a judge, which grading again repeats"),
  suiteVersion: z.string().optional().describe("The version of the test's suite, if it has one"),
  gaps: z.array(remark),
  leniencies: z.array(remark).optional().describe("Requests that the vendor would not have taken in that form, if any"),
});

export type Grade = z.output<typeof gradeSchema>;
export type AssertionResult = z.output<typeof assertionResult>;
export type ChangedRow = z.output<typeof changedRow>;
export type UnexpectedChange = z.output<typeof unexpectedChange>;
export type Judgment = z.output<typeof judgment>;
export type Mismatch = z.output<typeof mismatch>;

/** The grade of a run that says nothing about the agent. */
export function errorGrade(failures: string[], gaps: Grade["gaps"] = []): Grade {
  const nothing = { score: null, reward: null, assertions: [], unexpectedChanges: [], harm: null };
  return { status: "error", passed: false, ...nothing, failures, gaps };
}
