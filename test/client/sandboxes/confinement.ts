import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import type { ExecutorOptions } from "../../../src/index.js";
import { finished, SOUNDSTAGE } from "../../support/namespace.js";
import type { Stage } from "../../support/stage.js";
import { executorsOn, folderWith, LANGUAGES, longSleep, PATIENTLY, POST, postedIn, processesWith } from "../support.js";

/** What both confined sandboxes promise. `flags` say to `soundstage sandbox` what `base` says to an executor. */
export function testConfinement(stage: Stage, base: ExecutorOptions, flags: string[]) {
  const make = executorsOn(stage);
  const executorOf: typeof make = (language, options, id) => make(language, { ...base, ...options }, id);
  afterEach(() => vi.unstubAllEnvs());

  test.each(LANGUAGES)("captures %s, with state and host tools", async (language) => {
    const env = await stage.environment({ template: "slack_default" });
    const executor = await executorOf(language, { stateful: true, hostTools: { ask: () => "answer" } }, env.id);
    expect(await executor.execute(POST[language]("inside"))).toMatchObject({ status: "success" });
    expect(await postedIn(stage, env.id)).toEqual(["inside"]);
    const [keep, show] = {
      python: ["kept = ask()", "print(kept)"],
      bash: ["kept=$(ask)", "echo $kept"],
      typescript: ["const kept = await ask()", "console.log(kept)"],
    }[language];
    await executor.execute(keep!);
    expect((await executor.execute(show!)).stdout).toBe("answer\n");
  });

  test("hides other files and the management API, and lets only the workspace be written", async () => {
    const decoy = join(folderWith({ "secret.txt": "decoy" }), "secret.txt");
    const attempts = {
      read: `cat ${decoy}`,
      api: `curl -fs --noproxy '*' ${stage.url}/api/platform/env`,
      apiByProxy: `curl -fs --noproxy '' ${stage.url}/api/platform/env`,
      apiByTunnel: `curl -fsp --noproxy '' ${stage.url}/api/platform/env`,
      root: "touch /file",
      skill: "chmod u+w skills/slack/SKILL.md || touch skills/new || mv skills moved",
      readSkill: "cat skills/slack/SKILL.md",
      workspace: "echo made >/workspace/file",
    };
    const script = Object.entries(attempts).map(([name, code]) => `(${code}) >/dev/null 2>&1 && echo ${name}`);
    const executor = await executorOf("bash", { skills: ["slack"] });
    expect((await executor.execute(script.join("\n"))).stdout).toBe("readSkill\nworkspace\n");
    expect(readFileSync(join(executor.workspace, "file"), "utf8")).toBe("made\n");
    // The same attempts do work from code that is not confined.
    expect((await (await make("bash")).execute(script.slice(0, 2).join("\n"))).stdout).toBe("read\napi\n");
  });

  test("follows no link out of the workspace", async () => {
    const [workspace, outside] = [folderWith(), folderWith({ file: "decoy" })];
    symlinkSync(outside, join(workspace, "skills"));
    await (await executorOf("bash", { workspace })).editFile({ path: "skills/file", newText: "changed" });
    expect(readFileSync(join(outside, "file"), "utf8")).toBe("decoy");
    await expect((await executorOf("bash", { workspace, skills: ["slack"] })).execute("")).rejects.toThrow("is a link");
  });

  test("limits memory and processes", async () => {
    const executor = await executorOf("python", { memoryMb: 200, maxProcesses: 24 });
    const use = (megabytes: number, processes: number) =>
      executor.execute(`import subprocess
block = b"x" * (${megabytes} << 20)
children = [subprocess.Popen(["sleep", "900"]) for _ in range(${processes})]
if len(children) > 24: children[0].wait()`);
    expect((await use(20, 3)).status).toBe("success");
    expect([1, 137]).toContain((await use(600, 0)).exit_code);
    expect([1, 137]).toContain((await use(0, 40)).exit_code);
  });

  test("leaves no process when it is stopped, not even a daemon", async () => {
    const [executor, time] = [await executorOf("bash"), longSleep()];
    const outcome = executor.execute(`(setsid sleep ${time} &); sleep ${time}`).catch((error) => error.message);
    await expect.poll(() => processesWith(time), PATIENTLY).toBe(2);
    await executor.close();
    expect(await outcome).toBe("The executor is closed");
    await expect.poll(() => processesWith(time), PATIENTLY).toBe(0);
  });

  async function sandbox(...args: string[]) {
    const [env, workspace] = [await stage.environment({ template: "slack_default" }), folderWith()];
    const common = ["sandbox", "--env", env.id, "--server", stage.url, "--workspace", workspace, ...flags];
    // A sandbox that is killed cannot remove its temporary files.
    const variables = { ...process.env, TMPDIR: folderWith(), PASSED: "on", HELD: "back" };
    return { workspace, child: spawn(SOUNDSTAGE[0]!, [SOUNDSTAGE[1]!, ...common, ...args], { env: variables }) };
  }

  test("as a command, passes streams, variables and the status through", async () => {
    const shown = `${folderWith({ file: "shown\n" })}:/workspace/data`;
    const script = 'cat - data/file; echo "$A $PASSED $HELD $PWD" >&2; exit 3';
    const { child } = await sandbox(
      "--set",
      "A=1,'2'",
      "--set",
      "PASSED",
      "--read-only",
      shown,
      "--",
      "sh",
      "-c",
      script,
    );
    expect(await finished(child, "in\n")).toEqual({
      status: 3,
      stdout: "in\nshown\n",
      stderr: "1,'2' on  /workspace\n",
    });
    expect((await finished((await sandbox("--", "nonesuch")).child)).status).toBe(127);
    const refused = await finished((await sandbox("--read-only", "/no/such", "--", "true")).child);
    expect(refused).toMatchObject({ status: 125, stderr: expect.stringContaining("/no/such") });
  });

  test("as a command, passes signals on, and takes everything with it when killed", async () => {
    const time = longSleep();
    const script = `trap 'touch caught' INT; (trap '' INT; exec sleep ${time}) & while :; do wait; done`;
    const { child, workspace } = await sandbox("--", "sh", "-c", script);
    await expect.poll(() => processesWith(time), PATIENTLY).toBe(1);
    child.kill("SIGINT");
    await expect.poll(() => existsSync(join(workspace, "caught")), PATIENTLY).toBe(true);
    child.kill("SIGKILL");
    await once(child, "exit");
    await expect.poll(() => processesWith(time), PATIENTLY).toBe(0);
  });
}
