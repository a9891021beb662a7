import { createHash } from "node:crypto";
import type { SeedRows } from "../../contract.js";
import type { LinearTables } from "../tables/index.js";

export type Seed = SeedRows<LinearTables>;

const digest = (parts: unknown[]): string => createHash("sha256").update(JSON.stringify(parts)).digest("hex");

/** An id with the form of a version 4 UUID, the same every time. */
export function seededId(...parts: unknown[]): string {
  return digest(parts).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

export function seededSlugId(id: string | undefined): string {
  return digest([id]).slice(0, 12);
}

/** Looks rows up by id, and bears an id that is missing or unknown. */
export function byId<R extends { id?: string }>(rows: readonly R[]): (id: string | null | undefined) => R | undefined {
  const index = new Map(rows.map((row) => [row.id, row]));
  return (id) => (id == null ? undefined : index.get(id));
}

/** Sets the columns that the seed left out. A null is a value that the seed gave. */
export function fill<R extends object>(row: R, values: Partial<R>): void {
  for (const column of Object.keys(values) as (keyof R)[]) {
    const value = values[column];
    if (row[column] === undefined && value !== undefined) row[column] = value;
  }
}

export function urlKeyOf(seed: Seed): string {
  return seed.organizations[0]?.urlKey ?? "";
}
