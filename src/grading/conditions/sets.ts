import { z } from "zod";
import { isPlainObject } from "../../files/nesting.js";
import type { Json } from "../../store/tables.js";
import { type Place, readObject } from "../problems.js";
import type { Candidate } from "../reading/choices.js";
import { isInDoubt, type Unit, unitOf, UNITS, zoneOf } from "../reading/qualifiers.js";
import type { Reader, Reading, Span } from "../reading/reading.js";
import { firstFew, show } from "../wording.js";
import { BROKEN, type Condition, type ReferenceCompiler, type Scope } from "./scope.js";
import { SET_KINDS, type SetKind } from "./set-kinds.js";
import { isReference, shownText } from "./values.js";

const MOST_ITEMS = 5000;
export const itemList = z.array(z.unknown()).max(MOST_ITEMS);
export const candidateList = z
  .array(
    z.union([z.string(), z.array(z.string()).min(1)], {
      error: "expected a name, or a list of a name and its aliases",
    }),
  )
  .max(MOST_ITEMS)
  .transform((candidates): Candidate[] => candidates.map((candidate) => [candidate].flat()));

const setShape = z.object({
  exactly: z.preprocess((written) => (written === undefined ? written : [written].flat()), itemList),
  also: itemList.optional(),
  among: candidateList.optional(),
  prefixes: z.array(z.string()).min(1).optional(),
  may_deny: z.boolean().optional(),
  unit: z.enum(UNITS).optional(),
  zones: z.array(z.string()).min(1).optional(),
});

/** The keys that only one kind of set has. */
const OWN_KEYS = { prefixes: "identifiers", unit: "numbers", zones: "times" } as const;

/** How a text stands against a set. */
export interface Tally {
  readonly wanted: number;
  readonly missing: readonly string[];
  readonly wrong: readonly string[];
}

/** A mention, by the name that its reader gives it. */
export interface Named extends Span {
  readonly name: string;
}

