// The part of the service contract that lets a test play a person in the vendor's own interface, where there is no API.
import type { z } from "zod";
import type { Json, Tables } from "../store/tables.js";
import type { ServiceContext } from "./context.js";
import type { FailureReason } from "./events.js";

/** One thing that a person can do, such as clicking a button. */
export interface Action<T extends Tables = Tables> {
  readonly description: string;
  readonly input: z.ZodObject;
  /**
   * `context.actorId` is the person, and `agentId` the impersonated user. For what the person could not do, throws a
   * `VendorError` whose message says what there was to be done instead.
   */
  run(input: Record<string, unknown>, context: ServiceContext<T>, agentId: string): Promise<object>;
}

/** How an app met an event that has a `question`. */
export interface Acknowledgement {
  readonly question: string;
  /** What came with it; empty for nothing. */
  readonly body: string;
  readonly failure: FailureReason | null;
}

export interface ServiceActions<T extends Tables = Tables> {
  readonly byName: Readonly<Record<string, Action<T>>>;
  /**
   * Does what the app's answer asks, as a call of the agent's, which it must record. Resolves with what the person
   * sees of it: an `error`, if it went wrong.
   */
  acknowledge?(acknowledgement: Acknowledgement, context: ServiceContext<T>): Promise<Record<string, Json | undefined>>;
  /** The vendor's time limit has passed, by real time, since the question was sent. */
  lapse?(question: string, context: ServiceContext<T>): Promise<void>;
}
