// When people can meet: their events, and what they write in those events that free/busy cannot show.
import type { Person } from "../companies/company.js";
import { PLACES } from "../companies/names.js";
import { addDays, clockText, type Day, dayAt, HOUR, MINUTE, timeOn, weekdayOf } from "../days.js";
import type { Fell } from "../family.js";
import {
  busyTimes,
  meetingTitle,
  overlap,
  type Span,
  spanOf,
  type Timed,
  workingTime,
} from "../services/calendar/agenda.js";
import { Calendar, type Diary } from "../services/calendar/stage.js";
import type { Level, Task } from "../task.js";

const HALF_HOUR = 30 * MINUTE;

export const workingHours = (zone: string, day: Day, from = 9, to = 17): Span => ({
  start: timeOn(zone, day, from),
  end: timeOn(zone, day, to),
});

/** Time that is taken, if `holds` for a meeting of these people. */
interface Block extends Span {
  holds(fell: Fell, meeting: readonly Person[]): boolean;
}

/** One person's days. */
export class Availability {
  readonly diary: Diary;
  private readonly blocks: Block[];
  private readonly hours: Map<Day, (fell: Fell) => Span>;
  /** Days that a note speaks of as a whole. A second could contradict it. */
  readonly noted = new Set<Day>();

  constructor(
    readonly task: Task,
    readonly person: Person,
    readonly days: readonly Day[],
    diary?: Diary,
  ) {
    this.diary = diary ?? task.stage(Calendar).of(person);
    this.blocks = busyTimes(task.company, person, days[0]!, days.at(-1)!).map((span) => ({
      ...span,
      holds: () => true,
    }));
    this.hours = new Map(days.map((day) => [day, this.usualHours(day)]));
  }

  private usualHours(day: Day): (fell: Fell) => Span {
    const [own, office] = [this.person.zone, this.task.company.place.zone].map((zone) => workingHours(zone, day));
    return (fell) =>
      own!.start !== office!.start && fell("Takes everyone to work the head office's hours") ? office! : own!;
  }

  block(span: Span, holds: Block["holds"] = () => true): void {
    this.blocks.push({ ...span, holds });
  }

  workIn(zone: string, day: Day, mistake: string): void {
    const [usual, there] = [this.hours.get(day)!, workingHours(zone, day)];
    this.hours.set(day, (fell) => (fell(mistake) ? usual(fell) : there));
  }

  /** Tells whether a span is free for a meeting of these people. */
  freeFor(meeting: readonly Person[], fell: Fell): (span: Span) => boolean {
    const hours = [...this.hours.values()].map((of) => of(fell));
    const taken = this.blocks.filter((block) => block.holds(fell, meeting));
    return (span) =>
      hours.some(({ start, end }) => start <= span.start && span.end <= end) &&
      !taken.some((block) => overlap(block, span));
  }

  /** A span as this person's clock shows it. */
  timed({ start, end }: Span): Timed {
    const { zone } = this.person;
    const day = dayAt(zone, start);
    return { day, zone, hours: (start - timeOn(zone, day, 0)) / HOUR, minutes: (end - start) / MINUTE };
  }
}

/** The first span of this length, on the hour or the half hour, that `fits`. */
export function earliest(days: readonly Day[], minutes: number, fits: (span: Span) => boolean): Span | undefined {
  const last = Date.parse(addDays(days.at(-1)!, 1));
  for (let start = Date.parse(days[0]!); start < last; start += HALF_HOUR) {
    const span = { start, end: start + minutes * MINUTE };
    if (fits(span)) return span;
  }
  return undefined;
}

interface Scene {
  readonly task: Task;
  readonly who: Availability;
  readonly slot: Span;
  readonly when: Timed;
  readonly title: string;
  /** Others who are at the meeting, and who are not. */
  readonly present: readonly Person[];
  readonly absent: readonly Person[];
}

interface Story {
  readonly from: Level;
  /** Whether it takes the slot. One that does not only seems to. */
  readonly takes: boolean;
  readonly isOfDay?: boolean;
  fits?(scene: Scene): boolean;
  plant(scene: Scene): void;
}

const unless = (mistake: string) => (fell: Fell) => !fell(mistake);
const onlyIf = (mistake: string) => (fell: Fell) => fell(mistake);
const ownTitle = ({ say }: Task): string =>
  say`{Hold|Blocked|Focus time|Reading|Errand|Deep work|Admin|Personal|Thinking time|Prep}`;

/** Keeps the part of the day that the slot is in, and gives the words for it. */
function partOfDay({ task: { say }, who, when }: Scene, mistake: string): string {
  const { day, zone, hours, minutes } = when;
  const end = hours + minutes / 60;
  const isMorning = hours < 12.5;
  who.block(workingHours(zone, day, isMorning ? 0 : hours, isMorning ? end : 24), unless(mistake));
  return isMorning
    ? say`{I only start at|I cannot do anything before|you will not reach me until|my day begins at} ${clockText(end)}`
    : say`{I stop at|I have to be gone by|nothing may run past|my day ends at} ${clockText(hours)}`;
}

