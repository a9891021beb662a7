import { sql } from "kysely";
import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { openCalendar, type Place } from "../access.js";
import { badRequest, emptyRange, fail, invalid } from "../errors.js";
import { type Copy, findCopy } from "../events/copy.js";
import { type Item, type Listing, listItems } from "../events/listing.js";
import { renderEvent } from "../events/render.js";
import { parseSearch } from "../events/search.js";
import { type Condition, onCalendar } from "../events/stored.js";
import { etagFrom, instanceId } from "../ids.js";
import { checkedZone, operation } from "../input.js";
import { pageToken, positionOf, sizeOf } from "../paging.js";
import type { Session } from "../session.js";
import { EARLIEST, isoOf, LATEST, readDateTime, wallOf } from "../times.js";
import { latestRevision, refuseWithSync, revisionOf, syncToken } from "../versions.js";
import { EVENT_TYPES } from "../vocabulary.js";
import { mostAttendees } from "./events.js";

const HEAVIEST_PAGE = 8_000_000;

const paging = {
  maxAttendees: parameter.integer,
  maxResults: parameter.integer,
  pageToken: parameter.text,
  showDeleted: parameter.flag,
  timeMin: parameter.text,
  timeMax: parameter.text,
  timeZone: parameter.text,
};

export const listQuery = {
  ...paging,
  eventTypes: parameter.repeated.pipe(z.array(z.enum(EVENT_TYPES))),
  iCalUID: parameter.text,
  orderBy: parameter.oneOf("startTime", "updated"),
  privateExtendedProperty: parameter.repeated,
  sharedExtendedProperty: parameter.repeated,
  q: parameter.text,
  singleEvents: parameter.flag,
  syncToken: parameter.text,
  updatedMin: parameter.text,
};

type Paging = z.output<z.ZodObject<typeof paging>>;
type ListQuery = z.output<z.ZodObject<typeof listQuery>>;

/** RFC 3339 with an offset. A `+` that was not escaped arrives as a space, which Google refuses too. */
export function readBound(text: string, keepsFraction = false): number {
  const { wall, offset, milliseconds } = readDateTime(text) ?? fail(badRequest());
  const time = wall - (offset ?? fail(badRequest())) + (keepsFraction ? milliseconds : 0);
  return Math.min(Math.max(time, EARLIEST - 1), LATEST + 1);
}

function windowOf({ timeMin, timeMax }: Paging): Pick<Listing, "min" | "max"> {
  const [min, max] = [timeMin, timeMax].map((text) => (text ? readBound(text) : undefined));
  return (min ?? -Infinity) > (max ?? Infinity) ? fail(emptyRange()) : { min, max };
}

interface PageRequest {
  readonly query: Paging;
  readonly listing: Listing;
  readonly latest: number;
  /** Whether the last page has a sync token. */
  readonly syncs: boolean;
  readonly isBrief: boolean;
}

const syncedList = ({ id, role }: Place): unknown[] => ["events", id, role];

async function pageOf(session: Session, { query, listing, latest, syncs, isBrief }: PageRequest): Promise<object> {
  const { place, order } = listing;
  const timeZone = checkedZone(query.timeZone || undefined);
  const viewing = { user: session.user, timeZone, maxAttendees: mostAttendees(query.maxAttendees) };
  const size = sizeOf(query.maxResults, 250, 2500);
  const list = ["events", place.id, order];
  const after = positionOf(list, query.pageToken);
  const revision = after?.revision ?? latest;
  const found = await listItems(session, listing, size + 1, after);
  const page: Item[] = [];
  const items: ReturnType<typeof renderEvent>[] = [];
  // Google too may give a short page. Instances of a crowded series would otherwise make a reply of any size.
  for (let weight = 0; page.length < Math.min(size, found.length) && weight < HEAVIEST_PAGE;) {
    const copy = found[page.length]!.copy();
    page.push(found[page.length]!);
    items.push(renderEvent(copy, viewing, isBrief));
    weight += weightOf(copy);
  }
  session.budget.spend(page.length * 3);
  const last = found.length > page.length ? page.at(-1) : undefined;
  return {
    kind: "calendar#events",
    etag: etagFrom(
      place.etag,
      place.role,
      found.length,
      items.map(({ id, etag }) => [id, etag]),
    ),
    summary: place.summary,
    description: place.description ?? undefined,
    updated: items.reduce(
      (time, { updated = "" }) => ((updated as string) > time ? (updated as string) : time),
      place.updated_at,
    ),
    timeZone: place.time_zone,
    accessRole: place.role,
    defaultReminders: place.defaultReminders,
    nextPageToken: last && pageToken(list, { revision, key: last.key, id: last.id }),
    nextSyncToken: syncs && !last ? syncToken(session, syncedList(place), revision) : undefined,
    items,
  };
}

/** About how many characters an event takes. */
function weightOf({ event }: Copy): number {
  const { description, extended_properties, attachments, conference_data, working_location_properties, attendees } =
    event;
  return JSON.stringify([
    description,
    extended_properties,
    attachments,
    conference_data,
    working_location_properties,
    attendees,
  ]).length;
}

