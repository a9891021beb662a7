import { spawnSync } from "node:child_process";
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { SaxesParser } from "saxes";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { lacksNamespaces } from "../support/namespace.js";
import { useStage } from "../support/stage.js";
import { findProgram, lacks } from "../support/toolchains.js";
import { cli, officeSeed, posted, say, startCli, suiteOf, useFolder } from "./fixtures.js";

const stage = useStage();
const folder = useFolder();
beforeAll(() => stage.client.createTemplate({ name: "slack_office", service: "slack", seed: officeSeed }));

const suite = folder.write("words.json", suiteOf([say("alpha", { tags: ["first"] }), say("beta")]));
const evalArgs = (out, ...more) => ["eval", suite, "--server", stage.url, "--out", folder.path(out), ...more];
const evaluate = (out, ...more) => cli(evalArgs(out, ...more));
const episodesOf = (out) =>
  folder.lines(`${out}/results.jsonl`).sort((a, b) => a.testId.localeCompare(b.testId) || a.trial - b.trial);
const verdictsOf = (out) => episodesOf(out).map(({ testId, trial, status }) => `${testId} ${trial} ${status}`);

// Says the prompt's word, but gets beta wrong at its second trial.
const agent = folder.write(
  "agent.mjs",
  `const { SOUNDSTAGE_PROMPT: prompt, SOUNDSTAGE_TRIAL: trial } = process.env;
   const text = prompt === "Say beta" && trial === "2" ? "gamma" : prompt.slice(4);
   await fetch("https://slack.com/api/chat.postMessage", { method: "POST", body: new URLSearchParams({ channel: "C1", text }) });
   console.log("Said " + text);`,
);

test("the reference solutions score 100% and `true` 0%", async () => {
  expect(await evaluate("ends", "--solutions", "--threshold", "100%")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Pass rate: 100%"),
  });
  const idle = await evaluate("ends", "--threshold", "0.5", "--", "true");
  expect(idle).toMatchObject({ status: 1, stdout: expect.stringContaining("Pass rate: 0%") });
  expect(verdictsOf("ends")).toEqual(["alpha 1 failed", "beta 1 failed"]);
  expect(verdictsOf("ends/earlier-1")).toEqual(["alpha 1 passed", "beta 1 passed"]);
});

test("regraded results get a report, with the templates if the first results kept them", async () => {
  await evaluate("first", "--solutions");
  const regrade = (out) => cli(["regrade", folder.path("first"), suite, "--out", folder.path(out)]);
  expect((await regrade("second")).stdout).toContain(`Report: ${folder.path("second/report.html")}`);
  expect(folder.read("second/templates.json")).toBe(folder.read("first/templates.json"));
  rmSync(folder.path("first/templates.json"));
  expect((await regrade("third")).status).toBe(0);
  expect(["second", "third"].map((out) => existsSync(folder.path(`${out}/report.html`)))).toEqual([true, true]);
});

test("a run of the server's own suite names its test, and one of a file does not", async () => {
  const latest = async () => stage.client.getResults((await stage.client.listResults()).results[0].runId);
  await stage.client.createTestSuite(suiteOf([say("alpha")], { id: "stored", name: "Stored" }));
  await cli(["eval", "stored", "--server", stage.url, "--out", folder.path("stored"), "--solutions"]);
  const { id } = await stage.client.getTest("stored/alpha");
  expect(await latest()).toMatchObject({ testId: id, prompt: "Say alpha", status: "passed" });
  await evaluate("unnamed", "--solutions");
  expect(await latest()).toMatchObject({ testId: null, status: "passed" });
});

