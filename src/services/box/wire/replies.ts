import type { VendorReplies, WireResponse } from "../../contract.js";
import { ApiError } from "../../kit/errors.js";
import { emptyReply, jsonReply } from "../../kit/replies.js";
import { boxError, challenge } from "../errors.js";

const HELP_URL = "http://developers.box.com/docs/#errors";

export function errorReply({ status, code, message, extras }: ApiError, requestId = "0000000000000000"): WireResponse {
  if (extras.headers?.["www-authenticate"]) return emptyReply(status, extras.headers);
  const body = { type: "error", status, code, ...extras.details, help_url: HELP_URL, message, request_id: requestId };
  return jsonReply(body, status, extras.headers);
}

const OUTAGES: Readonly<Record<number, readonly [string, string]>> = {
  502: ["bad_gateway", "Bad Gateway"],
  503: ["unavailable", "Service Unavailable"],
};

function serverError(status: number): WireResponse {
  const [code, message] = OUTAGES[status] ?? ["internal_server_error", "Internal Server Error"];
  return errorReply(boxError(status, code, message));
}

export const replies: VendorReplies = {
  internalError: () => serverError(500),
  serverError,
  rateLimited({ retryAfterSeconds }) {
    const headers = { "retry-after": String(Math.max(1, Math.ceil(retryAfterSeconds))) };
    return errorReply(
      new ApiError(429, "rate_limit_exceeded", "Request rate limit exceeded, please try again later", { headers }),
    );
  },
  expiredToken: () => errorReply(challenge(401, "invalid_token", "The access token provided has expired.")),
  refused: (reason) => errorReply(boxError(403, "soundstage_refused", reason)),
};
