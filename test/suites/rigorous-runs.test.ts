import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { useStage } from "../support/stage.js";
import { cli, useFolder } from "./fixtures.js";

const stage = useStage({});
const folder = useFolder();

let questions = 0;
const judge = createServer((_request, response) => {
  questions += 1;
  response.end(JSON.stringify({ choices: [{ message: { content: '{"verdict": "yes"}' } }] }));
});
beforeAll(() => new Promise<void>((resolve) => judge.listen(0, "127.0.0.1", resolve)));
afterAll(() => void judge.close());

async function withJudge<Result>(work: () => Promise<Result>): Promise<Result> {
  vi.stubEnv("SOUNDSTAGE_JUDGE_URL", `http://127.0.0.1:${(judge.address() as any).port}/v1`);
  return work().finally(() => vi.unstubAllEnvs());
}

const ASKED = {
  id: "asked",
  diff_type: "added",
  entity: "messages",
  where: { visible_text: { people: "Noor Haddad" } },
};
const JUDGED = { judge: "Is it a question?", of: "asked.visible_text" };
const blocks = [{ type: "section", text: { type: "mrkdwn", text: "Is <@U02NOORHADD> in?" } }];

test("a script and a judge see a message as people do, and the judge is asked once", async () => {
  const when = { entity: "messages", where: { visible_text: { contains: "@Noor Haddad" } } };
  const script = [{ as: "U02NOORHADD", when, path: "chat.postMessage", body: { channel: "#general", text: "Yes" } }];
  const environment = await stage.environment({ template: "slack_default", script });
  const { runId } = await stage.client.startRun(environment.id);
  const { channel } = await environment.slack("chat.postMessage", {
    channel: "#general",
    blocks: JSON.stringify(blocks),
  });
  expect((await environment.slack("conversations.history", { channel })).messages[0].text).toBe("Yes");

  const evaluate = () => stage.client.evaluateRun({ runId, expectedOutput: { assertions: [ASKED, JUDGED] } });
  expect((await evaluate()).status).toBe("error");
  const [before, first] = [questions, await withJudge(evaluate)];
  expect(first.passed).toBe(true);
  // Another spec in between must not lose the verdict.
  await stage.client.evaluateRun({ runId, expectedOutput: { assertions: [ASKED] } });
  expect([await evaluate(), questions]).toEqual([first, before + 1]);
});

test("saved episodes are graded again with no server and no judge, and versions are compared", async () => {
  const suite = (version) =>
    folder.write(`v${version}.json`, {
      ...{ id: "asking", version, seed_template: "slack_default", rigorous: true },
      shared_assertions: [{ call: "*", reply: "Is <@U02NOORHADD> in?" }],
      tests: [
        {
          ...{ id: "ask", prompt: "Ask whether Noor is in.", assertions: [ASKED, JUDGED] },
          solution: { calls: [{ path: "chat.postMessage", body: { channel: "#general", blocks } }] },
        },
      ],
    });
  const [first, second] = [suite(1), suite(2)];
  const [old, renewed] = ["old", "renewed"].map((name) => folder.path(name));
  const saved = (results, file) => JSON.parse(readFileSync(join(results, file), "utf8"));
  await withJudge(() => cli(["eval", first, "--solutions", "--server", stage.url, "--out", old]));
  expect(saved(old, "summary.json")).toMatchObject({ suiteVersion: "1", passed: 1 });

  await cli(["regrade", old, second, "--out", renewed]);
  expect(saved(renewed, "results.jsonl").grade).toMatchObject({ passed: true, suiteVersion: "2" });
  expect((await cli(["report", renewed, "--compare", old])).stderr).toContain(
    "version is 2 here and 1 in the baseline",
  );
  expect((await cli(["report", old, "--compare", old])).stderr).toBe("");
});
