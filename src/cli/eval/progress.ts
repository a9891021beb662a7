import { SingleBar } from "cli-progress";
import type { Episode, Outline } from "../../suites/eval/episode.js";
import { painterFor, printable } from "../support/terminal.js";

const LONGEST_REASON = 240;
const COLOURS = { passed: "green", failed: "red", error: "yellow" } as const;

function reasonOf({ agent, grade, status }: Episode): string {
  if (status === "passed") return "";
  const lastWords =
    agent.stderr
      .trim()
      .split("\n")
      .findLast((line) => /error/i.test(line)) ?? agent.stderr.trim().split("\n").at(-1);
  const crashed =
    status === "failed" && agent.exitCode !== 0 && `the agent exited with ${agent.exitCode}. ${lastWords}`;
  const reason = agent.timedOut ? "the agent hit the time limit" : crashed || (grade.failures[0] ?? "");
  return `: ${reason.replace(/\s+/g, " ").slice(0, LONGEST_REASON).trim()}`;
}

/** A bar on a terminal, with a line for each episode that did not pass; elsewhere, a line for every episode. */
export class Progress {
  readonly #counts = { passed: 0, failed: 0, error: 0 };
  #bar: SingleBar | undefined;

  constructor(private readonly showTrial: boolean) {}

  start(done: readonly Outline[], remaining: number): void {
    for (const { status } of done) this.#counts[status] += 1;
    if (!process.stderr.isTTY) return;
    const format = "{bar} {value}/{total}  {passed} passed, {failed} failed, {error} errors  ETA {eta_formatted}";
    this.#bar = new SingleBar({
      format,
      barsize: 20,
      clearOnComplete: true,
      forceRedraw: true,
      linewrap: true,
      gracefulExit: false,
    });
    this.#bar.start(done.length + remaining, done.length, this.#counts);
  }

  note(text: string): void {
    this.#write(printable(text));
  }

  add(episode: Episode): void {
    const { status, testId, trial } = episode;
    this.#counts[status] += 1;
    if (!this.#bar || status !== "passed") {
      const text = printable(`${testId}${this.showTrial ? ` (trial ${trial})` : ""}${reasonOf(episode)}`);
      this.#write(`${painterFor(process.stderr)(COLOURS[status], status.padEnd(6))} ${text}`);
    }
    this.#bar?.increment(1, this.#counts);
  }

  stop(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }

  #write(line: string): void {
    if (this.#bar) {
      process.stderr.cursorTo(0);
      process.stderr.clearLine(0);
    }
    process.stderr.write(`${line}\n`);
  }
}
