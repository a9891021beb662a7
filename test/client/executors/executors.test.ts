import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { BashExecutorProxy, localSandbox, type Sandbox, SandboxError } from "../../../src/index.js";
import { useStage } from "../../support/stage.js";
import { findProgram, lacks } from "../../support/toolchains.js";
import * as support from "../support.js";

const { folderWith, LANGUAGES, longSleep, PATIENTLY, POST, postedIn, processesWith } = support;
const stage = useStage();
const executorOf = support.executorsOn(stage);
afterEach(() => vi.unstubAllEnvs());

describe.skipIf(support.lacksInterpreters())("an executor", () => {
  test.each(["python", "bash"] as const)("captures %s", async (language) => {
    const env = await stage.environment({ template: "slack_default" });
    const result = await (await executorOf(language, {}, env.id)).execute(POST[language]("héllo"));
    expect(JSON.parse(result.stdout).ok).toBe(true);
    expect(await postedIn(stage, env.id)).toEqual(["héllo"]);
  });

  test.each([
    ["python", 'import sys\nprint("é")\nprint("b", file=sys.stderr)\nsys.exit(3)'],
    ["bash", "echo é >/dev/stdout; echo b >/dev/stderr; exit 3"],
    ["typescript", 'setTimeout(() => { console.log("é"); console.error("b"); process.exitCode = 3 })'],
  ] as const)("gives the streams and status of %s", async (language, code) => {
    const result = await (await executorOf(language)).execute(code);
    expect(result).toEqual({ status: "error", stdout: "é\n", stderr: "b\n", exit_code: 3 });
  });

  test.each([
    [
      "python",
      "x = 1\nraise ValueError('no')",
      /^Traceback.*\n {2}File "<call-1.py>", line 2.*\n.*\nValueError: no\n$/,
    ],
    ["python", "def (", /SyntaxError/],
    ["bash", "\nnonesuch", /line 2: nonesuch: command not found/],
    ["typescript", "interface A {\n}\nthrow new RangeError('no')", /^RangeError: no\n +at call-1.ts:3:7\n$/],
    ["typescript", "throw 'bare'", /bare/],
    ["typescript", "void Promise.reject(new Error('late'))", /late/],
    ["typescript", "const = 1", /^SyntaxError: .*\(1:\d+\)/],
    ["typescript", "await new Promise(() => {})", /^$/],
  ] as const)("reports a failure in %s: %s", async (language, code, message) => {
    const result = await (await executorOf(language)).execute(code);
    expect(result).toMatchObject({ status: "error", stderr: expect.stringMatching(message) });
  });

  test("runs TypeScript modules, with packages from the workspace", async () => {
    const modules = folderWith({
      "greet/package.json": '{"type": "module", "main": "index.js"}',
      "greet/index.js": "export default (name) => `hi ${name}`; export const n = 1;",
    });
    const executor = await executorOf("typescript", { readOnly: [{ path: modules, inside: "node_modules" }] });
    const result = await executor.execute(`#!/usr/bin/env node
      import greet, * as all from "greet";
      import { type Stats, basename as base } from "node:path";
      import type { Missing } from "nowhere";
      enum Colour { Red, Green }
      export class Box<T> { constructor(readonly value: T) {} }
      export default async function main() { return (await import("greet")).n }
      export {};
      console.log(greet("you"), all.n, base(import.meta.url), new Box(Colour.Green).value, await main(), typeof require);`);
    expect(result).toMatchObject({ stderr: "", stdout: "hi you 1 main.ts 1 1 function\n" });
  });

  test("keeps files but not variables, and removes only a workspace of its own", async () => {
    const executor = await executorOf("python");
    await executor.execute('x = 1\nfile = open("kept.py", "w")\nfile.write("y = 2")');
    expect((await executor.execute("import kept\nprint(kept.y, 'x' in dir())")).stdout).toBe("2 False\n");
    await executor.close();
    expect(existsSync(executor.workspace)).toBe(false);
    await expect(executor.execute("1")).rejects.toThrow("closed");

    const workspace = join(folderWith(), "new");
    const other = await executorOf("bash", { workspace });
    await other.execute("echo hi >file");
    await other.close();
    expect(readFileSync(join(workspace, "file"), "utf8")).toBe("hi\n");
  });

  test("hands on no variable of the host's but harmless ones", async () => {
    for (const name of ["OPENAI_API_KEY", "SOUNDSTAGE_API_KEY", "ODD_NAME"]) vi.stubEnv(name, "decoy-secret");
    const { stdout } = await (await executorOf("bash", { variables: { GIVEN: "a 'b'" } })).execute("env");
    expect(stdout).toContain("GIVEN=a 'b'\n");
    expect(stdout).not.toContain("decoy-secret");
  });

  test.each([
    ["python", "import sys\nprint(len(sys.stdin.read()))"],
    ["bash", "echo $(wc -c)"],
  ] as const)("gives %s no input to wait for", async (language, code) => {
    expect((await (await executorOf(language, { stateful: true })).execute(code)).stdout).toBe("0\n");
  });

  test("keeps the start and end of a flood", async () => {
    const executor = await executorOf("python", { maxOutputBytes: 20 });
    const { stdout, status } = await executor.execute('print("start" + "x" * 20_000_000 + "end")');
    expect([status, stdout]).toEqual(["success", "startxxxxx\n[19999989 bytes left out]\nxxxxxxend\n"]);
  });

  test("ends at its time limit", async () => {
    const result = await (await executorOf("bash", { timeoutMs: 300 })).execute("sleep 900");
    expect(result).toMatchObject({ status: "error", exit_code: 124, stderr: "Timed out after 0.3 seconds.\n" });
  });

  test.runIf(process.platform === "linux")("kills the whole tree, when stopped or when done", async () => {
    const [executor, time, stop] = [await executorOf("bash"), longSleep(), new AbortController()];
    const running = executor.execute(`sleep ${time} & setsid sleep ${time} & sleep ${time}`, { signal: stop.signal });
    await expect.poll(() => processesWith(time), PATIENTLY).toBe(3);
    stop.abort(new Error("enough"));
    await expect(running).rejects.toThrow("enough");
    expect((await executor.execute(`sleep ${time} & echo done`)).stdout).toBe("done\n");
    await expect.poll(() => processesWith(time), PATIENTLY).toBe(0);
  });

  test("runs in a sandbox of the user's own", async () => {
    const sandbox: Sandbox = {
      programs: "host",
      open: (setup) => localSandbox().open({ ...setup, variables: { PLACE: "mine" } }),
    };
    expect((await (await executorOf("bash", { sandbox })).execute("echo $PLACE")).stdout).toBe("mine\n");
  });

  test("rejects, rather than blame the code, when it cannot try it", async () => {
    const env = await stage.environment({ template: "slack_default" });
    await stage.client.deleteEnv(env.id);
    await expect((await executorOf("bash", {}, env.id)).execute("true")).rejects.toMatchObject({ status: 404 });
    await expect((await executorOf("python", { interpreter: "no-python" })).execute("1")).rejects.toThrow(SandboxError);
  });
});

