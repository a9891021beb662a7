// Makes webhooks to listeners of its own, of which only port 4001 is allowed, and prints where deliveries arrive.
import { once } from "node:events";
import { createServer } from "node:http";
import { LinearClient } from "@linear/sdk";
import { LinearWebhookClient } from "@linear/sdk/webhooks";

const verifier = new LinearWebhookClient("chosen");
async function receive(request, response) {
  verifier.verify(Buffer.concat(await request.toArray()), request.headers["linear-signature"]);
  console.log(`${request.socket.localPort}${request.url}`);
  response.writeHead(request.url === "/moved" ? 307 : 200, { location: "/followed" }).end();
}
for (const port of [4001, 4002]) await once(createServer(receive).listen(port), "listening");

const linear = new LinearClient({ apiKey: "lin_api_any" });
const [team] = (await linear.teams()).nodes;
for (const url of ["http://localhost:4001/hook", "http://localhost:4001/moved", "http://localhost:4002/hook"]) {
  await linear.createWebhook({ url, teamId: team.id, resourceTypes: ["Issue"], secret: "chosen" });
}
await linear.createIssue({ teamId: team.id, title: "Who hears?" });
