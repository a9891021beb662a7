import { messageOf } from "../../errors.js";
import { fillPlaceholders, type Placeholder, placeholdersIn } from "../../files/placeholders.js";
import { plainScope } from "../../grading/conditions/scope.js";
import { valueAt } from "../../grading/conditions/values.js";
import { derive, NO_NEEDS } from "../../grading/derive.js";
import { Entities } from "../../grading/entities.js";
import { Evidence } from "../../grading/evidence.js";
import { compileLoneSelector } from "../../grading/lone-selector.js";
import { Place, unknownName } from "../../grading/problems.js";
import { isUngradable } from "../../grading/ungradable.js";
import type { Write } from "../../grading/row-change.js";
import type { Service } from "../../services/contract.js";
import { fillableParts, fillCall } from "../../services/written-call.js";
import type { Change } from "../../store/changes.js";
import type { SettledStep } from "../environment.js";
import type { ScriptStep } from "../options.js";
import { addTimer, type LockedEnvironment } from "../locking/locked-environment.js";
import { rowSourceOf } from "../locking/row-source.js";

// A step with `when` waits for the agent to write a matching row. `when` is in the assertion language.

const NO_DIFF = { inserts: [], updates: [], deletes: [] };

/** Reports an unknown table, column or operator in a step's `when` and placeholders. */
export function checkTrigger(step: ScriptStep, services: readonly Service[], place: Place): void {
  const selector = step.when && compileLoneSelector(step.when, new Entities(services, new Map()), place.at("when"));
  if (!selector) return;
  for (const placeholder of placeholdersIn([step.with, ...fillableParts({ path: "", ...step })])) {
    if (placeholder.name === "row") selector.fields(placeholder.path, place.at("body"));
    else place.at("body").report(unknownName("placeholder", placeholder.name, ["row"]));
  }
}

export function fillStep<Step extends ScriptStep>(step: Step, find: (placeholder: Placeholder) => unknown): Step {
  return step.path === undefined
    ? { ...step, with: fillPlaceholders(step.with, find) }
    : fillCall({ ...step, path: step.path }, find);
}

function filledStep(step: SettledStep, { after, before }: Write): SettledStep {
  return fillStep(step, ({ path }) => valueAt(after ?? before, path.split(".")));
}

/** Sets off, once each, the steps that wait for any of one request's writes. */
export async function pullTriggers(locked: LockedEnvironment, changes: readonly Change[], at: Date): Promise<void> {
  const services = locked.environment.leases.map(({ service }) => locked.registry.get(service));
  const entities = new Entities(services, new Map());
  const needs = { ...NO_NEEDS };
  const selectors = locked.state.triggers.map(({ step, left }) =>
    left > 0 ? compileLoneSelector(step.when!, entities, new Place(), needs) : undefined,
  );
  const derived = await derive(services, changes, needs, rowSourceOf(locked));
  try {
    const { writes, texts } = new Evidence({ agentDiff: NO_DIFF, changes, requests: [], derived }, entities);
    const scope = plainScope(texts);
    for (const [index, trigger] of locked.state.triggers.entries()) {
      const selector = selectors[index];
      if (!selector) continue;
      const when = trigger.step.when!;
      const write = selector
        .inTable(writes)
        .filter(({ type }) => type === (when.diff_type ?? type))
        .find((candidate) => selector.selects(candidate, scope) && selector.changedAsExpected(candidate, scope));
      if (!write) continue;
      trigger.left -= 1;
      const due = at.getTime() + Math.round((trigger.step.afterSeconds ?? 0) * 1000);
      addTimer(locked.state.timers, { at: due, step: filledStep(trigger.step, write), trigger: index });
    }
  } catch (error) {
    // The agent's own doing: it gets no answer.
    if (!isUngradable(error)) throw error;
    const gaps = [{ operation: "a step of the script", detail: `Given up because ${messageOf(error)}` }];
    locked.log({ kind: "timer", origin: "agent", at: at.toISOString(), gaps });
  }
}
