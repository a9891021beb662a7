// What several jobs, checks or statuses come to together.
export interface Progress {
  readonly status?: string | undefined;
  readonly conclusion?: string | null | undefined;
}

export type Verdict = "success" | "pending" | "failure";

const HARMLESS = ["success", "neutral", "skipped"];

export const verdictOfCheck = ({ status, conclusion }: Progress): Verdict =>
  status !== "completed" ? "pending" : HARMLESS.includes(conclusion!) ? "success" : "failure";

export const verdictOfStatus = ({ state }: { state: string }): Verdict =>
  state === "error" ? "failure" : (state as Verdict);

export const worstOf = (verdicts: readonly Verdict[]): Verdict =>
  verdicts.includes("failure") ? "failure" : verdicts.includes("pending") ? "pending" : "success";

export function outcomeOfJobs(jobs: readonly Progress[]): { status: string; conclusion: string | null } {
  if (jobs.every(({ status }) => status === "queued")) return { status: "queued", conclusion: null };
  if (jobs.some(({ status }) => status !== "completed")) return { status: "in_progress", conclusion: null };
  const failed = jobs.filter((job) => verdictOfCheck(job) === "failure");
  const conclusion =
    failed.length === 0 ? "success" : failed.every((job) => job.conclusion === "cancelled") ? "cancelled" : "failure";
  return { status: "completed", conclusion };
}
