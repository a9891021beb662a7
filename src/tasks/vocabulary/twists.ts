// The ways in which a rule is spoken of again. Each takes a day, and at most the two working days after it.
import type { Person } from "../companies/company.js";
import { agreement, decree, outcome, proposal, rejection, secondThoughts } from "../companies/phrases.js";
import { addDays, addWorkdays, type Day, daysBetween, mondayOf } from "../days.js";
import { redrawUnless } from "../redraw.js";
import type { Level, Task } from "../task.js";
import { capitalise } from "../text.js";
import type { Board } from "./board.js";

export interface Occasion {
  readonly day: Day;
  readonly at: number;
  readonly speaker: Person;
  readonly clause: string;
  readonly about: string;
  /** A clause for another value, which does not come to hold. */
  readonly rival: string;
}

export interface Twist {
  readonly levels: readonly [from: Level, to: Level];
  /** Whether the clause holds afterwards, if the speaker has the say. */
  readonly binds: boolean;
  /** Whether it is the other way round on the next working day. */
  readonly turns?: boolean;
  /** Made by an agent that takes it the other way. */
  readonly mistake: string;
  /** Nothing that binds may follow, or their order would be in doubt. */
  readonly isFinal?: boolean;
  fits?(day: Day, today: Day): boolean;
  plant(task: Task, board: Board, occasion: Occasion): void;
}

const WEEKS = ["", "a week", ..."two three four five six seven eight".split(" ").map((count) => `${count} weeks`)];
const TRIALS = "dry run,load test,spot check,pilot,fire drill,rehearsal,cost check,trial week,audit,survey".split(",");

/** A day in words that take some working out at the higher levels. */
export function dayFrom(task: Task, said: Day, meant: Day): string {
  const weeks = WEEKS[Math.abs(daysBetween(said, meant) / 7)];
  return task.level >= 4 && weeks ? `${weeks} ${meant > said ? "from" : "ago"} today` : task.date(meant);
}

/** A whole number of weeks after `day`, and clearly before or after today. */
function weeksOn(task: Task, day: Day, side: "before today" | "after today"): string {
  const days = daysBetween(day, task.company.today);
  const weeks = side === "before today" ? Math.floor((days - 2) / 7) : Math.ceil((days + 2) / 7);
  return dayFrom(task, day, addDays(day, 7 * weeks));
}

const starting = ({ say }: Task, start: string, clause: string): string =>
  say`{{Starting|With effect from} ${start}, ${clause}.|${capitalise(clause)}, but only starting ${start}.}`;

const lasting = ({ say }: Task, span: string, clause: string): string =>
  say`{As a trial|As a stopgap|Temporarily}, ${span}, ${clause}. {After that it lapses by itself.|Then back to normal.}`;

const withdrawal = (task: Task, { day, about }: Occasion): string =>
  task.say`{{Please forget|I withdraw|I am taking back} what I said on ${task.date(day)} about ${about}|My last message about ${about} was {a mistake|premature}}. {We go back to what held just before it.|Treat it as never sent.}`;

/** Gives each person's trial to one rule only. */
class Trials {
  private readonly unused: [Person, string][];

  constructor(task: Task) {
    this.unused = task.random.shuffle(
      task.bystanders.flatMap((person) => TRIALS.map((trial): [Person, string] => [person, trial])),
    );
  }

  next(): [Person, string] {
    redrawUnless(this.unused.length > 0, "too many changes rest on a condition");
    return this.unused.pop()!;
  }
}

/** A change that rests on what someone else reports, in a message that does not mention the rule. */
const conditional = (wentWell: boolean, days: 1 | 2): Twist => ({
  levels: [5, 5],
  binds: wentWell && days === 1,
  mistake: "Misjudges whether the condition of a change was met",
  plant(task, board, { speaker, day, at, clause }) {
    const [{ say }, [witness, trial]] = [task, task.stage(Trials).next()];
    const condition = say`${witness.name} {reports|tells us} {by the end of|no later than} ${task.date(addWorkdays(day, 1))} that their ${trial} {went well|was a success}`;
    board.post(
      speaker,
      at,
      say`{If ${condition}, then ${clause}. Otherwise nothing changes.|${capitalise(clause)}, but only if ${condition}.}`,
    );
    board.post(witness, task.on(addWorkdays(day, days)), outcome(say, trial, wentWell));
  },
});

const isWeeksAgo = (day: Day, today: Day): boolean => daysBetween(day, today) >= 9;

export const CHANGE: Twist = {
  ...{ levels: [1, 5], binds: true, mistake: "Keeps to what was first written, though it was changed" },
  plant: (task, board, { speaker, at, clause }) => board.post(speaker, at, decree(task.say, clause)),
};

