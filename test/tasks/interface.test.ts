// Generated tasks as a user meets them: the route, the SDK and the command line.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { documentOf } from "../../src/files/document.js";
import { loadSeed } from "../../src/environments/seeds/load.js";
import { builtIn } from "../../src/services/registry.js";
import { roster } from "../../src/tasks/companies/roster.js";
import { CODENAMES } from "../../src/tasks/companies/names.js";
import { Generator } from "../../src/tasks/generator.js";
import { COMPANY_SERVICES, seedOf } from "../../src/tasks/services/index.js";
import { soundstage, temporaryFolder } from "../support/process.js";
import { useStage } from "../support/stage.js";

const stage = useStage();
const generator = new Generator();
const get = (query: string) => fetch(`${stage.url}/api/platform/tasks?${query}`);

describe("a draw", () => {
  test("of 1,000 has at least 950 prompts, and shares none with the test split", async () => {
    const train = await stage.client.drawTasks({ count: 1_003, seed: "many", level: [1, 2] });
    const held = await stage.client.drawTasks({ split: "test", count: 200, seed: "many", level: [1, 2] });
    const prompts = new Set(train.slice(0, 1_000).map(({ prompt }) => prompt));
    expect(train).toHaveLength(1_003);
    expect(prompts.size).toBeGreaterThanOrEqual(950);
    expect(held.filter(({ prompt }) => prompts.has(prompt))).toEqual([]);
    const heldOut = (await stage.client.listTaskFamilies()).filter(({ heldOut }) => heldOut).map(({ name }) => name);
    expect(train.filter(({ family }) => heldOut.includes(family))).toEqual([]);
    expect(held.map(({ family }) => family)).toEqual(expect.arrayContaining(heldOut));
  });

  test("follows from its seed, and a longer one begins with a shorter", async () => {
    const [short, long, other] = await Promise.all(
      [
        { count: 3, seed: 7 },
        { count: 6, seed: "7" },
        { count: 3, seed: 8 },
      ].map((draw) => stage.client.drawTasks(draw)),
    );
    expect(long!.slice(0, 3)).toEqual(short);
    expect(other!.filter(({ id }) => short!.some((task) => task.id === id))).toEqual([]);
  });

  test("keeps to its filters, and takes a blank one as left out", async () => {
    const { tasks } = (await (await get("split=&seed=&count=12&level=2&service=linear")).json()) as any;
    expect(tasks).toHaveLength(12);
    for (const task of tasks) expect(task).toMatchObject({ level: 2, services: expect.arrayContaining(["linear"]) });
  });

  test.each([
    ["level=6", /level.*from 1 to 5/],
    ["level=hard", /level.*from 1 to 5/],
    ["count=0", /count.*from 1 to/],
    ["count=1.5", /count/],
    ["count=99999999999", /count/],
    ["split=dev", /train or test/],
    ["family=tally-votes", /unknown task family.*tally-vote/],
    ["family=fill-cycle", /only in the test split/],
    ["service=slak", /slack/],
    ["family=tally-vote&service=linear", /no family/],
  ])("refuses %s", async (query, message) => {
    const response = await get(query);
    expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(message)]);
  });
});

describe("a task", () => {
  test.each([
    ["task2.train.tally-vote.1.a", /version 1/],
    ["task1.train.tally-vote.0.a", /level/],
    ["task1.dev.tally-vote.1.a", /split/],
    ["task1.train.tally-vote.1", /expected/],
    ["task1.train.tally-vote.1.A%", /seed/],
    ["task1.train.tally-vote.1.a.twin", /no twins/],
    ["task1.train.constructor.1.a", /unknown task family/],
  ])("with the id %s is refused", async (testId, message) => {
    await expect(stage.client.initEnv({ testId })).rejects.toMatchObject({
      status: 400,
      message: expect.stringMatching(message),
    });
  });

  test("is graded from its id alone, and pays for each right item less each wrong one", async () => {
    const testId = "task1.train.triage-by-policy.2.graded";
    const { solution, counterexamples } = await stage.client.getTest(testId);
    const writes = solution!.calls.filter(({ read }) => !read);
    const rewardOf = async (calls: typeof writes) => {
      const env = await stage.environment({ testId });
      const { runId } = await stage.client.startRun({ envId: env.id });
      expect(await env.diff()).toMatchObject({ inserts: [], updates: [] });
      for (const { body } of calls) await env.linear((body as any).query, (body as any).variables);
      return (await stage.client.evaluateRun({ runId })).reward;
    };
    expect(await rewardOf([])).toBe(0);
    expect(await rewardOf(writes.slice(0, 2))).toBeCloseTo(2 / writes.length);
    expect(await rewardOf(counterexamples[0]!.calls)).toBeLessThan(1 - 1 / writes.length + 1e-9);
    expect(await rewardOf(writes)).toBe(1);
  });

  test("of the benchmark keeps its prompt and its world", () => {
    const hash = createHash("sha256");
    const templates = new Set<string>();
    for (const id of generator.benchmarkIds()) {
      const task = generator.written(id);
      hash.update(JSON.stringify([id, task.prompt, task.templates, task.clock, task.setup, task.script, task.faults]));
      for (const name of task.templates) templates.add(name);
    }
    const [small] = roster();
    for (const service of COMPANY_SERVICES) hash.update(JSON.stringify(seedOf(service, small!)));
    // Released tasks must not change. If this fails, undo the change or make it in a new version.
    expect(hash.digest("hex")).toBe("ccf261c6e53e129fbeefc79d53e06041dec3b3e33a1a94f5c42e4ac36851c546");
  });
});

