import type { VendorReplies, WireResponse } from "../contract.js";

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

export function errorReply(message: string, extensions: ErrorExtensions, headers = {}): WireResponse {
  return {
    status: extensions.statusCode,
    headers: { "content-type": JSON_TYPE, ...headers },
    body: JSON.stringify({ errors: [{ message, extensions }] }),
  };
}

export function unauthenticated(): WireResponse {
  return errorReply("Authentication required, not authenticated", {
    type: "authentication error",
    code: "AUTHENTICATION_ERROR",
    statusCode: 401,
    userError: true,
    userPresentableMessage: "You need to authenticate to access this operation.",
  });
}

export const REQUESTS_PER_HOUR = 2500;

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
  expiredToken: unauthenticated,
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
