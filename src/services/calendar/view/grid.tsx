import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row } from "../../../store/tables.js";
import { href, type Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import { highlight } from "../../../inspector/recording/links.js";
import { DAY } from "../../kit/zones.js";
import { isoOf } from "../times.js";
import { type Block, inLanes, isCancelled, LEAST_LENGTH } from "./week.js";

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const FIRST_HOUR_SHOWN = 7.5;

interface GridProps {
  readonly blocks: readonly Block[];
  readonly monday: number;
  readonly calendar: Row;
  readonly world: World;
  readonly base: Path;
}

const share = (fraction: number): string => `${fraction * 100}%`;

export function Grid({ blocks, monday, calendar, world, base }: GridProps): JSX.Element {
  const hours = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = hours.current!;
    const changed = element.querySelector<HTMLElement>(".touched");
    element.scrollTop = changed
      ? changed.offsetTop - element.clientHeight / 2
      : (element.scrollHeight * FIRST_HOUR_SHOWN) / 24;
  }, [monday, calendar]);

  function entry({ event, start, isAllDay }: Block, style: Record<string, string>): JSX.Element {
    const guests = world.where("calendar_event_attendees", "event_id", event.id);
    const change =
      world.markOf("calendar_events", event) ??
      guests.map((guest) => world.markOf("calendar_event_attendees", guest)).find(Boolean);
    const answer = guests.find(({ email }) => email === calendar.id)?.response_status;
    const look = isCancelled(world, event) || answer === "declined" ? "off" : answer === "needsAction" ? "open" : "";
    const title = world.nameOfRow("calendar_events", event);
    return (
      <a
        class={`cal-event ${look} ${highlight(change)}`}
        style={style}
        title={title}
        href={href([...base, String(event.id)])}
      >
        <b>{title}</b> {!isAllDay && isoOf(start).slice(11, 16)}
      </a>
    );
  }

  const days = WEEKDAYS.map((name, index) => ({ name, midnight: monday + index * DAY }));
  const column = (days: number): number => 2 + Math.min(Math.max(days, 0), 7);
  return (
    <>
      <div class="cal-row cal-head">
        <span />
        {days.map(({ name, midnight }) => (
          <span class="cal-date">
            {name} <b>{new Date(midnight).getUTCDate()}</b>
          </span>
        ))}
        {blocks
          .filter(({ isAllDay }) => isAllDay)
          .map((block) =>
            entry(block, {
              gridColumn: `${column(Math.floor((block.start - monday) / DAY))} / ${column(Math.ceil((block.end - monday) / DAY))}`,
            }),
          )}
      </div>
      <div class="scroll" ref={hours} tabIndex={0}>
        <div class="cal-row cal-hours">
          <div class="cal-clock">
            {Array.from({ length: 24 }, (_, hour) => (
              <span>{hour > 0 && `${String(hour).padStart(2, "0")}:00`}</span>
            ))}
          </div>
          {days.map(({ midnight }) => (
            <div class="cal-day">
              {inLanes(
                blocks.filter(
                  ({ start, end, isAllDay }) =>
                    !isAllDay && start < midnight + DAY && Math.max(end, start + 1) > midnight,
                ),
              ).map(({ block, lane, lanes }) => {
                const top = Math.max(block.start - midnight, 0);
                const height = Math.max(Math.min(block.end - midnight, DAY) - top, LEAST_LENGTH);
                return entry(block, {
                  top: share(top / DAY),
                  height: share(height / DAY),
                  left: share(lane / lanes.length),
                  width: share(0.96 / lanes.length),
                });
              })}
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