test.each([
  [{ sandbox: "restriced" }, /Unknown sandbox/],
  [{ sandbox: "container" }, /needs an image/],
  [{ sandbox: "local", image: "debian" }, /for the container/],
  [{ memoryMb: 100 }, /for the restricted and container/],
  [{ timeoutMs: 0 }, /timeoutMs/],
  [{ hostTools: { "a;b": () => 1 } }, /cannot be the name/],
  [{ skills: ["nonesuch"] }, /neither a built-in skill \(.*linear, .*slack\)/],
  [8000, /an object/],
])("refuses the options %j", (options, message) => {
  expect(() => new BashExecutorProxy("id", options as any)).toThrow(message);
});

const STEPS = {
  python: {
    set: "import json\nn = 40\ndef add(k): return n + k",
    fail: "n += 1\nraise SystemExit(5)",
    use: "print(json.dumps(add(1)))",
    die: "import os; os._exit(9)",
  },
  bash: {
    set: 'mkdir d; cd d; declare -a n=(40 "a b"); add() { echo $((n[0] + $1)); }; unset WGETRC',
    fail: "set -e; n[0]=41; false; n[0]=0",
    use: '[ "${PWD##*/}/${n[1]}/$WGETRC" = "d/a b/" ] && add 1',
    die: "kill -9 $$ $BASHPID",
  },
  typescript: {
    set: 'import { format } from "node:util"; let n: number = await 40; const add = (k: number) => n + k; const c = 1',
    fail: "n += 1; const c = 2; throw new Error('no')",
    use: "console.log(format(add(c - 1)))",
    die: "process.exit(9)",
  },
};

describe.skipIf(support.lacksInterpreters())("a stateful executor", () => {
  test.each(LANGUAGES)("keeps the variables of %s across calls and errors, and says when they go", async (language) => {
    const executor = await executorOf(language, { stateful: true });
    const { set, fail, use, die } = STEPS[language];
    const results = await Promise.all([set, fail, use, die, use].map((code) => executor.execute(code)));
    expect(results.map(({ status }) => status)).toEqual(["success", "error", "success", "error", "error"]);
    expect(results[2]).toEqual({ status: "success", stdout: "42\n", stderr: "", exit_code: 0 });
    expect(results[3]!.stderr).toContain("variables are gone");

    await executor.execute(set.replace("mkdir d;", ""));
    await executor.restart();
    expect((await executor.execute(use)).status).toBe("error");
  });

  test("shows Python's last value, and awaits at the top", async () => {
    const executor = await executorOf("python", { stateful: true });
    await executor.execute("import asyncio\nqueue = asyncio.Queue()\nawait queue.put('a')");
    expect((await executor.execute("await queue.get()")).stdout).toBe("'a'\n");
  });

  const interpreter = findProgram("executors-python/bin/python");
  test.skipIf(lacks("Matplotlib", interpreter))("saves Python's figures, once each", async () => {
    const executor = await executorOf("python", { stateful: true, interpreter });
    const { images } = await executor.execute("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()");
    expect(images!.map((path) => readFileSync(path, "latin1").slice(1, 4))).toEqual(["PNG"]);
    expect((await executor.execute("1")).images).toBeUndefined();
  });
});
