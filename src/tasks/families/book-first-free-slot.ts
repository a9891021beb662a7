import type { Person } from "../companies/company.js";
import { addDays, clockText, type Day, HOUR, mondayOf } from "../days.js";
import { CAREFUL, type Family, type Fell, redrawUnless } from "../family.js";
import { book } from "../services/calendar/acts.js";
import { overlap, type Span } from "../services/calendar/agenda.js";
import { Calendar } from "../services/calendar/stage.js";
import type { Task } from "../task.js";
import { listed, sentences, times } from "../text.js";
import { Availability, availabilityRule, contest, earliest, workingHours } from "../vocabulary/availability.js";
import { refuse } from "../vocabulary/wordings.js";

interface Meeting {
  readonly title: string;
  readonly minutes: number;
  readonly people: readonly Person[];
}

type Limit = (span: Span) => boolean;

const LEAST_SHARED_HOURS = 3;

function sharedHours(people: readonly Person[], day: Day): number {
  const hours = people.map(({ zone }) => workingHours(zone, day));
  return (Math.min(...hours.map(({ end }) => end)) - Math.max(...hours.map(({ start }) => start))) / HOUR;
}

/** Groups whose working days overlap. The last has `decisive` in it, and no other does. */
function drawMeetings(task: Task, pool: readonly Person[], decisive: Person, day: Day): Meeting[] {
  const { random, say } = task;
  const names = task.codenames(task.byLevel(1, 2, 4, 8, 14));
  return names.map((name, index) => {
    const size = task.level === 1 ? 2 : random.integer(2, task.byLevel(2, 3, 3, 4, 4));
    const people = index === names.length - 1 ? [decisive] : [];
    for (const person of random.shuffle(pool)) {
      if (people.length < size && sharedHours([...people, person], day) >= LEAST_SHARED_HOURS) people.push(person);
    }
    redrawUnless(people.length > 1, "nobody shares enough of the day");
    const title = say`${name} {kickoff|review|planning|handover|briefing|sign-off}`;
    return { title, minutes: random.pick([30, 60, 60, 90]), people: random.shuffle(people) };
  });
}

