import { Agent, Runner, setTracingDisabled } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { createAgent, FakeToolCallingModel } from "langchain";
import { expect, test, vi } from "vitest";
import { createLangChainTool } from "../../src/executors/frameworks/langchain.js";
import { createOpenAIAgentsTool } from "../../src/executors/frameworks/openai-agents.js";
import { createVercelAITool } from "../../src/executors/frameworks/vercel-ai.js";
import type { Executor } from "../../src/index.js";
import { useStage } from "../support/stage.js";
import { executorsOn, lacksInterpreters, POST } from "./support.js";

setTracingDisabled(true);
for (const name of ["LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING", "LANGCHAIN_TRACING_V2"]) {
  vi.stubEnv(name, undefined);
}

const stage = useStage();
const executorOf = executorsOn(stage);

/** The model makes a mistake, writes a script, and runs it. */
const CALLS = [
  { id: "1", name: "execute_bash", args: { code: "sh post.sh" } },
  {
    id: "2",
    name: "edit_file",
    args: { path: "post.sh", old_text: "", new_text: POST.bash("The office wifi will be down from 12:00 to 12:30.") },
  },
  { id: "3", name: "execute_bash", args: { code: "sh post.sh" } },
];

/** Each runs its framework's own loop, and gives what the tools returned to the model. */
const FRAMEWORKS: Record<string, (executor: Executor, prompt: string) => Promise<unknown[]>> = {
  async "OpenAI Agents"(executor, prompt) {
    const steps = CALLS.map(({ id, name, args }) => [functionCall(name, args, { callId: id })]);
    const model = new ScriptedModel([...steps, [assistantMessage("Done.")]]);
    const tools = [createOpenAIAgentsTool(executor), createOpenAIAgentsTool(executor, { kind: "edit" })];
    const result = await new Runner({ tracingDisabled: true }).run(new Agent({ name: "agent", model, tools }), prompt);
    return result.newItems.flatMap((item) => (item.type === "tool_call_output_item" ? [item.output] : []));
  },

  async LangChain(executor, prompt) {
    const model = new FakeToolCallingModel({ toolCalls: [...CALLS.map((call) => [call]), []] });
    const tools = [createLangChainTool(executor), createLangChainTool(executor, { kind: "edit" })];
    const { messages } = await createAgent({ model, tools }).invoke({ messages: [{ role: "user", content: prompt }] });
    return messages.filter(({ type }) => type === "tool").map(({ content }) => content);
  },

  async "the Vercel AI SDK"(executor, prompt) {
    const parts = CALLS.map(({ id, name, args }) => {
      return { type: "tool-call", toolCallId: id, toolName: name, input: JSON.stringify(args) };
    });
    const model = new MockLanguageModelV3({
      doGenerate: async (): Promise<any> => ({
        finishReason: { unified: parts.length > 0 ? "tool-calls" : "stop" },
        content: [parts.shift() ?? { type: "text", text: "Done." }],
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      }),
    });
    const tools = {
      execute_bash: createVercelAITool(executor),
      edit_file: createVercelAITool(executor, { kind: "edit" }),
    };
    const { steps } = await generateText({ model, tools, prompt, stopWhen: stepCountIs(9) });
    return steps.flatMap(({ toolResults }) => toolResults.map(({ output }) => output));
  },
};

test.skipIf(lacksInterpreters()).each(Object.keys(FRAMEWORKS))("an agent of %s passes a test", async (name) => {
  const { id: testId, prompt } = await stage.client.getTest("slack-bench/post-message");
  const env = await stage.client.initEnv({ testId });
  const { runId } = await stage.client.startRun({ envId: env.environmentId, testId });
  expect((await stage.client.evaluateRun(runId)).passed).toBe(false);

  expect(await FRAMEWORKS[name]!(await executorOf("bash", {}, env.environmentId), prompt)).toEqual([
    expect.stringMatching(/^stderr:\n.*post\.sh.*\nFailed with exit code \d+\.$/),
    "Wrote post.sh.",
    expect.stringContaining('"ok":true'),
  ]);
  expect(await stage.client.evaluateRun(runId)).toMatchObject({ passed: true, reward: 1 });
});
