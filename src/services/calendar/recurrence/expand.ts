// Rules are expanded in wall time, and each result is then placed in its zone. So an instance keeps its hour when
// the clocks change, and one that falls in the hour they skip is moved on and not lost.
import { LRUCache } from "lru-cache";
import { RRuleTemporal } from "rrule-temporal";
import { DAY, fromWallClock, wallClock } from "../../kit/zones.js";
import { mergeInOrder } from "../merge.js";
import { isoOf, LATEST, type Moment } from "../times.js";
import { type Recurrence, RecurrenceError, type Rule } from "./parse.js";

const YEAR = 366 * DAY;
/** When no end is asked for, a rule runs this many periods past the present, and at most so many years. */
const OPEN_PERIODS = 730;
const OPEN_YEARS = 30;

export class TooMuchWork extends Error {}

/** What one request may spend on rules, in units of about one instance. It counts work and not time, so replay is exact. */
export class Budget {
  constructor(private left = 150_000) {}

  spend(units: number): void {
    if ((this.left -= units) < 0) throw new TooMuchWork();
  }
}

/** Starts from `from` up to, but not including, `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
  /** Set if the caller asked for no end. A rule without COUNT then stops some way past this time. */
  readonly openAfter?: number | undefined;
}

const compiled = new LRUCache<string, RRuleTemporal>({ max: 2000 });

function wallsBetween(rule: Rule, firstWall: number, from: number, to: number): number[] {
  const rruleString = `DTSTART:${isoOf(firstWall).replace(/[-:]|\.\d+/g, "")}\nRRULE:${rule.pattern}`;
  try {
    if (!compiled.has(rruleString)) compiled.set(rruleString, new RRuleTemporal({ rruleString, cache: false }));
    const found = compiled.get(rruleString)!.between(new Date(from), new Date(to - 1), true);
    return found.map(({ epochMilliseconds }) => epochMilliseconds);
  } catch {
    // The library gives up on a stretch in which it can find nothing.
    return [];
  }
}

const wallOf = ({ time, zone }: Moment): number => (zone === undefined ? time : wallClock(zone, time).getTime());

/** In stretches that double, so that a caller who wants a few pays for a few. */
function* wallsOf(rule: Rule, firstWall: number, from: number, to: number, budget: Budget): Generator<number> {
  const longest = Math.max(rule.isSlow ? 1 : 8, Math.ceil((4 * rule.stepDays) / 366)) * YEAR;
  for (let at = from, length = 16 * rule.stepDays * DAY; at < to; at += length, length *= 2) {
    length = Math.ceil(Math.min(length, longest / rule.timesADay, to - at));
    const walls = wallsBetween(rule, firstWall, at, at + length);
    budget.spend(
      10 + walls.length + ((length / DAY) * rule.timesADay) / (rule.isSlow ? 0.25 : Math.max(7, rule.stepDays / 4)),
    );
    yield* walls;
  }
}

function* startsOfRule(
  rule: Rule,
  first: Moment,
  range: Range,
  budget: Budget,
  countsFirst: boolean,
): Generator<number> {
  const { from, openAfter = Infinity } = range;
  const firstWall = wallOf(first);
  const openSpan = Math.min(OPEN_PERIODS * rule.stepDays * DAY, OPEN_YEARS * YEAR);
  const openEnd = rule.count ? Infinity : Math.max(openAfter, first.time) + openSpan;
  const to = Math.min(range.to, openEnd, rule.until + 1, LATEST);
  // The series' own start is its first instance, whether or not the rule has it.
  const earliest = countsFirst ? firstWall + 1000 : firstWall;
  let left = (rule.count ?? Infinity) - Number(countsFirst);
  if (left === 0 || to <= from) return;
  for (const wall of wallsOf(
    rule,
    firstWall,
    rule.count ? earliest : Math.max(earliest, from - DAY),
    to + DAY,
    budget,
  )) {
    if (wall >= from - DAY) {
      const start = first.zone === undefined ? wall : fromWallClock(first.zone, wall);
      if (start >= to) return;
      if (start >= from) yield start;
    }
    if (--left === 0) return;
  }
}

const ascending = (a: number, b: number): number => a - b;

/** The starts of a series' instances, in order. Throws `TooMuchWork` once the budget is spent. */
export function* startsOf(recurrence: Recurrence, range: Range, budget: Budget): Generator<number> {
  const { first, rules, exceptRules, dates, exceptDates } = recurrence;
  budget.spend(5 + (dates.length + exceptDates.size) * 2);
  const isInRange = (start: number): boolean => start >= range.from && start < range.to;
  const hasFirst = rules.length === 0 || rules.some(({ until }) => until >= first.time);
  const included = [
    hasFirst && isInRange(first.time) ? [first.time] : [],
    dates.filter(isInRange),
    ...rules.map((rule) => startsOfRule(rule, first, range, budget, true)),
  ];
  const excluded = mergeInOrder(
    exceptRules.map((rule) => startsOfRule(rule, first, range, budget, false)),
    ascending,
  );
  let [previous, nextExcluded] = [-Infinity, -Infinity];
  for (const start of mergeInOrder(included, ascending)) {
    while (nextExcluded < start) nextExcluded = (excluded.next().value as number | undefined) ?? Infinity;
    if (start > previous && start !== nextExcluded && !exceptDates.has(start)) yield start;
    previous = Math.max(previous, start);
  }
}

export function hasStart(recurrence: Recurrence, start: number, budget: Budget): boolean {
  return !startsOf(recurrence, { from: start, to: start + 1 }, budget).next().done;
}

/** Refuses a rule that never comes round, such as the 30th of February: every list would search for it in vain. */
export function requireRepeating({ first, rules }: Recurrence, budget: Budget): void {
  const firstWall = wallOf(first);
  for (const rule of rules) {
    const patience = rule.isSlow && rule.stepDays < 31 ? 9 * YEAR : Math.max(29 * YEAR, 4 * rule.stepDays * DAY);
    if (wallsOf(rule, firstWall, firstWall, Math.min(firstWall + patience, LATEST), budget).next().done) {
      throw new RecurrenceError("the rule gives no date");
    }
  }
}
