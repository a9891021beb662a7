// Plants a task's facts in Google Calendar.
import { CALENDAR_DOMAIN, instanceId } from "../../../services/calendar/ids.js";
import type { WrittenCall } from "../../../services/written-call.js";
import type { Person } from "../../companies/company.js";
import type { Day } from "../../days.js";
import type { Source } from "../../sources.js";
import type { Task } from "../../task.js";
import { type AllDay, eventRow, isTimed, type NewEvent, spanOf, timeColumns, type Timed } from "./agenda.js";

export const calendarRead = (path: string): WrittenCall => ({ service: "calendar", method: "GET", path });

/** An event, or one occurrence of a series. */
export interface Entry {
  readonly diary: Diary;
  readonly id: string;
  readonly given: NewEvent;
  /** False for an occurrence that is as its series has it. The first write to it adds a row. */
  readonly hasRow: boolean;
}

/** One calendar. Whoever is led to it reads all of it. */
export class Diary {
  constructor(
    readonly task: Task,
    readonly id: string,
    private readonly cues: readonly string[] | undefined,
    private readonly via?: Source,
  ) {}

  get path(): string {
    return `calendars/${encodeURIComponent(this.id)}/events`;
  }

  get source(): Source {
    const { task, id, cues, via } = this;
    return task.source(`calendar ${id}`, { call: calendarRead(`${this.path}?maxResults=2500`), cues, via });
  }

  /** An event that the answer may rest on. */
  add(given: NewEvent): Entry {
    const row = eventRow(this.task.company, this.task.random, this.id, given);
    this.task.add("calendar", "calendar_events", row);
    this.source.holds(
      [given.title, given.location, ...Object.keys(given.guests ?? {})].filter(Boolean).join("\n"),
      row.id,
    );
    if (given.description) this.source.holds(given.description);
    return { diary: this, id: row.id, given, hasRow: true };
  }

  /** The occurrence of a series that its rule puts on `day`. */
  occurrence({ id, given }: Entry, day: Day): Entry {
    const when = isTimed(given.when) ? { ...given.when, day } : { day };
    const start = isTimed(when) ? spanOf(when).start : Date.parse(day);
    return { diary: this, id: instanceId(id, start, !isTimed(when)), given: { ...given, when }, hasRow: false };
  }

  /** Has that occurrence moved already, or cancelled. */
  except(series: Entry, day: Day, to: Timed | AllDay | "cancelled"): Entry {
    const { id, given } = this.occurrence(series, day);
    const change = to === "cancelled" ? { status: to } : timeColumns(to);
    this.task.add("calendar", "calendar_events", { recurring_event_id: series.id, replaces: day, ...change });
    this.source.holds("", id);
    return { diary: this, id, given: to === "cancelled" ? given : { ...given, when: to }, hasRow: true };
  }
}

export class Calendar {
  constructor(private readonly task: Task) {}

  private get list(): Source {
    return this.task.source("calendar list", { call: calendarRead("users/me/calendarList") });
  }

  /** The assistant's own. */
  own(): Diary {
    return new Diary(this.task, this.task.company.assistant.email, undefined);
  }

  /**
   * A colleague's, which the assistant can read. Calendar has no directory, so the prompt or another service must give
   * the address. The company's own meetings are on it too: see `busyTimes`.
   */
  of({ email, name }: Person): Diary {
    const diary = new Diary(this.task, email, [email, name]);
    diary.source.holds("", email);
    return diary;
  }

  /** A colleague's, which the assistant may edit and has in its list. */
  delegated(person: Person): Diary {
    const { email } = this.task.company.assistant;
    this.task.add("calendar", "calendar_acl_rules", { calendar_id: person.email, role: "writer", scope_value: email });
    this.task.add("calendar", "calendar_list_entries", {
      calendar_id: person.email,
      user_id: email,
      access_role: "writer",
    });
    return this.of(person);
  }

  /** A calendar of the task's own, which the assistant may edit and finds in its list by `name`. */
  shared(name: string, owner: Person, description?: string): Diary {
    const { task } = this;
    const { assistant, domain, place } = task.company;
    const id = `c_${task.random.characters(64)}@${CALENDAR_DOMAIN}`;
    task.add("calendar", "calendars", {
      ...{ id, summary: name, owner_id: owner.email, time_zone: place.zone, ...(description && { description }) },
      shared_with: { [domain]: "reader", [assistant.email]: "writer" },
      subscribers: [assistant.email],
    });
    this.list.marks.add(id);
    const diary = new Diary(task, id, [name], this.list);
    if (description) diary.source.holds(description);
    return diary;
  }
}
