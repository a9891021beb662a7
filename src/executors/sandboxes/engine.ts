import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { findProgram } from "../../capture/programs.js";
import { messageOf } from "../../errors.js";
import { SandboxError } from "./sandbox.js";

const ANSWER_MS = 60_000;

/** Docker or Podman. */
export class Engine {
  readonly program: string;

  constructor(name?: string) {
    const program = name ?? findProgram("podman") ?? findProgram("docker");
    if (!program) throw new SandboxError("The container sandbox needs Podman or Docker. Install one of them.");
    // It is run from another folder.
    this.program = program.includes("/") ? resolve(program) : program;
  }

  async #ask(...args: string[]): Promise<string> {
    return (await promisify(execFile)(this.program, args, { timeout: ANSWER_MS })).stdout;
  }

  /** The variables that an image sets. This also shows that the engine works and has the image. */
  async imageVariables(image: string): Promise<Record<string, string>> {
    const json = await this.#ask("image", "inspect", "--format", "{{json .Config.Env}}", "--", image).catch((error) => {
      const cause = (error.stderr as string | undefined)?.trim() || messageOf(error);
      throw new SandboxError(`Cannot use the image ${image} (${cause}). Pull or build it with ${this.program} first.`);
    });
    const pairs = (JSON.parse(json) as string[] | null) ?? [];
    return Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2)));
  }

  /** Who, inside a container, is this process's user outside. */
  async ownUser(): Promise<string> {
    const rootless =
      /podman/i.test(await this.#ask("--version")) ||
      (await this.#ask("info", "--format", "{{.SecurityOptions}}")).includes("rootless");
    return rootless ? "0:0" : `${process.getuid!()}:${process.getgid!()}`;
  }

  /** Killing the engine's client leaves its container running. */
  async remove(container: string): Promise<void> {
    // Either fails if the container has gone already. Podman's `rm` alone would first wait for it to stop.
    await this.#ask("kill", container).catch(() => {});
    await this.#ask("rm", "--force", container).catch(() => {});
  }
}
