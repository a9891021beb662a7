// What a calendar shows in one week. Times here are wall times in the calendar's zone.
import type { Row } from "../../../store/tables.js";
import type { World } from "../../../inspector/model/world.js";
import { DAY, wallClock } from "../../kit/zones.js";
import { Budget, startsOf } from "../recurrence/expand.js";
import { parseRecurrence } from "../recurrence/parse.js";
import type { EventRow } from "../tables.js";
import { storedMoment } from "../times.js";

/** No block is drawn shorter than this. */
export const LEAST_LENGTH = 25 * 60_000;

export interface Block {
  readonly event: Row;
  readonly start: number;
  readonly end: number;
  readonly isAllDay: boolean;
}

export const mondayOf = (wall: number): number => (Math.floor((wall / DAY + 3) / 7) * 7 - 3) * DAY;

export function eventsOn(world: World, calendarId: Row[string] | undefined): Row[] {
  const invitations = world.where("calendar_event_attendees", "email", calendarId);
  const invited = invitations
    .map(({ event_id }) => world.find("calendar_events", event_id))
    .filter((event) => event !== undefined);
  return [
    ...new Set([
      ...world.where("calendar_events", "calendar_id", calendarId),
      ...invited.filter((event) => !event.private_copy),
    ]),
  ];
}

function startsDuring(world: World, event: EventRow, range: { from: number; to: number }): number[] {
  const first = storedMoment(event.start);
  if (!event.recurrence) return [first.time];
  const saved = world.where("calendar_events", "recurring_event_id", event.id);
  const replaced = new Set(saved.map((row) => storedMoment((row as EventRow).original_start_time!).time));
  try {
    return [...startsOf(parseRecurrence(event.recurrence, first), range, new Budget(20_000))].filter(
      (start) => !replaced.has(start),
    );
  } catch {
    return [first.time];
  }
}

export const isCancelled = (world: World, event: Row): boolean =>
  [event, world.find("calendar_events", event.recurring_event_id)].some((one) => one?.status === "cancelled");

/** What was cancelled is shown only if the episode did it. */
export function blocksOf(world: World, events: readonly Row[], zone: string, monday: number): Block[] {
  const blocks = events.flatMap((event) => {
    if (isCancelled(world, event) && !world.markOf("calendar_events", event)) return [];
    const row = event as EventRow;
    const [length, isAllDay] = [storedMoment(row.end).time - storedMoment(row.start).time, row.start_date !== null];
    const range = { from: monday - DAY - length, to: monday + 8 * DAY };
    const wall = (time: number): number => (isAllDay ? time : wallClock(zone, time).getTime());
    return startsDuring(world, row, range)
      .filter((time) => time >= range.from && time < range.to)
      .map((time) => ({ event, start: wall(time), end: wall(time + length), isAllDay: isAllDay || length >= DAY }));
  });
  return blocks
    .filter(({ start, end }) => start < monday + 7 * DAY && Math.max(end, start + 1) > monday)
    .sort((a, b) => a.start - b.start || b.end - a.end);
}

/** Sets blocks that overlap side by side. `blocks` are in order. */
export function inLanes(blocks: readonly Block[]): { block: Block; lane: number; lanes: readonly number[] }[] {
  let lanes: number[] = [];
  return blocks.map((block) => {
    if (lanes.every((end) => end <= block.start)) lanes = [];
    const free = lanes.findIndex((end) => end <= block.start);
    const lane = free < 0 ? lanes.length : free;
    lanes[lane] = Math.max(block.end, block.start + LEAST_LENGTH);
    return { block, lane, lanes };
  });
}
