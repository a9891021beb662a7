import type { VendorReplies } from "../../contract.js";
import { jsonReply } from "../../kit/replies.js";

export const replies: VendorReplies = {
  // Any other status would make the Node client retry for half an hour.
  internalError: () => jsonReply({ ok: false, error: "internal_error" }),
  serverError: (status) =>
    jsonReply({ ok: false, error: status === 503 ? "service_unavailable" : "fatal_error" }, status),
  rateLimited: ({ retryAfterSeconds }) =>
    jsonReply({ ok: false, error: "ratelimited" }, 429, {
      "retry-after": String(Math.max(1, Math.ceil(retryAfterSeconds))),
    }),
  expiredToken: () => jsonReply({ ok: false, error: "token_expired" }),
  refused: (detail) => jsonReply({ ok: false, error: "soundstage_refused", detail }),
};
