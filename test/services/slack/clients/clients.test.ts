import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { lacksNamespaces, runIsolated } from "../../../support/namespace.js";
import { useStage } from "../../../support/stage.js";
import { findProgram, lacks } from "../../../support/toolchains.js";
import { openWorkspace, TS } from "../workspace.js";

const stage = useStage();
const python = findProgram("slack-python/bin/python");

describe.skipIf(lacksNamespaces())("with no network but the proxy", () => {
  test.skipIf(lacks("Python's slack_sdk", python))("Python's slack_sdk runs the main flows", async () => {
    const { env } = await openWorkspace(stage);
    const { status, stdout, stderr } = await runIsolated(stage, env.id, [
      python!,
      fileURLToPath(new URL("flows.py", import.meta.url)),
    ]);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      user: "UBOT",
      private: false,
      members: ["UANN", "UBOB", "UBOT"],
      message: {
        text: "Größe",
        blocks: [{ text: { text: "*Größe*" } }],
        reply_count: 1,
        reactions: [{ name: "eyes" }],
        pinned_to: { length: 1 },
      },
      found: 1,
      download: "a,b\n",
      webhook: "ok",
      error: "invalid_types",
      channels: ["eng", "food", "from-python", "general"],
    });
  });

  test("every tool of the reference MCP server works", async () => {
    const { env } = await openWorkspace(stage);
    const thread = { channel_id: "CENG", thread_ts: TS.outage };
    const tools = [
      ["slack_list_channels", {}, { channels: [{ name: "eng" }, { name: "food" }, { name: "general" }] }],
      ["slack_post_message", { channel_id: "CENG", text: "Hello" }, { message: { text: "Hello" } }],
      [
        "slack_reply_to_thread",
        { channel_id: "CENG", thread_ts: TS.report, text: "Read" },
        { message: { thread_ts: TS.report } },
      ],
      ["slack_add_reaction", { channel_id: "CENG", timestamp: TS.report, reaction: "eyes" }, { ok: true }],
      ["slack_get_channel_history", { channel_id: "CGEN" }, { messages: [{ ts: TS.welcome }] }],
      ["slack_get_thread_replies", thread, { messages: { length: 3 } }],
      ["slack_get_users", { limit: 2 }, { members: [{ name: "ann" }, { name: "bob" }] }],
      ["slack_get_user_profile", { user_id: "UBOB" }, { profile: { real_name: "Bob Ito" } }],
    ] as const;
    const requests = [
      {
        id: "start",
        method: "initialize",
        params: { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "test", version: "1" } },
      },
      { method: "notifications/initialized" },
      ...tools.map(([name, args]) => ({ id: name, method: "tools/call", params: { name, arguments: args } })),
    ];
    const server = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-slack/dist/index.js");
    const { stdout, stderr } = await runIsolated(
      stage,
      env.id,
      ["env", "SLACK_BOT_TOKEN=xoxb-any", "SLACK_TEAM_ID=T1", process.execPath, server],
      {
        input: requests.map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`).join(""),
      },
    );
    const replies = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    for (const [name, , expected] of tools) {
      expect(
        JSON.parse(replies.find(({ id }) => id === name).result.content[0].text),
        `${name}: ${stderr}`,
      ).toMatchObject(expected);
    }
    expect((await env.diff()).inserts).toHaveLength(3);
  });
});
