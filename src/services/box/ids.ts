import { createHash } from "node:crypto";
import { v5 } from "uuid";
import type { Ids } from "../contract.js";

export const ROOT = "0";
export const ENTERPRISE_ID = "814270563";
export const LOWER_ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyz0123456789";

export const newId = (ids: Ids): string => ids.characters("123456789", 1) + ids.characters("0123456789", 11);

const digestOf = (key: readonly unknown[]): Buffer => createHash("sha256").update(JSON.stringify(key)).digest();

/** Looks like one from `newId`, and depends on `key` alone. */
export const derivedId = (...key: unknown[]): string => String(1e11 + (digestOf(key).readUIntBE(0, 6) % 9e11));

export const derivedUuid = (...key: unknown[]): string => v5(JSON.stringify(key), v5.URL);

export const derivedLinkName = (...key: unknown[]): string =>
  [...digestOf(key)].map((byte) => LOWER_ALPHANUMERIC[byte % LOWER_ALPHANUMERIC.length]).join("");

/** Every user has this one collection, with no row for it. */
export const favoritesOf = (userId: string): string => derivedId("favorites", userId);
