import { escapePattern } from "../escape-pattern.js";
import { type Entry, isAgentCall, leavesOf } from "./log.js";
import type { Registry } from "../services/registry.js";

/** Shorter text could be there by chance. */
const SHORTEST = 3;

/**
 * Text that a service made up during the episode, and that will differ in the next one: the ids of new rows, and
 * what is derived from them, such as an identifier or a URL.
 */
export class MadeValues {
  /** With the number of the request that made each. */
  private readonly madeIn = new Map<string, number>();
  private readonly pattern: RegExp | undefined;

  constructor(registry: Registry, entries: readonly Entry[]) {
    for (const entry of entries) {
      const given = isAgentCall(entry) ? leavesOf(entry.calls).map(([, leaf]) => leaf) : [];
      for (const { service, table, before, after } of entry.writes) {
        if (before || !after) continue;
        const { key, columns } = registry.table(service, table);
        for (const [name, { kind, references, bookkeeping }] of Object.entries(columns)) {
          const value = after[name];
          if (kind !== "text" || references || typeof value !== "string" || value.length < SHORTEST) continue;
          const isMade = (key.length === 1 && key[0] === name) || (bookkeeping && /^\S*\d\S*$/.test(value));
          if (isMade && !given.includes(value) && !this.madeIn.has(value)) this.madeIn.set(value, entry.number);
        }
      }
    }
    const longestFirst = [...this.madeIn.keys()].sort((a, b) => b.length - a.length).map(escapePattern);
    this.pattern =
      longestFirst.length > 0 ? new RegExp(`(?<![A-Za-z\\d])(${longestFirst.join("|")})(?![A-Za-z\\d])`) : undefined;
  }

  has(value: unknown): boolean {
    return typeof value === "string" && this.madeIn.has(value);
  }

  /** Text and made values by turns, so the made ones have odd indexes. */
  split(text: string): string[] {
    return this.pattern ? text.split(this.pattern) : [text];
  }

  within(text: string): string[] {
    return [...new Set(this.split(text).filter((_, index) => index % 2 === 1))];
  }

  /** The number of the request that made it. */
  origin(value: string): number {
    return this.madeIn.get(value)!;
  }
}
