import type { Json } from "../../store/tables.js";

/** A refusal that the agent is meant to see. Any other exception is a fault of ours. */
export class VendorError extends Error {
  constructor(
    /** The vendor's code, which `call` assertions match. */
    readonly code: string,
    message: string = code,
    /** What the vendor has and the replica lacks, if that is the cause. */
    readonly gap?: string,
  ) {
    super(message);
  }
}

/** A refusal by a REST API. The service's `refuse` puts it in the vendor's envelope. */
export class ApiError extends VendorError {
  constructor(
    readonly status: number,
    code: string,
    message: string,
    readonly extras: {
      /** Whatever else the vendor's envelope holds. */
      readonly details?: Readonly<Record<string, Json>>;
      readonly headers?: Readonly<Record<string, string>>;
      readonly gap?: string;
    } = {},
  ) {
    super(code, message, extras.gap);
  }
}

/** `what` is something that the vendor has, such as "the parameter q". A 4xx, so that clients do not retry. */
export function notImplemented(what: string): ApiError {
  return new ApiError(400, "not_implemented", `Soundstage does not implement ${what}`, { gap: what });
}
