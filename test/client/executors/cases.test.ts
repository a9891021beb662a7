// The cases that python/tests/test_cases.py runs against the Python package.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BashExecutorProxy, executeMarkdown } from "../../../src/index.js";
import { useStage } from "../../support/stage.js";
import { executorsOn, lacksBubblewrap } from "../support.js";

const shared = JSON.parse(readFileSync(new URL("../../fixtures/executor-cases.json", import.meta.url), "utf8"));
const executorOf = executorsOn(useStage());

test("the default time limit", async () => {
  await using executor = new BashExecutorProxy("any");
  expect(executor.timeoutMs).toBe(shared.defaultTimeoutSeconds * 1000);
});

describe.skipIf(lacksBubblewrap())("in both packages", () => {
  test.each<any>(shared.cases)("$name", async ({ language, options, steps }) => {
    const { timeoutSeconds, reject, hostTools, ...rest } = options;
    const executor = await executorOf(language, {
      ...rest,
      // Confined, so that a call that escaped capture could reach nothing.
      sandbox: "restricted",
      ...(timeoutSeconds && { timeoutMs: timeoutSeconds * 1000 }),
      ...(reject && { approve: ({ content }: any) => !content.includes(reject) || { reject: "Not that." } }),
      ...(hostTools && { hostTools: { double: { description: "Doubles", run: (value: number) => 2 * value } } }),
    });
    for (const { code, markdown, exit_code, stdout = expect.any(String), stderr = "" } of steps) {
      expect(await (code ? executor.execute(code) : executeMarkdown([executor], markdown))).toMatchObject({
        exit_code,
        status: exit_code ? "error" : "success",
        stdout,
        stderr: expect.stringMatching(stderr),
      });
    }
  });
});
