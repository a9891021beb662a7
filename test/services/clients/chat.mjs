// One bot on Vercel's Chat SDK, for Slack and for Linear.
import { createServer } from "node:http";
import { createLinearAdapter } from "@chat-adapter/linear";
import { createSlackAdapter } from "@chat-adapter/slack";
import { createMemoryState } from "@chat-adapter/state-memory";
import { Actions, Button, Card, Chat } from "chat";

const service = process.argv[2];
const adapter = service === "slack" ? createSlackAdapter() : createLinearAdapter({ mode: "agent-sessions" });
const bot = new Chat({
  userName: "agent",
  adapters: { [service]: adapter },
  state: createMemoryState(),
  concurrency: "queue",
});

async function* words() {
  yield "Looking ";
  yield "into it";
}

bot.onNewMention(async (thread) => {
  await thread.subscribe();
  await thread.post(words());
  if (service !== "slack") return;
  await thread.post(Card({ title: "Deploy?", children: [Actions([Button({ id: "go", label: "Go" })])] }));
});
bot.onSubscribedMessage((thread, message) => thread.post(`You said ${message.text}`));
bot.onAction("go", ({ thread }) => thread.post("Deployed"));

await bot.initialize();
createServer(async (request, response) => {
  const { method, headers } = request;
  const body = Buffer.concat(await request.toArray());
  const reply = await bot.webhooks[service](new Request("http://localhost/", { method, headers, body }));
  response.writeHead(reply.status).end(await reply.text());
}).listen(process.env.PORT);
