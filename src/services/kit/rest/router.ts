import { TrieRouter } from "hono/router/trie-router";
import { storableText } from "../../../store/values.js";

export interface Match<Target> {
  readonly target: Target;
  readonly params: Record<string, string>;
}

interface Entry<Target> {
  readonly target: Target;
  readonly segments: readonly string[];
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

/** The parameters in one segment, which may mix them with plain text, as `{repo}.git` does. */
function parametersIn(segment: string, text: string): [string, string][] | undefined {
  const names = [...segment.matchAll(PLACEHOLDER)].map(([, , name]) => name!);
  if (isWhole(segment)) return [[names[0]!, text]];
  const literals = segment.split(/\{[^}]+\}/).map((part) => part.replace(/[^\w]/g, "\\$&"));
  const values = new RegExp(`^${literals.join("(.+?)")}$`, "s").exec(text);
  return values ? names.map((name, index) => [name, values[index + 1]!]) : undefined;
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
    // The 4 puts a route that goes on after a greedy parameter before one that ends with it.
    this.trie.add(method, pattern.join("/"), { target, segments, rank: `${segments.map(rankOf).join("")}4` });
  }

  find(method: string, path: string): Match<Target> | undefined {
    const [found] = this.trie.match(method, path.replace(/(.)\/$/, "$1")) as [
      [Entry<Target>, Record<string, string>][],
    ];
    for (const [{ target, segments }, values] of found.toSorted(([a], [b]) => a.rank.localeCompare(b.rank))) {
      const parts = segments.map((segment, index) =>
        segment.includes("{") ? parametersIn(segment, decode(values[`p${index}`] ?? "")) : [],
      );
      if (parts.every((part) => part !== undefined)) return { target, params: Object.fromEntries(parts.flat()) };
    }
    return undefined;
  }
}
