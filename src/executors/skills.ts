import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { chmod, cp, readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { parse } from "yaml";
import { messageOf } from "../errors.js";
import { packagePath } from "./assets.js";

export interface Skill {
  readonly name: string;
  readonly description: string;
  /** The folder that holds its SKILL.md. */
  readonly path: string;
}

const SKILL_FILE = "SKILL.md";

const isSkill = (folder: string): boolean => existsSync(join(folder, SKILL_FILE));

function readSkill(path: string): Skill {
  const file = join(path, SKILL_FILE);
  const [, frontMatter = ""] = /^\uFEFF?---[ \t]*\r?\n(.*?)\r?\n---/s.exec(readFileSync(file, "utf8")) ?? [];
  let fields: { name?: unknown; description?: unknown } | null;
  try {
    fields = parse(frontMatter, { schema: "failsafe" });
  } catch (error) {
    throw new TypeError(`${file}: ${messageOf(error)}`, { cause: error });
  }
  const { name = basename(path), description } = fields ?? {};
  if (typeof description !== "string" || !description.trim()) {
    throw new TypeError(`${file} needs a description in its front matter`);
  }
  if (typeof name !== "string" || !/^\w[\w.-]*$/.test(name)) {
    throw new TypeError(`${file}: a skill's name is letters, digits, dots and dashes, not ${JSON.stringify(name)}`);
  }
  return { name, description: description.trim().replace(/\s+/g, " "), path };
}

function foldersOf(source: string): string[] {
  const builtIn = readdirSync(packagePath("skills"));
  const folder = builtIn.includes(source) ? join(packagePath("skills"), source) : resolve(source);
  if (isSkill(folder)) return [folder];
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder).sort() : [];
  const found = names.map((name) => join(folder, name)).filter(isSkill);
  if (found.length > 0) return found;
  throw new TypeError(
    `${source} is neither a built-in skill (${builtIn.join(", ")}) nor a folder with a ${SKILL_FILE}`,
  );
}

/** Each source is a built-in skill's name, a skill's folder, or a folder of those. A later namesake wins. */
export function loadSkills(sources: readonly string[]): Skill[] {
  const skills = sources.flatMap(foldersOf).map(readSkill);
  return [...new Map(skills.map((skill) => [skill.name, skill])).values()];
}

/** Names and descriptions only: the agent reads a skill when it needs it. `folder` is where it finds the copies. */
export function describeSkills(skills: readonly Skill[], folder: string): string {
  const lines = skills.map(({ name, description }) => `- ${name} (${folder}/${name}/${SKILL_FILE}): ${description}`);
  return ["Before a task that one of these skills covers, read its file:", ...lines].join("\n");
}

/** Makes read-only copies, so that the originals are safe even from code that is not confined. */
export async function copySkills(skills: readonly Skill[], folder: string): Promise<void> {
  for (const { name, path } of skills) await cp(path, join(folder, name), { recursive: true, dereference: true });
  for (const name of await readdir(folder, { recursive: true })) {
    const entry = await stat(join(folder, name));
    // A folder stays writable, or it could not be removed.
    await chmod(join(folder, name), entry.isDirectory() ? 0o755 : entry.mode & 0o555);
  }
}
