// What Google's resources have in common: etags, PATCH and page tokens.
import { createHash } from "node:crypto";
import type { Json } from "../../store/tables.js";
import type { WireRequest } from "../contract.js";
import { isObject } from "../kit/bodies.js";
import { decodeCursor } from "../kit/paging.js";
import { googleError } from "./errors.js";

/** An etag, with its quotes, that changes whenever `content` does. */
export function etagOf(content: unknown): string {
  return `"${createHash("sha1").update(JSON.stringify(content)).digest("base64url")}"`;
}

/** Whether an If-Match or If-None-Match header names `etag`. */
export function namesEtag(header: string, etag: string): boolean {
  const bare = (tag: string): string => tag.trim().replace(/^W\//, "").replaceAll('"', "");
  return header.split(",").some((tag) => ["*", bare(etag)].includes(bare(tag)));
}

/** Call before a write, with the resource's present etag. */
export function requireMatch({ headers }: Pick<WireRequest, "headers">, etag: string): void {
  const header = headers["if-match"];
  if (header === undefined || namesEtag(header, etag)) return;
  throw googleError(412, "conditionNotMet", "Precondition Failed", { location: "If-Match", locationType: "header" });
}

/** Objects merge, arrays are replaced, and null removes. */
export function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const merged = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) merged.delete(name);
    else if (value !== undefined) merged.set(name, mergePatch(merged.get(name), value));
  }
  return Object.fromEntries(merged);
}

/** The groups of `form` in the key that `encodeCursor(list, key)` was given. Undefined for the first page. */
export function readPageToken(list: string, token: string | undefined, form: RegExp): string[] | undefined {
  if (!token) return undefined;
  const key = decodeCursor(list, token);
  const match = key === undefined ? null : form.exec(key);
  if (!match) throw googleError(400, "invalid", "Invalid pageToken", { location: "pageToken" });
  return match.slice(1);
}
