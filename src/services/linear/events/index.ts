import { createHash, createHmac } from "node:crypto";
import { v4 as uuid } from "uuid";
import type { ServiceEvents } from "../../events.js";
import type { LinearTables } from "../tables/index.js";
import { RESOURCES } from "./resources.js";

/** Webhooks. */
export const events: ServiceEvents<LinearTables> = {
  names: [...RESOURCES.values(), "AgentSessionEvent"],
  secretVariable: "LINEAR_WEBHOOK_SECRET",
  timeLimitSeconds: 5,
  retrySeconds: [60, 3600, 6 * 3600],
  webhooks: { table: "webhooks", operations: ["webhookCreate", "webhookUpdate", "webhookRotateSecret"] },
  derive: async (write, audience, context) => (await import("./derive.js")).derive(write, audience, context),
  post({ eventId, listenerId, payload }, { secret, wallTime }) {
    const webhookTimestamp = wallTime.getTime();
    const body = JSON.stringify({ ...payload, webhookTimestamp, webhookId: listenerId });
    const headers = {
      "user-agent": "Linear-Webhook",
      "content-type": "application/json; charset=utf-8",
      "linear-delivery": uuid({ random: createHash("sha256").update(`${eventId} ${listenerId}`).digest() }),
      "linear-event": (payload as { type: string }).type,
      "linear-timestamp": String(webhookTimestamp),
      "linear-signature": createHmac("sha256", secret).update(body).digest("hex"),
    };
    return { headers, body };
  },
  isAccepted: (status) => status === 200,
};
