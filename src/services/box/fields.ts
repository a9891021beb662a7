import type { JsonObject } from "../kit/bodies.js";
import { parameter } from "../kit/rest/operation.js";

export const withFields = { fields: parameter.commaList };

/** `fields` replaces the usual set, which is all of `whole` but `onRequest`. Box passes over names that it lacks. */
export function select(whole: JsonObject, fields: readonly string[], onRequest: readonly string[] = []): JsonObject {
  const isWanted = (name: string): boolean =>
    fields.length > 0 ? name === "type" || name === "id" || fields.includes(name) : !onRequest.includes(name);
  return Object.fromEntries(Object.entries(whole).filter(([name]) => isWanted(name)));
}
