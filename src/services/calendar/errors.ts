import { googleError } from "../google/errors.js";
import type { ApiError } from "../kit/errors.js";

export { notFound } from "../google/errors.js";

export function fail(error: ApiError): never {
  throw error;
}

const ofCalendar = (status: number, reason: string, message: string): ApiError =>
  googleError(status, reason, message, { domain: "calendar" });

export const gone = (): ApiError => googleError(410, "deleted", "Resource has been deleted");
export const invalid = (message: string): ApiError => googleError(400, "invalid", message);
export const required = (message: string): ApiError => googleError(400, "required", message);
export const badRequest = (message = "Bad Request"): ApiError => googleError(400, "badRequest", message);
export const refused = (reason: string, message: string): ApiError => ofCalendar(400, reason, message);
export const forbidden = (reason: string, message: string): ApiError => ofCalendar(403, reason, message);
export const emptyRange = (): ApiError => refused("timeRangeEmpty", "The specified time range is empty.");
export const rangeTooLong = (): ApiError => refused("timeRangeTooLong", "The requested time range is too long.");
export const overLimit = (): ApiError =>
  googleError(403, "quotaExceeded", "Calendar usage limits exceeded.", { domain: "usageLimits" });
