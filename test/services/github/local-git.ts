import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";

/** A new repository on disk, which none of the machine's own settings reach. */
export function localGit(name = "app", ...flags: string[]) {
  const home = mkdtempSync(join(inject("runFolder"), "git-"));
  const folder = join(home, name);
  const people = ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Zoë Quill"],
    [`GIT_${role}_EMAIL`, "zoe@tiny.example"],
    [`GIT_${role}_DATE`, "2026-01-05T10:00:00+01:00"],
  ]);
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1", ...Object.fromEntries(people) };
  const run = (command: readonly string[], input?: string | Buffer) =>
    spawnSync("git", command, { cwd: folder, env, input, maxBuffer: 1 << 28 });
  const git = (...command: string[]) => {
    const { status, stdout, stderr } = run(command);
    if (status !== 0) throw new Error(`git ${command.join(" ")}: ${stderr}`);
    return stdout.toString().trim();
  };
  mkdirSync(folder);
  git("init", "-q", "-b", "main", ...flags);
  return { folder, git, run };
}
