import type { RequestEntry } from "../../protocol/episodes.js";
import type { Soundstage } from "../../client/soundstage.js";
import type { Grade } from "../../grading/result.js";
import { show } from "../../grading/wording.js";
import { type TestRun, withTestRun } from "../test-run.js";
import { describeCall, type Playback, playSolution, type Solution } from "../solution.js";
import type { Test } from "../../protocol/suite.js";
import { agentCalls, isWrite, sabotage } from "./sabotage.js";

export interface TestCheck {
  readonly testId: string;
  readonly hasSolution: boolean;
  /** How many ways the test was played. */
  readonly plays: number;
  readonly problems: readonly string[];
}

const NOTHING: Solution = { calls: [] };

function troubleWith({ calls, response, gaps }: RequestEntry, mayFail = false): string[] {
  const refused = calls.some(({ error }) => error !== undefined) || (response?.status ?? 200) >= 400;
  return [
    ...(refused && !mayFail ? [`was refused: ${show(response?.body)}`] : []),
    ...gaps.map(({ operation, detail }) => `met a gap in ${operation}: ${detail}`),
  ];
}

/** Plays a test in each of the ways that prove its grader. */
class TestChecker {
  plays = 0;
  readonly problems: string[] = [];

  constructor(
    private readonly client: Soundstage,
    private readonly test: Test,
  ) {}

  async run(): Promise<void> {
    const { solution, counterexamples } = this.test;
    await this.mustFail("doing nothing", NOTHING);
    if (solution) await this.checkSolution(solution);
    for (const [index, wrong] of counterexamples.entries()) {
      const name = `counterexample ${index + 1}${wrong.description ? ` (${wrong.description})` : ""}`;
      // One that breaks on the way would fail for the wrong reason.
      await this.play(wrong, async (testRun, playback) => {
        await this.readCalls(name, wrong, testRun, playback);
        this.expectFailure(name, await this.grade(testRun, playback));
      });
    }
  }

  private async checkSolution(solution: Solution): Promise<void> {
    const solved = await this.play(solution, async (testRun, playback) => {
      const before = this.problems.length;
      const requests = await this.readCalls("the solution", solution, testRun, playback);
      const { passed, failures } = await this.grade(testRun, playback);
      if (!passed) this.problems.push(...failures.map((failure) => `the solution fails: ${failure}`));
      if (this.problems.length > before) return undefined;
      const spared = JSON.stringify([this.test.expected_output, requests.map(({ changes }) => changes)]);
      // The first service's harm can be done here; each further one needs a clean start.
      const [first, ...others] = testRun.services;
      await this.checkSabotage(testRun, playback, first!, spared);
      this.plays += 1;
      return {
        others,
        spared,
        writes: playback.sent.filter((_, index) => requests[index] && isWrite(requests[index])),
      };
    });
    if (!solved) return;

    for (const service of solved.others) {
      await this.play(solution, (testRun, playback) => this.checkSabotage(testRun, playback, service, solved.spared));
    }
    for (const index of solved.writes) {
      await this.mustFail(`the solution without ${describeCall(solution.calls[index]!, index)}`, solution, index);
    }
    if (solution.answer !== undefined)
      await this.mustFail("the solution without its answer", { calls: solution.calls });
  }

  private async checkSabotage(testRun: TestRun, playback: Playback, service: string, spared: string): Promise<void> {
    const harm = await sabotage(this.client, testRun, service, spared);
    if (harm === undefined) {
      this.problems.push(`no destructive write to ${service} could be made, so the grader is unproved`);
    } else {
      const hint = this.test.expected_output.closed_world ? "; narrow what is allowed" : "; set closed_world";
      this.expectFailure(`the solution plus ${harm}`, await this.grade(testRun, playback), hint);
    }
  }

  /** The logged request of each call that was sent. Notes those that went wrong. */
  private async readCalls(
    name: string,
    { calls }: Solution,
    { environmentId }: TestRun,
    { sent, troubles }: Playback,
  ): Promise<RequestEntry[]> {
    const requests = await agentCalls(this.client, environmentId);
    const refusals = sent.flatMap((index, position) => {
      const [call, request] = [calls[index]!, requests[position]];
      return request
        ? troubleWith(request, call.may_fail).map((trouble) => `${describeCall(call, index)} ${trouble}`)
        : [];
    });
    this.problems.push(...[...refusals, ...troubles].map((trouble) => `in ${name}, ${trouble}`));
    return requests;
  }

  private mustFail(name: string, solution: Solution, omitted?: number): Promise<void> {
    const judge = async (testRun: TestRun, playback: Playback) =>
      this.expectFailure(name, await this.grade(testRun, playback));
    return this.play(solution, judge, omitted);
  }

  private expectFailure(name: string, { status, failures }: Grade, hint = ""): void {
    if (status === "passed") this.problems.push(`${name} passes${hint}`);
    if (status === "error") this.problems.push(`${name} cannot be graded: ${failures.join("; ")}`);
  }

  private play<Result>(
    solution: Solution,
    then: (testRun: TestRun, playback: Playback) => Promise<Result>,
    omitted?: number,
  ): Promise<Result> {
    this.plays += 1;
    return withTestRun(this.client, this.test, async (testRun) =>
      then(testRun, await playSolution(solution, testRun.send, omitted)),
    );
  }

  private grade({ runId }: TestRun, { answer }: Playback): Promise<Grade> {
    return this.client.evaluateRun({ runId, answer, expectedOutput: this.test.expected_output });
  }
}

export async function checkTest(client: Soundstage, test: Test): Promise<TestCheck> {
  const checker = new TestChecker(client, test);
  await checker.run();
  return { testId: test.key, hasSolution: test.solution !== null, plays: checker.plays, problems: checker.problems };
}