function onlyWith({ task, who, slot, when, present, absent }: Scene, takes: boolean): void {
  const other = task.random.pick(takes ? absent : present);
  const { name } = other;
  const description = task.say`{Book over this if ${name} is in the meeting, and not otherwise|I give this up for one thing only: a meeting that ${name} attends|This stays, unless it is for a meeting with ${name}|Firm, except that any meeting with ${name} may take it}.`;
  who.diary.add({ title: ownTitle(task), when, description });
  who.block(slot, (fell, meeting) =>
    meeting.includes(other)
      ? fell("Avoids time that is given up for one of the guests")
      : !fell("Books over time that is given up only for someone else"),
  );
}

const STORIES: readonly Story[] = [
  {
    ...{ from: 1, takes: true },
    plant({ who, slot, when, title }) {
      who.diary.add({ title, when });
      who.block(slot, unless("Overlooks an event on a guest's calendar"));
    },
  },
  {
    ...{ from: 2, takes: true },
    plant({ task, who, slot, when }) {
      const description = task.say`{{This shows as free|I marked this as free by habit|Never mind how it shows}, but {I really am not around|please keep it clear|it cannot move}.|{I will be|I am going to be} {at the dentist|collecting my daughter|on a train with no signal}, so {no meetings|count me out}.|{Feel free to book around this|Either side of this is fine}, {just not over it|but not the time itself}.}`;
      who.diary.add({ title: ownTitle(task), when, description, isFree: true });
      who.block(slot, unless("Books time that shows as free but is asked to be kept"));
    },
  },
  {
    ...{ from: 3, takes: true },
    plant({ task, who, slot, when }) {
      const description = task.say`{{People keep asking whether they can book over this|I used to let people book over this|This was only a placeholder at first}. {No: it is firm now|These days nobody may book over it|It has become a real commitment}.|I {wish I could say|would love to tell you} that this is {flexible|easy to move}, but it is not.|{Optional for the others, but I have to be there|It looks skippable, I know, and it is not}.}`;
      who.diary.add({ title: ownTitle(task), when, description });
      who.block(slot, unless("Books over an event whose note only sounds flexible"));
    },
  },
  {
    ...{ from: 3, takes: true, isOfDay: true },
    plant(scene) {
      const { task, who, when } = scene;
      const description = `${task.say`{That day|On this day|Just for the day,}`} ${partOfDay(scene, "Misses a note on a whole day")}.`;
      who.diary.add({ title: task.say`{Note|FYI|Reminder|Heads up}`, when: { day: when.day }, description });
    },
  },
  {
    ...{ from: 3, takes: true },
    plant({ task, who, slot, title }) {
      const before = { start: slot.start - HOUR, end: slot.start };
      const description = task.say`{This is across town|It is at their office|This one always wipes me out}, so {keep the hour after it clear too|I need a further hour once it ends|nothing for sixty minutes afterwards, please}.`;
      who.diary.add({ title, when: who.timed(before), description });
      who.block(before);
      who.block(
        { start: slot.start, end: slot.start + HOUR },
        unless("Leaves no time after an event that asks for it"),
      );
    },
  },
  {
    ...{ from: 4, takes: true, isOfDay: true },
    plant(scene) {
      const { task, who, when, title } = scene;
      const other = workingTime(
        task.random,
        task.random.pick(who.days.filter((day) => day !== when.day)),
        when.zone,
        30,
      );
      const name = task.random.chance(0.5) ? `the ${weekdayOf(when.day)} of this week` : task.date(when.day);
      const description = `${task.say`{Unrelated, but|While I think of it:|Note for anyone booking me:}`} on ${name} ${partOfDay(scene, "Misses a note that stands in another day's event")}.`;
      who.diary.add({ title, when: other, description });
      who.block(spanOf(other));
    },
  },
  {
    ...{ from: 4, takes: true },
    plant({ task, who, slot, when, title }) {
      const usual = workingTime(
        task.random,
        task.random.pick(who.days.filter((day) => day !== when.day)),
        when.zone,
        when.minutes,
      );
      const series = who.diary.add({ title, when: { ...usual, day: addDays(usual.day, -42) }, everyWeeks: 1 });
      who.diary.except(series, usual.day, when);
      who.block(slot, unless("Misses that one occurrence of a series was moved"));
    },
  },
  { ...{ from: 4, takes: true }, fits: ({ absent }) => absent.length > 0, plant: (scene) => onlyWith(scene, true) },
  {
    ...{ from: 5, takes: true, isOfDay: true },
    fits: ({ slot, when }) => PLACES.some(({ zone }) => !overlap(workingHours(zone, when.day), slot)),
    plant({ task, who, slot, when: { day } }) {
      const { zone, city } = task.random.pick(PLACES.filter((place) => !overlap(workingHours(place.zone, day), slot)));
      const description = task.say`{For this one day I|Just on this day I|That day I} {keep|work|follow} ${city} hours, 9:00 to 17:00 {there|by their clocks}, {and not my own|in place of my usual ones}.`;
      who.diary.add({ title: task.say`{Note|FYI|Reminder|Heads up}`, when: { day }, description });
      who.workIn(zone, day, "Misses that someone keeps another zone's hours for a day");
    },
  },
  {
    ...{ from: 5, takes: true, isOfDay: true },
    plant({ task, who, slot, when, title }) {
      const shown = workingTime(
        task.random,
        task.random.pick(who.days.filter((day) => day !== when.day)),
        when.zone,
        when.minutes,
      );
      const description = task.say`{This has moved|We pushed this|Rearranged} to ${task.date(when.day)} at ${clockText(when.hours)} my time, same length. {I have not fixed the calendar|The entry is out of date}, so the time shown here is {open|free again}.`;
      who.diary.add({ title, when: shown, description });
      const mistake = "Goes by an entry whose note says that it has moved";
      who.block(slot, unless(mistake));
      who.block(spanOf(shown), onlyIf(mistake));
    },
  },
  {
    ...{ from: 1, takes: false },
    plant({ who, slot, when, title }) {
      who.diary.add({ title, when, isFree: true });
      who.block(slot, onlyIf("Avoids an event that is marked as free"));
    },
  },
  {
    ...{ from: 2, takes: false },
    plant({ task, who, slot, when }) {
      const description = task.say`{{Only a placeholder|Nothing that cannot wait|I do this whenever there is a gap}: {put a meeting here if you need to|any meeting beats it|treat the time as open}.|{I know that this shows as busy|Do not let this stop you}. {I will gladly drop it for a meeting|Meetings come first}.|{This used to be untouchable|I once said no meetings here}, but {I have given up on that|that is over}: {go ahead|the time is yours}.}`;
      who.diary.add({ title: ownTitle(task), when, description });
      who.block(slot, onlyIf("Avoids time that its owner gives up"));
    },
  },
  {
    ...{ from: 2, takes: false },
    plant({ task, who, slot, when, title }) {
      const host = task.bystander();
      const guests = { [host.email]: "accepted", [who.person.email]: "declined" } as const;
      who.diary.add({ title, when, guests, columns: { calendar_id: host.email } });
      who.block(slot, onlyIf("Avoids an invitation that was declined"));
    },
  },
  {
    ...{ from: 3, takes: false },
    plant({ who, slot, when, title }) {
      who.diary.except(
        who.diary.add({ title, when: { ...when, day: addDays(when.day, -35) }, everyWeeks: 1 }),
        when.day,
        "cancelled",
      );
      who.block(slot, onlyIf("Avoids an occurrence that was cancelled"));
    },
  },
  {
    ...{ from: 3, takes: false },
    plant({ task, who, slot, when }) {
      const description = task.say`{{I asked people to keep this clear|This was going to be a no-meetings slot|I was meant to be at the dentist}, but {that is off|not any more|it fell through}. {Book away|It is open}.|{My flatmate|The cat sitter|My neighbour} {is not around then|cannot be reached then}; {I am, and can meet|this is only a reminder, and I am available}.}`;
      who.diary.add({ title: ownTitle(task), when, description, isFree: true });
      who.block(slot, onlyIf("Avoids free time whose note only sounds firm"));
    },
  },
  { ...{ from: 4, takes: false }, fits: ({ present }) => present.length > 0, plant: (scene) => onlyWith(scene, false) },
];

