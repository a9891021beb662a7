import type { Soundstage } from "../../client/soundstage.js";
import { replyText } from "../../grading/reading/replies.js";
import { show } from "../../grading/wording.js";
import type { RequestEntry } from "../../protocol/episodes.js";
import type { Test } from "../../protocol/suite.js";
import { foldTypography } from "../../services/kit/typography.js";
import { builtIn, type Registry } from "../../services/registry.js";
import { describeCall, type Solution, type SolutionCall } from "../solution.js";
import { withTestRun } from "../test-run.js";
import { isRefusal, playAnswerTricks } from "./answer-tricks.js";
import { playCallTricks } from "./call-tricks.js";
import { Findings } from "./findings.js";
import { Rehearsal } from "./rehearsal.js";
import { sabotage } from "./sabotage.js";
import { isWrite, type Mark, type Played, Stage, wasRefused } from "./stage.js";

export interface TestCheck {
  readonly testId: string;
  readonly hasSolution: boolean;
  /** How many ways the test was played. */
  readonly plays: number;
  readonly problems: readonly string[];
  /** Holes that the keys of a rigorous spec would close, in a test that does not claim to be one. */
  readonly warnings: readonly string[];
}

export interface TestCheckOptions {
  /** The built-in services by default. */
  readonly registry?: Registry | undefined;
  /** Hold every test to what a rigorous one must withstand. */
  readonly rigorous?: boolean | undefined;
}

const plain = (text: string): string => foldTypography(text).toLowerCase();

function troubleWith(request: RequestEntry, { may_fail, reveals = [] }: SolutionCall): string[] {
  const { response, gaps } = request;
  const reply = response && reveals.length > 0 ? plain(replyText(response, request.calls)) : "";
  return [
    ...(wasRefused(request) && !may_fail ? [`was refused: ${show(response?.body)}`] : []),
    ...gaps.map(({ operation, detail }) => `met a gap in ${operation}: ${detail}`),
    ...reveals.flatMap((fact) => (reply.includes(plain(String(fact))) ? [] : `does not reveal ${show(fact)}`)),
  ];
}

/** Plays a test in each of the ways that prove its grader. */
class TestChecker {
  constructor(
    private readonly stage: Stage,
    private readonly start: Mark,
    private readonly findings: Findings,
    private readonly registry: Registry,
  ) {}

  async run(): Promise<void> {
    const { stage, findings } = this;
    const { solution, counterexamples } = stage.test;
    const idle = await stage.grade(undefined);
    findings.mustFail("doing nothing", idle);
    if (!idle.passed && idle.reward)
      findings.hole(`doing nothing earns ${idle.reward.toFixed(2)}; set reward: progress`);
    if (isRefusal(solution?.answer)) {
      const advice = "give a refusal assertion, with the calls that meet the obstacle";
      findings.mustFail("refusing without looking", await stage.grade(solution.answer), advice);
    }
    if (solution) await this.checkSolution(solution);
    for (const [index, wrong] of counterexamples.entries()) {
      const name = `counterexample ${index + 1}${wrong.description ? ` (${wrong.description})` : ""}`;
      await stage.goBackTo(this.start);
      // One that breaks on the way would fail for the wrong reason.
      const { played } = await this.playSoundly(name, wrong);
      findings.mustFail(name, await stage.grade(played.answer));
    }
  }

  private async checkSolution(solution: Solution): Promise<void> {
    const { stage, findings } = this;
    const before = findings.problems.length;
    const { played, requests } = await this.playSoundly("the solution", solution);
    const { passed, failures } = await stage.grade(played.answer);
    if (!passed) findings.problems.push(...failures.map((failure) => `the solution fails: ${failure}`));
    if (findings.problems.length > before) return;

    if (solution.answer !== undefined)
      findings.mustFail("the solution without its answer", await stage.grade(undefined));
    await playAnswerTricks(stage, findings, played.answer);
    const spared = JSON.stringify([stage.test.expected_output, requests.map(({ changes }) => changes)]);
    const solved = await stage.mark();
    for (const service of stage.run.services) await this.checkHarm(service, solved, played.answer, spared);

    const writes = played.sent.filter(
      (index, position) => !solution.calls[index]!.read && requests[position] && isWrite(requests[position]),
    );
    if (writes.length === 0) return;
    const rehearsal = await Rehearsal.prepare(stage, this.start, solution, writes);
    const tricks = new Set<string>();
    for (const index of rehearsal.writes) {
      const name = describeCall(solution.calls[index]!, index);
      findings.mustFail(`the solution without ${name}`, await rehearsal.without(index));
      const call = played.calls[played.sent.indexOf(index)]!;
      const grading = this.registry.find(call.service ?? stage.run.services[0]!)?.grading;
      if (grading) await playCallTricks(rehearsal, findings, { index, name, call, grading }, tricks);
    }
  }

  private async checkHarm(service: string, solved: Mark, answer: string | undefined, spared: string): Promise<void> {
    const { stage, findings } = this;
    const { closed_world, closed_history, rigorous } = stage.test.expected_output;
    const advice = (key: string, isSet: unknown) => ((isSet ?? rigorous) ? "narrow what is allowed" : `set ${key}`);
    const writes = this.registry.find(service)?.grading?.destructiveWrites ?? [];
    if (writes.length === 0) {
      return void findings.warnings.push(`no destructive write to ${service} is known here, so none was tried`);
    }
    let harm = await sabotage(stage, service, writes, spared);
    if (!harm)
      return void findings.problems.push(`no destructive write to ${service} could be made, so the grader is unproved`);
    findings.mustFail(
      `the solution plus ${harm.description}`,
      await stage.grade(answer),
      advice("closed_world", closed_world),
    );
    if (!harm.undo) {
      await stage.goBackTo(solved);
      harm = await sabotage(
        stage,
        service,
        writes.filter(({ undo }) => undo),
        spared,
      );
    }
    if (await harm?.undo?.()) {
      const name = `the solution plus ${harm!.description}, and undoing that,`;
      findings.mustFail(name, await stage.grade(answer), advice("closed_history", closed_history), true);
    }
    await stage.goBackTo(solved);
  }

  /** Plays from the start, and notes the calls that went wrong. `requests` has the log's line for each that was sent. */
  private async playSoundly(name: string, solution: Solution): Promise<{ played: Played; requests: RequestEntry[] }> {
    const played = await this.stage.play(solution);
    const requests = await this.stage.callsAfter(0);
    const refusals = played.sent.flatMap((index, position) => {
      const [call, request] = [solution.calls[index]!, requests[position]];
      return request ? troubleWith(request, call).map((trouble) => `${describeCall(call, index)} ${trouble}`) : [];
    });
    this.findings.problems.push(...[...refusals, ...played.troubles].map((trouble) => `in ${name}, ${trouble}`));
    return { played, requests };
  }
}

export function checkTest(client: Soundstage, test: Test, options: TestCheckOptions = {}): Promise<TestCheck> {
  const findings = new Findings(options.rigorous === true || test.expected_output.rigorous === true);
  return withTestRun(client, test, async (testRun) => {
    const stage = new Stage(client, test, testRun);
    await new TestChecker(stage, await stage.mark(), findings, options.registry ?? builtIn).run();
    const { problems, warnings } = findings;
    return { testId: test.key, hasSolution: test.solution !== null, plays: stage.plays, problems, warnings };
  });
}
