import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { assetPath } from "./assets.js";
import { openSandbox } from "./sandboxes/open.js";
import type { OpenSandbox, Sandbox } from "./sandboxes/sandbox.js";
import type { Soundstage } from "../client/soundstage.js";
import { serveHostTools } from "./host-tools.js";
import type { Interpreter, Language } from "./languages.js";
import type { ExecutorOptions } from "./options.js";
import { makeScratch, removeScratch } from "./scratch.js";
import { copySkills, type Skill } from "./skills.js";

export const SKILLS_FOLDER = "skills";

export interface SitePlan {
  readonly client: Soundstage;
  readonly environmentId: string;
  readonly language: Language;
  readonly sandbox: Sandbox;
  readonly workspace: string;
  readonly skills: readonly Skill[];
  readonly options: ExecutorOptions;
}

/** An open sandbox with all that an executor's code needs in it. */
export interface Site extends OpenSandbox {
  /** The driver's folder, for files of code. Confined code cannot write to it, so cannot redirect what we write. */
  readonly dir: string;
  readonly driverCommand: readonly string[];
}

/** Every sandbox has these already. */
const SYSTEM = /^\/(usr|bin|sbin|lib)(\/|$)|^\/$/;

export async function openSite(plan: SitePlan, { program, needs }: Interpreter): Promise<Site> {
  const { language, skills, workspace, options } = plan;
  const { hostTools = {}, variables = {}, stateful } = options;
  const dir = makeScratch("driver");
  const undo: (() => unknown)[] = [() => removeScratch(dir)];
  async function close(): Promise<void> {
    for (const step of undo.splice(0)) await step();
  }

  try {
    const driver = join(dir, language.driver);
    await copyFile(assetPath(`drivers/${language.driver}`), driver);
    await writeFile(join(dir, "tools.txt"), Object.keys(hostTools).join("\n"));
    if (Object.keys(hostTools).length > 0) undo.unshift(await serveHostTools(hostTools, join(dir, "tools.sock")));
    if (skills.length > 0) await copySkills(skills, join(dir, SKILLS_FOLDER));
    const readOnly = [
      ...[dir, ...needs.filter((path) => !SYSTEM.test(path)), ...(options.readOnly ?? [])],
      ...(skills.length > 0 ? [{ path: join(dir, SKILLS_FOLDER), inside: SKILLS_FOLDER }] : []),
    ].map((mount) => (typeof mount === "string" ? { path: mount } : mount));
    // Matplotlib would otherwise open a window, and wait for somebody to close it.
    const setup = { workspace, readOnly, variables: { MPLBACKEND: "Agg", ...variables } };
    const sandbox = await openSandbox(plan.sandbox, plan, setup);
    undo.unshift(() => sandbox.close());
    const driverCommand = [program, ...language.driverArguments(driver), stateful ? "stateful" : "once"];
    return { dir, driverCommand, close, start: (command, startOptions) => sandbox.start(command, startOptions) };
  } catch (error) {
    await close();
    throw error;
  }
}
