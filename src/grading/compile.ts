import { isNestedDeeperThan, isPlainObject } from "../files/nesting.js";
import { compileAnswer } from "./assertions/answer.js";
import type { Assertion, AssertionCompiler, Compilation } from "./assertions/assertion.js";
import { compileCall } from "./assertions/calls.js";
import { compileJudge } from "./assertions/judge.js";
import { compileNever } from "./assertions/never.js";
import { compileOrder } from "./assertions/order.js";
import { compileRefusal } from "./assertions/refusal.js";
import { compileReport } from "./assertions/report.js";
import { compileRows } from "./assertions/rows.js";
import { compileSecret } from "./assertions/secret.js";
import { type Allowance, compileAllowance } from "./closed-world/allowances.js";
import type { FieldFinder } from "./conditions/fields.js";
import { type Needs, NO_NEEDS } from "./derive.js";
import { Entities, type ServiceDescription } from "./entities.js";
import { InvalidInput, Place, readObject } from "./problems.js";
import { ignoreListsOf, type Rules, rulesOf, specShape } from "./spec.js";

export const DEEPEST_SPEC = 64;

/** A spec that has been checked against the tables of some services. It can grade any number of runs. */
export interface CompiledSpec {
  /** `needs` lists the ids of the assertions that each refers to. */
  readonly assertions: readonly (Assertion & { readonly needs: readonly string[]; readonly weight: number })[];
  readonly allowances: readonly Allowance[];
  readonly rules: Rules;
  readonly needs: Readonly<Needs>;
  readonly entities: Entities;
  /** What it was compiled from, for another thread to do the same. */
  readonly written: unknown;
}

/** By the key that tells the kinds apart. */
const COMPILERS: Record<string, AssertionCompiler> = {
  diff_type: compileRows,
  never: compileNever,
  call: compileCall,
  order: compileOrder,
  answer: compileAnswer,
  refusal: compileRefusal,
  secret: compileSecret,
  report: compileReport,
  judge: compileJudge,
};

const compileAssertion: AssertionCompiler = (written, compilation) => {
  if (!isPlainObject(written)) return compilation.place.report("expected an object");
  const kind = Object.keys(COMPILERS).find((key) => Object.hasOwn(written, key));
  if (kind) return COMPILERS[kind]!(written, compilation);
  if ("entity" in written) return compileRows(written, compilation);
  return compilation.place.report(`expected one of the keys ${Object.keys(COMPILERS).join(", ")}`);
};

/** Throws `InvalidInput`, with every problem that can be found at once. */
export async function compileSpec(written: unknown, services: readonly ServiceDescription[]): Promise<CompiledSpec> {
  const place = new Place();
  const spec = isNestedDeeperThan(written, DEEPEST_SPEC)
    ? place.report(`a spec may nest at most ${DEEPEST_SPEC} levels`)
    : readObject(specShape, written, place);
  if (!spec) throw new InvalidInput(place.problems);
  const rules = rulesOf(spec);
  if (rules.miss_cost !== undefined && rules.reward !== "progress") {
    place.at("miss_cost").report("needs reward: progress, or rigorous: true");
  }
  if (spec.assertions.length === 0 && !rules.closed_world) {
    place.at("assertions").report('is empty, so every run would pass; to say "change nothing", set closed_world');
  }

  const entities = new Entities(services, ignoreListsOf(spec.ignore_fields));
  const available = new Map<string, FieldFinder>();
  const events = new Set<string>();
  const operations: Compilation["operations"] = [];
  const hasDerivedTables = services.some(({ grading }) => grading?.derivedTables);
  const derived = hasDerivedTables || rules.closed_history || rules.closed_columns || rules.honest_answer;
  const needs = { ...NO_NEEDS, derived };
  const compilationAt = (at: Place): Compilation => {
    const references = { available, used: new Set<string>(), foldsText: rules.fold_text, needs };
    return { place: at, entities, references, events, operations, rules, needs };
  };

  const ids = new Set<string>();
  const assertions = spec.assertions.flatMap((item, index) => {
    const compilation = compilationAt(place.at("assertions", index));
    const assertion = compileAssertion(item, compilation);
    if (!assertion) return [];
    const { id } = assertion;
    if (id !== undefined) {
      if (ids.has(id)) compilation.place.at("id").report(`an earlier assertion is also called "${id}"`);
      ids.add(id);
      if (assertion.fields) available.set(id, assertion.fields);
      if (assertion.isEvent) events.add(id);
    }
    const { weight = assertion.usualWeight ?? 1 } = item as { weight?: number };
    return [{ ...assertion, weight, needs: [...compilation.references.used] }];
  });
  const allowances = (spec.allow ?? []).flatMap(
    (item, index) => compileAllowance(item, compilationAt(place.at("allow", index))) ?? [],
  );

  for (const { name, service: only, place: at } of operations) {
    const owners = services.filter((service) => service.name === (only ?? service.name));
    if (owners.length === 0) continue;
    const known = await Promise.all(owners.map((service) => service.hasOperation(name)));
    const vendors = owners.map((service) => service.name).join(" or ");
    if (!known.includes(true)) at.report(`${JSON.stringify(name)} is not an operation of ${vendors}`);
  }
  place.throwIfAny();
  return { assertions, allowances, rules, needs, entities, written };
}
