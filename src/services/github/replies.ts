// GitHub's envelope for errors, and its quotas.
import type { Quota, VendorReplies, WireResponse } from "../contract.js";
import { ApiError } from "../kit/errors.js";
import { jsonReply } from "../kit/replies.js";
import { badCredentials, forbidden } from "./errors.js";

export const QUOTAS = {
  core: { bucket: "core", limit: 5000, windowSeconds: 3600 },
  graphql: { bucket: "graphql", limit: 5000, windowSeconds: 3600 },
  search: { bucket: "search", limit: 30, windowSeconds: 60 },
  code_search: { bucket: "code_search", limit: 10, windowSeconds: 60 },
} satisfies Record<string, Quota>;

/** A REST operation's name has a slash, and a GraphQL field's has none. Git and downloads draw on no quota. */
export function quotas(operation: string): Quota[] {
  if (/^(transport|downloads|rate-limit)\//.test(operation)) return [];
  if (operation.startsWith("search/")) return [operation === "search/code" ? QUOTAS.code_search : QUOTAS.search];
  return [operation.includes("/") ? QUOTAS.core : QUOTAS.graphql];
}

/** Quotas are drawn on only by an injected fault, so this always shows a full one less this request. */
export const rateOf = ({ limit, windowSeconds }: Quota, now: Date): Record<string, number> => ({
  limit,
  remaining: limit - 1,
  reset: Math.floor(now.getTime() / 1000) + windowSeconds,
  used: 1,
});

export function rateHeaders(quota: Quota, now: Date, rate = rateOf(quota, now)): Record<string, string> {
  return Object.fromEntries(
    Object.entries({ ...rate, resource: quota.bucket }).map(([name, value]) => [`x-ratelimit-${name}`, String(value)]),
  );
}

export function errorReply(
  { status, message, extras }: ApiError,
  headers: Readonly<Record<string, string>> = {},
): WireResponse {
  const body = {
    message,
    ...extras.details,
    documentation_url: "https://docs.github.com/rest",
    status: String(status),
  };
  return jsonReply(body, status, { ...headers, ...extras.headers });
}

const serverError = (status: number): WireResponse =>
  errorReply(new ApiError(status, "server_error", status === 503 ? "Service Unavailable" : "Server Error"));

export const replies: VendorReplies = {
  internalError: () => serverError(500),
  serverError,
  expiredToken: () => errorReply(badCredentials()),
  refused: (reason) => errorReply(forbidden(reason)),
  rateLimited({ retryAfterSeconds, now }) {
    const { limit } = QUOTAS.core;
    const rate = { limit, remaining: 0, reset: Math.floor(now.getTime() / 1000) + retryAfterSeconds, used: limit };
    return errorReply(new ApiError(429, "rate_limited", "API rate limit exceeded for user."), {
      ...rateHeaders(QUOTAS.core, now, rate),
      "retry-after": String(retryAfterSeconds),
    });
  },
};
