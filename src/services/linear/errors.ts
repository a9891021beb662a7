// GraphQL is imported by its file throughout: given the bare name, Vite picks another copy than the one Yoga loads.
import { GraphQLError } from "graphql/index.js";
import { UNAUTHENTICATED, type ErrorExtensions } from "./replies.js";

/** An error that the agent is meant to see. Any other exception is a fault of ours. */
export class LinearError extends GraphQLError {
  /** `gap` says what the replica lacks, if that is the cause. */
  constructor(
    message: string,
    extensions: Pick<ErrorExtensions, "type" | "code"> & Partial<ErrorExtensions>,
    readonly gap?: string,
  ) {
    const { type, code, ...more } = extensions;
    super(message, {
      extensions: { type, code, statusCode: 400, userError: true, userPresentableMessage: message, ...more },
    });
  }
}

/** A request that is well formed and breaks one of Linear's rules. */
export function refused(message: string, userPresentableMessage = message): LinearError {
  return new LinearError(message, { type: "invalid input", code: "INPUT_ERROR", userPresentableMessage });
}

export function notFound(type: string): LinearError {
  return refused(`Entity not found: ${type}`, `Could not find referenced ${type}.`);
}

/** `problem` follows the property's name, as in "must be a UUID". */
export function invalidArgument(property: string, problem: string): LinearError {
  const message = `${property} ${problem}`;
  return new LinearError("Argument Validation Error", {
    type: "invalid input",
    code: "INVALID_INPUT",
    userPresentableMessage: `${message}.`,
    validationErrors: [{ property, children: [], constraints: { isValid: message } }],
  });
}

export function unauthenticated(): LinearError {
  return new LinearError(UNAUTHENTICATED.message, UNAUTHENTICATED.extensions);
}

export function forbidden(message: string): LinearError {
  return new LinearError(message, { type: "forbidden", code: "FORBIDDEN", statusCode: 403 });
}

export function badRequest(message: string, code = "BAD_REQUEST"): LinearError {
  return new LinearError(message, { type: "graphql error", code });
}

export function tooComplex(detail: string): LinearError {
  return refused("Query too complex", `The query is too complex. ${detail}`);
}

/** `what` is something that Linear has, such as "the filter needs". */
export function notImplemented(what: string): LinearError {
  const message = `Not implemented in this replica of Linear: ${what}`;
  return new LinearError(message, { type: "feature not accessible", code: "NOT_IMPLEMENTED" }, what);
}
