import fc from "fast-check";
import { expect, test } from "vitest";
import { methods } from "../../../src/services/slack/methods/index.js";
import { useStage } from "../../support/stage.js";
import { takeTour, tour } from "./tour.js";
import { openWorkspace, TS } from "./workspace.js";

const stage = useStage();

test("Slack's own client calls every method", async () => {
  expect(tour.map(([name]) => name).sort()).toEqual(["api.test", ...methods.keys()].sort());
  const seen = await takeTour(await openWorkspace(stage));
  for (const [name, , reply] of tour) expect(seen[name], name).toMatchObject(reply);
});

test("what the methods leave behind loads as a seed, unchanged", async () => {
  const workspace = await openWorkspace(stage);
  await takeTour(workspace);
  await workspace.bob.chat.delete({ channel: "CENG", ts: TS.outage });
  const rows = await workspace.env.rows();
  expect(await (await stage.environment({ service: "slack", seed: rows, as: "UBOT" })).rows()).toEqual(rows);
});

test("the same seed and clock give the same replies", async () => {
  const run = async () => takeTour(await openWorkspace(stage, { randomSeed: 7 }));
  expect(await run()).toEqual(await run());
});

test("no argument makes a method fail inside, and a refusal writes nothing", async () => {
  const junk = fc.oneof(
    fc.constantFrom(
      ...[
        "",
        " ",
        "\0",
        "\ud800",
        "%",
        "_",
        "'\"\\",
        "__proto__",
        "constructor",
        "[",
        "[null]",
        '{"__proto__":{"a":1}}',
        "1e999",
        "-1",
      ],
      ...[
        "9".repeat(30),
        "x".repeat(5000),
        "[".repeat(5000) + "]".repeat(5000),
        "CENG",
        "CPAY",
        "DANNBOB",
        "UBOB",
        "USLACKBOT",
        TS.outage,
      ],
      ...[0, -1, 1.5, 2 ** 53 - 1, 1e300, true, false, [], [[]], [{}], {}, { length: 1 }],
    ),
    fc.string({ unit: "binary" }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const workspace = await openWorkspace(stage);
  const { env } = workspace;
  const headers = { authorization: "Bearer xoxp-ann", "content-type": "application/json" };
  let seed = Number(process.env.FUZZ_SEED ?? 1);

  // Each good call is spoilt in one argument at a time, in the state in which it would have worked.
  await takeTour(workspace, async (name, good) => {
    const { snapshotId } = await stage.client.snapshotEnv(env.id);
    for (const field of Object.keys(methods.get(name)?.arguments.shape ?? { error: true })) {
      for (const value of fc.sample(junk, { seed: seed++, numRuns: Number(process.env.FUZZ_RUNS ?? 2) })) {
        const body = JSON.stringify({ ...good, [field]: value });
        const response = await env.fetch(`https://slack.com/api/${name}`, { method: "POST", headers, body });
        const { ok, error } = await response.json();
        expect([response.status, error === "internal_error"], `${name} ${body.slice(0, 300)}`).toEqual([200, false]);
        if (ok) await stage.client.restoreEnv(env.id, snapshotId);
      }
    }
    expect(await stage.client.diffEnv(env.id, { from: snapshotId }), name).toEqual({
      inserts: [],
      updates: [],
      deletes: [],
    });
  });
});