/** Between two items, this offers the one for the other. */
const ALTERNATIVE = /^[\s,(*_`]*(?:or|\/|or (?:maybe|perhaps|possibly)|maybe|perhaps|possibly)[\s*_`@]*$/i;

/** "5 or VI": an alternative is offered, though it is nothing that the reader knows. */
const OR_AFTER = /^[*_`"]*\sor(?:\s[^\s.,;]+){1,3}(?:$|[.,;\n])/i;
const OR_BEFORE = /\S\sor\s[*_`"@]*$/i;
const NEXT_TO = 25;

export function namedIn(reading: Reading, reader: Reader): Named[] {
  return reader.mentions(reading).flatMap((mention) => {
    const name = reader.nameOf(mention);
    return name === undefined ? [] : [{ start: mention.start, end: mention.end, name }];
  });
}

/** The items at `place`, with each reference standing for all of its values. */
export function compileItems(
  written: readonly unknown[],
  kind: SetKind,
  place: Place,
  compileReference: ReferenceCompiler,
): (scope: Scope) => string[] {
  const items = written.map((item, index): ((scope: Scope) => Json[]) => {
    if (isReference(item)) return compileReference(item.ref, place.at(index, "ref")) ?? (() => []);
    const isValue = typeof item === "string" || typeof item === "number";
    if (!isValue || !kind.accepts(String(item))) place.at(index).report(`expected ${kind.example}, not ${show(item)}`);
    return () => [String(item)];
  });
  return (scope) => items.flatMap((item) => item(scope).flat().map(String));
}

function remembering(tally: (reading: Reading) => Tally): (reading: Reading) => Tally {
  const tallies = new Map<Reading, Tally>();
  return (reading) => tallies.get(reading) ?? tallies.set(reading, tally(reading)).get(reading)!;
}

/** A condition on a text, from how it is tallied. `prepare` runs once for each grade. */
export function tallied(text: string, prepare: (scope: Scope) => (reading: Reading) => Tally): Condition {
  const tally = (value: Json, scope: Scope): Tally => {
    if (!scope.prepared.has(prepare)) scope.prepared.set(prepare, remembering(prepare(scope)));
    return (scope.prepared.get(prepare) as (reading: Reading) => Tally)(scope.texts.read(shownText(value) ?? ""));
  };
  return {
    text,
    holds(value, scope) {
      const { missing, wrong } = tally(value, scope);
      return value !== null && missing.length === 0 && wrong.length === 0;
    },
    credit(value, scope) {
      const { wanted, missing, wrong } = tally(value, scope);
      if (value === null || wanted === 0) return Number(value !== null && wrong.length === 0);
      return Math.max(wanted - missing.length - wrong.length * scope.wrongItemCost, 0) / wanted;
    },
    shortfall(value, scope) {
      const { missing, wrong } = tally(value, scope);
      const list = (items: readonly string[]) => firstFew(items, (item) => item.slice(0, 100), 5);
      return [missing.length > 0 && `lacks ${list(missing)}`, wrong.length > 0 && `also names ${list(wrong)}`]
        .filter(Boolean)
        .join(", and ");
    },
  };
}

interface Listed {
  readonly wanted: ReadonlySet<string>;
  readonly tolerated: ReadonlySet<string>;
  readonly mayDeny: boolean | undefined;
  readonly unit: Unit | undefined;
  readonly zones: readonly string[] | undefined;
}

/** The unit or zone beside an item, if it is not the one that is asked for. */
function otherMeasure(reading: Reading, item: Named, { unit, zones }: Listed): string | undefined {
  const stated = unit ? unitOf(reading, item) : zones && zoneOf(reading, item);
  return stated === unit || zones?.includes(stated ?? "") ? undefined : stated;
}

function tallyOf(reading: Reading, named: readonly Named[], listed: Listed): Tally {
  const { wanted, tolerated, mayDeny } = listed;
  const gap = (first?: Named, second?: Named): number => (first && second ? second.start - first.end : Infinity);
  const isOffered = (first?: Named, second?: Named): boolean =>
    gap(first, second) < NEXT_TO &&
    (wanted.has(first!.name) || wanted.has(second!.name)) &&
    ALTERNATIVE.test(reading.text.slice(first!.end, second!.start));
  const missing = new Set(wanted);
  const wrong = new Set<string>();
  named.forEach((one, index) => {
    const [previous, next] = [named[index - 1], named[index + 1]];
    if (wanted.has(one.name)) {
      const measure = otherMeasure(reading, one, listed);
      if (reading.isDenied(one)) wrong.add(`not ${one.name}`);
      else if (measure) wrong.add(`${one.name} ${measure}`);
      else missing.delete(one.name);
      const isHedged =
        isInDoubt(reading, one) ||
        (gap(one, next) >= NEXT_TO && OR_AFTER.test(reading.after(one))) ||
        (gap(previous, one) >= NEXT_TO && OR_BEFORE.test(reading.before(one)));
      if (isHedged) wrong.add(`an alternative to ${one.name}`);
    } else if (tolerated.has(one.name)) {
      if (isOffered(previous, one) || isOffered(one, next)) wrong.add(one.name);
    } else if (!wrong.has(one.name) && !(mayDeny && reading.isDenied(one))) {
      wrong.add(one.name);
    }
  });
  return { wanted: wanted.size, missing: [...missing], wrong: [...wrong] };
}

/** "Names exactly these." */
export function compileSet(
  name: string,
  written: unknown,
  place: Place,
  compileReference: ReferenceCompiler,
): Condition {
  const kind = SET_KINDS[name]!;
  const isSpelledOut = isPlainObject(written) && !isReference(written);
  const shape = readObject(setShape, isSpelledOut ? written : { exactly: written }, place);
  if (!shape) return BROKEN;
  if ((name === "choices") !== (shape.among !== undefined)) {
    return place.report(name === "choices" ? "expected { exactly, among }" : 'only "choices" has "among"') ?? BROKEN;
  }
  for (const [key, owner] of Object.entries(OWN_KEYS)) {
    if (key in shape && name !== owner) place.at(key).report(`only "${owner}" has "${key}"`);
  }
  const isRead = ({ name: item }: Named): boolean =>
    shape.prefixes?.some((prefix) => item.toUpperCase().startsWith(`${prefix.toUpperCase()}-`)) ?? true;
  const exactly = compileItems(shape.exactly, kind, isSpelledOut ? place.at("exactly") : place, compileReference);
  const also = compileItems(shape.also ?? [], kind, place.at("also"), compileReference);

  return tallied(`names exactly the ${name} ${show(shape.exactly)}`, (scope) => {
    const wanted = new Set(exactly(scope));
    const tolerated = new Set(also(scope).filter((item) => !wanted.has(item)));
    const reader = kind.reader([...wanted, ...tolerated], scope.texts, shape.among ?? []);
    const listed = { wanted, tolerated, mayDeny: shape.may_deny, unit: shape.unit, zones: shape.zones };
    return (reading) => tallyOf(reading, namedIn(reading, reader).filter(isRead), listed);
  });
}
