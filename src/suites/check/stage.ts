import type { Soundstage } from "../../client/soundstage.js";
import type { Grade } from "../../grading/result.js";
import type { RequestEntry } from "../../protocol/episodes.js";
import type { Test } from "../../protocol/suite.js";
import { changedColumns } from "../../store/diff.js";
import type { Json } from "../../store/tables.js";
import { type Playback, playSolution, type Solution, type SolutionCall } from "../solution.js";
import type { TestRun } from "../test-run.js";

/** A state of the environment to play on from, and the replies that led to it. */
export interface Mark {
  readonly snapshotId: string;
  readonly replies: ReadonlyMap<string, Json>;
}

export interface Played extends Playback {
  /** What was sent, with its placeholders filled in, in the order of `sent`. */
  readonly calls: readonly SolutionCall[];
  readonly replies: ReadonlyMap<string, Json>;
}

/** Whether a request changed anything but bookkeeping. */
export function isWrite({ changes: { inserts, updates, deletes } }: RequestEntry): boolean {
  return (
    [...inserts, ...deletes].some((row) => !row.__bookkeeping__) ||
    updates.some(({ before, after, __bookkeeping__: marked }) =>
      changedColumns(before, after).some((column) => !marked?.includes(column)),
    )
  );
}

export function wasRefused({ calls, response }: RequestEntry): boolean {
  return calls.some(({ error }) => error !== undefined) || (response?.status ?? 200) >= 400;
}

/** One environment, in which a test is played again and again. Going back to a mark undoes the later ones. */
export class Stage {
  /** How many ways the test was graded. */
  plays = 0;

  constructor(
    private readonly client: Soundstage,
    readonly test: Test,
    readonly run: TestRun,
  ) {}

  async mark(replies: Mark["replies"] = new Map()): Promise<Mark> {
    return { ...(await this.client.snapshotEnv(this.run.environmentId)), replies };
  }

  async goBackTo({ snapshotId }: Mark): Promise<void> {
    await this.client.restoreEnv(this.run.environmentId, snapshotId);
  }

  /** Plays on from where the environment is. `replacing` gives what to send in place of a call, by its position. */
  async play(
    solution: Solution,
    earlier: Mark["replies"] = new Map(),
    {
      omitted,
      replacing,
    }: { omitted?: number; replacing?: (call: SolutionCall, position: number) => SolutionCall } = {},
  ): Promise<Played> {
    const replies = new Map(earlier);
    const calls: SolutionCall[] = [];
    const send = (call: SolutionCall): Promise<Json> => {
      calls.push(replacing?.(call, calls.length) ?? call);
      return this.run.send(calls.at(-1)!);
    };
    return { ...(await playSolution(solution, send, omitted, replies)), calls, replies };
  }

  /** The number of the latest request. */
  async position(): Promise<number> {
    return (await this.client.getEnv(this.run.environmentId)).requestCount;
  }

  async callsAfter(after: number): Promise<RequestEntry[]> {
    const requests = await this.client.getRequests(this.run.environmentId, { after });
    return requests.filter(({ kind, origin }) => kind === "call" && origin === "agent");
  }

  grade(answer: string | undefined): Promise<Grade> {
    this.plays += 1;
    return this.client.evaluateRun({ runId: this.run.runId, answer, expectedOutput: this.test.expected_output });
  }
}