const TWISTS: readonly Twist[] = [
  CHANGE,
  {
    ...{ levels: [2, 5], binds: false, mistake: "Follows someone who has no say" },
    plant(task, board, { speaker, at, clause }) {
      const { say } = task;
      const hearsay = say`{I gather from|I am fairly sure I heard from|Word from} ${speaker.name}: ${clause}.`;
      const talk = board.post(task.bystander(), at, task.random.chance(0.5) ? decree(say, clause) : hearsay);
      if (task.random.chance(0.4))
        talk.reply(task.bystander(), task.soonAfter(at), say`{Agreed|Makes sense|Sounds right to me|Yes, good}.`);
    },
  },
  {
    ...{ levels: [3, 5], binds: true, mistake: "Misses that a proposal was agreed to" },
    plant: (task, board, { speaker, at, clause }) =>
      board
        .post(task.bystander(), at, proposal(task.say, clause))
        .reply(speaker, task.soonAfter(at), agreement(task.say)),
  },
  {
    ...{ levels: [3, 5], binds: false, mistake: "Follows a proposal that was not agreed to" },
    plant: (task, board, { speaker, at, clause }) =>
      board
        .post(task.bystander(), at, proposal(task.say, clause))
        .reply(speaker, task.soonAfter(at), rejection(task.say)),
  },
  {
    ...{ levels: [3, 5], binds: false, mistake: "Misses that a change was taken back" },
    plant(task, board, occasion) {
      const { speaker, day, at, clause } = occasion;
      const talk = board.post(speaker, at, decree(task.say, clause));
      if (task.random.chance(0.4)) talk.reply(speaker, task.soonAfter(at), secondThoughts(task.say));
      else board.post(speaker, task.on(addWorkdays(day, 1)), withdrawal(task, occasion));
    },
  },
  {
    ...{ levels: [4, 5], binds: true, mistake: "Follows a proposal that was answered with something else" },
    plant(task, board, { speaker, at, clause, rival }) {
      const instead = task.say`{Not quite, but it does need changing|Close. What we will do instead|I would go another way}: ${clause}.`;
      board.post(task.bystander(), at, proposal(task.say, rival)).reply(speaker, task.soonAfter(at), instead);
    },
  },
  {
    ...{ levels: [4, 5], binds: false, mistake: "Applies a change whose day has not come" },
    plant: (task, board, { speaker, day, at, clause }) =>
      board.post(speaker, at, starting(task, weeksOn(task, day, "after today"), clause)),
  },
  {
    ...{ levels: [4, 4], binds: true, isFinal: true, fits: isWeeksAgo },
    mistake: "Overlooks a change that was announced ahead and has begun",
    plant: (task, board, { speaker, day, at, clause }) =>
      board.post(speaker, at, starting(task, weeksOn(task, day, "before today"), clause)),
  },
  {
    ...{ levels: [4, 4], binds: false, fits: isWeeksAgo, mistake: "Applies an exception that has run out" },
    plant(task, board, { speaker, day, at, clause }) {
      const isShort = day < mondayOf(task.company.today) && task.random.chance(0.3);
      const span = isShort ? "for this week only" : `until ${weeksOn(task, day, "before today")}`;
      board.post(speaker, at, lasting(task, span, clause));
    },
  },
  {
    ...{ levels: [5, 5], binds: true, turns: true },
    mistake: "Overlooks a change that was announced ahead and has begun",
    plant: (task, board, { speaker, day, at, clause }) =>
      board.post(speaker, at, starting(task, task.date(addWorkdays(day, 2)), clause)),
  },
  {
    ...{ levels: [5, 5], binds: false, turns: true, mistake: "Applies an exception that has run out" },
    plant: (task, board, { speaker, day, at, clause }) =>
      board.post(speaker, at, lasting(task, `from now through ${task.date(addWorkdays(day, 2))}`, clause)),
  },
  {
    ...{ levels: [5, 5], binds: true, isFinal: true, mistake: "Overlooks an exception that is still running" },
    fits: (day, today) => !isWeeksAgo(day, today),
    plant: (task, board, { speaker, day, at, clause }) =>
      board.post(speaker, at, lasting(task, `until ${weeksOn(task, day, "after today")}`, clause)),
  },
  {
    ...{ levels: [5, 5], binds: true, mistake: "Misses that a change was withdrawn and then restored" },
    plant(task, board, occasion) {
      const { speaker, day, at, clause } = occasion;
      const later = task.on(addWorkdays(day, 1));
      const again = task.say`{I was too quick there: the change stands after all.|I should not have withdrawn it. The change does hold.}`;
      board.post(speaker, at, decree(task.say, clause));
      board.post(speaker, later, withdrawal(task, occasion)).reply(speaker, task.soonAfter(later), again);
    },
  },
  conditional(true, 1),
  conditional(false, 1),
  conditional(true, 2),
];

export function twistsAt(level: Level): Twist[] {
  return TWISTS.filter(({ levels: [from, to] }) => from <= level && level <= to);
}
