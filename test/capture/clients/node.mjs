// Usage: node.mjs CLIENT TEXT. Each client is set up as its manual shows, and knows nothing of a proxy.
import { once } from "node:events";
import http2 from "node:http2";
import https from "node:https";

const [client, text] = process.argv.slice(2);
const url = "https://slack.com/api/chat.postMessage";
const message = { channel: "C01GENERAL99", text };
const body = JSON.stringify(message);
const headers = { "content-type": "application/json" };

const postWith = ({ WebClient }) =>
  new WebClient("xoxb-any", { retryConfig: { retries: 0 } }).chat.postMessage(message);

async function request(options) {
  const [reply] = await once(https.request(url, { method: "POST", headers, ...options }).end(body), "response");
  await reply.toArray();
}

const clients = {
  fetch: () => fetch(url, { method: "POST", headers, body }).then((reply) => reply.text()),
  https: () => request({}),
  "https with its own agent": () => request({ agent: new https.Agent({ keepAlive: true }) }),
  async http2() {
    const session = http2.connect("https://slack.com");
    await session
      .request({ ":method": "POST", ":path": new URL(url).pathname, ...headers })
      .end(body)
      .toArray();
    session.close();
  },
  axios: async () => (await import("axios")).default.post(url, message),
  "@slack/web-api 7": async () => postWith(await import("slack-web-api-7")),
  "@slack/web-api 8": async () => postWith(await import("@slack/web-api")),
  async "@linear/sdk"() {
    const linear = new (await import("@linear/sdk")).LinearClient({ apiKey: "lin_api_any" });
    await linear.createIssue({ teamId: (await linear.teams()).nodes[0].id, title: text });
  },
};
await clients[client]();
