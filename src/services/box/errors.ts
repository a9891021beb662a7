import type { Json } from "../../store/tables.js";
import { ApiError } from "../kit/errors.js";

export function boxError(status: number, code: string, message: string, contextInfo?: Json): ApiError {
  return new ApiError(status, code, message, contextInfo ? { details: { context_info: contextInfo } } : {});
}

export function badParameter(name: string, message: string, reason = "invalid_parameter"): ApiError {
  return boxError(400, "bad_request", "Bad Request", { errors: [{ reason, name, message }] });
}

export const missingParameter = (name: string): ApiError =>
  badParameter(name, `'${name}' is required`, "missing_parameter");

/** Also for what the user may not see. */
export function notFound(name: string, value: string): ApiError {
  const message = `Invalid value '${value}'. '${name}' with value '${value}' not found`;
  return boxError(404, "not_found", "Not Found", { errors: [{ reason: "invalid_parameter", name, message }] });
}

export const denied = (): ApiError =>
  boxError(403, "access_denied_insufficient_permissions", "Access denied - insufficient permission");

/** Box sends these with no body. */
export function challenge(status: 401 | 403, code: string, description: string): ApiError {
  const header = `Bearer realm="Service", error="${code}", error_description="${description}"`;
  return new ApiError(status, code, description, { headers: { "www-authenticate": header } });
}

export const invalidToken = (): ApiError => challenge(401, "invalid_token", "The access token provided is invalid.");
