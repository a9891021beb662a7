// Grades an agent that answers in Markdown, on two tests of a suite. Start `soundstage serve` first.
import { executeMarkdown, extractCodeBlocks, formatResult, Soundstage, TypeScriptExecutorProxy } from "soundstage";

const MOST_TURNS = 10;

// Put your model here. This stand-in posts the first quotation in its task, whatever the task is.
async function model(messages) {
  if (messages.length > 2) return "Done.";
  const text = JSON.stringify(/"(.*?)"/.exec(messages[1].content)?.[1]);
  const body = `new URLSearchParams({ channel: "#general", text: ${text} })`;
  return `\`\`\`ts\nawait fetch("https://slack.com/api/chat.postMessage", { method: "POST", body: ${body} });\n\`\`\``;
}

async function act(executor, prompt) {
  const messages = [
    { role: "system", content: `Act by writing fenced ts blocks, then answer without one.\n${executor.instructions}` },
    { role: "user", content: prompt },
  ];
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const reply = await model(messages);
    if (extractCodeBlocks(reply).length === 0) return reply;
    const output = formatResult(await executeMarkdown(executor, reply));
    messages.push({ role: "assistant", content: reply }, { role: "user", content: output });
  }
  return "";
}

const client = new Soundstage();
const { tests } = await client.getTestSuite("slack-bench");
const rewards = [];
for (const test of tests.slice(0, 2)) {
  const env = await client.initEnv({ testId: test.id });
  // For a real model's code, add sandbox: "restricted".
  const executor = new TypeScriptExecutorProxy(env, { client, skills: ["slack"] });
  try {
    const { runId } = await client.startRun({ envId: env.environmentId, testId: test.id });
    const answer = await act(executor, test.prompt);
    const { status, reward, failures } = await client.evaluateRun({ runId, answer });
    console.log([`${test.key}: ${status}`, ...failures].join("\n  "));
    // A fault of Soundstage's has no reward, and says nothing about the agent.
    if (reward !== null) rewards.push(reward);
  } finally {
    await executor.close();
    await client.deleteEnv(env.environmentId);
  }
}
console.log(`Mean reward: ${(rewards.reduce((sum, reward) => sum + reward, 0) / rewards.length).toFixed(2)}`);