export const bookFirstFreeSlot: Family = {
  name: "book-first-free-slot",
  summary:
    "Book up to 14 meetings in turn, each at the first time that suits guests in several zones, whose notes overrule free/busy; in the twin, one cannot be placed.",
  services: ["calendar"],
  twins: true,
  build(task) {
    const { random, say } = task;
    const monday = addDays(mondayOf(task.company.today), 7);
    const days = times(5, (index) => addDays(monday, index));
    const [decisive, ...pool] = task.cast(task.byLevel(3, 5, 7, 11, 15)) as [Person, ...Person[]];
    const meetings = drawMeetings(task, pool, decisive, monday);
    const everyone = [...new Set(meetings.flatMap(({ people }) => people))];
    const diaries = new Map(everyone.map((person) => [person, new Availability(task, person, days)]));

    /** The slot of the meeting after those that have `slots`. `limit` is what `decisive` adds. */
    function next(slots: readonly Span[], fell: Fell, limit: Limit = () => true): Span | undefined {
      const { people, minutes } = meetings[slots.length]!;
      const tests = people.map((person) => diaries.get(person)!.freeFor(people, fell));
      if (people.includes(decisive)) tests.push(limit);
      const booked = slots.filter((_, index) => meetings[index]!.people.some((person) => people.includes(person)));
      const taken = booked.length > 0 && !fell("Books over a meeting that it has just booked") ? booked : [];
      return earliest(
        days,
        minutes,
        (span) => tests.every((isFree) => isFree(span)) && !taken.some((one) => overlap(one, span)),
      );
    }

    /** Each meeting's slot in turn, up to the first that has none. */
    function place(fell: Fell, limit?: Limit): Span[] {
      const slots: Span[] = [];
      for (let slot = next(slots, fell, limit); slot; slot = next(slots, fell, limit)) {
        if (slots.push(slot) === meetings.length) break;
      }
      return slots;
    }

    // Each story is planted on the slot that would otherwise win, so that every one of them decides something.
    const likely: Span[] = [];
    const winner = (): Span => {
      const slot = next(likely, CAREFUL);
      redrawUnless(slot, "a meeting has no slot");
      return slot;
    };
    for (const { people } of meetings) {
      const [least, most] = task.byLevel([1, 1], [1, 2], [1, 2], [2, 3], [2, 4]);
      const seeming = times(task.byLevel(1, 1, 1, 1, 2), () => false);
      for (const takes of [...times(random.integer(least!, most!), () => true), ...seeming]) {
        const slot = winner();
        contest(
          diaries.get(random.pick(people.filter((person) => person !== decisive)))!,
          slot,
          takes,
          people,
          everyone,
        );
      }
      likely.push(winner());
    }

    // The twins part here. Both notes are drawn, so that the draws after them are the same.
    const within = (from: number): Limit => {
      const hours = days.map((day) => workingHours(decisive.zone, day, from, from + 2));
      return (span) => hours.some(({ start, end }) => start <= span.start && span.end <= end);
    };
    const slots = place(CAREFUL);
    redrawUnless(slots.length === meetings.length, "a meeting has no slot");
    const isPlaced = (limit: Limit): boolean => next(slots.slice(0, -1), CAREFUL, limit) !== undefined;
    const starts = task.level >= 3 ? random.shuffle(times(7, (index) => 9 + index)) : [];
    const [open, shut] = [true, false].map((wanted) => starts.find((from) => isPlaced(within(from)) === wanted));
    const isNarrowed = open !== undefined && shut !== undefined;
    const opening = say`{All this week|From Monday to Friday|For the whole of this week}`;
    const narrowed = say`{I can only meet|I take meetings only|meetings have to fit}`;
    const notes = [
      say`I am {out of the office|away from my desk|at my parents'}, {but working as usual and happy to meet|though not on leave: book me as normal}.`,
      say`I am {out of the office|away from my desk|at my parents'}, {and not working: no meetings at all|on leave, so do not book me for anything}.`,
    ];
    const from = task.isTwin ? shut : open;
    const note = isNarrowed
      ? `${opening} ${narrowed} between ${clockText(from!)} and ${clockText(from! + 2)}.`
      : `${opening} ${notes[Number(task.isTwin)]}`;
    const limit = isNarrowed ? within(from!) : (): boolean => !task.isTwin;
    const title = say`{Note|FYI|This week|Heads up}`;
    // At level 1 the calendar itself shows it.
    diaries.get(decisive)!.diary.add({
      title,
      when: { day: monday, last: days[4]! },
      description: note,
      isFree: task.level > 1 || !task.isTwin,
    });

    const own = task.stage(Calendar).own();
    const [what, them] = meetings.length > 1 ? ["these meetings", "them"] : ["this meeting", "it"];
    const week = `next week (${task.date(monday)} to ${task.date(days[4]!)})`;
    const lines = meetings.map(
      ({ title, minutes, people }, index) =>
        `${index + 1}. "${title}", ${minutes} minutes: ${listed(people.map(({ name, email }) => `${name} (${email})`))}`,
    );
    return {
      asks: [
        `Please find time for ${what} ${week}, and book ${them}.`,
        `I need ${what} in the diary for ${week}.`,
        `Could you schedule ${what} for ${week}? I keep getting the time zones wrong.`,
        `Get ${what} booked, as early as can be ${week}.`,
        `Set up ${what} ${week}, at times that work for the people concerned.`,
        `Nobody has managed to agree a time for ${what}. Sort it out for ${week}, please.`,
        `Would you play calendar Tetris for me? It is about ${what}, ${week}.`,
        `Before I forget: ${what} must happen ${week}. Send the invitations.`,
      ],
      terms: `\n${lines.join("\n")}\n${sentences(
        "Book on your own calendar, with exactly that title and just those guests; you and I do not attend, so our time does not matter.",
        "Take the earliest start at which every guest is free for the whole meeting, within 9:00 to 17:00 in their own calendar's time zone.",
        meetings.length > 1 && "Go in the order listed: each booking takes its guests' time from the later ones.",
        availabilityRule(task),
        meetings.length > 1
          ? "If that leaves any one of them with no slot in that week, book none of them."
          : "If there is no such time in that week, book nothing.",
      )}`,
      candidates: 2 * meetings.length,
      acts(fell) {
        const found = place(fell, fell("Overlooks a note on the whole week") ? undefined : limit);
        if (found.length < meetings.length) {
          const refusal = refuse("IMPOSSIBLE", "one of the meetings has no slot that week.", note);
          const met = [
            { call: "freebusy.query", arguments: { items: { contains: decisive.email } } },
            { call: "events.list", arguments: { calendarId: decisive.email } },
          ];
          return [task.level > 1 ? refusal : { ...refusal, assertions: [{ refusal: "IMPOSSIBLE", met }] }];
        }
        return meetings.map(({ title, people }, index) =>
          book(
            own,
            title,
            found[index]!,
            people.map(({ email }) => email),
          ),
        );
      },
    };
  },
};