describe.skipIf(lacksNamespaces())("an agent's results", () => {
  let summary;
  beforeAll(async () => {
    const { status, stdout, stderr } = await evaluate(
      "mixed",
      "--trials",
      "2",
      "--json",
      "--isolate",
      "--",
      process.execPath,
      agent,
    );
    expect(status, stderr).toBe(0);
    summary = JSON.parse(stdout);
  });

  test("are summed up, and each line holds the whole episode", async () => {
    expect(summary).toMatchObject({ passed: 3, failed: 1, passRate: { rate: 0.75 }, byTag: { first: { rate: 1 } } });
    expect(summary.repeats[1]).toMatchObject({ k: 2, any: 1, all: 0.5 });
    expect(JSON.parse(folder.read("mixed/summary.json"))).toEqual(summary);
    expect(episodesOf("mixed")[3]).toMatchObject({
      ...{ testId: "beta", trial: 2, status: "failed", passed: false, prompt: "Say beta", answer: "Said gamma" },
      test: { expected_output: { closed_world: true } },
      diff: { inserts: [{ message_text: "gamma" }] },
      requests: [{ response: { status: 200 }, changes: { inserts: [{ message_text: "gamma" }] } }],
      grade: { assertions: [{ nearest: { requests: [1] } }] },
    });
    expect(await stage.client.listEnvs()).toEqual([]);
  });

  test("get the same grades again without a server, and new ones from a corrected suite", async () => {
    await cli(["regrade", folder.path("mixed"), suite, "--out", folder.path("same")]);
    expect(episodesOf("same")).toEqual(episodesOf("mixed"));
    const lenient = { assertions: [{ ...posted("beta"), where: { message_text: { in: ["beta", "gamma"] } } }] };
    const { stderr } = await cli([
      "regrade",
      folder.path("mixed"),
      folder.write("corrected.json", suiteOf([say("beta", lenient)])),
    ]);
    expect(stderr).toMatch(/alpha is not in corrected/);
    expect(stderr).toMatch(/beta \(trial 2\): failed before, passed now/);
    expect(verdictsOf("mixed/regraded")).toEqual(["beta 1 passed", "beta 2 passed"]);
    expect(verdictsOf("mixed")).toContain("beta 2 failed");
  });

  test("are exported in TRL's formats", async () => {
    await cli(["export", folder.path("mixed")]);
    expect(folder.lines("mixed/sft.jsonl").map(({ messages }) => messages.map(({ role }) => role).join())).toEqual(
      Array(3).fill("user,assistant,tool,assistant"),
    );
    expect(
      folder
        .lines("mixed/kto.jsonl")
        .map(({ label }) => label)
        .sort(),
    ).toEqual([false, true, true, true]);
    const [{ prompt, chosen, rejected }, ...others] = folder.lines("mixed/dpo.jsonl");
    expect([prompt[0].content, chosen.at(-1).content, rejected.at(-1).content, others]).toEqual([
      "Say beta",
      "Said beta",
      "Said gamma",
      [],
    ]);
  });

  const python = findProgram("datasets/bin/python");
  test.skipIf(lacks("Hugging Face datasets", python))("load in Hugging Face datasets", async () => {
    await cli(["export", folder.path("mixed"), "--out", folder.path("data")]);
    const script = `import datasets, json
loaded = [datasets.load_dataset("json", data_files=f"{name}.jsonl", split="train") for name in ("sft", "kto", "dpo")]
print(json.dumps([[[len(rows), *rows.column_names] for rows in loaded], loaded[2][0]["chosen"][0]["tool_calls"][0]["function"]]))`;
    const env = { HF_HUB_OFFLINE: "1", HF_DATASETS_OFFLINE: "1", HF_HOME: folder.path("hf") };
    const printed = execFileSync(python, ["-c", script], { cwd: folder.path("data"), env, stdio: "pipe" });
    const [shapes, call] = JSON.parse(printed.toString());
    expect(shapes).toEqual([
      [3, "messages", "tools", "test_id"],
      [4, "prompt", "completion", "label", "tools", "test_id"],
      [1, "prompt", "chosen", "rejected", "tools", "test_id"],
    ]);
    expect(call).toMatchObject({ name: "http_request", arguments: { url: "https://slack.com/api/chat.postMessage" } });
  });
});

test("an agent's text can neither drive the terminal nor break the XML", async () => {
  const nasty = String.raw`\033]0;owned\007\033[2J\302\233]]></x>&\000\377`;
  const { stdout, stderr } = await evaluate(
    "nasty",
    "--filter",
    "first",
    "--",
    "sh",
    "-c",
    `printf '${nasty}'; printf '${nasty}' >&2; exit 3`,
  );
  expect(stderr).toContain("exited with 3");
  for (const text of [stdout, stderr, folder.read("nasty/junit.xml"), folder.read("nasty/results.jsonl")]) {
    expect(text).not.toMatch(/[^\P{Cc}\n]/u);
  }
  const parser = new SaxesParser();
  const tags = [];
  parser.on("opentag", ({ name }) => tags.push(name));
  parser.write(folder.read("nasty/junit.xml")).close();
  expect(tags).toEqual(["testsuites", "testsuite", "testcase", "failure", "system-out"]);
});

test("an agent that runs out of time is stopped and graded", async () => {
  const { stdout } = await evaluate("slow", "--filter", "alpha", "--timeout", "0.2", "--", "sleep", "1000");
  expect(stdout).toContain("1 episode hit the time limit");
  expect(episodesOf("slow")).toMatchObject([{ status: "failed", agent: { timedOut: true } }]);
});

