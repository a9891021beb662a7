import { ApiError } from "../kit/errors.js";

const CODES: Readonly<Record<number, string>> = {
  400: "bad_request",
  401: "unauthorized",
  403: "forbidden",
  404: "not_found",
  405: "method_not_allowed",
  410: "gone",
  413: "too_large",
  415: "unsupported_media_type",
};

/** Jira's errors have no codes. These are for `call` assertions. */
export const jiraError = (status: number, message: string, code = CODES[status] ?? "error"): ApiError =>
  new ApiError(status, code, message);

export function fail(status: number, message: string, code?: string): never {
  throw jiraError(status, message, code);
}

/** Faults that Jira lists under `errors`, by field. */
export class FieldErrors extends ApiError {
  constructor(readonly errors: Readonly<Record<string, string>>) {
    super(400, "invalid_field", Object.values(errors).join(" "));
  }
}

export function failField(field: string, message: string): never {
  throw new FieldErrors({ [field]: message });
}

export function failJql(message: string): never {
  return fail(400, message, "invalid_jql");
}

export function envelopeOf(error: ApiError): { errorMessages: string[]; errors: Readonly<Record<string, string>> } {
  return error instanceof FieldErrors
    ? { errorMessages: [], errors: error.errors }
    : { errorMessages: [error.message], errors: {} };
}
