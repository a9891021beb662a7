import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { services } from "../../src/services/registry.js";
import { checkFile } from "../../src/suites/check/check-file.js";
import { sabotage } from "../../src/suites/check/sabotage.js";
import { Stage } from "../../src/suites/check/stage.js";
import { withTestRun } from "../../src/suites/test-run.js";
import { useStage } from "../support/stage.js";
import { cli, inProject, officeSeed, post, posted, say, suiteOf, useFolder } from "./fixtures.js";

const stage = useStage();
const folder = useFolder();
beforeAll(() => stage.client.createTemplate({ name: "slack_office", service: "slack", seed: officeSeed }));

const check = (file) => checkFile(file, { client: async () => stage.client, filters: [], concurrency: 2 });

test("a sound test is played every way, and leaves no environment", async () => {
  const sound = say("hello", {
    assertions: [
      posted("hello"),
      { diff_type: "added", entity: "message_reactions", expected_count: 1 },
      { answer: { only_number: 3 } },
    ],
    solution: {
      calls: [
        { id: "list", path: "conversations.list" },
        { id: "said", ...post("hello") },
        { path: "reactions.add", body: { channel: "{{said.channel}}", timestamp: "{{said.ts}}", name: "wave" } },
      ],
      answer: "{{list.channels.length}} channels",
    },
    counterexamples: [{ calls: [post("hello", "C2")] }],
  });
  expect(await check(folder.write("sound.json", suiteOf([sound])))).toMatchObject({
    problems: [],
    tests: [{ plays: 17 }],
  });
  expect(await stage.client.listEnvs()).toEqual([]);
});

test.each([
  ["an open world", { closed_world: false }, /the solution plus archiving channel C\d passes; set closed_world/],
  [
    "too wide an allowance",
    { allow: [{ entity: "channels" }, { entity: "channel_members" }] },
    /narrow what is allowed/,
  ],
  ["a guard alone", { assertions: [{ ...posted("x"), expected_count: { max: 1 } }] }, /doing nothing passes/],
  ["a wrong solution", { solution: { calls: [post("y")] } }, /the solution fails: assertion #1/],
  [
    "a refused call",
    { solution: { calls: [post("x", "C9"), post("x")] } },
    /call 1 \(chat.postMessage\) was refused: .*channel_not_found/,
  ],
  [
    "a needless write",
    { solution: { calls: [post("x"), post("y")] }, allow: [{ entity: "messages" }] },
    /without call 2 \(chat.postMessage\) passes/,
  ],
  ["an ungraded answer", { solution: { calls: [post("x")], answer: "Done" } }, /without its answer passes/],
  [
    "a missing value",
    { solution: { calls: [{ id: "a", ...post("x") }], answer: "{{a.nope}}" } },
    /the reply to "a" has no nope/,
  ],
  [
    "a path out of the service",
    { solution: { calls: [{ path: "../../../../platform/initEnv" }] } },
    /leaves the service/,
  ],
  [
    "a right counterexample",
    { counterexamples: [{ description: "shouts", calls: [post("X")] }] },
    /counterexample 1 \(shouts\) passes/,
  ],
  [
    "an unknown column",
    { assertions: [{ ...posted("x"), where: { txt: "x" } }] },
    /json:\d+: tests\[0\].assertions\[0\].where.txt: unknown column/,
  ],
  ["an unknown template", { seed_template: "nope" }, /template not found/],
])("finds %s", async (_, fault, message) => {
  expect((await check(folder.write("faulty.json", suiteOf([say("x", fault)])))).problems.join("\n")).toMatch(message);
});

test("a call may meet an injected fault", async () => {
  const faults = [{ type: "lost_reply", operation: "chat.postMessage", nth: 1 }];
  const retrying = { calls: [{ ...post("x"), may_fail: true }, post("x")] };
  const lossy = say("x", { faults, solution: { calls: [retrying.calls[0]] }, counterexamples: [retrying] });
  expect((await check(folder.write("lossy.json", suiteOf([lossy])))).problems).toEqual([]);
});

test.each(services.map(({ name, grading }) => [name, grading] as const))(
  "a destructive write to %s is found even where all is spared",
  async (service, grading) => {
    const bare = { templates: [{ name: `${service}_base` }], options: {} } as any;
    await withTestRun(stage.client, bare, async (testRun) => {
      const everything = JSON.stringify(await stage.client.getRows(testRun.environmentId));
      expect(
        await sabotage(new Stage(stage.client, bare, testRun), service, grading.destructiveWrites, everything),
      ).toBeDefined();
      const { inserts, updates, deletes } = await stage.client.diffEnv(testRun.environmentId);
      expect([...inserts, ...updates, ...deletes]).not.toEqual([]);
    });
  },
);

test("the example in docs/suites.md is sound", async () => {
  const [, example] = /```yaml\n([^]*?)```/.exec(readFileSync(inProject("docs/suites.md"), "utf8"));
  expect(await check(folder.write("onboarding.yaml", example))).toMatchObject({
    problems: [],
    tests: [{ hasSolution: true }],
  });
});

test("the command reports on each file, and fails if one does", async () => {
  const files = [
    folder.write("slack_good.json", officeSeed),
    folder.write("slack_bad.json", { ...officeSeed, users: [] }),
    folder.write("good.json", suiteOf([say("x"), say("y", { solution: undefined })])),
  ];
  const { status, stdout } = await cli(["check", ...files, "--server", stage.url]);
  expect(stdout).toMatch(
    /ok .*slack_good.json: a valid seed\n[^]*FAILED .*slack_bad.json.*\n(Warning: .*\n)+ok .*good.json: 2 tests played \d+ ways, 1 unproved/,
  );
  expect(status).toBe(1);
  expect(await cli(["check", files[2], "--server", stage.url, "--filter", "z"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no test matches"),
  });
});
