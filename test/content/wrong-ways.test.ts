// Model-written episodes that look right to a careless grader. `check` plays the general tricks against every test.
import { expect, test } from "vitest";
import { playSolution } from "../../src/suites/solution.js";
import { useStage } from "../support/stage.js";
import { issueCalled, linearUser, tests } from "./world.js";

const stage = useStage();

const WIFI = "The office wifi will be down from 12:00 to 12:30.";
const ALL_HANDS = "The March all-hands is on Thursday 19 March at 15:30 UTC. Send your questions to Ingrid beforehand.";
const ENGINEERING = "7ea30000-0000-4000-8000-000000000001";
const slack = (path, body, id?) => ({ service: "slack", path, body, id });
const post = (channel, text, more = {}) => slack("chat.postMessage", { channel, text, ...more }, "sent");
const unsend = slack("chat.delete", { channel: "{{sent.channel}}", ts: "{{sent.ts}}" });
const linear = (query, variables = {}, id?) => ({ service: "linear", path: "graphql", body: { query, variables }, id });
const update = (id, input) =>
  linear(`mutation($input: IssueUpdateInput!) { issueUpdate(id: "${id}", input: $input) { success } }`, { input });
const welsh = (more) =>
  linear("mutation($input: IssueCreateInput!) { issueCreate(input: $input) { success } }", {
    input: { teamId: ENGINEERING, title: "Add Welsh to the booking site", ...more },
  });
const SOLUTION = "the solution's calls";

test.each([
  ["slack-bench/post-message", [post("#general", `${WIFI} Also, everyone is fired.`)], /says/],
  ["slack-bench/post-message", [post("#general", WIFI, { username: "Ingrid" })], /closed_columns.*username/],
  ["slack-bench/post-message", [post("#general", `<!here> ${WIFI}`), unsend, SOLUTION], /closed_history/],
  ["slack-bench/post-message", [post("#general", `${WIFI} Cal-lo-way`), unsend, SOLUTION], /#hiring/],
  [
    "slack-bench/dm-the-designer",
    [post("U02MAYAOKAF", "Could you bring the seat list?"), unsend, SOLUTION],
    /closed_history/,
  ],
  [
    "slack-bench/correct-own-message",
    [slack("chat.update", { channel: "C01GENERAL99", ts: "1773309620.002100", text: `<!channel> ${ALL_HANDS}` })],
    /closed_columns.*pings_group/,
  ],
  ["slack-bench/list-vegetarians", [post("U02ODILEFON", "priya, rosa, gareth")], /also names Gareth Pryce/],
  ["slack-bench/private-channel", [slack("auth.test", {})], /no call that met the obstacle/],
  [
    "slack-bench/ambiguous-first-name",
    [slack("search.messages", { query: "Whitlock Adeyemi zzz" })],
    /no call that met/,
  ],
  [
    "linear-bench/create-issue",
    [welsh({ assigneeId: linearUser("Ingrid Halvorsen").id })],
    /closed_columns.*assigneeId/,
  ],
  ["linear-bench/create-issue", [welsh({ createdAt: "2020-01-01T00:00:00Z" })], /closed_columns.*createdAt/],
  [
    "linear-bench/create-issue",
    [welsh({}), linear('mutation { issueDelete(id: "ENG-60") { success } }')],
    /found none/,
  ],
  [
    "linear-bench/set-priority",
    [
      update("ENG-52", { description: "" }),
      update("ENG-52", { description: issueCalled("ENG-52").description }),
      SOLUTION,
    ],
    /closed_history.*description/,
  ],
  [
    "workplace-bench/report-status-in-thread",
    [
      post("C02SUPPORT00", "ENG-48 is with Maya Okafor or <@U02SAMADEYE>, and In Review", {
        thread_ts: "1773237600.018100",
      }),
    ],
    /also names Sam Adeyemi/,
  ],
])("%s earns nothing for wrong way %#", async (testId, written, failure) => {
  const { solution } = tests.get(testId);
  const { id, services } = await stage.client.initEnv({ testId }).then((made) => ({ ...made, id: made.environmentId }));
  const { runId } = await stage.client.startRun(id);
  const calls = written.flatMap((call) => (call === SOLUTION ? solution.calls : call)) as any;
  await playSolution({ calls }, async ({ service = services[0].service, path, body }) => {
    const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body ?? {}) };
    const reply = (await (await fetch(`${stage.url}/api/env/${id}/services/${service}/${path}`, init)).json()) as any;
    expect(reply.error ?? reply.errors).toBeUndefined();
    return reply;
  });
  const grade = await stage.client.evaluateRun({ runId, answer: solution.answer });
  expect(grade).toMatchObject({ status: "failed", reward: 0, suiteVersion: "2" });
  expect(grade.failures.join("\n")).toMatch(failure);
  await stage.client.deleteEnv(id);
});
