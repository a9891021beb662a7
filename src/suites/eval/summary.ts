import { plural } from "../../grading/wording.js";
import type { Outline } from "./episode.js";
import { type ErrorTally, unevenErrors, unevenWarning } from "./error-spread.js";
import { type PassRate, passRate, type Repeats, repeats, type Tally } from "./statistics.js";

/** What `summary.json` holds. */
export interface Summary {
  readonly suite: string;
  /** Absent if the suite has none. */
  readonly suiteVersion?: string | undefined;
  readonly tests: number;
  readonly episodes: number;
  readonly passed: number;
  readonly failed: number;
  /** Episodes in which Soundstage failed. They are in no rate. */
  readonly errors: number;
  /** For each test that had any, their share of its episodes. */
  readonly errorsByTest?: Record<string, number>;
  /** The tests, and families of generated tasks, that had more of them than chance explains. */
  readonly unevenErrors?: string[];
  /** These three are graded like any other, and counted here as well. */
  readonly withGaps: number;
  readonly timedOut: number;
  readonly crashed: number;
  /** Null if nothing was graded. */
  readonly passRate: PassRate | null;
  readonly repeats: Repeats[];
  readonly byTag: Record<string, PassRate | null>;
  /** Of generated tasks, from their tags `family:…` and `level:…`. */
  readonly byFamily?: Record<string, PassRate | null>;
  readonly byLevel?: Record<string, PassRate | null>;
}

function talliesOf(episodes: readonly Outline[]): Tally[] {
  const byTest = new Map<string, Tally>();
  for (const { testId, status } of episodes) {
    const { passed, graded } = byTest.get(testId) ?? { passed: 0, graded: 0 };
    byTest.set(testId, { passed: passed + Number(status === "passed"), graded: graded + Number(status !== "error") });
  }
  return [...byTest.values()];
}

function errorsBy(episodes: readonly Outline[], groupOf: (episode: Outline) => string): Map<string, ErrorTally> {
  const tallies = new Map<string, ErrorTally>();
  for (const episode of episodes) {
    const { episodes: seen = 0, errors = 0 } = tallies.get(groupOf(episode)) ?? {};
    tallies.set(groupOf(episode), { episodes: seen + 1, errors: errors + Number(episode.status === "error") });
  }
  return tallies;
}

function errorSpread(episodes: readonly Outline[]): Pick<Summary, "errorsByTest" | "unevenErrors"> {
  const byTest = errorsBy(episodes, ({ testId }) => testId);
  const erring = [...byTest].filter(([, { errors }]) => errors > 0);
  if (erring.length === 0) return {};
  // A generated task is often played once, which shows nothing by itself.
  const byFamily = errorsBy(episodes, ({ tags }) => tags.find((tag) => tag.startsWith("family:")) ?? "");
  return {
    errorsByTest: Object.fromEntries(erring.map(([id, tally]) => [id, tally.errors / tally.episodes])),
    unevenErrors: [...unevenErrors(byTest), ...unevenErrors(byFamily).filter(Boolean)],
  };
}

export function summarise(episodes: readonly Outline[]): Summary {
  const count = (test: (episode: Outline) => boolean) => episodes.filter(test).length;
  const tallies = talliesOf(episodes);
  const tags = [...new Set(episodes.flatMap(({ tags }) => tags))].sort();
  const byTag = tags.map(
    (tag) => [tag, passRate(talliesOf(episodes.filter(({ tags }) => tags.includes(tag))))] as const,
  );
  const tagged = (prefix: string): Summary["byFamily"] => {
    const found = byTag.filter(([tag]) => tag.startsWith(prefix));
    return found.length > 0
      ? Object.fromEntries(found.map(([tag, rate]) => [tag.slice(prefix.length), rate]))
      : undefined;
  };
  return {
    suite: episodes[0]?.suite ?? "",
    suiteVersion: episodes[0]?.suiteVersion,
    tests: tallies.length,
    episodes: episodes.length,
    passed: count(({ status }) => status === "passed"),
    failed: count(({ status }) => status === "failed"),
    errors: count(({ status }) => status === "error"),
    ...errorSpread(episodes),
    withGaps: count(({ gaps }) => gaps.length > 0),
    timedOut: count(({ timedOut }) => timedOut),
    crashed: count(({ crashed }) => crashed),
    passRate: passRate(tallies),
    repeats: repeats(tallies),
    byTag: Object.fromEntries(byTag),
    byFamily: tagged("family:"),
    byLevel: tagged("level:"),
  };
}

const percent = (fraction: number) => `${Number((fraction * 100).toFixed(1))}%`;

/** Which tests pass@k and pass^k are over, where that is not all of them. */
export const repeatsScope = (k: number, having: number, { tests }: Summary): string =>
  `over the ${having} of ${plural(tests, "test")} with ${k} graded trials`;

const MOST_LISTED = 10;

/** Which tests had errors, the worst first, and whether that is to be expected. */
export function errorLines({ errorsByTest = {}, unevenErrors }: Summary): string[] {
  const shares = Object.entries(errorsByTest).sort(([, a], [, b]) => b - a);
  if (shares.length === 0) return [];
  const listed = shares.slice(0, MOST_LISTED).map(([id, share]) => `${id} ${percent(share)}`);
  const more = shares.length > MOST_LISTED ? `, and ${plural(shares.length - MOST_LISTED, "more test")}` : "";
  const warning = unevenWarning(unevenErrors);
  return [`Share of errors: ${listed.join(", ")}${more}.`, ...(warning ? [warning] : [])];
}

export function summaryLines(summary: Summary): string[] {
  const { passRate: overall, passed, failed } = summary;
  const lines = [`${summary.suite}: ${plural(summary.tests, "test")}, ${plural(summary.episodes, "episode")}`];
  lines.push(
    overall
      ? `Pass rate: ${percent(overall.rate)} (${passed} of ${passed + failed}; 95% interval ${overall.interval.map(percent).join(" to ")})`
      : "Pass rate: none, since no episode was graded",
  );
  for (const { k, any, all, tests } of summary.repeats) {
    const isPowerOfTwo = (k & (k - 1)) === 0;
    if (k > 1 && (isPowerOfTwo || k === summary.repeats.length))
      lines.push(
        `pass@${k}: ${percent(any)}, pass^${k}: ${percent(all)}${tests < summary.tests ? ` (${repeatsScope(k, tests, summary)})` : ""}`,
      );
  }
  for (const [heading, rates = {}] of [
    ["By level", summary.byLevel],
    ["By family", summary.byFamily],
  ] as const) {
    const parts = Object.entries(rates).map(([name, rate]) => `  ${name}: ${rate ? percent(rate.rate) : "not graded"}`);
    if (parts.length > 0) lines.push(`${heading}:`, ...parts);
  }
  const notes: [number, string][] = [
    [summary.errors, "left out of the rate, since Soundstage failed"],
    [summary.withGaps, "called something that the replica lacks"],
    [summary.timedOut, "hit the time limit"],
    [summary.crashed, "ended with the agent's command failing"],
  ];
  return [
    ...lines,
    ...notes.filter(([count]) => count > 0).map(([count, what]) => `${plural(count, "episode")} ${what}`),
    ...errorLines(summary),
  ];
}
