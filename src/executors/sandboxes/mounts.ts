import { existsSync, lstatSync, realpathSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, posix, relative, resolve } from "node:path";
import { packagePath } from "../assets.js";
import { SandboxError, type Mount, type SandboxSetup } from "./sandbox.js";

export const WORKSPACE = "/workspace";

export type Binding = Required<Mount>;

const holds = (folder: string, path: string): boolean => !/^\.\.(\/|$)/.test(relative(folder, path));

function exposable(path: string): string {
  if (!existsSync(path)) throw new SandboxError(`Cannot show ${path} in the sandbox: there is no such file or folder.`);
  const real = realpathSync(path);
  if (existsSync(homedir()) && holds(real, realpathSync(homedir()))) {
    throw new SandboxError(`${path} holds the home folder, which a sandbox must hide. Give a folder below it.`);
  }
  return real;
}

/** Earlier code may have left a link where a mount point is to be made, and the maker would follow it. */
export function refuseLinks(workspace: string, bindings: readonly Binding[]): void {
  for (const { inside } of bindings.filter((binding) => holds(WORKSPACE, binding.inside))) {
    for (let place = relative(WORKSPACE, inside); place !== "."; place = dirname(place)) {
      if (!lstatSync(join(workspace, place), { throwIfNoEntry: false })?.isSymbolicLink()) continue;
      throw new SandboxError(`Cannot mount anything at ${inside}, since ${place} in the workspace is a link.`);
    }
  }
}

/** Suites, seeds and the task generator hold answers, and come into view with the folder where the package is installed. */
async function answerCovers(bindings: readonly Binding[], dir: string): Promise<Binding[]> {
  const empty = join(dir, "empty");
  await mkdir(empty);
  const answers = (["testsuites", "seeds", "dist/tasks"] as const)
    .map(packagePath)
    .filter((folder) => existsSync(folder));
  return bindings.flatMap(({ path, inside }) =>
    answers
      .filter((folder) => holds(path, folder))
      .map((folder) => ({ path: empty, inside: join(inside, relative(path, folder)) })),
  );
}

/** Checks a setup's paths, and gives its read-only mounts, parents first. `dir` holds the capture's files. */
export async function planMounts(setup: SandboxSetup, dir: string, system: Binding[] = []): Promise<Binding[]> {
  exposable(setup.workspace);
  const asked = [{ path: dir }, ...setup.readOnly].map(({ path, inside }: Mount) => ({
    path: exposable(path),
    inside: inside === undefined ? resolve(path) : posix.resolve(WORKSPACE, inside),
  }));
  const clash = asked.find(({ inside }) => holds(inside, WORKSPACE));
  if (clash) throw new SandboxError(`A mount at ${clash.inside} would hide the workspace.`);
  const all = [...asked, ...(await answerCovers([...system, ...asked], dir))];
  return [...new Map(all.map((binding) => [binding.inside, binding])).values()].sort(
    (a, b) => a.inside.length - b.inside.length,
  );
}
