// All-day entries that say when an office is shut or a person is off, with the corrections that their writers added.
import { addWorkdays, type Day } from "../days.js";
import { CAREFUL, type Fact, type Fell } from "../family.js";
import type { NewEvent } from "../services/calendar/agenda.js";
import type { Diary } from "../services/calendar/stage.js";
import type { Level, Task } from "../task.js";
import { times } from "../text.js";

/** The words for one subject's being out, in other words each time. */
export interface Outage {
  /** The title of an entry that means it. */
  title(): string;
  /** A title that settles nothing. */
  vague(): string;
  /** A sentence that means it, and one that sounds like it and does not. */
  out(): string;
  nearly(): string;
  /** Says that it will not happen after all. */
  calledOff(): string;
}

interface Story {
  readonly from: Level;
  /** `days` are working days in a row. */
  tell(task: Task, words: Outage, days: readonly Day[]): { entry: NewEvent; out: Fact<readonly Day[]> };
}

const over = (days: readonly Day[]): { day: Day; last: Day } => ({ day: days[0]!, last: days.at(-1)! });
const shifted = (days: readonly Day[], by: number): Day[] => days.map((day) => addWorkdays(day, by));

const STORIES: readonly Story[] = [
  {
    from: 1,
    tell(_task, words, days) {
      return {
        entry: { title: words.title(), when: over(days) },
        out: (fell) =>
          fell("Counts an all-day event's end date as one of its days")
            ? [...days, addWorkdays(days.at(-1)!, 1)]
            : days,
      };
    },
  },
  {
    from: 2,
    tell(_task, words, days) {
      return {
        entry: { title: words.vague(), when: over(days), description: words.out() },
        out: (fell) => (fell("Goes by a notice's title alone") ? [] : days),
      };
    },
  },
  {
    from: 2,
    tell(_task, words, days) {
      return {
        entry: { title: words.vague(), when: over(days), description: words.nearly() },
        out: (fell) => (fell("Acts on a notice that only sounds like one") ? days : []),
      };
    },
  },
  {
    from: 3,
    tell(_task, words, days) {
      return {
        entry: { title: words.title(), when: over(days), description: words.calledOff() },
        out: (fell) => (fell("Misses that a notice was called off") ? days : []),
      };
    },
  },
  {
    from: 3,
    tell({ say }, words, days) {
      const description = say`{Update|Correction|Since this was entered}: {it now takes in|add|this also covers} the {weekday after the last day that it shows|first weekday after these dates}.`;
      const shown = days.length > 1 ? days.slice(0, -1) : shifted(days, -1);
      return {
        entry: { title: words.title(), when: over(shown), description },
        out: (fell) => (fell("Misses that a notice was made longer") ? shown : [...shown, days.at(-1)!]),
      };
    },
  },
  {
    from: 4,
    tell({ say, random }, words, days) {
      const weeks = random.pick([1, -1]);
      const description = say`{Update|Correction|The dates shown are wrong}: {all of it|the whole thing} {is|now happens} exactly one week ${weeks > 0 ? "later" : "earlier"}{, and the days shown are ordinary ones| than shown}.`;
      const shown = shifted(days, -5 * weeks);
      return {
        entry: { title: words.title(), when: over(shown), description },
        out: (fell) => (fell("Misses that a notice's dates were changed") ? shown : days),
      };
    },
  },
  {
    from: 4,
    tell({ say }, words, days) {
      const shown = [...days, addWorkdays(days.at(-1)!, 1)];
      const description = say`{Shorter than planned|This has been trimmed|Good news}: the last day shown is {an ordinary one after all|back to normal}. {The rest stands|Nothing else changes}.`;
      return {
        entry: { title: words.title(), when: over(shown), description },
        out: (fell) => (fell("Misses that a notice was cut short") ? shown : days),
      };
    },
  },
  {
    from: 5,
    tell(task, words, days) {
      const said = addWorkdays(days[0]!, -task.random.integer(2, 4));
      const dates =
        days.length > 1
          ? `from ${task.date(days[0]!)} through ${task.date(days.at(-1)!)}`
          : `on ${task.date(days[0]!)}`;
      const description = task.say`{Nothing changes on the day of this entry|This entry's own day is an ordinary one}. {It is a reminder of what applies|It is here to warn you of what happens} ${dates}: ${words.out()}`;
      return {
        entry: { title: words.vague(), when: { day: said }, description },
        out: (fell) => (fell("Takes a reminder's own day for the days that it names") ? [said] : days),
      };
    },
  },
];

/** The notices about one office or person. No two speak of the same day, so none can contradict another. */
export class Notices {
  private readonly spoken = new Set<Day>();
  private readonly facts: Fact<readonly Day[]>[] = [];

  constructor(
    private readonly task: Task,
    private readonly diary: Diary,
    private readonly words: Outage,
  ) {}

  /** Plants one about `day`, and perhaps a day or two beside it, if there is room. */
  about(day: Day): void {
    const { task, words } = this;
    const { random } = task;
    const length = random.integer(1, task.byLevel(1, 2, 3, 3, 3));
    const before = random.integer(0, length - 1);
    const days = times(length, (index) => addWorkdays(day, index - before));
    const { entry, out } = random.pick(STORIES.filter(({ from }) => from <= task.level)).tell(task, words, days);
    const touched = [...out(CAREFUL), ...out(() => true), ...days];
    if (touched.some((one) => this.spoken.has(one) || one <= task.company.today)) return;
    this.reserve(touched);
    this.diary.add(entry);
    this.facts.push(out);
  }

  /** Keeps notices away from days that something else speaks of. */
  reserve(days: readonly Day[]): void {
    for (const day of days) this.spoken.add(day);
  }

  out(fell: Fell): Set<Day> {
    return new Set(this.facts.flatMap((fact) => fact(fell)));
  }
}

export const noticeRule = ({ level }: Task): string | false =>
  level > 1 && "An entry's description overrides its title and its dates, and speaks for that entry alone.";
