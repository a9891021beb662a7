import { createHmac } from "node:crypto";
import type { ServiceEvents, SignedPost, Signer } from "../../events.js";
import type { SlackTables } from "../tables.js";
import { callbackOf, VERIFICATION_TOKEN } from "./callback.js";
import { socketMode } from "./socket-mode.js";

const RETRY_REASONS = { timeout: "http_timeout", connection: "connection_failed", status: "http_error" };

function signed(payload: object, { secret, wallTime }: Signer, more: Record<string, string> = {}): SignedPost {
  const body = JSON.stringify(payload);
  const seconds = String(Math.floor(wallTime.getTime() / 1000));
  const headers = {
    "user-agent": "Slackbot 1.0 (+https://api.slack.com/robots)",
    "content-type": "application/json",
    "x-slack-request-timestamp": seconds,
    "x-slack-signature": `v0=${createHmac("sha256", secret).update(`v0:${seconds}:${body}`).digest("hex")}`,
  };
  return { headers: { ...headers, ...more }, body };
}

/** The Events API. */
export const events: ServiceEvents<SlackTables> = {
  names: [
    ...["message", "message.channels", "message.groups", "message.im", "message.mpim", "app_mention"],
    ...["reaction_added", "reaction_removed", "member_joined_channel", "member_left_channel", "channel_created"],
    ...["rename", "archive", "unarchive", "left"].flatMap((what) => [`channel_${what}`, `group_${what}`]),
  ],
  secretVariable: "SLACK_SIGNING_SECRET",
  timeLimitSeconds: 3,
  retrySeconds: [0, 60, 300],
  socket: socketMode,
  derive: async (write, audience, context) => (await import("./derive.js")).derive(write, audience, context),
  post: (attempt, signer) =>
    signed(
      callbackOf(attempt),
      signer,
      attempt.reason
        ? { "x-slack-retry-num": String(attempt.retry), "x-slack-retry-reason": RETRY_REASONS[attempt.reason] }
        : {},
    ),
  isAccepted: (status) => status >= 200 && status < 300,
  declinesRetry: (headers) => headers["x-slack-no-retry"] === "1",
  handshake: (challenge, signer) => signed({ token: VERIFICATION_TOKEN, challenge, type: "url_verification" }, signer),
};
