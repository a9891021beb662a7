// One episode, from making an environment to deleting it. Start `soundstage serve` first.
import { Soundstage, TypeScriptExecutorProxy } from "soundstage";

const client = new Soundstage();
const env = await client.initEnv({ templateName: "slack_default" });
const executor = new TypeScriptExecutorProxy(env, { client });
try {
  const { runId } = await client.startRun(env.environmentId);

  // A model would write this. It calls Slack's real URL.
  const result = await executor.execute(`
    const body = new URLSearchParams({ channel: "#general", text: "Hello from an agent" });
    const reply = await fetch("https://slack.com/api/chat.postMessage", { method: "POST", body });
    console.log((await reply.json()).ok);
  `);
  console.log(result);

  const { diff } = await client.diffRun(runId);
  for (const row of diff.inserts) console.log(`added to ${row.__table__}: ${row.message_text}`);

  const posted = { diff_type: "added", entity: "messages", where: { message_text: { contains: "Hello" } } };
  const { passed } = await client.evaluateRun({ runId, expectedOutput: { assertions: [posted] } });
  console.log(`passed: ${passed}`);
} finally {
  await executor.close();
  await client.deleteEnv(env.environmentId);
}
