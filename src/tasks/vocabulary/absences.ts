// Who is away on a day, as people announce it, and then change their plans.
import type { Person } from "../companies/company.js";
import { addDays, addWorkdays, type Day, mondayOf } from "../days.js";
import type { Fell } from "../family.js";
import type { Level, Task } from "../task.js";
import type { Board } from "./board.js";

interface Story {
  readonly from: Level;
  readonly isAway: boolean;
  readonly mistake: string;
  plant(task: Task, board: Board, person: Person, day: Day): void;
}

const leave = (task: Task, from: Day, to: Day): string =>
  task.say`{I am {off|on leave|away|out}|Taking time off|I will be {on holiday|unreachable|in the hills}} {from ${task.date(from)} through ${task.date(to)}|from ${task.date(from)}, back at work on ${task.date(addWorkdays(to, 1))}}.`;

const shifted = (task: Task, day: Day, least: number, most: number): Day =>
  addWorkdays(day, task.random.integer(least, most));
const early = (task: Task): number => task.past(18, 30);
const late = (task: Task): number => task.past(1, 3);

const STORIES: readonly Story[] = [
  {
    ...{ from: 1, isAway: true, mistake: "Overlooks that someone is away" },
    plant: (task, board, person, day) =>
      board.post(person, early(task), leave(task, shifted(task, day, -3, -1), shifted(task, day, 1, 4))),
  },
  {
    ...{ from: 1, isAway: false, mistake: "Takes leave on other days for an absence" },
    plant(task, board, person, day) {
      const from = task.random.chance(0.5) ? shifted(task, day, -8, -5) : shifted(task, day, 1, 4);
      board.post(person, early(task), leave(task, from, shifted(task, from, 2, 4)));
    },
  },
  {
    ...{ from: 3, isAway: false, mistake: "Misses that leave was called off" },
    plant(task, board, person, day) {
      const talk = board.post(person, early(task), leave(task, shifted(task, day, -1, 0), shifted(task, day, 1, 4)));
      const text = task.say`{My trip fell through, so I am working as usual after all.|Change of plan: the leave I mentioned is put off until next year.|The holiday is cancelled, sadly. Count me in on all of those days.}`;
      if (task.random.chance(0.5)) talk.reply(person, task.past(5, 12), text);
      else board.post(person, task.past(5, 12), text);
    },
  },
  {
    ...{ from: 3, isAway: true, mistake: "Misses that leave was made longer" },
    plant(task, board, person, day) {
      const to = shifted(task, day, -1, -1);
      const talk = board.post(person, early(task), leave(task, shifted(task, to, -4, -2), to));
      const more = task.say`{I am adding|I have tacked on|Make that} {two|three|four} more working days at the end of my leave.`;
      if (task.random.chance(0.5)) talk.reply(person, task.past(8, 14), more);
      else board.post(person, task.past(8, 14), more);
    },
  },
  {
    ...{ from: 4, isAway: true, mistake: "Takes a notice for its writer's own" },
    plant(task, board, person, day) {
      const back = task.date(shifted(task, day, 2, 4));
      board.post(
        task.bystander(),
        late(task),
        task.say`{Passing this on for|A message from|On behalf of} ${person.name}, who {is unwell|has a family matter|was called for jury duty}: out from now, and back on ${back}.`,
      );
    },
  },
  {
    ...{ from: 4, isAway: false, mistake: "Takes working elsewhere for an absence" },
    plant(task, board, person, day) {
      const span = `from ${task.date(shifted(task, day, -2, 0))} through ${task.date(shifted(task, day, 1, 3))}`;
      board.post(
        person,
        early(task),
        task.say`I am {away from the office|out of town|at my parents'} ${span}, {but working normal hours|though not on leave: business as usual}.`,
      );
    },
  },
  {
    ...{ from: 4, isAway: true, mistake: "Reads next week from today, and not from the day it was said" },
    plant(task, board, person, day) {
      const week = mondayOf(day) > mondayOf(task.company.today) ? 2 : task.random.integer(1, 2);
      const said = addDays(mondayOf(day), task.random.integer(0, 3) - 7 * week);
      const when =
        said < task.company.today
          ? week === 1
            ? "next week"
            : "the week after next"
          : `the week of ${task.date(mondayOf(day))}`;
      board.post(
        person,
        said < task.company.today ? task.on(said) : early(task),
        task.say`{I am off for the whole of|On leave for all of|Do not look for me at any point in} ${when}.`,
      );
    },
  },
  {
    ...{ from: 5, isAway: false, mistake: "Takes leave on other days for an absence" },
    plant(task, board, person) {
      const said = addDays(mondayOf(task.company.today), task.random.integer(0, 3) - 14);
      board.post(
        person,
        task.on(said),
        task.say`{I am off for the whole of|On leave for all of|Do not look for me at any point in} next week.`,
      );
    },
  },
];

export type Absences = (person: Person, fell: Fell) => boolean;

/** Has each of `people` say something of their plans, and gives who is away on `day`: today, or a working day soon. */
export function absences(task: Task, board: Board, people: readonly Person[], day: Day = task.company.today): Absences {
  const stories = task.random.shuffle(STORIES.filter(({ from }) => from <= task.level));
  const told = new Map(people.map((person, index) => [person, stories[index % stories.length]!]));
  for (const [person, story] of told) story.plant(task, board, person, day);
  return (person, fell) => {
    const story = told.get(person);
    return story !== undefined && story.isAway !== fell(story.mistake);
  };
}
