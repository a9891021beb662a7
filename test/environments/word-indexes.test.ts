import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { WordIndex } from "../../src/environments/templates/word-indexes.js";
import { GENERAL } from "../support/company.js";
import { type TestEnvironment, useStage } from "../support/stage.js";

const stage = useStage();

test("an index finds just the rows that hold the pieces", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "B", "1", " ", "-", "é"), maxLength: 10 });
  const pieces = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "1"), minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: 3,
  });
  const agrees = fc.property(fc.array(text), pieces, fc.boolean(), (texts, pieces, every) => {
    const index = new WordIndex();
    texts.forEach((one, at) => index.add(String(at), one));
    const holders = texts.flatMap((one, at) =>
      pieces[every ? "every" : "some"]((piece) => one.toLowerCase().includes(piece)) ? String(at) : [],
    );
    expect(index.find(pieces, every ? "every" : "any", 100)!.sort()).toEqual(holders.sort());
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});

const TEXTS: Record<number, string> = { 3: "Two ZEPPELINS", 5: "Kite", 1_500: "A zeppelin", 2_000: "The zeppelin" };
const rowsOf = <Row>(row: (text: string, at: number) => Row) =>
  Array.from({ length: 2_100 }, (_, at) => row(TEXTS[at] ?? `Ferry ${at}`, at));
const message = (message_text: string, at: number) => ({
  message_id: `${1_600_000_000 + at}.000100`,
  channel_id: GENERAL,
  user_id: "U1",
  message_text,
});
const issue = (title: string, at: number) => ({
  id: `issue-${at}`,
  teamId: "team",
  stateId: "todo",
  number: at + 1,
  title,
});
const jiraIssue = (summary: string, at: number) => ({ key: `IT-${1_000 + at}`, project: "IT", summary });
const jira = async (env: TestEnvironment, path: string, method: string, body: object) =>
  env.fetch(`https://puffinway.atlassian.net/rest/api/2/${path}`, {
    method,
    body: JSON.stringify(body),
    headers: { "content-type": "application/json" },
  });

interface Case {
  service: string;
  seed(): Promise<Record<string, unknown>>;
  setup: Record<string, object[]>;
  rewrite(env: TestEnvironment, at: number, text: string): Promise<unknown>;
  search(env: TestEnvironment): Promise<string[]>;
}

test.each<Case>([
  {
    service: "slack",
    seed: async () => ({
      teams: [{ team_id: "T1", team_name: "Harbour" }],
      users: [{ user_id: "U1", username: "agent" }],
      channels: [{ channel_id: GENERAL, channel_name: "general", team_id: "T1" }],
      channel_members: [{ channel_id: GENERAL, user_id: "U1" }],
      messages: rowsOf(message),
    }),
    setup: { messages: [message("Added zeppelin", 9_000)] },
    rewrite: (env, at, text) => env.slack("chat.update", { channel: GENERAL, ts: message("", at).message_id, text }),
    search: async (env) =>
      (await env.slack("search.messages", { query: "zeppelin" })).messages.matches.map(({ text }) => text),
  },
  {
    service: "linear",
    seed: async () => ({
      organizations: [{ id: "harbour", name: "Harbour" }],
      users: [{ id: "agent", name: "Agent", email: "agent@harbour.example" }],
      teams: [{ id: "team", key: "ENG", name: "Engineering" }],
      workflow_states: [{ id: "todo", teamId: "team", name: "Todo", type: "unstarted" }],
      issues: rowsOf(issue),
    }),
    setup: { issues: [issue("Added zeppelin", 9_000)] },
    rewrite: (env, at, title) =>
      env.linear(`mutation { issueUpdate(id: "ENG-${at + 1}", input: { title: "${title}" }) { success } }`),
    search: async (env) =>
      (await env.linear('{ searchIssues(term: "zeppelins") { nodes { title } } }')).data.searchIssues.nodes.map(
        ({ title }) => title,
      ),
  },
  {
    service: "jira",
    async seed() {
      const { seed } = (await stage.client.exportTemplate("jira_default")) as any;
      return { ...seed, issues: [...seed.issues, ...rowsOf(jiraIssue)] };
    },
    setup: { issues: [jiraIssue("Added zeppelin", 9_000)] },
    rewrite: (env, at, summary) => jira(env, `issue/IT-${1_000 + at}`, "PUT", { fields: { summary } }),
    async search(env) {
      const reply = await jira(env, "search/jql", "POST", { jql: "summary ~ zeppelin", fields: ["summary"] });
      return ((await reply.json()) as any).issues.map(({ fields }) => fields.summary);
    },
  },
])(
  "a search of a large template of $service finds the same with its index, after writes, a fork and a reset",
  async (given) => {
    const { service, setup, rewrite } = given;
    const search = async (env: TestEnvironment) => (await given.search(env)).sort();
    const find = vi.spyOn(WordIndex.prototype, "find");
    onTestFinished(() => find.mockRestore());
    const env = await stage.environment({ service, seed: await given.seed(), setup: { [service]: setup } as never });
    const atFirst = ["A zeppelin", "Added zeppelin", "The zeppelin", "Two ZEPPELINS"];
    expect(await search(env)).toEqual(atFirst);
    await vi.waitUntil(async () => (await search(env)) && find.mock.results.at(-1)?.value?.length === 3, {
      timeout: 60_000,
    });
    expect(await search(env)).toEqual(atFirst);

    await rewrite(env, 5, "Now a zeppelin");
    await rewrite(env, 1_500, "Now a kite");
    const fork = stage.adopt((await stage.client.forkEnv(env.id))[0]!);
    for (const one of [env, fork])
      expect(await search(one)).toEqual(["Added zeppelin", "Now a zeppelin", "The zeppelin", "Two ZEPPELINS"]);
    await stage.client.resetEnv(env.id);
    expect(await search(env)).toEqual(atFirst);
  },
);
