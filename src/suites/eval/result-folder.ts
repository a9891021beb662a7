import { appendFileSync, existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, Refusal } from "../../errors.js";
import { jsonLine } from "../../files/json-lines.js";
import { byTestAndTrial, type Episode, type Outline } from "./episode.js";
import { COMPARISON, JUNIT, REPORT, RESULTS, SUMMARY, TEMPLATES, UNFINISHED } from "./file-names.js";
import { junitXml } from "./junit.js";
import { type Summary, summarise } from "./summary.js";

/** Where an evaluation is saved. */
export class ResultFolder {
  readonly results: string;

  private constructor(readonly path: string) {
    this.results = join(path, RESULTS);
  }

  static async open(path: string): Promise<ResultFolder> {
    await mkdir(path, { recursive: true }).catch((error: unknown) => {
      throw new Refusal(400, `cannot write results to ${path}: ${messageOf(error)}`);
    });
    return new ResultFolder(path);
  }

  get hasResults(): boolean {
    return existsSync(this.results);
  }

  /** Whether an evaluation of just this `plan` was begun here and not finished. */
  async wasInterrupted(plan: unknown): Promise<boolean> {
    return (await readFile(join(this.path, UNFINISHED), "utf8").catch(() => "")) === jsonLine(plan);
  }

  /** Moves what an earlier evaluation wrote into a new folder inside this one, and gives that folder. */
  async setAside(): Promise<string> {
    let number = 1;
    while (existsSync(join(this.path, `earlier-${number}`))) number += 1;
    const target = join(this.path, `earlier-${number}`);
    await mkdir(target);
    for (const name of [RESULTS, SUMMARY, JUNIT, UNFINISHED, REPORT, COMPARISON, TEMPLATES]) {
      if (existsSync(join(this.path, name))) await rename(join(this.path, name), join(target, name));
    }
    return target;
  }

  async begin(plan: unknown): Promise<void> {
    await writeFile(join(this.path, UNFINISHED), jsonLine(plan));
    for (const name of [SUMMARY, JUNIT, REPORT]) await rm(join(this.path, name), { force: true });
  }

  /** Synchronous, so that lines of episodes that end together cannot mix. */
  append(episode: Episode): void {
    appendFileSync(this.results, jsonLine(episode));
  }

  async finish(outlines: readonly Outline[]): Promise<Summary> {
    const sorted = outlines.toSorted(byTestAndTrial);
    const summary = summarise(sorted);
    await writeFile(join(this.path, SUMMARY), `${JSON.stringify(summary, null, 2)}\n`);
    await writeFile(join(this.path, JUNIT), junitXml(sorted));
    await rm(join(this.path, UNFINISHED), { force: true });
    return summary;
  }
}
