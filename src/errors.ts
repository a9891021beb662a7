export type RefusalStatus = 400 | 401 | 403 | 404 | 408 | 409 | 410 | 413 | 415 | 429;

/** The caller's mistake, in words meant for the caller. The API sends it with `status`; the command line prints it. */
export class Refusal extends Error {
  constructor(
    readonly status: RefusalStatus,
    message: string,
  ) {
    super(message);
  }
}

/**
 * A call to a service asks for more than one call may. That is the agent's mistake: the call is taken back and refused,
 * and the run is graded. The message follows the word "because".
 */
export class TooCostly extends Error {}

/** The server cannot start. The message is one line with the cause and the cure. */
export class StartupError extends Error {}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** Node's or Postgres's code for an error, such as `EACCES` or `57P01`. */
export function codeOf(error: unknown): string | undefined {
  const code: unknown = error instanceof Error && "code" in error ? error.code : undefined;
  return typeof code === "string" ? code : undefined;
}