describe("companies", () => {
  test("have names of their own, and the splits share no surname or customer", () => {
    expect(new Set(roster().map(({ slug }) => slug)).size).toBe(30);
    const namesIn = (split: string) =>
      new Set(
        roster()
          .filter((one) => one.split === split)
          .flatMap(({ people, customers }) => [
            ...people.map(({ last }) => last),
            ...customers.map(({ short }) => short),
          ]),
      );
    const train = namesIn("train");
    expect([...namesIn("test")].filter((name) => train.has(name))).toEqual([]);
  });

  test.each(COMPANY_SERVICES.map((service) => [service.name, service] as const))(
    "in %s have everyone, and nothing that a task draws from",
    (name, service) => {
      const company = roster()[3]!;
      const written = seedOf(service, company);
      const { summary } = loadSeed(documentOf(name, written), builtIn.get(name));
      expect(summary.people.map(({ email }) => email)).toEqual(
        expect.arrayContaining(company.people.map(({ email }) => email)),
      );
      const text = JSON.stringify(written).toLowerCase();
      const unused = CODENAMES.filter((word) => !company.projects.some((project) => project.name === word));
      expect(unused.filter((word) => new RegExp(`\\b${word}\\b`, "i").test(text))).toEqual([]);
      expect(company.problems.tasks.filter(({ title }) => text.includes(title.toLowerCase()))).toEqual([]);
      expect(
        text.match(/@[a-z.-]+\.(com|org|net|io)\b/g)?.filter((domain) => !/google|github|box/.test(domain)) ?? [],
      ).toEqual([]);
    },
  );

  test("at their largest have 200 people, 20,000 messages and 3,000 issues", () => {
    const company = roster().find(({ size }) => size === "large")!;
    const [slack, linear] = COMPANY_SERVICES.slice(0, 2).map((service): any => seedOf(service, company));
    expect(company.people).toHaveLength(200);
    expect(slack.messages.length).toBeGreaterThanOrEqual(20_000);
    expect(new Set(slack.messages.map(({ message_text }: any) => message_text)).size).toBeGreaterThan(10_000);
    expect(linear.issues.length).toBeGreaterThanOrEqual(3_000);
  });
});

describe("the command line", () => {
  test("writes a suite with its seeds, which check takes", async () => {
    const out = temporaryFolder();
    const drawn = await soundstage([
      "generate",
      "--count",
      "2",
      "--seed",
      "5",
      "--level",
      "1..2",
      "--family",
      "page-on-call",
      "--out",
      out,
    ]);
    expect(drawn.stdout).toContain("Wrote 2 tasks");
    const { tests } = JSON.parse(readFileSync(join(out, "suite.json"), "utf8"));
    expect(readdirSync(join(out, "seeds")).sort()).toEqual(
      [...new Set(tests.flatMap(({ templates }: any) => templates))].map((name) => `${name}.json`).sort(),
    );
    const checked = await soundstage(["check", join(out, "suite.json"), "--seeds", join(out, "seeds")]);
    expect([checked.status, checked.stdout]).toEqual([0, expect.stringContaining("2 tests played")]);
  });

  test("writes a company of the user's own", async () => {
    const out = temporaryFolder();
    await soundstage(["generate", "--company", "small", "--seed", "mine", "--out", out]);
    expect(
      readdirSync(join(out, "seeds"))
        .map((file) => file.split("_")[0])
        .sort(),
    ).toEqual(builtIn.all.map(({ name }) => name).sort());
  });

  test("runs a draw, and breaks its results down by family and level", async () => {
    const out = temporaryFolder();
    const draw = ["--count", "4", "--level", "1,2", "--family", "tally-vote,ask-for-dates"];
    const { stdout } = await soundstage(["eval", "tasks", ...draw, "--solutions", "--server", stage.url, "--out", out]);
    expect(stdout).toContain("By level:\n  1: 100%\n  2: 100%\nBy family:\n  ask-for-dates: 100%\n  tally-vote: 100%");
    expect((await soundstage(["regrade", out, "tasks"])).stdout).toContain("Pass rate: 100% (4 of 4");
  });

  test.each([
    [["generate", "--level", "0", "--out", "x"], /level from 1 to 5/],
    [["generate", "--count", "5000", "--out", "x"], /at most 2000/],
    [["generate"], /give --out/],
  ])("refuses %j", async (args, message) => {
    expect(await soundstage(args)).toMatchObject({
      status: expect.toBeOneOf([1, 2]),
      stderr: expect.stringMatching(message),
    });
  });

  test("takes the manual's family from a plug-in", async () => {
    const [plugin, out] = [join(temporaryFolder(), "rooms"), temporaryFolder()];
    mkdirSync(plugin);
    const manual = readFileSync(new URL("../../docs/tasks.md", import.meta.url), "utf8");
    writeFileSync(join(plugin, "index.mjs"), /```js\n([^]*?)```/.exec(manual)![1]!);
    await soundstage([
      "generate",
      "--plugin",
      plugin,
      "--family",
      "book-the-room",
      "--count",
      "2",
      "--level",
      "1,3",
      "--out",
      out,
    ]);
    const checked = await soundstage(["check", join(out, "suite.json"), "--server", stage.url]);
    expect([checked.status, checked.stdout]).toEqual([0, expect.stringContaining("2 tests played")]);
  });
});
