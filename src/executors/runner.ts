import { lstatSync, realpathSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { positiveInteger } from "./sandboxes/sandbox.js";
import { type ExecutionResult, withNote } from "./executor.js";
import { MAX_FILE_BYTES } from "./file-edits.js";
import type { Interpreter } from "./languages.js";
import { Session } from "./session.js";
import { openSite, type Site, type SitePlan } from "./site.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const RESTARTED = "The interpreter has ended, so its variables are gone. Files are kept.";

/** The names come from inside, so only plain files that are really in the workspace count. */
function imagePaths(workspace: string, names: readonly string[]): string[] {
  const folder = join(realpathSync(workspace), "images");
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return names
    .filter((name) => /^[\w-]{1,64}\.png$/.test(name))
    .map((name) => join(folder, name))
    .filter((path) => lstatSync(path, { throwIfNoEntry: false })?.isFile());
}

/** Runs code and commands, one at a time. Unless it is stateful, it holds nothing between calls. */
export class Runner {
  readonly timeoutMs: number;
  readonly #maxOutputBytes: number;
  #interpreter: Interpreter | undefined;
  #site: Site | undefined;
  #session: Session | undefined;
  #calls = 0;

  constructor(private readonly plan: SitePlan) {
    const { timeoutMs = 60_000, maxOutputBytes = 100_000 } = plan.options;
    this.timeoutMs = Math.min(positiveInteger("timeoutMs", timeoutMs), LONGEST_TIMER_MS);
    this.#maxOutputBytes = positiveInteger("maxOutputBytes", maxOutputBytes);
  }

  runCode(code: string, signal: AbortSignal): Promise<ExecutionResult> {
    const { language, options, workspace } = this.plan;
    return this.#atSite(async (site) => {
      const file = `call-${++this.#calls}.${language.extension}`;
      await writeFile(join(site.dir, file), code);
      const endedMeanwhile = this.#session?.ended ?? false;
      if (!this.#session || endedMeanwhile) {
        this.#session = await Session.start(site, site.driverCommand, this.#maxOutputBytes);
      }
      const session = this.#session;
      const limits = { timeoutMs: this.timeoutMs, signal, last: !options.stateful };
      const { images, ...plain } = await session.call(file, limits);
      await rm(join(site.dir, file), { force: true });
      if (session.ended) this.#session = undefined;
      const result = images ? { ...plain, images: imagePaths(workspace, images) } : plain;
      return options.stateful && (endedMeanwhile || session.ended) ? withNote(result, RESTARTED) : result;
    });
  }

  runCommand(command: readonly string[], input: string, signal: AbortSignal): Promise<ExecutionResult> {
    return this.#atSite(async (site) => {
      const session = await Session.start(site, command, 2 * MAX_FILE_BYTES);
      return session.finish(input, { timeoutMs: this.timeoutMs, signal });
    });
  }

  async release(): Promise<void> {
    const [session, site] = [this.#session, this.#site];
    this.#session = this.#site = undefined;
    await session?.kill();
    await site?.close();
  }

  async #atSite(work: (site: Site) => Promise<ExecutionResult>): Promise<ExecutionResult> {
    const { language, sandbox, options } = this.plan;
    this.#interpreter ??=
      sandbox.programs === "host"
        ? await language.locate(options.interpreter)
        : { program: options.interpreter ?? language.program, needs: [] };
    try {
      return await work((this.#site ??= await openSite(this.plan, this.#interpreter)));
    } finally {
      if (!options.stateful) await this.release();
    }
  }
}
