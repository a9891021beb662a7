import { Selector } from "./assertions/selector.js";
import { type Needs, NO_NEEDS } from "./derive.js";
import type { Entities } from "./entities.js";
import type { Place } from "./problems.js";
import { rulesOf } from "./spec.js";

/** A selector that stands outside any spec, as a script's `when` does. `needs` gains what it needs. */
export function compileLoneSelector(
  written: Parameters<typeof Selector.compile>[0],
  entities: Entities,
  place: Place,
  needs: Needs = { ...NO_NEEDS },
): Selector | undefined {
  const references = { available: new Map(), used: new Set<string>(), foldsText: false, needs };
  return Selector.compile(written, {
    place,
    entities,
    references,
    events: new Set(),
    rules: rulesOf({}),
    needs,
    operations: [],
  });
}
