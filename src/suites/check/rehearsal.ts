import { placeholdersIn } from "../../files/placeholders.js";
import type { Grade } from "../../grading/result.js";
import { fillableParts } from "../../services/written-call.js";
import type { Solution, SolutionCall } from "../solution.js";
import { type Mark, type Stage, wasRefused } from "./stage.js";

/** A solution of more writes has a sample of them left out and varied, and not each. */
const MOST_WRITES_TRIED = 12;
const SAMPLED_WRITES = 5;

/** What a call does, whatever it does it to. */
function kindOf({ service, method, path, body }: SolutionCall): string {
  const mutation = /\{\s*(\w+)/.exec((body as { query?: string } | undefined)?.query ?? "")?.[1];
  return [service, method, path.replace(/\?.*|[^/]*\d[^/]*/g, ""), mutation].join(" ");
}

/** One of each kind first, then others from all over. The same for the same solution. */
function sampleOf(calls: readonly SolutionCall[], writes: readonly number[]): number[] {
  const lastOfEachKind = new Map(writes.map((index) => [kindOf(calls[index]!), index])).values();
  const spread = Array.from(
    { length: SAMPLED_WRITES },
    (_, step) => writes[Math.floor((step * writes.length) / SAMPLED_WRITES)]!,
  );
  return [...new Set([...lastOfEachKind, ...(writes.length > 0 ? spread : [])])]
    .slice(0, SAMPLED_WRITES)
    .sort((a, b) => a - b);
}

/**
 * Plays a solution with one write left out or replaced. What all such plays share is played once: the calls before
 * the first write or, in a long solution, all but the sampled writes, if those may come last.
 */
export class Rehearsal {
  private constructor(
    private readonly stage: Stage,
    private readonly base: Mark,
    private readonly position: number,
    private readonly rest: Solution,
    /** For each call of `rest`, its index in the solution. */
    private readonly indexes: readonly number[],
    /** The indexes of the writes to try. */
    readonly writes: readonly number[],
  ) {}

  static async prepare(stage: Stage, start: Mark, solution: Solution, writes: readonly number[]): Promise<Rehearsal> {
    const { calls, answer } = solution;
    const withRest = async (rest: readonly number[], tried: readonly number[]): Promise<Rehearsal> => {
      await stage.goBackTo(start);
      const { replies } = await stage.play({ calls: calls.filter((_, index) => !rest.includes(index)) });
      const [base, position] = [await stage.mark(replies), await stage.position()];
      return new Rehearsal(stage, base, position, { calls: rest.map((index) => calls[index]!), answer }, rest, tried);
    };
    const from = (first: number): number[] => [...calls.keys()].slice(first);
    if (writes.length <= MOST_WRITES_TRIED) return withRest(from(writes[0]!), writes);

    const used = new Set(placeholdersIn(calls.map(fillableParts)).map(({ name }) => name));
    const movable = sampleOf(
      calls,
      writes.filter((index) => !used.has(calls[index]!.id!)),
    );
    if (movable.length > 0) {
      const reordered = await withRest(movable, movable);
      if ((await reordered.play({})).passed) return reordered;
    }
    const sample = sampleOf(calls, writes);
    return withRest(from(sample[0]!), sample);
  }

  without(index: number): Promise<Grade> {
    return this.play({ omitted: this.indexes.indexOf(index) });
  }

  /** Undefined if the service refused the other call, which then proves nothing. */
  async replacing(index: number, other: (call: SolutionCall) => SolutionCall | undefined): Promise<Grade | undefined> {
    const at = this.indexes.indexOf(index);
    const grade = await this.play({ replacing: (call, position) => (position === at ? (other(call) ?? call) : call) });
    const request = grade.passed ? undefined : (await this.stage.callsAfter(this.position))[at];
    return request && wasRefused(request) ? undefined : grade;
  }

  private async play(change: Parameters<Stage["play"]>[2]): Promise<Grade> {
    await this.stage.goBackTo(this.base);
    return this.stage.grade((await this.stage.play(this.rest, this.base.replies, change)).answer);
  }
}
