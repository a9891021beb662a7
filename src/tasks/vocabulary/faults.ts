import type { Act, Fell } from "../family.js";
import type { Task } from "../task.js";

/**
 * Loses the replies to the first write of this kind and to every fourth after it. Gives what becomes of the acts:
 * a careful agent sees that the write landed, and a careless one sends it again.
 */
export function loseReplies(
  task: Task,
  service: string,
  operation: string,
): (acts: readonly Act[], fell: Fell) => Act[] {
  task.faults.push({ type: "lost_reply", service, operation, nth: 1, every: 4 });
  return (acts, fell) =>
    [...(fell("Sends a write again when its reply is lost") ? acts.slice(0, 1) : []), ...acts].map((act) => ({
      ...act,
      calls: act.calls?.map((call) => ({ ...call, may_fail: true })),
    }));
}
