import { createHmac } from "node:crypto";
import type { ServiceEvents } from "../../events.js";
import type { JiraTables } from "../tables.js";
import { EVENT_NAMES } from "./names.js";

export const events: ServiceEvents<JiraTables> = {
  names: EVENT_NAMES,
  secretVariable: "JIRA_WEBHOOK_SECRET",
  timeLimitSeconds: 5,
  // Jira tries five times more, from 5 to 15 minutes apart.
  retrySeconds: [300, 300, 600, 600, 900],
  webhooks: {
    table: "webhooks",
    operations: ["webhooks.registerDynamicWebhooks", "adminWebhooks.createWebhook", "adminWebhooks.updateWebhook"],
  },
  derive: async (write, audience, context) => (await import("./derive.js")).derive(write, audience, context),
  post({ eventId, payload, retry }, { secret }) {
    const body = "webhookEvent" in payload ? JSON.stringify(payload) : "";
    const headers = {
      "user-agent": "Atlassian Webhook HTTP Client",
      "content-type": "application/json; charset=UTF-8",
      "x-atlassian-webhook-identifier": eventId,
      "x-atlassian-webhook-flow": "Primary",
      ...(retry > 0 && { "x-atlassian-webhook-retry": String(retry) }),
      ...(secret && { "x-hub-signature": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}` }),
    };
    return { headers, body };
  },
  isAccepted: (status) => status >= 200 && status < 300,
};
