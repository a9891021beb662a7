// JSON Patch, as far as an instance's shape needs: its keys, and the places in a multi-select's list.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import type { JsonObject } from "../../kit/bodies.js";
import { boxError } from "../errors.js";

const pointer = z.string().regex(/^\/[^/]+(\/(\d{1,4}|-))?$/);

export const patch = z
  .array(
    z.object({
      op: z.enum(["add", "replace", "remove", "test", "move", "copy"]),
      path: pointer,
      from: pointer.optional(),
      value: z.union([z.string(), z.number(), z.array(z.string())]).optional(),
    }),
  )
  .max(128);

function conflict(path: string): never {
  throw boxError(409, "failed_json_patch_application", `The value at ${path} is missing, or differs from expectations`);
}

export function applyPatch(data: JsonObject, steps: z.output<typeof patch>): JsonObject {
  const values = new Map(Object.entries(structuredClone(data)));

  function at(path: string): { get(): Json; add(value: Json): void; remove(): void } {
    const [, escaped, place] = path.split("/");
    const key = escaped!.replaceAll("~1", "/").replaceAll("~0", "~");
    if (place === undefined) {
      return {
        get: () => values.get(key) ?? conflict(path),
        add: (value) => values.set(key, value),
        remove: () => values.delete(key),
      };
    }
    const list = values.get(key);
    if (!Array.isArray(list)) conflict(path);
    const index = place === "-" ? list.length : Number(place);
    if (index > list.length) conflict(path);
    return {
      get: () => list[index] ?? conflict(path),
      add: (value) => (Array.isArray(value) ? conflict(path) : list.splice(index, 0, value)),
      remove: () => list.splice(index, 1),
    };
  }

  for (const { op, path, from, value } of steps) {
    const isTransfer = op === "move" || op === "copy";
    if (op !== "remove" && (isTransfer ? from : value) === undefined) {
      throw boxError(400, "bad_request", `The operation ${op} needs '${isTransfer ? "from" : "value"}'`);
    }
    const source = isTransfer ? from! : path;
    const found = op === "add" ? undefined : at(source).get();
    if (op === "test" && !isDeepStrictEqual(found, value)) conflict(path);
    if (op === "remove" || op === "replace" || op === "move") at(source).remove();
    if (op !== "remove" && op !== "test") at(path).add(structuredClone(isTransfer ? found! : value!));
  }
  return Object.fromEntries(values);
}
