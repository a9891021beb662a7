import type { JSX } from "preact";
import type { Row } from "../../../store/tables.js";
import { longDay, plural, textOf } from "../../../inspector/model/format.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { Avatar, Badge } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import { DAY } from "../../kit/zones.js";
import type { EventRow } from "../tables.js";
import { personNamed } from "./names.js";
import { isCancelled } from "./week.js";

const ANSWERS: Readonly<Record<string, string>> = { accepted: "Yes", declined: "No", tentative: "Maybe" };

function whenOf({ start, end }: EventRow): string {
  const [from, to] = [start, end].map(({ date, dateTime }) => textOf(date ?? dateTime)) as [string, string];
  const firstDay = longDay(from.slice(0, 10));
  const lastDay = longDay(start.date ? new Date(Date.parse(to) - DAY).toISOString() : to.slice(0, 10));
  if (start.date) return firstDay === lastDay ? firstDay : `${firstDay} to ${lastDay}`;
  return `${firstDay}, ${from.slice(11, 16)} to ${firstDay === lastDay ? "" : `${lastDay}, `}${to.slice(11, 16)} (${textOf(start.timeZone)})`;
}

export function Details({ event, world, back }: { event: Row; world: World; back: Path }): JSX.Element {
  const change = world.markOf("calendar_events", event);
  const guests = world.where("calendar_event_attendees", "event_id", event.id);
  const facts = [
    whenOf(event as EventRow),
    ...((event as EventRow).recurrence ?? []),
    event.recurring_event_id && "One instance of a series",
    event.location,
    event.hangout_link,
    `On the calendar ${world.name("calendars", event.calendar_id)}`,
  ];
  return (
    <aside class="room thread" aria-label="Event">
      <header>
        <h2 class="grow cut">{world.nameOfRow("calendar_events", event)}</h2>
        <a class="button quiet" href={href(back)} aria-label="Close the event">
          <Icon name="cross" />
        </a>
      </header>
      <div class="scroll cal-details">
        <p>
          {isCancelled(world, event) && <Badge>Cancelled</Badge>}{" "}
          {event.visibility === "private" && <Badge>Private</Badge>} <ChangeTag change={change} />
        </p>
        {facts.filter(Boolean).map((fact) => (
          <p class="muted">{textOf(fact)}</p>
        ))}
        <p class="cal-description">{textOf(event.description)}</p>
        {guests.length > 0 && <h3>{plural(guests.length, "guest")}</h3>}
        {guests.map((guest) => {
          const name = textOf(guest.display_name) || personNamed(world, guest.email);
          return (
            <div
              class={`cal-guest ${highlight(world.markOf("calendar_event_attendees", guest))}`}
              title={textOf(guest.comment)}
            >
              <Avatar name={name} small />
              <span class="grow cut content">{name}</span>
              {guest.optional && <span class="faint">Optional</span>}
              <span class="muted">{ANSWERS[textOf(guest.response_status)] ?? "Awaiting"}</span>
            </div>
          );
        })}
      </div>
    </aside>
  );
}
