import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test, vi } from "vitest";
import { useStage } from "../../support/stage.js";
import { executorsOn, folderWith, lacksBubblewrap, LANGUAGES, POST, postedIn } from "../support.js";
import { testConfinement } from "./confinement.js";

const stage = useStage();
const executorOf = executorsOn(stage);
const sandbox = "restricted";

describe.skipIf(lacksBubblewrap())("the restricted sandbox", () => {
  testConfinement(stage, { sandbox }, []);

  test("shows an interpreter below the home folder, and nothing else of it", async () => {
    const home = folderWith({ ".secret": "decoy" });
    execFileSync("python3", ["-m", "venv", "--without-pip", join(home, "venv")]);
    vi.stubEnv("HOME", home);
    const executor = await executorOf("python", { sandbox, interpreter: join(home, "venv/bin/python") });
    const { stdout } = await executor.execute(`import os, sys\nprint(sys.prefix, os.listdir("${home}"))`);
    expect(stdout).toBe(`${home}/venv ['venv']\n`);
    for (const options of [{ readOnly: [home] }, { workspace: join(home, "..") }]) {
      await expect((await executorOf("bash", { sandbox, ...options })).execute("")).rejects.toThrow("home folder");
    }
  });

  test("hides the built-in suites when the package is mounted", async () => {
    const path = fileURLToPath(new URL("../../..", import.meta.url));
    const executor = await executorOf("bash", { sandbox, readOnly: [{ path, inside: "package" }] });
    const { stdout } = await executor.execute("cd package; ls package.json; find testsuites seeds -type f");
    expect(stdout).toBe("package.json\n");
  });

  test("counts the memory of all processes together", async () => {
    const executor = await executorOf("bash", { sandbox, memoryMb: 150 });
    const hog = `python3 -c 'import time; block = b"x" * (70 << 20); time.sleep(900)' &`;
    expect(await executor.execute(`${hog} ${hog} ${hog} wait`)).toMatchObject({
      exit_code: 137,
      stderr: "Killed for using more than 150 MB of memory.\n",
    });
  });

  test("keeps 16 executors that run at once to their own environments", async () => {
    let arrived = 0;
    let open: () => void;
    const allRunning = new Promise<void>((resolve) => (open = resolve));
    const hostTools = { meet: () => (++arrived === 16 && open(), allRunning) };
    const meet = { python: "meet()", bash: "meet", typescript: "await meet();" };
    const episodes = Array.from({ length: 16 }, async (_, index) => {
      const env = await stage.environment({ template: "slack_default" });
      const language = LANGUAGES[index % 3]!;
      // Node's fetch relies on a preload, so it is only ever tried where there is no other way out.
      const where = index % 2 === 0 && language !== "typescript" ? "local" : sandbox;
      const executor = await executorOf(language, { sandbox: where, hostTools }, env.id);
      await executor.execute(`${meet[language]}\n${POST[language](`first of ${index}`)}`);
      await executor.execute(POST[language](`second of ${index}`));
      return env.id;
    });
    for (const [index, id] of (await Promise.all(episodes)).entries()) {
      expect(await postedIn(stage, id)).toEqual([`first of ${index}`, `second of ${index}`]);
    }
  });
});
