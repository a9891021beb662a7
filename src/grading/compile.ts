import { isNestedDeeperThan, isPlainObject } from "../files/nesting.js";
import { compileAnswer } from "./assertions/answer.js";
import type { Assertion, AssertionCompiler, Compilation } from "./assertions/assertion.js";
import { compileCall } from "./assertions/calls.js";
import { compileNever } from "./assertions/never.js";
import { compileOrder } from "./assertions/order.js";
import { compileRows } from "./assertions/rows.js";
import { type Allowance, compileAllowance } from "./closed-world.js";
import type { FieldFinder } from "./conditions/fields.js";
import { Entities, type ServiceDescription } from "./entities.js";
import { InvalidInput, Place, readObject } from "./problems.js";
import { ignoreListsOf, specShape } from "./spec.js";

export const DEEPEST_SPEC = 64;

/** A spec that has been checked against the tables of some services. It can grade any number of runs. */
export interface CompiledSpec {
  /** `needs` lists the ids of the assertions that each refers to. */
  readonly assertions: readonly (Assertion & { readonly needs: readonly string[] })[];
  readonly allowances: readonly Allowance[];
  readonly closedWorld: boolean;
  readonly entities: Entities;
}

/** By the key that tells the kinds apart. */
const COMPILERS: Record<string, AssertionCompiler> = {
  diff_type: compileRows,
  never: compileNever,
  call: compileCall,
  order: compileOrder,
  answer: compileAnswer,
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
  if (spec.assertions.length === 0 && !spec.closed_world) {
    place.at("assertions").report('is empty, so every run would pass; to say "change nothing", set closed_world');
  }

  const entities = new Entities(services, ignoreListsOf(spec.ignore_fields));
  const available = new Map<string, FieldFinder>();
  const events = new Set<string>();
  const operations: Compilation["operations"] = [];
  const compilationAt = (at: Place): Compilation => {
    const references = { available, used: new Set<string>() };
    return { place: at, entities, references, events, operations, strict: spec.strict ?? true };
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
    return [{ ...assertion, needs: [...compilation.references.used] }];
  });
  const allowances = (spec.allow ?? []).flatMap(
    (item, index) => compileAllowance(item, compilationAt(place.at("allow", index))) ?? [],
  );

  for (const { name, place: at } of operations) {
    const known = await Promise.all(services.map((service) => service.hasOperation(name)));
    const vendors = services.map((service) => service.name).join(" or ");
    if (!known.includes(true)) at.report(`${JSON.stringify(name)} is not an operation of ${vendors}`);
  }
  place.throwIfAny();
  return { assertions, allowances, closedWorld: spec.closed_world ?? false, entities };
}
