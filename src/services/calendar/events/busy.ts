import type { Place } from "../access.js";
import { fail, rangeTooLong } from "../errors.js";
import type { Session } from "../session.js";
import { type Span, spanOf } from "../times.js";
import type { Copy } from "./copy.js";
import { listItems } from "./listing.js";
import { onCalendar } from "./stored.js";

const MOST_EVENTS = 10_000;

export function blocksTime({ event, place, isCancelled }: Copy): boolean {
  const own = event.attendees.find(({ email }) => email === place.id);
  return !isCancelled && event.transparency === "opaque" && own?.response_status !== "declined";
}

/** The events and instances of a calendar that overlap `window`, in order. */
export async function copiesDuring(
  session: Session,
  place: Place,
  window: Span,
  isWanted: (copy: Copy) => boolean,
): Promise<Copy[]> {
  const listing = { place, where: onCalendar(place), isWanted, min: window.start, max: window.end, expands: true };
  const items = await listItems(session, { ...listing, order: "start" }, MOST_EVENTS);
  session.budget.spend(items.length * 3);
  return items.length < MOST_EVENTS ? items.map((item) => item.copy()) : fail(rangeTooLong());
}

/** Merged where they touch, and cut to the window. */
export async function busySpans(session: Session, place: Place, window: Span): Promise<Span[]> {
  const spans: { start: number; end: number }[] = [];
  for (const { event } of await copiesDuring(session, place, window, blocksTime)) {
    const whole = spanOf(event, place.time_zone);
    const [start, end, last] = [Math.max(whole.start, window.start), Math.min(whole.end, window.end), spans.at(-1)];
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (start < end) spans.push({ start, end });
  }
  return spans;
}
