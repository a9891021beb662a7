import { createHmac } from "node:crypto";
import type { Attempt, ServiceEvents, SignedPost, Signer } from "../../events.js";
import type { SlackTables } from "../tables.js";
import { callbackOf, kindOf, VERIFICATION_TOKEN } from "./callback.js";
import { socketMode } from "./socket-mode.js";

const RETRY_REASONS = { timeout: "http_timeout", connection: "connection_failed", status: "http_error" };

function signed(body: string, { secret, wallTime }: Signer, more: Record<string, string> = {}): SignedPost {
  const seconds = String(Math.floor(wallTime.getTime() / 1000));
  const headers = {
    "user-agent": "Slackbot 1.0 (+https://api.slack.com/robots)",
    "content-type": "application/json",
    "x-slack-request-timestamp": seconds,
    "x-slack-signature": `v0=${createHmac("sha256", secret).update(`v0:${seconds}:${body}`).digest("hex")}`,
  };
  return { headers: { ...headers, ...more }, body };
}

function post(attempt: Attempt, signer: Signer): SignedPost {
  const { payload, retry, reason } = attempt;
  const kind = kindOf(attempt);
  if (kind === "events_api") {
    const retrying = reason && { "x-slack-retry-num": String(retry), "x-slack-retry-reason": RETRY_REASONS[reason] };
    return signed(JSON.stringify(callbackOf(attempt)), signer, retrying ?? {});
  }
  const fields = kind === "slash_commands" ? (payload as Record<string, string>) : { payload: JSON.stringify(payload) };
  // With a charset, Bolt for JavaScript would not read it.
  return signed(new URLSearchParams(fields).toString(), signer, {
    "content-type": "application/x-www-form-urlencoded",
  });
}

/** The Events API, with commands and interactions. */
export const events: ServiceEvents<SlackTables> = {
  names: [
    ...["message", "message.channels", "message.groups", "message.im", "message.mpim", "app_mention"],
    ...["reaction_added", "reaction_removed", "member_joined_channel", "member_left_channel", "channel_created"],
    ...["rename", "archive", "unarchive", "left"].flatMap((what) => [`channel_${what}`, `group_${what}`]),
    ...["pin_added", "pin_removed", "file_created", "file_shared", "file_deleted", "app_home_opened"],
    ...[
      "assistant_thread_started",
      "assistant_thread_context_changed",
      "slash_commands",
      "interactive",
      "block_suggestion",
    ],
  ],
  secretVariable: "SLACK_SIGNING_SECRET",
  timeLimitSeconds: 3,
  retrySeconds: [0, 60, 300],
  socket: socketMode,
  derive: async (write, audience, context) => (await import("./derive.js")).derive(write, audience, context),
  post,
  isAccepted: (status) => status >= 200 && status < 300,
  declinesRetry: (headers) => headers["x-slack-no-retry"] === "1",
  handshake: (challenge, signer) =>
    signed(JSON.stringify({ token: VERIFICATION_TOKEN, challenge, type: "url_verification" }), signer),
};
