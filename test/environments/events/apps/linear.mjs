// Makes an issue, and prints the webhook about it once Linear's own verifier has let it through.
import { once } from "node:events";
import { createServer } from "node:http";
import { LinearClient } from "@linear/sdk";
import { LinearWebhookClient } from "@linear/sdk/webhooks";

const handler = new LinearWebhookClient(process.env.LINEAR_WEBHOOK_SECRET).createHandler();
const heard = new Promise((resolve) => handler.on("Issue", resolve));
await once(createServer(handler).listen(3000), "listening");

const linear = new LinearClient({ apiKey: "lin_api_any" });
const [team] = (await linear.teams()).nodes;
await linear.createIssue({ teamId: team.id, title: "Signed and sealed" });
console.log(JSON.stringify(await heard));
process.exit(0);
