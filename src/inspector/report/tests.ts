import type { EpisodeListing, Evaluation } from "../../report/contents.js";
import { groupBy } from "../model/format.js";

/** A line of the grid. */
export interface TestLine {
  readonly id: string;
  readonly name: string;
  readonly tags: readonly string[];
  readonly episodes: readonly EpisodeListing[];
  readonly baseline: readonly EpisodeListing[];
  /** The change in its pass rate, if both sides graded it. */
  readonly shift: number | undefined;
  /** Whether the two sides ran different versions of it. */
  readonly edited: boolean;
}

export function tally(episodes: readonly EpisodeListing[]): { passed: number; graded: number } {
  const having = (wanted: string): number => episodes.filter(({ status }) => status === wanted).length;
  return { passed: having("passed"), graded: having("passed") + having("failed") };
}

function rateOf(episodes: readonly EpisodeListing[]): number | undefined {
  const { passed, graded } = tally(episodes);
  return graded === 0 ? undefined : passed / graded;
}

/** Regressions first, then the lowest pass rates. */
export function testLines(current: Evaluation, baseline: Evaluation | undefined): TestLine[] {
  const now = groupBy(current.episodes, ({ testId }) => testId);
  const then = groupBy(baseline?.episodes ?? [], ({ testId }) => testId);
  const lines = [...new Set([...now.keys(), ...then.keys()])].map((id): TestLine => {
    const [episodes, earlier] = [now.get(id) ?? [], then.get(id) ?? []];
    const [rate, earlierRate] = [rateOf(episodes), rateOf(earlier)];
    const { name, tags } = episodes[0] ?? earlier[0]!;
    const shift = rate === undefined || earlierRate === undefined ? undefined : rate - earlierRate;
    const edited = shift !== undefined && episodes[0]!.fingerprint !== earlier[0]!.fingerprint;
    return { id, name, tags, episodes, baseline: earlier, shift, edited };
  });
  const regression = ({ shift = 0 }: TestLine): number => Math.min(shift, 0);
  const standing = ({ episodes }: TestLine): number => rateOf(episodes) ?? (episodes.length > 0 ? 0 : 2);
  return lines.sort((a, b) => regression(a) - regression(b) || standing(a) - standing(b));
}
