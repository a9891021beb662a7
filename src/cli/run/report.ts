import type { Grade } from "../../grading/result.js";
import type { Gap } from "../../services/contract.js";
import type { Diff } from "../../store/changes.js";
import { formatDiff } from "../support/diff-text.js";
import { type Paint, printable } from "../support/terminal.js";
import type { ServiceDescription } from "../../protocol/server.js";

/** What `run --json` prints. */
export interface RunReport {
  readonly environmentId: string;
  readonly exitCode: number;
  /** How many calls the command made to simulated services. */
  readonly requestCount: number;
  readonly diff: Diff;
  readonly gaps: readonly Gap[];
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
    ...(blocked.length > 0 ? [`Blocked: ${blocked.join(", ")}. Add --allow-host for any that it needs.`] : []),
    ...(requestCount === 0 ? [`${NO_CALLS} ${WHY_NO_CALLS[isolated ? "isolated" : "shared"]}`] : []),
  ];
  const lines = [...notes.map((note) => paint("yellow", printable(note))), ...(result ? verdict(result, paint) : [])];
  return formatDiff(diff, services, paint) + lines.map((line) => `${line}\n`).join("");
}
