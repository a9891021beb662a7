import { expect, test, vi } from "vitest";
import { runEpisode } from "../../src/suites/eval/run-episode.js";
import { useStage } from "../support/stage.js";

const stage = useStage();

test("a failure stays a failure when its record cannot be fetched", async () => {
  const { client } = stage;
  const task = {
    ...{ key: "hello", tags: [], prompt: "Say hello", options: {}, templates: [{ name: "slack_default" }] },
    expected_output: { assertions: [{ diff_type: "added", entity: "messages" }] },
  };
  const agent = async () => ({ answer: "", exit: { exitCode: 0, timedOut: false, stderr: "" }, transcript: null });
  const fetchRecord = client.getRunRecord.bind(client);
  vi.spyOn(client, "getRunRecord").mockImplementation(() => fetchRecord("00000000-0000-4000-8000-000000000000"));
  const warn = vi.fn();
  const setting = { client, suite: "demo", agent, timeoutSeconds: 60, signal: new AbortController().signal, warn };
  expect(await runEpisode(setting, task as never, 1)).toMatchObject({ status: "failed", reward: 0, diff: null });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("its record was left out"));
});
