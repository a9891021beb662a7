import type { JSX } from "preact";
import type { Row } from "../../../store/tables.js";
import { day, groupBy, plural, textOf } from "../../../inspector/model/format.js";
import { useOpening } from "../../../inspector/model/kept.js";
import { href } from "../../../inspector/model/route.js";
import { ChangeTag, highlight } from "../../../inspector/recording/links.js";
import { SideLink } from "../../../inspector/services/side-link.js";
import type { ViewProps } from "../../../inspector/services/view.js";
import { Badge, Empty } from "../../../inspector/ui/basics.js";
import { Icon } from "../../../inspector/ui/icon.js";
import { DAY } from "../../kit/zones.js";
import { dateOf, isoOf, wallOf } from "../times.js";
import { Details } from "./details.js";
import { Grid } from "./grid.js";
import { firstDayOf, pathOf } from "./names.js";
import { blocksOf, eventsOn, mondayOf } from "./week.js";

const KINDS = ["Calendars", "Rooms", "People"] as const;

/** The commonest of `values`. */
function commonest<Value>(values: readonly Value[]): Value | undefined {
  return [...groupBy(values, (value) => value)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

export function CalendarView({ world, base, path: [chosen, chosenDay, eventId] }: ViewProps): JSX.Element {
  const changes = world.changes
    .filter(({ bookkeeping }) => !bookkeeping)
    .map((change) => ({ change, path: pathOf(change.table, change.row, world) ?? [] }));
  const byCalendar = groupBy(changes, ({ path }) => path[0]);
  const nameOf = (calendar: Row): string => world.name("calendars", calendar.id);
  const calendars = world.rows("calendars").toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const busiest = commonest(world.rows("calendar_events").map(({ calendar_id }) => calendar_id));
  const opening = useOpening({ byCalendar, busiest });
  const calendar =
    world.find("calendars", chosen ?? [...opening.byCalendar.keys()].find(Boolean) ?? opening.busiest) ?? calendars[0];
  if (!calendar) return <Empty title="There is no calendar to show" />;

  const id = textOf(calendar.id);
  const events = eventsOn(world, id);
  const ownChanges = byCalendar.get(id) ?? [];
  const weekOf = (event: Row): number => mondayOf(wallOf(firstDayOf(event)) ?? 0);
  const usual = commonest((events.length > 0 ? events : world.rows("calendar_events")).map(weekOf));
  const monday = mondayOf(
    wallOf(chosenDay ?? opening.byCalendar.get(id)?.find(({ path }) => path[1])?.path[1] ?? "") ??
      usual ??
      Date.parse(textOf(calendar.updated_at)),
  );
  const weekPath = (days: number): string[] => [...base, id, dateOf(monday + days * DAY)].map(String);
  const kindOf = (one: Row): (typeof KINDS)[number] =>
    one.auto_accept_invitations
      ? "Rooms"
      : world.where("calendar_users", "email", one.id).length > 0
        ? "People"
        : "Calendars";
  const kinds = groupBy(calendars, kindOf);
  const rules = world.where("calendar_acl_rules", "calendar_id", id).filter(({ deleted }) => !deleted);
  const ruleText = (rule: Row): string =>
    `${textOf(rule.scope_value) || "Everyone"}: ${rule.deleted ? "none" : textOf(rule.role)}`;
  const event = world.find("calendar_events", eventId);
  return (
    <div class="world">
      <nav class="side" aria-label="Calendars">
        {KINDS.map(
          (kind) =>
            kinds.has(kind) && [
              <h3>{kind}</h3>,
              kinds.get(kind)!.map((one) => (
                <SideLink
                  path={[...base, textOf(one.id)]}
                  current={one === calendar}
                  changes={byCalendar.get(textOf(one.id))?.length ?? 0}
                >
                  <span class="cut">{nameOf(one)}</span>
                </SideLink>
              )),
            ],
        )}
      </nav>
      <div class="room cal">
        <header>
          <h2>{nameOf(calendar)}</h2>
          {calendar.deleted && <Badge>Deleted</Badge>}
          <ChangeTag change={world.markOf("calendars", calendar)} />
          <a class="button quiet" href={href(weekPath(-7))} aria-label="The week before">
            <Icon name="left" />
          </a>
          <a class="button quiet" href={href(weekPath(7))} aria-label="The week after">
            <Icon name="right" />
          </a>
          <span class="muted cut grow">
            Week of {day(isoOf(monday))} · {textOf(calendar.time_zone)}
          </span>
          {ownChanges
            .filter(({ change }) => change.table === "calendar_acl_rules")
            .slice(0, 3)
            .map(({ change }) => (
              <span class={`chip ${highlight(change)}`}>{ruleText(change.row)}</span>
            ))}
          <span class="muted" title={rules.map(ruleText).join("\n")}>
            {plural(rules.length, "sharing rule")}
          </span>
        </header>
        <Grid
          blocks={blocksOf(world, events, textOf(calendar.time_zone), monday)}
          monday={monday}
          calendar={calendar}
          world={world}
          base={weekPath(0)}
        />
      </div>
      {event && <Details event={event} world={world} back={weekPath(0)} />}
    </div>
  );
}
