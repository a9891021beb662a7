import { spawnSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { openCapture } from "../../src/capture/capture.js";
import { PATIENTLY, postedIn } from "../client/support.js";
import { lacksNamespaces, SOUNDSTAGE } from "../support/namespace.js";
import { useStage } from "../support/stage.js";

const apiKey = "a-key-for-this-test";
const stage = useStage({ apiKey });

async function connectTo([command, ...args]: readonly string[], env: Record<string, string>) {
  const client = new Client({ name: "test", version: "1" });
  const transport = new StdioClientTransport({ command: command!, args, env, stderr: "pipe" });
  let stderr = "";
  transport.stderr!.on("data", (chunk) => (stderr += chunk));
  await client.connect(transport, PATIENTLY);
  onTestFinished(() => client.close());
  async function call(name: string, input: Record<string, unknown>) {
    const { content, isError } = await client.callTool({ name, arguments: input }, PATIENTLY);
    return { isError, text: (content as any)[0].text as string };
  }
  const slack = (method: string, fields?: object) => call("slack_api", { method, arguments: fields });
  return { client, call, slack, pid: transport.pid!, stderr: () => stderr };
}

const connect = (...flags: string[]) =>
  connectTo([...SOUNDSTAGE, "mcp", "--server", stage.url, ...flags], { SOUNDSTAGE_API_KEY: apiKey });

test("the official client calls Slack and Linear", async () => {
  const env = await stage.environment({ templates: ["slack_default", "linear_default"] });
  const { client, call, slack } = await connect("--env", env.id);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["slack_api", "linear_graphql"]);

  const blocks = [{ type: "section", text: { type: "mrkdwn", text: "*a & b*" } }];
  const posted = await slack("chat.postMessage", { channel: "#general", text: "é & =", blocks, thread_ts: null });
  expect(JSON.parse(posted.text).message.blocks).toMatchObject([{ type: "section" }]);
  const teams = await call("linear_graphql", { query: "{ teams { nodes { id } } }" });
  const created = await call("linear_graphql", {
    query: "mutation ($input: IssueCreateInput!) { issueCreate(input: $input) { success } }",
    variables: { input: { teamId: JSON.parse(teams.text).data.teams.nodes[0].id, title: "From MCP" } },
  });
  expect([posted.isError, created.isError]).toEqual([false, false]);
  expect(await postedIn(stage, env.id)).toEqual(["é & ="]);
  expect((await env.diff()).inserts).toContainEqual(expect.objectContaining({ title: "From MCP" }));

  const failure = (text: string) => ({ isError: true, text: expect.stringContaining(text) });
  expect(await slack("conversations.info", { channel: "C0" })).toEqual(failure("channel_not_found"));
  expect(await call("linear_graphql", { query: "{ nope }" })).toEqual(failure("nope"));
  expect(await slack("../../../../../platform/env")).toEqual(failure("method"));
  expect(await env.requests()).toHaveLength(5);
});

test("faults and tokens reach it, and only the environment's services are offered", async () => {
  const faults = [
    { type: "rate_limit", nth: 1, retryAfterSeconds: 7 },
    { type: "drop", operation: "users.list" },
  ] as const;
  const env = await stage.environment({ template: "slack_default", strictAuth: true, faults: [...faults] });
  const { client, slack } = await connect("--env", env.id, "--token", "slack=xoxb-fake-pip");
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["slack_api"]);
  expect((await slack("auth.test")).text).toMatch(/^HTTP 429, Retry-After 7: /);
  expect((await slack("users.list")).text).toMatch(/^There was no reply/);
  expect(JSON.parse((await slack("auth.test")).text)).toMatchObject({ ok: true, user: "pip" });
});

test("an environment from --template is shown and deleted at the end", async () => {
  const before = (await stage.client.listEnvs()).length;
  const { pid, slack, stderr } = await connect("--template", "slack_default");
  await slack("chat.postMessage", { channel: "#general", text: "Passing through" });
  // The client's own close() would kill it within seconds, however slow the machine.
  process.kill(pid, "SIGTERM");
  await expect.poll(stderr, PATIENTLY).toContain("Passing through");
  await expect.poll(() => stage.client.listEnvs(), PATIENTLY).toHaveLength(before);
});

test.skipIf(lacksNamespaces())("a captured agent needs neither the id nor the key", async () => {
  const env = await stage.environment({ template: "slack_default" });
  const capture = await openCapture(await stage.client.getCapture(env.id), { isolate: true });
  onTestFinished(() => capture.close());
  const { slack } = await connectTo(capture.wrap([...SOUNDSTAGE, "mcp"], "/"), capture.variables);
  await slack("chat.postMessage", { channel: "#general", text: "Captured" });
  expect(await postedIn(stage, env.id)).toEqual(["Captured"]);
});

test.each([[[]], [["--env", "a", "--template", "b"]], [["--env", "a", "--token", "slack"]]])(
  "%j is a usage error, even with some proxy set",
  (flags) => {
    const env = { HTTPS_PROXY: `http://127.0.0.1:${stage.server.proxyPort}` };
    expect(spawnSync(SOUNDSTAGE[0]!, [SOUNDSTAGE[1]!, "mcp", ...flags], { env }).status).toBe(2);
  },
);

test("an environment's own credential is enough, with no key and no address of the API", async () => {
  await using env = await stage.client.initEnv({ templateName: "slack_default" });
  const { slack } = await connectTo([...SOUNDSTAGE, "mcp"], { SOUNDSTAGE_ENV: env.proxyUrl });
  expect((await slack("chat.postMessage", { channel: "#general", text: "é" })).isError).toBe(false);
  expect(await postedIn(stage, env.environmentId)).toEqual(["é"]);
});
