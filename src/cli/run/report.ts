import type { Grade } from "../../grading/result.js";
import type { Gap, Leniency } from "../../services/contract.js";
import type { Diff } from "../../store/changes.js";
import { formatDiff } from "../support/diff-text.js";
import { type Paint, printable } from "../support/terminal.js";
import type { LoggedRequest } from "../../protocol/core-types.js";
import type { ServiceDescription } from "../../protocol/server.js";

export interface RefusedStep {
  readonly request: number;
  readonly operation: string;
  readonly error: string;
  /** The service's whole reply. */
  readonly reply: string;
}

const LONGEST_REPLY = 500;

export function refusedSteps(requests: readonly LoggedRequest[]): RefusedStep[] {
  return requests.flatMap(({ number: request, origin, calls, response }) =>
    calls.flatMap(({ operation, error }) =>
      origin === "script" && error !== undefined
        ? { request, operation, error, reply: response?.body.slice(0, LONGEST_REPLY) ?? "" }
        : [],
    ),
  );
}

/** What `run --json` prints. */
export interface RunReport {
  readonly environmentId: string;
  readonly exitCode: number;
  /** How many calls the command made to simulated services. */
  readonly requestCount: number;
  readonly diff: Diff;
  readonly gaps: readonly Gap[];
  readonly leniencies: readonly Leniency[];
  readonly refusedSteps: readonly RefusedStep[];
  /** What ended a command that did not end by itself. */
  readonly endedBy: "condition" | "timeout" | null;
  /** What happened, if `--until` did not come to hold. */
  readonly unmet: string | null;
  /** Hosts that `--isolate` kept it from. */
  readonly blocked: readonly string[];
  /** Null without `--test`. */
  readonly result: Grade | null;
}

const NO_CALLS = "The command made no call that Soundstage captured.";

const WHY_NO_CALLS = {
  shared:
    "If it did call a simulated service, then its client ignores proxies and went to the real one, or it does not " +
    "trust the CA. `soundstage doctor` shows which clients are captured; --isolate captures the rest.",
  isolated:
    "Nothing reached the real services. If it did try, its client may have roots of its own and distrust the CA.",
};

function verdict({ status, score, failures }: Grade, paint: Paint): string[] {
  const word = {
    passed: paint("green", "Passed"),
    failed: paint("red", "Failed"),
    error: paint("yellow", "Not graded"),
  };
  const tally = score ? ` (${score.passed} of ${score.total} checks)` : "";
  return [word[status] + tally, ...failures.map((failure) => `  ${printable(failure)}`)];
}

export function formatReport(
  report: RunReport,
  services: readonly ServiceDescription[],
  isolated: boolean,
  paint: Paint,
): string {
  const { diff, gaps, blocked, requestCount, result } = report;
  const notes = [
    ...new Set(gaps.map(({ operation, detail }) => `Not implemented: ${operation}: ${detail}`)),
    ...new Set(report.leniencies.map(({ operation, detail }) => `Would fail at the vendor: ${operation}: ${detail}`)),
    ...report.refusedSteps.map(
      ({ operation, error, reply }) => `The script's ${operation} was refused: ${error} ${reply}`,
    ),
    ...(report.endedBy === "timeout" ? ["The command ran out of time."] : []),
    ...(report.unmet === null ? [] : `--until did not come to hold: ${report.unmet}`.split("\n")),
    ...(blocked.length > 0 ? [`Blocked: ${blocked.join(", ")}. Add --allow-host for any that it needs.`] : []),
    ...(requestCount === 0 ? [`${NO_CALLS} ${WHY_NO_CALLS[isolated ? "isolated" : "shared"]}`] : []),
  ];
  const lines = [...notes.map((note) => paint("yellow", printable(note))), ...(result ? verdict(result, paint) : [])];
  return formatDiff(diff, services, paint) + lines.map((line) => `${line}\n`).join("");
}
