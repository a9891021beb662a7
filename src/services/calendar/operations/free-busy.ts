import { z } from "zod";
import { indexBy } from "../../kit/lists.js";
import { DAY } from "../../kit/zones.js";
import { calendarIdOf, isOpen, placesOf } from "../access.js";
import { emptyRange, fail, rangeTooLong, required } from "../errors.js";
import { busySpans } from "../events/busy.js";
import { membersOf } from "../events/guests.js";
import { checkedZone, field, operation } from "../input.js";
import { formatDateTime, isoOf } from "../times.js";
import { readBound } from "./event-lists.js";

const MOST_CALENDARS = 50;
const MOST_IN_GROUP = 100;
const LONGEST_RANGE = 366 * DAY;

const errors = (domain: string, reason: string): object => ({ errors: [{ domain, reason }] });

export const freeBusy = operation({
  name: "freebusy.query",
  route: "POST /calendar/v3/freeBusy",
  body: z.object({
    timeMin: field.text,
    timeMax: field.text,
    timeZone: field.text,
    items: field.list(z.object({ id: z.string().max(1024) }), 1000),
    calendarExpansionMax: field.whole(0, 2 ** 31 - 1),
    groupExpansionMax: field.whole(0, 2 ** 31 - 1),
  }),
  differences: "Takes a range of up to a year, where Google stops at about three months",
  async run({ body }, session) {
    const start = readBound(body.timeMin || fail(required("Missing timeMin parameter.")));
    const end = readBound(body.timeMax || fail(required("Missing timeMax parameter.")));
    if (end < start) fail(emptyRange());
    if (end - start > LONGEST_RANGE) fail(rangeTooLong());
    const zone = checkedZone(body.timeZone) || "UTC";
    const names = [...new Set(body.items?.map(({ id }) => id))];
    const idOf = (name: string): string => calendarIdOf(session, name);
    const members = await membersOf(session, names.map(idOf));
    const mostInGroup = Math.min(body.groupExpansionMax || MOST_IN_GROUP, MOST_IN_GROUP);

    const groups = new Map<string, object>();
    const wanted = new Set<string>();
    for (const name of names) {
      const group = members.get(idOf(name));
      const isTooBig = (group?.length ?? 0) > mostInGroup;
      if (group) groups.set(name, isTooBig ? errors("calendar", "groupTooBig") : { calendars: group });
      for (const calendar of isTooBig ? [] : (group ?? [name])) wanted.add(calendar);
    }
    const served = [...wanted].slice(0, Math.min(body.calendarExpansionMax || MOST_CALENDARS, MOST_CALENDARS));
    const places = indexBy(await placesOf(session, served.map(idOf)), ({ id }) => id);
    const calendars = new Map<string, object>();
    for (const name of wanted) {
      const place = places.get(idOf(name));
      const spans = isOpen(place) && (await busySpans(session, place, { start, end }));
      const problem = served.includes(name)
        ? errors("global", "notFound")
        : errors("calendar", "tooManyCalendarsRequested");
      const busy = (spans || []).map((span) => ({
        start: formatDateTime(span.start, zone),
        end: formatDateTime(span.end, zone),
      }));
      calendars.set(name, { ...(!spans && problem), busy });
    }
    return {
      kind: "calendar#freeBusy",
      timeMin: isoOf(start),
      timeMax: isoOf(end),
      groups: groups.size > 0 ? Object.fromEntries(groups) : undefined,
      calendars: Object.fromEntries(calendars),
    };
  },
});
