import { escapePattern } from "../escape-pattern.js";
import type { Derived } from "../grading/derive.js";
import { type Entry, isAgentCall, leavesOf, parsedJson } from "./log.js";
import type { Registry } from "../services/registry.js";

/** Shorter text could be there by chance. */
const SHORTEST = 3;
const LONG_ID = 16;
const LONG_NUMBER = /^\d{5,}$/;
/** An id that a client drew for itself, such as a UUID. Any other would have done. */
const MEANINGLESS = /^(?=.*\d)[a-z\d-]{20,}$/i;

const isSent = ({ request }: Entry, value: string): boolean => `${request?.url} ${request?.body}`.includes(value);

/** The derived column in which a service gives a row's address, where that does not hold its id as it is. */
export const PERMALINK = "permalink";
export const withoutQuery = (url: string): string => url.split("?")[0]!;

/**
 * Text that a service made up during the episode, and that will differ in the next one: the ids of new rows, and
 * what is derived from them, such as an identifier or a URL.
 */
export class MadeValues {
  /** With the number of the request that made each. */
  private readonly madeIn = new Map<string, number>();
  private readonly pattern: RegExp | undefined;

  constructor(registry: Registry, entries: readonly Entry[], { views }: Derived) {
    const note = (value: string, { number }: Entry): void =>
      void (this.madeIn.has(value) || this.madeIn.set(value, number));
    const links: string[] = [];
    let step = 0;
    for (const entry of entries) {
      const given = isAgentCall(entry) ? leavesOf(entry.calls).map(([, leaf]) => String(leaf)) : [];
      for (const { service, table, before, after } of entry.writes) {
        const link = views[step++]?.after?.columns[PERMALINK];
        if (before || !after) continue;
        if (typeof link === "string") links.push(link);
        if (typeof link === "string") note(link, entry);
        const { key, columns } = registry.table(service, table);
        for (const [name, { kind, references, bookkeeping }] of Object.entries(columns)) {
          const [value, isKey] = [String(after[name] ?? ""), key.length === 1 && key[0] === name];
          const isLongEnough = kind === "text" ? value.length >= SHORTEST : isKey && LONG_NUMBER.test(value);
          if (references || !isLongEnough) continue;
          const isDrawnId = name.endsWith("_id") && value.length >= LONG_ID && !isSent(entry, value);
          const isMade = isKey || ((bookkeeping || key.includes(name) || isDrawnId) && /^\S*\d\S*$/.test(value));
          if (isMade && (!given.includes(value) || (isKey && MEANINGLESS.test(value)))) note(value, entry);
        }
      }
      if (links.length === 0) continue;
      for (const [, leaf] of leavesOf(parsedJson(entry.response?.body))) {
        if (typeof leaf === "string" && links.includes(withoutQuery(leaf))) note(leaf, entry);
      }
    }
    const longestFirst = [...this.madeIn.keys()].sort((a, b) => b.length - a.length).map(escapePattern);
    this.pattern =
      longestFirst.length > 0 ? new RegExp(`(?<![A-Za-z\\d])(${longestFirst.join("|")})(?![A-Za-z\\d])`) : undefined;
  }

  has(value: unknown): boolean {
    return (typeof value === "string" || typeof value === "number") && this.madeIn.has(String(value));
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