function propertyTest(half: "private" | "shared", constraint: string): (copy: Copy) => boolean {
  const [, name = "", value] =
    /^([^=]+)=(.*)$/s.exec(constraint) ?? fail(invalid(`Invalid ${half} extended property constraint.`));
  return ({ event }) => (event.extended_properties?.[half] as Record<string, unknown> | undefined)?.[name] === value;
}

/** Those of a list's filters that look at an event's details. */
function filtersOf(query: ListQuery): { conditions: Condition[]; tests: ((copy: Copy) => boolean)[] } {
  const search = query.q?.trim() ? parseSearch(query.q) : undefined;
  const tests = [
    ...query.privateExtendedProperty.map((constraint) => propertyTest("private", constraint)),
    ...query.sharedExtendedProperty.map((constraint) => propertyTest("shared", constraint)),
    ...(search ? [search.matches] : []),
  ];
  const conditions = [
    ...(search ? [search.sieve] : []),
    ...(query.iCalUID ? [sql<boolean>`e.ical_uid = ${query.iCalUID}`] : []),
  ];
  return { conditions, tests };
}

/** Whether a calendar has, or once had, an event that it cannot now be shown. */
const wasOn = ({ stored, place }: Copy): boolean =>
  stored.former_calendar_ids.includes(place.id) || (stored.recurring_event_id !== null && !stored.private_copy);

function refuseMixedSync(query: ListQuery, hasFilters: boolean): void {
  const { syncToken, orderBy, timeMin, timeMax, updatedMin, showDeleted } = query;
  refuseWithSync(syncToken, {
    "q, iCalUID or an extended property": hasFilters,
    orderBy: Boolean(orderBy),
    timeMin: Boolean(timeMin),
    timeMax: Boolean(timeMax),
    updatedMin: Boolean(updatedMin),
    showDeleted: showDeleted === false,
  });
}

export const eventLists = [
  operation({
    name: "events.list",
    route: "GET /calendar/v3/calendars/{calendarId}/events",
    query: listQuery,
    ignores: ["alwaysIncludeEmail", "showHiddenInvitations"],
    differences: "Without `orderBy` the order is by start",
    async run({ params, query }, session) {
      const { singleEvents: expands = false, orderBy, eventTypes } = query;
      const place = await openCalendar(session, params.calendarId);
      const { conditions, tests } = filtersOf(query);
      const hasFilters = conditions.length + tests.length > 0;
      refuseMixedSync(query, hasFilters);
      if (orderBy === "startTime" && !expands)
        fail(badRequest("The requested ordering is not available for the particular query."));
      const latest = await latestRevision(session, "calendar_events");
      if (query.syncToken)
        conditions.push(sql`e.revision > ${revisionOf(session, syncedList(place), query.syncToken, latest)}`);
      if (query.updatedMin) conditions.push(sql`e.updated_at >= ${isoOf(readBound(query.updatedMin, true))}`);
      const showsDeleted = Boolean(query.showDeleted || query.syncToken || query.updatedMin);

      function isWanted(copy: Copy): boolean {
        const { stored, detail, isCancelled } = copy;
        // A client that expands a series itself must learn which instances are gone.
        const isGap = !expands && stored.recurring_event_id !== null && !stored.off_rule && !stored.is_void;
        if ((isCancelled && !showsDeleted && !isGap) || (detail === "id" && !wasOn(copy))) return false;
        if (
          eventTypes.length > 0 &&
          !(eventTypes as string[]).includes(detail === "times" ? "default" : stored.event_type)
        )
          return false;
        return tests.length === 0 || (detail === "all" && tests.every((test) => test(copy)));
      }

      const where = sql<boolean>`${sql.join([onCalendar(place, showsDeleted), ...conditions], sql` and `)}`;
      const listing = {
        place,
        where,
        isWanted,
        expands,
        ...windowOf(query),
        order: orderBy === "updated" ? orderBy : "start",
      } as const;
      return pageOf(session, { query, listing, latest, syncs: !hasFilters && !orderBy, isBrief: !query.showDeleted });
    },
  }),

  operation({
    name: "events.instances",
    route: "GET /calendar/v3/calendars/{calendarId}/events/{eventId}/instances",
    query: { ...paging, originalStart: parameter.text },
    ignores: ["alwaysIncludeEmail"],
    async run({ params, query }, session) {
      const place = await openCalendar(session, params.calendarId);
      const { stored } = await findCopy(session, place, params.eventId);
      const { min, max } = windowOf(query);
      let listing: Listing = {
        place,
        where: sql`(e.id = ${stored.id} or e.recurring_event_id = ${stored.id})`,
        isWanted: ({ isCancelled, stored }) => !stored.off_rule && (!isCancelled || query.showDeleted === true),
        expands: true,
        order: "start",
        // Here, unlike in a list, an instance that ends at `timeMin` counts.
        min: min === undefined ? min : min - 1,
        max,
      };
      if (query.originalStart) {
        const day = wallOf(query.originalStart);
        listing = { ...listing, only: instanceId(stored.id, day ?? readBound(query.originalStart), day !== undefined) };
      }
      return pageOf(session, { query, listing, latest: 0, syncs: false, isBrief: false });
    },
  }),
];
