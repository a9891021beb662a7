import type { Json } from "../../store/tables.js";
import { ApiError } from "../kit/errors.js";

export const notFound = (message = "Not Found"): ApiError => new ApiError(404, "not_found", message);
export const forbidden = (message: string): ApiError => new ApiError(403, "forbidden", message);
export const conflict = (message: string): ApiError => new ApiError(409, "conflict", message);
export const notMergeable = (message: string): ApiError => new ApiError(405, "not_mergeable", message);
export const badCredentials = (message = "Bad credentials"): ApiError => new ApiError(401, "bad_credentials", message);
export const emptyRepository = (): ApiError => conflict("Git Repository is empty.");

/** A 422 that has only a message, or gives its causes as plain text. */
export function unprocessable(message: string, ...errors: string[]): ApiError {
  return new ApiError(422, "unprocessable", message, errors.length > 0 ? { details: { errors } } : {});
}

type Code = "missing" | "missing_field" | "invalid" | "already_exists" | "unprocessable" | "custom";

/** A request that is well formed and breaks a rule. */
export function invalid(resource: string, field: string | null, code: Code, message?: string): ApiError {
  const error: Json = { resource, code, ...(field !== null && { field }), ...(message && { message }) };
  return new ApiError(422, "validation_failed", "Validation Failed", { details: { errors: [error] } });
}

export function found<Value>(value: Value | null | undefined, message?: string): Value {
  if (value === undefined || value === null) throw notFound(message);
  return value;
}

/** What went wrong in one sentence, where there is no room for a list of causes. */
export function sentenceOf({ message, extras }: ApiError): string {
  const [cause] = (extras.details?.errors ?? []) as (string | Record<string, string>)[];
  if (cause === undefined || typeof cause === "string") return cause ?? message;
  const problem = { already_exists: "has already been taken", missing_field: "can't be blank" }[cause.code!];
  return cause.message ?? `${cause.field} ${problem ?? "is invalid"}`;
}