test("our own errors stay out of the rate and of exports", async () => {
  const unjudged = say("beta", { assertions: [{ judge: "Is it polite?" }], solution: { answer: "Thank you." } });
  const file = folder.write("erring.json", suiteOf([say("alpha"), unjudged]));
  const { stdout } = await cli([
    "eval",
    file,
    "--server",
    stage.url,
    "--out",
    folder.path("erring"),
    "--solutions",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ passed: 1, failed: 0, errors: 1, passRate: { rate: 1 } });
  expect(JSON.parse(stdout).errorsByTest).toEqual({ beta: 1 });
  expect(folder.read("erring/junit.xml")).toContain("<error message=");
  const exported = JSON.parse((await cli(["export", folder.path("erring"), "--json"])).stdout);
  expect(exported.files.map(({ rows }) => rows)).toEqual([1, 1, 0]);
});

test("a killed evaluation takes its agents, their folders and their environments with it", async () => {
  const script = `sleep 1000 & echo "$! $(dirname "$SOUNDSTAGE_TRANSCRIPT")" >> "${folder.path("sleepers")}"; wait`;
  const { child } = startCli(evalArgs("killed", "--", "sh", "-c", script));
  const sleepers = () =>
    folder
      .read("sleepers")
      .trim()
      .split("\n")
      .map((line) => line.split(" "));
  await vi.waitFor(() => expect(sleepers()).toHaveLength(2), { timeout: 120_000, interval: 100 });
  const stateOf = (pid: string) => spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim();
  const left = async () => [
    ...sleepers().filter(([pid, dir]) => /^[^Z]/.test(stateOf(pid!)) || existsSync(dir!)),
    ...(await stage.client.listEnvs()),
  ];
  expect(await left()).toHaveLength(4);
  child.kill("SIGKILL");
  await expect.poll(left, { timeout: 60_000, interval: 200 }).toEqual([]);
});

test("after Ctrl-C the same command runs only what is left", async () => {
  const gate = folder.write("gate", "");
  const script = `echo $SOUNDSTAGE_TEST_ID >> "${folder.path("ran")}"; if [ $SOUNDSTAGE_TEST_ID = beta ] && [ -e "${gate}" ]; then sleep 1000; fi`;
  const args = evalArgs("resumed", "--concurrency", "1", "--", "sh", "-c", script);
  const first = startCli(args);
  await vi.waitFor(() => expect(folder.read("ran")).toContain("beta"), { timeout: 120_000, interval: 100 });
  first.child.kill("SIGINT");
  expect((await first.ended).status).toBe(130);
  expect(verdictsOf("resumed")).toEqual(["alpha 1 failed"]);
  expect(await stage.client.listEnvs()).toEqual([]);

  rmSync(gate);
  appendFileSync(folder.path("resumed/results.jsonl"), '{"format":1,"suite":"cut sh');
  expect((await cli(args)).stderr).toContain("Resuming after 1 episode");
  expect(folder.read("ran")).toBe("alpha\nbeta\nbeta\n");
  expect(verdictsOf("resumed")).toEqual(["alpha 1 failed", "beta 1 failed"]);

  const changed = folder.write("changed.json", suiteOf([say("alpha", { prompt: "Other" })], { id: "words" }));
  const refused = await cli([
    "eval",
    changed,
    "--server",
    stage.url,
    "--out",
    folder.path("resumed"),
    "--resume",
    "--",
    "true",
  ]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("cannot resume") });
  expect(verdictsOf("resumed")).toHaveLength(2);
});

test.each([
  [[], 2, "--solutions"],
  [["--threshold", "80", "--", "true"], 2, "from 0 to 1"],
  [["--seeds", "x", "--", "true"], 2, "throwaway server"],
  [["--filter", "nope", "--", "true"], 1, "no test that matches nope"],
  [["--skills", "nope", "--", "true"], 1, "neither a built-in skill"],
  [["--", "no-such-agent"], 1, "Cannot run no-such-agent: no such command"],
])("eval %j is refused", async (more, status, message) => {
  expect(await evaluate("refused", ...more)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(existsSync(folder.path("refused/results.jsonl"))).toBe(false);
});

test("without a server it starts one, with the user's seeds", async () => {
  mkdirSync(folder.path("seeds"));
  folder.write("seeds/slack_office.json", officeSeed);
  const { stdout } = await cli([
    "eval",
    suite,
    "--seeds",
    folder.path("seeds"),
    "--out",
    folder.path("own"),
    "--solutions",
  ]);
  expect(stdout).toContain("Pass rate: 100%");
});
