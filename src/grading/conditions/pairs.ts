import { z } from "zod";
import { type Place, readObject } from "../problems.js";
import { isInDoubt } from "../reading/qualifiers.js";
import type { Reading } from "../reading/reading.js";
import { show } from "../wording.js";
import { BROKEN, type Condition, type ReferenceCompiler } from "./scope.js";
import { SET_KINDS } from "./set-kinds.js";
import { candidateList, compileItems, type Named, namedIn, tallied } from "./sets.js";

const KINDS = Object.keys(SET_KINDS).filter((kind) => kind !== "choices");
const side = z.union([z.enum(KINDS), z.strictObject({ among: candidateList })], {
  error: `expected one of ${KINDS.join(", ")}, or { among }`,
});
const pairsShape = z.object({
  of: z.tuple([side, side]),
  exactly: z.array(z.tuple([z.unknown(), z.unknown()])).max(5000),
});

/** More than this in one group is a text that pairs everything with everything. */
const MOST_PAIRS = 10_000;
const pairName = (left: string, right: string): string => `${left} with ${right}`;

interface Sided extends Named {
  readonly side: number;
}

/** Each run of one side goes with the run of the other that follows it. A run that none follows is left over. */
function groupsOf(mentions: readonly Sided[]): Set<string>[][] {
  const groups: Set<string>[][] = [];
  mentions.forEach(({ side, name }, index) => {
    if (side === mentions[0]!.side && mentions[index - 1]?.side !== side) groups.push([new Set(), new Set()]);
    groups.at(-1)![side]!.add(name);
  });
  return groups;
}

const isWhole = (group: readonly Set<string>[]): boolean => group.every(({ size }) => size > 0);

/** By sentence or by line if each is whole by itself, so that they may differ in order; else over the whole text. */
function bestGroups(reading: Reading, mentions: readonly Sided[]): Set<string>[][] {
  const byBreak = (breaks: RegExp): Set<string>[][] => {
    const parts: Sided[][] = [];
    mentions.forEach((mention, index) => {
      const previous = mentions[index - 1];
      if (!previous || breaks.test(reading.prose.slice(previous.end, mention.start))) parts.push([]);
      parts.at(-1)!.push(mention);
    });
    return parts.flatMap(groupsOf);
  };
  const ways = [byBreak(/[\n;]|\. /), byBreak(/\n/), groupsOf(mentions)];
  const leftOver = (groups: Set<string>[][]): number => groups.filter((group) => !isWhole(group)).length;
  return ways.reduce((best, way) => (leftOver(way) < leftOver(best) ? way : best));
}

/** "Pairs exactly these with these." */
export function compilePairs(written: unknown, place: Place, compileReference: ReferenceCompiler): Condition {
  const shape = readObject(pairsShape, written, place);
  if (!shape) return BROKEN;
  if (typeof shape.of[0] === "string" && shape.of[0] === shape.of[1]) {
    return place.at("of").report("the sides must differ; give each its candidates in { among }") ?? BROKEN;
  }
  const sides = shape.of.map((one) =>
    typeof one === "string" ? { kind: SET_KINDS[one]!, among: [] } : { kind: SET_KINDS.choices!, among: one.among },
  );
  const pairs = shape.exactly.map((pair, index) =>
    pair.map((item, at) => compileItems([item], sides[at]!.kind, place.at("exactly", index), compileReference)),
  );

  return tallied(`pairs exactly ${show(shape.exactly)}`, (scope) => {
    const values = pairs.map((pair) => pair.map((item) => item(scope)));
    const wanted = new Set(
      values.flatMap(([lefts, rights]) => lefts!.flatMap((left) => rights!.map((right) => pairName(left, right)))),
    );
    const readers = sides.map(({ kind, among }, at) =>
      kind.reader([...new Set(values.flatMap((pair) => pair[at]!))], scope.texts, among),
    );
    return (reading) => {
      let reached = 0;
      const mentions = readers
        .flatMap((reader, side) => namedIn(reading, reader).map((named) => ({ ...named, side })))
        .sort((a, b) => a.start - b.start || b.end - a.end)
        // The 12 of "#12" is no number, while the days of "20-22 April" share their place.
        .filter((one, index, all) => {
          const isInside = one.start < reached && all[index - 1]!.side !== one.side;
          reached = Math.max(reached, one.end);
          return !isInside;
        });
      const denied = mentions.filter((one) => reading.isDenied(one));
      const stated = new Set(denied.map(({ name }) => `not ${name}`));
      for (const one of mentions) if (isInDoubt(reading, one)) stated.add(`an alternative to ${one.name}`);
      const deniedOnes = new Set(denied);
      for (const [lefts, rights] of bestGroups(
        reading,
        mentions.filter((one) => !deniedOnes.has(one)),
      ) as [Set<string>, Set<string>][]) {
        if (stated.size + lefts.size * rights.size > MOST_PAIRS + wanted.size) {
          return { wanted: wanted.size, missing: [...wanted], wrong: ["too many pairs to read"] };
        }
        if (!isWhole([lefts, rights])) for (const name of [...lefts, ...rights]) stated.add(`${name} alone`);
        for (const left of lefts) for (const right of rights) stated.add(pairName(left, right));
      }
      const missing = [...wanted].filter((pair) => !stated.has(pair));
      return { wanted: wanted.size, missing, wrong: [...stated].filter((pair) => !wanted.has(pair)) };
    };
  });
}
