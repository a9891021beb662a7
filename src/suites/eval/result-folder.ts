import { appendFileSync, createReadStream, existsSync, statSync } from "node:fs";
import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { messageOf, Refusal } from "../../errors.js";
import { COMPARISON, REPORT, TEMPLATES } from "../../report/file-names.js";
import { type Episode, type Outline, readEpisode } from "./episode.js";
import { junitXml } from "./junit.js";
import { type Summary, summarise } from "./summary.js";

const RESULTS = "results.jsonl";
const SUMMARY = "summary.json";
const JUNIT = "junit.xml";
/** Exists from an evaluation's start to its end, and says what it runs. */
const UNFINISHED = "unfinished.json";

/** The results file that `path` is, or holds. */
export function resultsFile(path: string): string {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, RESULTS) : path;
  if (existsSync(file)) return file;
  throw new Refusal(404, `${file}: no such file; expected a folder that "soundstage eval" wrote`);
}

/** The episodes of a result folder, or of a results file. A last line that was cut short by a crash is skipped. */
export async function* savedEpisodes(path: string): AsyncGenerator<Episode> {
  const file = resultsFile(path);
  const input = createReadStream(file, "utf8");
  let number = 0;
  let unparsed: Refusal | undefined;
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      number += 1;
      if (line.trim() === "") continue;
      if (unparsed) throw unparsed;
      try {
        yield readEpisode(JSON.parse(line), `${file}:${number}`);
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        unparsed = new Refusal(400, `${file}:${number}: is not JSON: ${messageOf(error)}`);
        if (!line.startsWith('{"format"'.slice(0, line.length))) throw unparsed;
      }
    }
  } finally {
    input.destroy();
  }
}

// Line separators are escaped for readers, such as Python's splitlines, that would take them for line ends.
function jsonLine(value: unknown): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029]/g, escape)}\n`;
}

/** Writes a JSON Lines file whole or not at all, and counts its lines. */
export async function writeLines(file: string, values: AsyncIterable<unknown>): Promise<number> {
  const partial = `${file}.partial`;
  const handle = await open(partial, "w");
  try {
    let count = 0;
    for await (const value of values) {
      await handle.appendFile(jsonLine(value));
      count += 1;
    }
    await rename(partial, file);
    return count;
  } finally {
    await handle.close();
    await rm(partial, { force: true });
  }
}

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
    const sorted = outlines.toSorted(
      (a, b) => a.testId.localeCompare(b.testId, "en", { numeric: true }) || a.trial - b.trial,
    );
    const summary = summarise(sorted);
    await writeFile(join(this.path, SUMMARY), `${JSON.stringify(summary, null, 2)}\n`);
    await writeFile(join(this.path, JUNIT), junitXml(sorted));
    await rm(join(this.path, UNFINISHED), { force: true });
    return summary;
  }
}
