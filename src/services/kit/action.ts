import { z } from "zod";
import type { Tables } from "../../store/tables.js";
import type { Action } from "../actions.js";
import type { ServiceContext } from "../contract.js";
import { VendorError } from "./errors.js";

type Definition<T extends Tables, Shape extends z.ZodRawShape> = Pick<Action, "description"> & {
  readonly input: Shape;
  run(input: z.output<z.ZodObject<Shape>>, context: ServiceContext<T>, agentId: string): Promise<object>;
};

/** Gives the function by which a service declares what a person can do. */
export function actionMaker<T extends Tables>(): <Shape extends z.ZodRawShape>(
  given: Definition<T, Shape>,
) => Action<T> {
  return (given) => ({ ...given, input: z.strictObject(given.input) }) as Action<T>;
}

/** Refuses an action. The reason is for the test's author, so it should say what there is to choose from. */
export function cannot(code: string, reason: string): never {
  throw new VendorError(code, reason);
}

const MOST_CHOICES = 20;

/** Completes a refusal with what would have worked. */
export function choices(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const more = distinct.length > MOST_CHOICES ? ` and ${distinct.length - MOST_CHOICES} more` : "";
  const listed = distinct.slice(0, MOST_CHOICES).map((name) => JSON.stringify(name));
  return distinct.length === 0 ? "there are none" : `there are ${listed.join(", ")}${more}`;
}
