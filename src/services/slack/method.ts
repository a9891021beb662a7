import { z } from "zod";
import type { ArgumentsOf } from "./arguments.js";
import type { Session, TokenType } from "./session.js";

interface Description {
  /** Under `strictAuth` the token needs one of these; for a conversation, the one of its kind. */
  readonly scopes?: readonly string[];
  /** The types of token that `strictAuth` lets call it. Bot and user by default. */
  readonly tokens?: readonly TokenType[];
  /** It takes an app's client id and secret, and no token. */
  readonly isOpen?: boolean;
  /** Arguments that Slack honours and the replica does not. A call that sets one is reported as a gap. */
  readonly gaps?: readonly string[];
  /** A known difference from Slack, for the coverage table. */
  readonly differences?: string;
}

export interface Method extends Description {
  readonly arguments: z.ZodObject;
  /** Returns the reply's fields, or throws a `SlackError`. */
  run(args: Record<string, unknown>, session: Session): Promise<object>;
}

export type Methods = Readonly<Record<string, Method>>;

/** Describes one Web API method. `methods/index.ts` lists the families that are served. */
export function method<Shape extends z.ZodRawShape = Record<never, never>>(
  definition: Description & {
    readonly arguments?: Shape;
    run(args: ArgumentsOf<Shape>, session: Session): Promise<object>;
  },
): Method {
  return { ...definition, arguments: z.object(definition.arguments ?? {}) } as Method;
}
