import { invalidArgument } from "../../errors.js";
import type { Values } from "../../model/writer.js";

const NO_RISK = { slaMediumRiskAt: null, slaHighRiskAt: null };

/** What setting or clearing an issue's SLA changes beside the `given` values. An SLA takes the place of a due date. */
export function slaEffects(before: Values<"issues">, given: Values<"issues">, now: string): Values<"issues"> {
  if (given.slaBreachesAt === undefined && !given.slaStartedAt) return {};
  const breachesAt = given.slaBreachesAt === undefined ? before.slaBreachesAt : given.slaBreachesAt;
  if (!breachesAt && given.slaStartedAt) throw invalidArgument("slaStartedAt", "needs slaBreachesAt");
  if (!breachesAt) return { ...NO_RISK, slaStartedAt: null };
  if (before.completedAt ?? before.canceledAt)
    throw invalidArgument("slaBreachesAt", "cannot be set on a closed issue");
  const startedAt = given.slaStartedAt ?? now;
  if (startedAt > now) throw invalidArgument("slaStartedAt", "must not be in the future");
  if (breachesAt <= startedAt) throw invalidArgument("slaBreachesAt", "must be after the SLA's start");
  return { ...NO_RISK, slaStartedAt: startedAt, dueDate: null };
}
