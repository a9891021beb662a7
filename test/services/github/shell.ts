// Runs git and gh as an agent under `run` would: captured, and with no network but the proxy.
import { mkdtempSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, inject } from "vitest";
import { runIsolated } from "../../support/namespace.js";
import type { Stage, TestEnvironment } from "../../support/stage.js";
import { findProgram } from "../../support/toolchains.js";

export const gh = findProgram("gh/bin/gh");

/** A command alone must succeed. With a pattern its output must match too, and after `!` it must fail. */
export type Step = string | readonly [command: string, output: RegExp];

const MARK = "\n@@step ";

/** The steps share one shell, so they share a folder and variables. */
export async function playSteps(stage: Stage, env: TestEnvironment, steps: readonly Step[]) {
  const home = mkdtempSync(join(inject("runFolder"), "home-"));
  const all = steps.map((step) => (typeof step === "string" ? ([step, /(?:)/] as const) : step));
  const script = [
    `export HOME='${home}' PATH='${dirname(gh ?? "/bin/gh")}':$PATH GIT_CONFIG_NOSYSTEM=1 GIT_TERMINAL_PROMPT=0 NO_COLOR=1`,
    "unset XDG_CONFIG_HOME XDG_CACHE_HOME GH_TOKEN; set -o pipefail; cd",
    `printf '[user]\\nname = Pip\\nemail = pip@puffinway.example\\n[init]\\ndefaultBranch = main\\n' >.gitconfig`,
    ...all.map(([command]) => `{ ${command}\n} 2>&1 </dev/null; printf '${MARK}%s\\n' $?`),
  ].join("\n");
  const { stdout, stderr } = await runIsolated(stage, env.id, ["bash", "-c", script]);
  const results = [...stdout.matchAll(new RegExp(`([^]*?)${MARK}(\\d+)\n`, "g"))];
  expect(results, stderr).toHaveLength(all.length);
  const failures = all.flatMap(([command, pattern], index) => {
    const [, output = "", status] = results[index]!;
    return status === "0" && pattern.test(output) ? [] : `$ ${command}\n[${status}] ${output.slice(0, 600)}`;
  });
  expect(failures.join("\n")).toBe("");
  expect((await env.requests()).flatMap(({ gaps }) => gaps ?? [])).toEqual([]);
}