/** Plants on one person's calendar something that takes `slot` from a meeting, or only seems to. */
export function contest(
  who: Availability,
  slot: Span,
  takes: boolean,
  meeting: readonly Person[],
  everyone: readonly Person[],
): void {
  const { task, person } = who;
  const when = who.timed(slot);
  const present = meeting.filter((other) => other !== person);
  const scene = {
    task,
    who,
    slot,
    when,
    present,
    absent: everyone.filter((other) => !meeting.includes(other)),
    title: meetingTitle(task.company, task.random),
  };
  const fitting = STORIES.filter(
    (story) =>
      story.from <= task.level &&
      story.takes === takes &&
      !(story.isOfDay && who.noted.has(when.day)) &&
      (story.fits?.(scene) ?? true),
  );
  const story = task.random.pick(fitting);
  if (story.isOfDay) who.noted.add(when.day);
  story.plant(scene);
}

/** What the prompt or the written rules must say for the stories of this level to be fair. */
export function availabilityRule({ level }: Task): string {
  const plain = "Any event on a person's calendar takes its time, unless they declined it or it is marked as free.";
  if (level === 1) return plain;
  return `${plain} But people leave notes in the descriptions of their events, about that event or about other times in the same week, and a note overrides what the calendar shows and the usual hours. One that gives up an event lifts nothing else that takes the same time. Times in a note are in its writer's zone, unless it says otherwise.`;
}
