import type { VendorReplies, WireResponse } from "../contract.js";
import { jsonReply } from "../kit/replies.js";

/** Linear's SDK picks an error's class by `type`. */
export interface ErrorExtensions {
  readonly type: string;
  readonly code: string;
  readonly statusCode: number;
  readonly userError: boolean;
  readonly userPresentableMessage?: string;
  readonly [more: string]: unknown;
}

/** The SDK refuses any other type, `application/graphql-response+json` included. */
export const JSON_TYPE = "application/json; charset=utf-8";

function errorReply(message: string, extensions: ErrorExtensions, headers = {}): WireResponse {
  return jsonReply({ errors: [{ message, extensions }] }, extensions.statusCode, headers);
}

export const UNAUTHENTICATED = {
  message: "Authentication required, not authenticated",
  extensions: {
    type: "authentication error",
    code: "AUTHENTICATION_ERROR",
    statusCode: 401,
    userError: true,
    userPresentableMessage: "You need to authenticate to access this operation.",
  },
};

export const REQUESTS_PER_HOUR = 2500;
export const COMPLEXITY_PER_HOUR = 3_000_000;
export const HOUR_MS = 3_600_000;

/** Quotas are drawn on only by an injected fault, so these always show a full one less this request. */
export function quotaHeaders(complexity: number, now: Date): Record<string, string> {
  const reset = String(now.getTime() + HOUR_MS);
  return {
    "x-complexity": String(complexity),
    "x-ratelimit-requests-limit": String(REQUESTS_PER_HOUR),
    "x-ratelimit-requests-remaining": String(REQUESTS_PER_HOUR - 1),
    "x-ratelimit-requests-reset": reset,
    "x-ratelimit-complexity-limit": String(COMPLEXITY_PER_HOUR),
    "x-ratelimit-complexity-remaining": String(Math.max(0, COMPLEXITY_PER_HOUR - complexity)),
    "x-ratelimit-complexity-reset": reset,
  };
}

function serverError(statusCode: number): WireResponse {
  const [message, type, code] =
    statusCode === 500
      ? ["Internal server error", "internal error", "INTERNAL_SERVER_ERROR"]
      : ["Service unavailable", "network error", "SERVICE_UNAVAILABLE"];
  return errorReply(message, { type, code, statusCode, userError: false });
}

export const replies: VendorReplies = {
  internalError: () => serverError(500),
  serverError,
  expiredToken: () => errorReply(UNAUTHENTICATED.message, UNAUTHENTICATED.extensions),
  refused: (reason) => errorReply(reason, { type: "forbidden", code: "FORBIDDEN", statusCode: 403, userError: true }),
  tooCostly: (userPresentableMessage) =>
    errorReply("Query too complex", {
      type: "invalid input",
      code: "INPUT_ERROR",
      statusCode: 400,
      userError: true,
      userPresentableMessage,
    }),
  rateLimited: ({ retryAfterSeconds, now }) =>
    errorReply(
      "Rate limit exceeded",
      {
        type: "ratelimited",
        code: "RATELIMITED",
        statusCode: 400,
        userError: true,
        userPresentableMessage: `Rate limit exceeded. Try again in ${retryAfterSeconds} seconds.`,
      },
      {
        "retry-after": String(retryAfterSeconds),
        "x-ratelimit-requests-limit": String(REQUESTS_PER_HOUR),
        "x-ratelimit-requests-remaining": "0",
        "x-ratelimit-requests-reset": String(now.getTime() + retryAfterSeconds * 1000),
      },
    ),
};
