import type { Quota, VendorReplies, WireResponse } from "../../contract.js";
import { jsonReply } from "../../kit/replies.js";

const refusal = (status: number, message: string, headers: Record<string, string> = {}): WireResponse =>
  jsonReply({ errorMessages: [message], errors: {} }, status, headers);

export const replies: VendorReplies = {
  internalError: () => refusal(500, "Internal server error"),
  serverError: (status) => refusal(status, status === 503 ? "Service unavailable" : "Internal server error"),
  rateLimited({ retryAfterSeconds, now }) {
    const seconds = Math.max(1, Math.ceil(retryAfterSeconds));
    return refusal(429, "Rate limit exceeded.", {
      "retry-after": String(seconds),
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": new Date(now.getTime() + seconds * 1000).toISOString(),
      "ratelimit-reason": "jira-burst-based",
    });
  },
  expiredToken: () =>
    refusal(401, "Client must be authenticated to access this resource.", {
      "x-seraph-loginreason": "AUTHENTICATED_FAILED",
    }),
  refused: (reason) => refusal(400, reason),
};

/** Jira limits bursts for each endpoint: 100 a second, or 50 where the method is PUT or DELETE. */
export function quotas(operation: string): Quota[] {
  const isSlower = /\.(edit|update|assign|set|rank|delete|remove)\w*$/.test(operation);
  return [{ bucket: operation, limit: isSlower ? 50 : 100, windowSeconds: 1 }];
}
