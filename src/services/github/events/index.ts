import { createHash, createHmac } from "node:crypto";
import { v4 as uuid } from "uuid";
import type { ServiceEvents } from "../../events.js";
import type { GitHubTables } from "../tables/index.js";
import { type Delivery, EVENT_NAMES } from "./names.js";

/** Webhooks. */
export const events: ServiceEvents<GitHubTables> = {
  names: EVENT_NAMES,
  secretVariable: "GITHUB_WEBHOOK_SECRET",
  timeLimitSeconds: 10,
  retrySeconds: [],
  webhooks: {
    table: "webhooks",
    operations: [
      "repos/create-webhook",
      "repos/update-webhook",
      "repos/update-webhook-config-for-repo",
      "repos/ping-webhook",
    ],
  },
  derive: async (write, audience, context) => (await import("./derive.js")).derive(write, audience, context),
  post({ eventId, listenerId, payload }, { secret }) {
    const { event, asForm, content } = payload as Delivery;
    const json = JSON.stringify(content);
    const body = asForm ? new URLSearchParams({ payload: json }).toString() : json;
    const signed = (hash: string): string => `${hash}=${createHmac(hash, secret).update(body).digest("hex")}`;
    const headers = {
      "user-agent": "GitHub-Hookshot/0000000",
      "content-type": asForm ? "application/x-www-form-urlencoded" : "application/json",
      "x-github-event": event,
      "x-github-hook-id": listenerId,
      "x-github-delivery": uuid({ random: createHash("sha256").update(`${eventId} ${listenerId}`).digest() }),
      ...(secret && { "x-hub-signature": signed("sha1"), "x-hub-signature-256": signed("sha256") }),
    };
    return { headers, body };
  },
  isAccepted: (status) => status >= 200 && status < 300,
};
