import { googleError, notFound } from "../google/errors.js";
import { isMessageId } from "./identifiers.js";

export function invalid(message: string): never {
  throw googleError(400, "invalidArgument", message);
}

export function missing(): never {
  throw notFound("Requested entity was not found.");
}

export function unmet(message: string): never {
  throw googleError(400, "failedPrecondition", message, { status: "FAILED_PRECONDITION" });
}

/** Of a message or a thread. */
export const checkedId = (id: string, name = "id"): string =>
  isMessageId(id) ? id.toLowerCase() : invalid(`Invalid ${name} value`);
