import type { Grading, Outcome } from "./assertions/assertion.js";
import { Ledger } from "./closed-world.js";
import type { CompiledSpec } from "./compile.js";
import { PatternBudget, RunawayPattern } from "./conditions/pattern-budget.js";
import { describeChange, Evidence, type GradedRecord } from "./evidence.js";
import { type AssertionResult, errorGrade, type Grade } from "./result.js";
import { firstFew, plural } from "./wording.js";

export function grade(spec: CompiledSpec, record: GradedRecord): Grade {
  const gaps = record.requests
    .filter(({ origin }) => origin === "agent")
    .flatMap(({ number, service, gaps }) => gaps.map((gap) => ({ request: number, service, ...gap })));
  const faults = record.requests.filter(({ error }) => error !== null);
  if (faults.length) {
    return errorGrade(
      [firstFew(faults, ({ number, error }) => `Soundstage failed in request ${number}: ${error}`)],
      gaps,
    );
  }
  try {
    return { ...judge(spec, new Evidence(record, spec.entities)), gaps };
  } catch (error) {
    if (error instanceof RunawayPattern) return errorGrade([error.message], gaps);
    throw error;
  }
}

function judge(spec: CompiledSpec, evidence: Evidence): Omit<Grade, "gaps"> {
  const named = new Map<string, Outcome>();
  const grading: Grading = {
    evidence,
    patterns: new PatternBudget(),
    hintPatterns: new PatternBudget(),
    added: new Set(),
    outcomeOf: (id) => named.get(id)!,
    rowsOf: (id) => named.get(id)!.rows ?? [],
  };

  const claimed = new Ledger();
  const outcomes = spec.assertions.map((assertion) => {
    const missing = assertion.needs.find((id) => !grading.outcomeOf(id).passed && !grading.rowsOf(id).length);
    const outcome: Outcome = missing
      ? { passed: false, found: `nothing to compare with, since "${missing}" matched no row`, requests: [] }
      : assertion.evaluate(grading);
    if (assertion.id) named.set(assertion.id, outcome);
    claimed.add(outcome.claims ?? []);
    return outcome;
  });

  const allowed = new Ledger();
  for (const allowance of spec.allowances) {
    const claims = allowance(grading, claimed);
    claimed.add(claims);
    allowed.add(claims);
  }

  const assertions = spec.assertions.map(({ id = null, description = null, wanted }, index): AssertionResult => {
    const { passed, found, requests, nearest = null } = applyStrict(outcomes[index]!, allowed, evidence);
    return { id, description, passed, wanted, found, nearest, requests };
  });
  const failures = assertions.flatMap((result, index) => (result.passed ? [] : describeFailure(result, index)));

  const unexpected = evidence.netChanges.filter((change) => claimed.isUnexpected(change));
  const broken = spec.closedWorld && unexpected.length > 0;
  if (broken) {
    const listed = firstFew(unexpected, (change) => describeChange(change, claimed.unclaimed(change)), 5);
    failures.push(`closed_world: ${plural(unexpected.length, "unexpected change")}: ${listed}`);
  }

  // With no assertions, the closed world is the one thing to get right.
  const total = assertions.length || 1;
  const held = broken ? 0 : total - assertions.filter(({ passed }) => !passed).length;
  const passed = held === total;
  return {
    status: passed ? "passed" : "failed",
    passed,
    score: { passed: held, total, percent: (held / total) * 100 },
    reward: held / total,
    failures,
    assertions,
    unexpectedChanges: unexpected.map((change) => ({ ...evidence.report(change), columns: claimed.unclaimed(change) })),
  };
}

function applyStrict(outcome: Outcome, allowed: Ledger, evidence: Evidence): Outcome {
  const breaches = (outcome.sideEffects ?? [])
    .map(({ change, columns }) => ({ change, columns: allowed.unclaimed(change, columns) }))
    .filter(({ columns }) => columns.length > 0);
  if (breaches.length === 0) return outcome;
  const listed = firstFew(breaches, ({ change, columns }) => describeChange(change, columns));
  return {
    ...outcome,
    passed: false,
    found: `${outcome.found}, and other changes that strict forbids: ${listed}`,
    requests: evidence.requestsBehind(breaches.map(({ change }) => change)),
  };
}

function describeFailure({ id, description, wanted, found, nearest }: AssertionResult, index: number): string {
  const label = description ?? id;
  const failure = `assertion #${index + 1}${label ? ` (${label})` : ""}: wanted ${wanted}; found ${found}`;
  if (!nearest) return failure;
  const differences = nearest.mismatches.map((one) => `${one.column} is ${one.found}, wanted ${one.wanted}`);
  return `${failure}. The nearest row is ${JSON.stringify(nearest.key)}: ${differences.join("; ")}`;
}
