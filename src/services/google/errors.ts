// Google's error envelope, and the refusals that its APIs share.
import type { VendorReplies, WireResponse } from "../contract.js";
import { replyJson } from "../kit/bounded.js";
import { ApiError } from "../kit/errors.js";
import type { Invalid } from "../kit/rest/api.js";
import { Reply } from "../kit/replies.js";

const STATUSES: Readonly<Record<number, string>> = {
  400: "INVALID_ARGUMENT",
  401: "UNAUTHENTICATED",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  409: "ABORTED",
  412: "FAILED_PRECONDITION",
  429: "RESOURCE_EXHAUSTED",
  500: "INTERNAL",
  503: "UNAVAILABLE",
  504: "DEADLINE_EXCEEDED",
};

export interface Envelope {
  /** Whether every error names a `status` such as NOT_FOUND, as Gmail's do. Otherwise only a 401 does. */
  readonly namesStatus: boolean;
}

type Details = { domain?: string; location?: string; locationType?: string; status?: string };

/** `reason` is the code that `call` assertions match. A `location` is a parameter's unless `locationType` says. */
export function googleError(status: number, reason: string, message: string, details: Details = {}): ApiError {
  return new ApiError(status, reason, message, { details });
}

export const notFound = (message = "Not Found"): ApiError => googleError(404, "notFound", message);

export const invalidParameter = (name: string, message: string): ApiError =>
  googleError(400, "invalidParameter", message, { location: name });

export const invalidCredentials = (): ApiError =>
  googleError(401, "authError", "Invalid Credentials", { location: "Authorization", locationType: "header" });

export function invalidRequest(problem: Invalid): ApiError {
  if (problem.part === "json") {
    return googleError(400, "parseError", `Invalid JSON payload received. ${problem.cause ?? "Parse Error"}`);
  }
  const { path, message } = problem.issues[0]!;
  const name = path.join(".");
  const text = `Invalid value at '${name || "body"}': ${message}`;
  return problem.part === "query" ? invalidParameter(String(path[0]), text) : googleError(400, "invalid", text);
}

export function googleJson(body: unknown, status = 200, headers: Record<string, string> = {}, pretty = true): Reply {
  const text = pretty ? `${replyJson(body, 2)}\n` : replyJson(body);
  return new Reply(status, { "content-type": "application/json; charset=UTF-8", ...headers }, text);
}

export function errorReply(
  { status: code, code: reason, message, extras }: ApiError,
  envelope: Envelope,
): WireResponse {
  const { domain = "global", location, locationType = "parameter", status: given } = (extras.details ?? {}) as Details;
  const status = given ?? (envelope.namesStatus || code === 401 ? STATUSES[code] : undefined);
  const errors = [{ message, domain, reason, ...(location && { location, locationType }) }];
  const challenge = 'Bearer realm="https://accounts.google.com/", error="invalid_token"';
  const headers = { ...(code === 401 && { "www-authenticate": challenge }), ...extras.headers };
  return googleJson({ error: { code, message, errors, status } }, code, headers);
}

export function googleReplies(envelope: Envelope): VendorReplies {
  const outage = (status: number): WireResponse =>
    errorReply(googleError(status, "backendError", "Backend Error"), envelope);
  return {
    internalError: () => outage(500),
    serverError: outage,
    rateLimited: ({ retryAfterSeconds, now }) => {
      const until = new Date(now.getTime() + retryAfterSeconds * 1000).toISOString();
      const extras = { details: { domain: "usageLimits" }, headers: { "retry-after": String(retryAfterSeconds) } };
      return errorReply(
        new ApiError(429, "rateLimitExceeded", `User-rate limit exceeded.  Retry after ${until}`, extras),
        envelope,
      );
    },
    expiredToken: () => errorReply(invalidCredentials(), envelope),
    refused: (reason) => errorReply(googleError(403, "forbidden", reason), envelope),
  };
}
