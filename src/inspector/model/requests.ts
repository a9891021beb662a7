import type { RequestEntry } from "../../protocol/episodes.js";
import type { Json } from "../../store/tables.js";
import { clip, isObject, plural } from "./format.js";
import type { World } from "./world.js";

export interface Trouble {
  readonly kind: "internal" | "fault" | "gap" | "error";
  readonly label: string;
  readonly explanation: string;
}

export function titleOf({ kind, calls, request, instruction }: RequestEntry): string {
  if (calls.length > 0) return calls.map(({ operation }) => operation).join(", ");
  if (request) return `${request.method} ${new URL(request.url).pathname}`;
  if (instruction && "seconds" in instruction) return `Clock advanced ${plural(instruction.seconds, "second")}`;
  if (instruction && "lapsed" in instruction) return "Time to answer ran out";
  return kind === "timer" ? "Timer came due" : "Script added";
}

/** Gravest first. An error that a fault or a gap accounts for is not listed again. */
export function troublesOf({ error, fault, gaps, calls, response }: RequestEntry): Trouble[] {
  const troubles: Trouble[] = [];
  if (error) troubles.push({ kind: "internal", label: "Internal error", explanation: `Soundstage failed: ${error}` });
  if (fault) {
    const outcome = fault === "lost_reply" ? " The service ran the call, but its reply was never delivered." : "";
    troubles.push({ kind: "fault", label: `Fault: ${fault}`, explanation: `This fault was injected.${outcome}` });
  }
  for (const { operation, detail } of gaps) {
    troubles.push({ kind: "gap", label: "Gap", explanation: `The replica lacks this part of ${operation}: ${detail}` });
  }
  if (troubles.some(({ label }) => label !== "Fault: latency")) return troubles;
  const refused = calls.filter((call) => call.error !== undefined);
  for (const { operation, error } of refused) {
    troubles.push({ kind: "error", label: error!, explanation: `The service refused ${operation}.` });
  }
  if (refused.length === 0 && response && response.status >= 400) {
    troubles.push({ kind: "error", label: `HTTP ${response.status}`, explanation: "The service refused the request." });
  }
  return troubles;
}

export const wrote = ({ changes: { inserts, updates, deletes } }: RequestEntry): boolean =>
  inserts.length + updates.length + deletes.length > 0;

function* leaves(value: Json, name: string, depth = 0): Generator<[string, Json]> {
  if (isObject(value) && depth < 4) {
    for (const [key, item] of Object.entries(value)) yield* leaves(item, key, depth + 1);
  } else if (value !== null && typeof value !== "object") yield [name, value];
}

/** A line's worth of arguments, with names in place of ids. */
export function gistOf({ calls }: RequestEntry, world: World | undefined): string {
  const parts = [...leaves({ ...calls[0]?.arguments }, "")].slice(0, 6).map(([name, value]) => {
    return typeof value === "string" ? clip(world?.nameOfId(value) ?? value, 90) : `${name} ${value}`;
  });
  return parts.filter(Boolean).join(" · ");
}
