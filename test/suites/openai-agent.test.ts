import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { lacksNamespaces } from "../support/namespace.js";
import { useStage } from "../support/stage.js";
import { cli, inProject, officeSeed, posted, say, suiteOf, useFolder } from "./fixtures.js";

const stage = useStage();
const folder = useFolder();

const useTool = (id, request, name = "http_request") => ({
  content: null,
  tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(request) } }],
});

/** Strays once, looks the channel up, posts in it, reads a skill, and answers with what it saw. */
function nextMessage(messages) {
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  if (results.length === 0) return useTool("a", { method: "GET", url: "https://elsewhere.example/" });
  if (results.length === 1) return useTool("b", { method: "GET", url: "https://slack.com/api/conversations.list" });
  const { channels } = JSON.parse(results[1]);
  if (results.length === 3) return useTool("d", { name: "slack" }, "read_skill");
  if (results.length > 3) return { content: `There are ${channels.length}.` };
  const body = JSON.stringify({
    channel: channels.find(({ name }) => name === "general").id,
    text: /^Say (\w+)/.exec(messages[1].content)[1],
  });
  return useTool("c", { method: "POST", url: "https://slack.com/api/chat.postMessage", body });
}

test.skipIf(lacksNamespaces())(
  "the example agent solves a task with a scripted model, and its transcript is exported",
  async () => {
    const asked = [];
    const model = createServer(async (request, response) => {
      const body: any = await json(request);
      asked.push([request.url, request.headers.authorization, body.model].join(" "));
      if (asked.length === 1) return void response.writeHead(429, { "retry-after": "0" }).end();
      response.end(JSON.stringify({ choices: [{ message: { role: "assistant", ...nextMessage(body.messages) } }] }));
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void model.close());
    await once(model, "listening");
    const { port } = model.address() as any;

    await stage.client.createTemplate({ name: "slack_office", service: "slack", seed: officeSeed });
    const suite = folder.write(
      "suite.json",
      suiteOf([say("hello", { assertions: [posted("hello"), { answer: { only_number: 3 } }] })]),
    );
    const flags = [
      "--server",
      stage.url,
      "--out",
      folder.root,
      "--skills",
      "slack",
      "--isolate",
      "--allow-host",
      `localhost:${port}`,
    ];
    const { stdout, stderr } = await cli(
      ["eval", suite, ...flags, "--", process.execPath, inProject("examples/openai-agent.mjs")],
      {
        OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`,
        OPENAI_MODEL: "scripted",
        OPENAI_API_KEY: "key",
      },
    );
    expect(stdout, stderr).toContain("Pass rate: 100%");
    expect(asked).toEqual(Array(6).fill("/v1/chat/completions Bearer key scripted"));

    await cli(["export", folder.root, "--format", "kto", "--out", folder.path("kto.jsonl")]);
    const [{ prompt, completion, tools }] = folder.lines("kto.jsonl");
    expect(prompt.map(({ role }) => role)).toEqual(["system", "user"]);
    expect(completion.slice(0, 2)).toMatchObject([
      { content: "", tool_calls: [{ function: { arguments: { method: "GET" } } }] },
      { role: "tool", name: "http_request", content: expect.stringContaining("Error: only slack.com") },
    ]);
    expect(tools).toHaveLength(2);
    // The prompt names the skill; only reading it brings its text.
    expect(prompt[1].content).toContain("$SOUNDSTAGE_SKILLS_DIR/slack/SKILL.md");
    expect([prompt[1], completion.at(-2)].map(({ content }) => content.includes("# Slack"))).toEqual([false, true]);
  },
);
