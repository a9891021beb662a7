// One page of a calendar: rows in order from Postgres, merged with instances that are worked out as they are needed.
import { sql, type RawBuilder } from "kysely";
import { DAY, fromWallClock, wallClock } from "../../kit/zones.js";
import type { Place } from "../access.js";
import { instanceId, splitInstanceId } from "../ids.js";
import { mergeInOrder } from "../merge.js";
import { compareIds } from "../paging.js";
import { startsOf } from "../recurrence/expand.js";
import type { Session } from "../session.js";
import { EARLIEST, isoOf, LATEST, spanOf } from "../times.js";
import { type Copy, copyOn } from "./copy.js";
import {
  type Condition,
  instanceOf,
  isSeries,
  lengthOf,
  readEvents,
  recurrenceOf,
  type StoredEvent,
} from "./stored.js";

/** A place in a list's order. */
export interface Mark {
  readonly key: number;
  readonly id: string;
}

export interface Listing {
  readonly place: Place;
  /** Of the row `e`. It is true of a series if it is to be true of the series' unsaved instances. */
  readonly where: Condition;
  /** Likewise. */
  isWanted(copy: Copy): boolean;
  /** An event must end after `min` and start before `max`. */
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  /** Whether a series gives way to its instances. */
  readonly expands: boolean;
  readonly order: "start" | "updated";
  /** The id of the one instance that is wanted. */
  readonly only?: string;
}

export interface Item extends Mark {
  copy(): Copy;
}

const compare = (a: Mark, b: Mark): number => a.key - b.key || compareIds(a.id, b.id);
const bounded = (time: number): string => isoOf(Math.min(Math.max(time, EARLIEST - 2 * DAY), LATEST + 2 * DAY));

function isInWindow({ min = -Infinity, max = Infinity }: Listing, start: number, end: number): boolean {
  return end > min && start < max;
}

function itemOf({ place, order }: Listing, copy: Copy): Item {
  const { stored } = copy;
  const key = order === "updated" ? Date.parse(stored.updated_at) : spanOf(stored, place.time_zone).start;
  return { key, id: stored.id, copy: () => copy };
}

/** The instances of a series that have no row. */
function* instancesOf(session: Session, listing: Listing, series: StoredEvent, after?: Mark): Generator<Item> {
  const { place, min = EARLIEST, max, order } = listing;
  const isAllDay = series.start_date !== null;
  const placed = (time: number): number => (isAllDay ? fromWallClock(place.time_zone, time) : time);
  const [length, slack, updated] = [lengthOf(series), isAllDay ? DAY : 0, Date.parse(series.updated_at)];
  const present = Math.max(min, Math.floor(session.context.now.getTime() / DAY) * DAY);
  let from = min - length - slack;
  if (after && order === "start") from = Math.max(from, after.key - slack);
  if (after && order === "updated") {
    const last = splitInstanceId(after.id);
    if (last?.seriesId === series.id && after.key === updated) from = Math.max(from, last.start);
    else if (compare({ key: updated, id: `${series.id}_:` }, after) < 0) return;
  }
  const saved = new Set(series.exception_ids);
  const range = {
    from,
    to: Math.min((max ?? Infinity) + slack, LATEST - length),
    openAfter: max === undefined ? present : undefined,
  };
  const only = listing.only === undefined ? undefined : splitInstanceId(listing.only);
  if (only)
    Object.assign(range, {
      from: only.start,
      to: only.isAllDay === isAllDay ? only.start + 1 : only.start,
      openAfter: undefined,
    });
  for (const time of startsOf(recurrenceOf(series), range, session.budget)) {
    const mark = { key: order === "start" ? placed(time) : updated, id: instanceId(series.id, time, isAllDay) };
    if (saved.has(mark.id) || (after && compare(mark, after) <= 0)) continue;
    if (!isInWindow(listing, placed(time), placed(time + length))) continue;
    yield { ...mark, copy: () => copyOn(place, instanceOf(series, time), session.user) };
  }
}

/** A window keeps a series if it has an instance there. */
function fitsWindow(session: Session, listing: Listing, { stored }: Copy): boolean {
  if (listing.min === undefined && listing.max === undefined) return true;
  if (isSeries(stored)) return !instancesOf(session, listing, { ...stored, exception_ids: [] }).next().done;
  const { start, end } = spanOf(stored, listing.place.time_zone);
  return isInWindow(listing, start, end);
}

/** Timed and all-day rows are read apart, since a date's place in the order depends on the calendar's zone. */
function nextRows(listing: Listing, isAllDay: boolean, after: Mark | undefined, limit: number): RawBuilder<unknown> {
  const { place, where, min = -Infinity, max = Infinity, expands, order } = listing;
  const stored = (time: number): string =>
    isAllDay ? bounded(wallClock(place.time_zone, Date.parse(bounded(time))).getTime()) : bounded(time);
  const column = sql.ref(order === "start" ? "e.start_datetime" : "e.updated_at");
  const key = after?.key ?? -Infinity;
  const from = order === "updated" ? bounded(key) : isAllDay ? dayOf(stored(key), key, place) : stored(key);
  return sql`(
    select * from calendar_events e
    where ${where} and e.start_date is ${isAllDay ? sql`not null` : sql`null`}
      and ${expands ? sql`e.recurrence is null and e.end_datetime > ${stored(min)}` : sql`(e.recurrence is not null or e.end_datetime > ${stored(min)})`}
      and e.start_datetime < ${stored(max)} and (${column}, e.id) > (${from}, ${after?.id ?? ""})
    order by ${column}, e.id limit ${limit})`;
}

/** Where the clocks skip midnight, a day begins at one o'clock. */
function dayOf(wall: string, time: number, { time_zone }: Place): string {
  const midnight = Math.floor(Date.parse(wall) / DAY) * DAY;
  return fromWallClock(time_zone, midnight) === time ? isoOf(midnight) : wall;
}

/** Up to `limit` items that follow `after`. */
export async function listItems(session: Session, listing: Listing, limit: number, after?: Mark): Promise<Item[]> {
  const { place, where, expands } = listing;
  const batch = Math.max(limit, 50);
  const singles: Item[] = [];
  const series: Copy[] = [];
  let from = after;
  do {
    const parts = [nextRows(listing, false, from, batch), nextRows(listing, true, from, batch)];
    if (expands && from === after)
      parts.push(sql`(select * from calendar_events e where ${where} and e.recurrence is not null)`);
    const copies = (await readEvents(session, sql.join(parts, sql` union all `))).map((row) =>
      copyOn(place, row, session.user),
    );
    const isExpanded = ({ stored }: Copy): boolean => expands && isSeries(stored);
    series.push(...copies.filter((copy) => isExpanded(copy) && listing.isWanted(copy)));
    const items = copies
      .filter((copy) => !isExpanded(copy))
      .map((copy) => itemOf(listing, copy))
      .sort(compare);
    // Past the first `batch`, rows of the other kind may be missing.
    from = items[batch - 1];
    singles.push(
      ...items
        .slice(0, batch)
        .filter(
          ({ id, copy }) =>
            (listing.only ?? id) === id && listing.isWanted(copy()) && fitsWindow(session, listing, copy()),
        ),
    );
  } while (from && singles.length < limit);

  series.sort((a, b) => compareIds(a.stored.id, b.stored.id));
  const page: Item[] = [];
  for (const item of mergeInOrder(
    [singles, ...series.map(({ stored }) => instancesOf(session, listing, stored, after))],
    compare,
  )) {
    if (page.push(item) === limit) break;
  }
  return page;
}
