import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonInSlices } from "../../src/services/kit/long-json.js";
import { GENERAL } from "../support/company.js";
import { useStage } from "../support/stage.js";

const stage = useStage();
const LONG = 'é"😀\n'.repeat(110_000);

test("JSON that is written in slices is what JSON.stringify gives", async () => {
  const odd = fc.constantFrom(LONG, undefined, NaN, new Date(0), "\ud800\0", () => 1, { toJSON: () => 1, LONG });
  const values = fc.anything({ values: [odd, fc.string(), fc.double()], maxDepth: 3, maxKeys: 3 });
  await fc.assert(
    fc.asyncProperty(values, values, async (first, second) => {
      const value = { first, list: [second, LONG] };
      expect(String(await jsonInSlices(value)) === JSON.stringify(value)).toBe(true);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("other work goes on between the slices", async () => {
  let [turns, isWritten] = [0, false];
  const count = () => isWritten || ((turns += 1), setImmediate(count));
  setImmediate(count);
  await jsonInSlices({ rows: Array.from({ length: 10 }, () => ({ text: LONG })) });
  isWritten = true;
  expect(turns).toBeGreaterThanOrEqual(10);
});

test("a long result is stored and served whole, with what Postgres cannot hold replaced", async () => {
  const env = await stage.environment({ template: "slack_default" });
  const { runId } = await stage.client.startRun(env.id);
  const texts = Array.from({ length: 150 }, (_, at) => `${at} é😀${" lorem".repeat(600)}`);
  for (const text of texts) await env.slack("chat.postMessage", { channel: GENERAL, text });
  const expectedOutput = { assertions: [], closed_world: true };
  const grade = await stage.client.evaluateRun({ runId, expectedOutput, answer: "a\0b\ud800" });
  expect(grade.unexpectedChanges.map(({ after }) => after!.message_text)).toEqual(texts);

  const result = await stage.client.getResults(runId);
  expect(result).toMatchObject({ answer: "a\uFFFDb\uFFFD", unexpectedChanges: grade.unexpectedChanges });
  expect(result.diff!.inserts.map(({ message_text }) => message_text)).toEqual(texts);
});
