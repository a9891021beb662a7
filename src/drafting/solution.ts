import { isPlainObject } from "../files/nesting.js";
import { escapePlaceholders } from "../files/placeholders.js";
import type { Registry } from "../services/registry.js";
import type { Json } from "../store/tables.js";
import type { Solution, SolutionCall } from "../suites/solution.js";
import type { MadeValues } from "./made-values.js";
import { asCall } from "./resend.js";
import { acknowledgementIn } from "../environments/calls/own-requests.js";
import { type Entry, isAgentCall, leavesOf, parsedJson } from "./log.js";

const callId = ({ calls, number }: Entry): string => `${calls[0]?.operation.replace(/\W/g, "_") ?? "call"}_${number}`;

/** The ids of the calls whose replies `value` has placeholders for. */
export const repliesUsedIn = (value: unknown): Set<string> =>
  new Set(Array.from(JSON.stringify(value ?? null).matchAll(/\{\{(\w+)\./g), ([, id]) => id!));

/**
 * The agent's writes, and the reads that told it a made value which it then used. Every call has an id. A made value
 * becomes a placeholder for the earliest reply that gave it.
 */
export async function solutionOf(
  registry: Registry,
  entries: readonly Entry[],
  services: readonly string[],
  made: MadeValues,
  answer: string | undefined,
): Promise<Solution> {
  const answered = entries.filter((entry) => isAgentCall(entry) && entry.request && !acknowledgementIn(entry));
  const needed = new Set(answered.filter((entry) => entry.writes.length > 0));

  function placeholder(value: string, before: number): string {
    for (const entry of answered) {
      if (entry.number < made.origin(value) || entry.number >= before) continue;
      const leaves = leavesOf(parsedJson(entry.response?.body));
      const [path] = leaves.find(([at, leaf]) => String(leaf) === value && /^[\w.-]+$/.test(at)) ?? [];
      if (path === undefined) continue;
      needed.add(entry);
      return `{{${callId(entry)}.${path}}}`;
    }
    return value;
  }

  function generalised(value: Json, before: number): Json {
    if (Array.isArray(value)) return value.map((item) => generalised(item, before));
    if (isPlainObject(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, generalised(item as Json, before)]));
    }
    if (typeof value === "number" && made.has(value)) {
      const found = placeholder(String(value), before);
      return found === String(value) ? value : found;
    }
    if (typeof value !== "string") return value;
    return made
      .split(value)
      .map((piece, index) => (index % 2 === 1 ? placeholder(piece, before) : escapePlaceholders(piece)))
      .join("");
  }

  const lastWords = answer === undefined ? undefined : String(generalised(answer, Infinity));
  const calls: SolutionCall[] = [];
  // Backwards, since a call makes earlier ones needed.
  for (const entry of answered.toReversed()) {
    if (!needed.has(entry)) continue;
    const call = await asCall(registry.require(entry.service!), entry.request!);
    calls.unshift({
      id: callId(entry),
      ...(services.length > 1 && { service: entry.service! }),
      ...call,
      path: String(generalised(call.path, entry.number)),
      ...(call.headers && { headers: generalised(call.headers, entry.number) as SolutionCall["headers"] }),
      ...(call.body !== undefined && { body: generalised(call.body as Json, entry.number) }),
      // One mutation of several may have been refused.
      ...(entry.calls.some(({ error }) => error !== undefined) && { may_fail: true }),
    });
  }
  return { calls, answer: lastWords };
}
