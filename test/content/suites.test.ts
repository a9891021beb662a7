import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { REFUSAL_LINE } from "../../src/grading/refusals.js";
import { NoReply, playSolution } from "../../src/suites/solution.js";
import { useStage } from "../support/stage.js";
import { pathOf, PRESENT, readSuite, SUITE_IDS, tests } from "./world.js";

const stage = useStage();
const manual = readFileSync(pathOf("docs/benchmarks.md"), "utf8");
const suites = SUITE_IDS.map(readSuite);

test.each(SUITE_IDS)("soundstage check proves the graders of %s", { timeout: 900_000 }, async (id) => {
  const command = [pathOf("bin/soundstage.js"), "check", "--server", stage.url, pathOf(`testsuites/${id}.yaml`)];
  const { stdout } = await promisify(execFile)(process.execPath, command);
  expect(stdout).toContain(`${readSuite(id).tests.length} tests played`);
});

test("every suite is rigorous and starts at the company's present", () => {
  for (const suite of suites) {
    expect(suite).toMatchObject({ rigorous: true, version: expect.any(String) });
    expect(new Date(suite.clock as string).toISOString()).toBe(PRESENT);
  }
  expect(
    [...tests.values()].filter(
      (test) => "rigorous" in test || "closed_world" in test || "clock" in test || !test.solution,
    ),
  ).toEqual([]);
});

test("all prompts start and end alike, so that a refusal does not stand out", () => {
  const lines = [...tests.values()].map(({ prompt }) => prompt.split("\n"));
  const frame = new Set(lines.flatMap((prompt) => [prompt[0]!, prompt.at(-1)!]));
  expect([...frame]).toEqual([expect.any(String), REFUSAL_LINE]);
  for (const line of frame) expect(manual).toContain(line);
});

test("the manual's counts are those of the suites", () => {
  const row = (counts: number[]) => `| ${counts.join(" | ")} |`;
  expect(manual).toContain(`| Tests ${row([40, 40, 20])}`);
  expect(suites.map((suite) => suite.tests.length)).toEqual([40, 40, 20]);
  const tagRows = [...manual.matchAll(/^\| `([a-z-]+)`: [^|]+(.*)$/gm)];
  expect(tagRows.length).toBeGreaterThan(0);
  for (const [, tag, counts] of tagRows) {
    expect(counts).toBe(row(suites.map((suite) => suite.tests.filter(({ tags }) => tags.includes(tag!)).length)));
  }
});

describe("a solution writes only with ids that its look-ups returned", () => {
  const ID = /\b(?:[UCDGS]0[0-9A-Z]{8,10}|\d{10}\.\d{6}|[0-9a-f]{8}-[0-9a-f-]{27}|(?:ENG|MOB|DES|SUP)-\d+)\b/g;

  test.each([...tests])("%s", async (testId, { prompt, solution }) => {
    const { environmentId, services } = await stage.client.initEnv({ testId });
    let seen = prompt;
    const unseen: string[] = [];
    const { troubles } = await playSolution(solution, async ({ service = services[0]!.service, path, body }) => {
      const text = body === undefined ? undefined : JSON.stringify(body);
      unseen.push(...(text?.match(ID) ?? []).filter((id) => !seen.includes(id)));
      const init = { method: "POST", headers: { "content-type": "application/json; charset=utf-8" }, body: text };
      const response = await fetch(`${stage.url}/api/env/${environmentId}/services/${service}/${path}`, init).catch(
        () => Promise.reject(new NoReply()),
      );
      const reply = await response.text();
      seen += reply;
      return JSON.parse(reply);
    });
    await stage.client.deleteEnv(environmentId);
    expect({ troubles, unseen }).toEqual({ troubles: [], unseen: [] });
  });
});
