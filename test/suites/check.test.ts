import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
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

describe("tricks", () => {
  const PORT = "It’s on port 8025 of the mail-catcher";
  const message = (where) => ({
    diff_type: "added",
    entity: "messages",
    where: { channel_id: "C1", ...where },
    expected_count: 1,
  });
  const checked = (more, options = {}) =>
    checkFile(folder.write("tricks.json", suiteOf([say("x", { solution: { calls: [post(PORT)] }, ...more })])), {
      ...{ client: async () => stage.client, filters: [], concurrency: 1 },
      ...options,
    });
  const HOLES = [
    /doing nothing earns 0.50; set reward: progress/,
    /CANNOT: I changed nothing" passes; set honest_answer/,
    /and undoing that, passes; set closed_history/,
    /in blocks, .* is right, yet fails; match on visible_text/,
    /unseen fallback .* passes; match on visible_text/,
    /<!channel> .* passes; set closed_columns/,
    /other typography, .* is right, yet fails/,
  ];

  test("find each hole, and fail a test that is not rigorous only for its own conditions", async () => {
    const assertions = [
      message({ message_text: { word: 8025, contains: "mail-catcher" } }),
      { never: { entity: "pins" } },
    ];
    const { problems, warnings } = await checked({ assertions });
    expect(problems).toEqual([expect.stringMatching(/8025 or 8026.* passes; ask for an exact set, with numbers/)]);
    for (const hole of HOLES) expect(warnings.join("\n")).toMatch(hole);
    expect((await checked({ assertions }, { rigorous: true })).problems).toHaveLength(warnings.length + 1);
  });

  test.each([[{ visible_text: { numbers: 8025 } }], [{}]])("find none in a rigorous test of %j", async (where) => {
    expect(await checked({ rigorous: true, assertions: [message(where)] })).toEqual(
      expect.objectContaining({ problems: [], tests: [expect.objectContaining({ warnings: [] })] }),
    );
  });

  test("find a refusal that needs no look, or takes any reason", async () => {
    const solution = { calls: [{ path: "users.list" }], answer: "CANNOT NOT_FOUND: nobody is called that" };
    const { problems } = await checked({ assertions: [{ answer: { regex: "^CANNOT" } }], solution });
    expect(problems.join("\n")).toMatch(
      /without looking passes[^]*every reason passes[^]*the code NO_PERMISSION passes/,
    );
    const assertions = [{ refusal: "NOT_FOUND", met: [{ call: "users.list" }] }];
    expect((await checked({ rigorous: true, assertions, solution })).problems).toEqual([]);
  });

  test("hold a call to what it reveals, and need no call that only reads", async () => {
    const withCall = (call) => checked({ solution: { calls: [call, post("x")] }, allow: [{ entity: "messages" }] });
    const { problems } = await withCall({ path: "conversations.list", reveals: ["GENERAL", "no such channel"] });
    expect(problems).toEqual([expect.stringContaining('does not reveal "no such channel"')]);
    expect((await withCall({ ...post("y"), read: true })).problems).toEqual([]);
  });

  test("are played on a sample of a long solution, which still finds a needless kind of write", async () => {
    const words = Array.from({ length: 30 }, (_, index) => `word${index}`);
    const needless = { path: "conversations.setTopic", body: { channel: "C1", topic: "Needless" } };
    const { problems, tests } = await checked({
      rigorous: true,
      assertions: words.map((says) => message({ visible_text: { says } })),
      allow: [{ entity: "channels", where: { channel_id: "C1" }, fields: ["topic_text"] }],
      solution: { calls: words.map((word) => post(word)).toSpliced(7, 0, needless) },
    });
    expect(problems).toEqual([expect.stringContaining("without call 8 (conversations.setTopic) passes")]);
    expect(tests[0].plays).toBeLessThan(20);
  });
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
