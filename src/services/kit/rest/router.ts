import { TrieRouter } from "hono/router/trie-router";
import { storableText } from "../../../store/values.js";

export interface Match<Target> {
  readonly target: Target;
  readonly params: Record<string, string>;
}

/** The parameters in one segment of a path, if it fits. */
type Reader = (text: string) => [string, string][] | undefined;

interface Entry<Target> {
  readonly target: Target;
  /** For each segment that has parameters, its name in the trie and its reader. */
  readonly readers: readonly (readonly [string, Reader])[];
  /** Sorts the more exact of two routes first. */
  readonly rank: string;
}

const PLACEHOLDER = /\{(\+?)([^}]+)\}/g;

const isGreedy = (segment: string): boolean => /^\{\+[^}]+\}$/.test(segment);
const isWhole = (segment: string): boolean => /^\{[^}]+\}$/.test(segment);
const rankOf = (segment: string): number => (isGreedy(segment) ? 3 : isWhole(segment) ? 2 : +segment.includes("{"));

function decode(text: string): string {
  try {
    return storableText(decodeURIComponent(text));
  } catch {
    return text;
  }
}

/** A segment may mix parameters with plain text, as `{repo}.git` does. */
function readerOf(segment: string): Reader {
  const names = [...segment.matchAll(PLACEHOLDER)].map(([, , name]) => name!);
  if (isWhole(segment)) return (text) => [[names[0]!, text]];
  const literals = segment.split(/\{[^}]+\}/).map((part) => part.replace(/[^\w]/g, "\\$&"));
  const pattern = new RegExp(`^${literals.join("(.+?)")}$`, "s");
  return (text) => {
    const values = pattern.exec(text);
    return values ? names.map((name, index) => [name, values[index + 1]!]) : undefined;
  };
}

/** Finds the most exact of the routes that fit, and of two that are alike, the one added first. */
export class Router<Target> {
  private readonly trie = new TrieRouter<Entry<Target>>();

  /** `route` is as in `GET /users/{id}`. The method `ALL` stands for any. */
  add(route: string, target: Target): void {
    const [method = "", path = ""] = route.split(" ");
    const segments = path.replace(/(.)\/$/, "$1").split("/");
    const pattern = segments.map((segment, index) =>
      isGreedy(segment) ? `:p${index}{.+}` : segment.includes("{") ? `:p${index}` : segment,
    );
    const readers = segments.flatMap((segment, index) =>
      segment.includes("{") ? [[`p${index}`, readerOf(segment)] as const] : [],
    );
    // The 4 puts a route that goes on after a greedy parameter before one that ends with it.
    this.trie.add(method, pattern.join("/"), { target, readers, rank: `${segments.map(rankOf).join("")}4` });
  }

  find(method: string, path: string): Match<Target> | undefined {
    const [found] = this.trie.match(method, path.replace(/(.)\/$/, "$1")) as [
      [Entry<Target>, Record<string, string>][],
    ];
    for (const [{ target, readers }, values] of found.toSorted(([a], [b]) => a.rank.localeCompare(b.rank))) {
      const parts = readers.map(([name, read]) => read(decode(values[name] ?? "")));
      if (parts.every((part) => part !== undefined)) return { target, params: Object.fromEntries(parts.flat()) };
    }
    return undefined;
  }
}
