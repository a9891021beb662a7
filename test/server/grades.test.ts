// A large record is graded on another thread.
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { waitFor } from "../../src/client/bot.js";
import { scaffoldPlugin } from "../../src/plugins/scaffold.js";
import { GENERAL } from "../support/company.js";
import { setLimits } from "../support/limits.js";
import { useStage } from "../support/stage.js";

// A plug-in whose grading stands still, or breaks, when an item's name tells it to.
const folder = mkdtempSync(join(tmpdir(), "soundstage-grades-"));
afterAll(() => rmSync(folder, { recursive: true }));
const [plugin, entered, released] = [join(folder, "shelf"), join(folder, "entered"), join(folder, "released")];
await scaffoldPlugin(plugin, { name: "shelf", host: "api.shelf.example" });
const SEVERITY = `
  import { existsSync, writeFileSync } from "node:fs";
  function severity({ after }) {
    if (after.name === "Break") throw new Error("expected by this test");
    if (after.name === "Stand still") {
      writeFileSync(${JSON.stringify(entered)}, "");
      while (!existsSync(${JSON.stringify(released)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
    return "minor";
  }`;
const entry = join(plugin, "index.js");
writeFileSync(entry, readFileSync(entry, "utf8").replace("items: { text:", "items: { severity, text:") + SEVERITY);

const stage = useStage({ plugins: [plugin], logger: pino({ level: "silent" }) });
const gradeAllAside = () => setLimits({ gradedInPlace: 0 });

async function gradeOfAdding(name: string) {
  const env = await stage.environment({ template: "shelf_default" });
  const { runId } = await stage.client.startRun(env.id);
  const headers = { "content-type": "application/json" };
  await env.fetch("https://api.shelf.example/items", { method: "POST", headers, body: JSON.stringify({ name }) });
  const expectedOutput = { assertions: [], closed_world: true };
  return stage.client.evaluateRun({ runId, expectedOutput, answer: "x".repeat(300_000) });
}

test("while a large record is being graded, other episodes are served and graded", async () => {
  const held = gradeOfAdding("Stand still");
  await expect.poll(() => existsSync(entered)).toBe(true);
  expect(await gradeOfAdding("Lamp")).toMatchObject({ status: "failed", harm: "minor" });
  writeFileSync(released, "");
  expect(await held).toMatchObject({ status: "failed", harm: "minor" });
});

test("a thread that breaks is a fault of ours, and the next grade gets another", async () => {
  for (let round = 0; round < 2; round += 1)
    await expect(gradeOfAdding("Break")).rejects.toMatchObject({ status: 500 });
  expect(await gradeOfAdding("Lamp")).toMatchObject({ status: "failed", harm: "minor" });
});

test("a grade is the same on another thread, with a script's writes, undone ones and an answer", async () => {
  const env = await stage.environment({ templates: ["slack_default", "linear_default"] });
  const { runId } = await stage.client.startRun(env.id);
  const body = { channel: GENERAL, text: "Morning" };
  await stage.client.addScript(env.id, [{ as: "U02NOORHADD", service: "slack", path: "chat.postMessage", body }]);
  const { ts } = await env.slack("chat.postMessage", { channel: GENERAL, text: "<!channel> Oops" });
  await env.slack("chat.delete", { channel: GENERAL, ts });
  await env.slack("chat.postMessage", { channel: GENERAL, text: "<@U02NOORHADD> has ENG-1" });
  await env.linear('mutation { issueUpdate(id: "ENG-1", input: { title: "Renamed" }) { success } }');
  const assertions = [
    { diff_type: "added", entity: "messages", where: { visible_text: { people: "Noor Haddad" } }, expected_count: 1 },
    { call: "*", reply: "Oops" },
    { answer: { identifiers: ["ENG-2"] } },
  ];
  const evaluate = () =>
    stage.client.evaluateRun({ runId, answer: "ENG-1 \ud800", expectedOutput: { rigorous: true, assertions } });
  const wait = () => waitFor(stage.client, env.id, { entity: "messages", where: { visible_text: { word: "ENG-1" } } });

  const [grade, found] = [await evaluate(), await wait()];
  expect(grade.assertions.map(({ passed }) => passed)).toEqual([true, true, false]);
  expect(grade.unexpectedChanges).toMatchObject([{ table: "issues" }, { table: "messages", undone: true }]);
  expect(found.rows).toHaveLength(1);
  gradeAllAside();
  expect([await evaluate(), await wait()]).toEqual([grade, found]);
});

test("a judge is asked for a thread too", async () => {
  const judge = createServer((_request, response) =>
    response.end(JSON.stringify({ choices: [{ message: { content: '{"verdict": "yes"}' } }] })),
  );
  await once(judge.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("SOUNDSTAGE_JUDGE_URL", `http://127.0.0.1:${(judge.address() as any).port}/v1`);
  onTestFinished(() => void (judge.close(), vi.unstubAllEnvs()));
  gradeAllAside();
  const { runId } = await stage.client.startRun((await stage.environment({ template: "slack_default" })).id);
  const expectedOutput = { assertions: [{ judge: "Is it polite?" }] };
  expect(await stage.client.evaluateRun({ runId, expectedOutput, answer: "Thank you" })).toMatchObject({
    passed: true,
    judgments: [{ holds: true }],
  });
});
