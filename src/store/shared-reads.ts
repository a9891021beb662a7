import { LRUCache } from "lru-cache";
import type { Reach } from "./reach.js";
import { encodeParameter } from "./values.js";

const MIB = 1024 * 1024;
/** Roughly, in memory. */
const KEPT = { inAll: 32 * MIB, each: MIB / 2 };
const LONGEST_KEY = 4_000;
const BYTES_PER_VALUE = 16;

/** Infinite for what `copyOf` cannot copy, such as a date. Stops counting once it is past `most`. */
function sizeOf(value: unknown, most: number): number {
  if (typeof value === "string") return BYTES_PER_VALUE + value.length;
  if (typeof value !== "object" || value === null) return BYTES_PER_VALUE;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return Infinity;
  let size = 2 * BYTES_PER_VALUE;
  for (const member of Object.values(value)) if ((size += sizeOf(member, most - size)) > most) break;
  return size;
}

/** Several times as fast as `structuredClone`. */
function copyOf(value: object): object {
  const copy = (Array.isArray(value) ? value.slice() : { ...value }) as Record<string, unknown>;
  for (const key in copy) {
    const member = copy[key];
    if (typeof member === "object" && member !== null) copy[key] = copyOf(member);
  }
  return copy;
}

/** The rows that one service of an environment began with. */
export interface Start {
  readonly versionId: string;
  /** The tables that a setup changed. Environments with the same `id` have the same setup. */
  readonly setup?: { readonly id: string; readonly tables: readonly string[] };
}

/**
 * The results of queries over tables that nothing has written to. Template versions and setups never change, so they
 * hold for every environment that began the same. Each reader gets rows of its own, which it may change.
 */
export class SharedReads {
  private readonly results = new LRUCache<string, { rows: object; size: number }>({
    maxSize: KEPT.inAll,
    sizeCalculation: ({ size }, key) => size + key.length,
  });

  /** Undefined if the result is not one to share. */
  keyOf(
    { versionId, setup }: Start,
    { id, tables, isRepeatable }: Reach,
    parameters: readonly unknown[],
  ): string | undefined {
    if (!isRepeatable) return undefined;
    const setupId = setup?.tables.some((table) => tables.includes(table)) ? setup.id : "";
    const key = `${id} ${versionId} ${setupId} ${JSON.stringify(parameters.map(encodeParameter))}`;
    return key.length > LONGEST_KEY ? undefined : key;
  }

  get<R>(key: string): { rows: R[]; size: number } | undefined {
    const found = this.results.get(key);
    return found && { rows: copyOf(found.rows) as R[], size: found.size };
  }

  keep(key: string, rows: readonly unknown[]): void {
    const size = sizeOf(rows, KEPT.each);
    if (size <= KEPT.each) this.results.set(key, { rows: copyOf(rows), size });
  }
}
