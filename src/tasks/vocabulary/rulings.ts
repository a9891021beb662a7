// Rules and decisions that were amended after they were written down, by those who may and those who may not.
import type { Person } from "../companies/company.js";
import { addDays, addWorkdays, type Day, daysBetween, isWeekend, mondayOf } from "../days.js";
import { CAREFUL, type Fact, type Fell } from "../family.js";
import type { Level, Task } from "../task.js";
import { capitalise, sentences, times } from "../text.js";
import type { Board } from "./board.js";

export interface Ruling<Value> {
  /** What the written rule says. */
  readonly first: Value;
  /** What it might be changed to. */
  readonly others: readonly Value[];
  /** The rule as a clause that is whole by itself, in other words each time: "crashes go to Ada Larkfold". */
  clause(value: Value): string;
  /** What the rule is about, as a noun: "who gets crashes". */
  readonly about: string;
  /** How many times it is spoken of again, up to 5. */
  readonly twists: number;
}

interface Occasion {
  readonly day: Day;
  readonly at: number;
  /** Whose word counts on that day. */
  readonly speaker: Person;
  readonly clause: string;
  readonly about: string;
  /** A clause for another value, which does not come to hold. */
  readonly rival: string;
}

interface Twist {
  readonly from: Level;
  readonly binds: boolean;
  /** Made by an agent that takes it the other way. */
  readonly mistake: string;
  /** Nothing that binds may follow, or their order would be in doubt. */
  readonly isFinal?: boolean;
  fits?(day: Day, today: Day): boolean;
  plant(task: Task, board: Board, occasion: Occasion): void;
}

const WEEKS = [
  "",
  "a week",
  "two weeks",
  "three weeks",
  "four weeks",
  "five weeks",
  "six weeks",
  "seven weeks",
  "eight weeks",
];

const decree = ({ say }: Task, clause: string): string =>
  say`{{From now on|As of today|Starting now|Going forward}, ${clause}.|{I have thought about this some more|After talking it over|Having looked at how it is going}: ${clause}.|{Decided|Heads up|Small change|For the record}: ${clause}.|${capitalise(clause)}. {That is a change, I know.|This replaces what we had.|Effective immediately.}}`;

const proposal = ({ say }: Task, clause: string): string =>
  say`{{Could we agree|Shall we say|Would anyone mind if we said|Can I suggest} that ${clause}?|{I think it would be better if we said|My proposal is|I would like it to be the case} that ${clause}.|{Idea|Thought|Suggestion}: ${clause}.}`;

/** A day in words that take some working out at the higher levels. */
function dayFrom(task: Task, said: Day, meant: Day): string {
  const weeks = daysBetween(said, meant) / 7;
  return task.level >= 4 && WEEKS[weeks] ? `${WEEKS[weeks]} from today` : task.date(meant);
}

const TWISTS: readonly Twist[] = [
  {
    ...{ from: 1, binds: true, mistake: "Keeps to what was first written, though it was changed" },
    plant: (task, board, { speaker, at, clause }) => board.post(speaker, at, decree(task, clause)),
  },
  {
    ...{ from: 2, binds: false, mistake: "Follows someone who has no say" },
    plant(task, board, { speaker, at, clause }) {
      const { say } = task;
      const hearsay = say`{I gather from|I am fairly sure I heard from|Word from} ${speaker.name}: ${clause}.`;
      const talk = board.post(task.bystander(), at, task.random.chance(0.5) ? decree(task, clause) : hearsay);
      if (task.random.chance(0.4))
        talk.reply(task.bystander(), task.soonAfter(at), say`{Agreed|Makes sense|Sounds right to me|Yes, good}.`);
    },
  },
  {
    ...{ from: 3, binds: true, mistake: "Misses that a proposal was agreed to" },
    plant(task, board, { speaker, at, clause }) {
      const yes = task.say`{Yes, let us do that.|Fine by me, consider it changed.|I was going to say no, but you are right. Go ahead.|No objection. That is how it is from now on.|Cannot argue with that. Adopted.}`;
      board.post(task.bystander(), at, proposal(task, clause)).reply(speaker, task.soonAfter(at), yes);
    },
  },
  {
    ...{ from: 3, binds: false, mistake: "Follows a proposal that was not agreed to" },
    plant(task, board, { speaker, at, clause }) {
      const no = task.say`{I see the appeal, but no.|Good thought. We are leaving it as it is, though.|Yes, I wondered about that too, and decided against it.|Let me sleep on it. Nothing changes unless I say so.|Agreed that it is not ideal, but I am not changing it.}`;
      board.post(task.bystander(), at, proposal(task, clause)).reply(speaker, task.soonAfter(at), no);
    },
  },
  {
    ...{ from: 3, binds: false, mistake: "Misses that a change was taken back" },
    plant(task, board, { speaker, day, at, clause, about }) {
      const { say } = task;
      const talk = board.post(speaker, at, decree(task, clause));
      if (task.random.chance(0.4)) {
        return talk.reply(
          speaker,
          task.soonAfter(at),
          say`{On second thoughts, ignore what I just said.|Scrap that, I had the wrong numbers in front of me.|I spoke too soon and take that back.} {Things stay as they were.|No change after all.}`,
        );
      }
      const undo = say`{{Please forget|I withdraw|I am taking back} what I said on ${task.date(day)} about ${about}|My last message about ${about} was {a mistake|premature}}. {We go back to what held just before it.|Treat it as never sent.}`;
      board.post(speaker, task.on(addWorkdays(day, 1)), undo);
    },
  },
  {
    ...{ from: 4, binds: true, mistake: "Follows a proposal that was answered with something else" },
    plant(task, board, { speaker, at, clause, rival }) {
      const instead = task.say`{Not quite, but it does need changing|Close. What we will do instead|I would go another way}: ${clause}.`;
      board.post(task.bystander(), at, proposal(task, rival)).reply(speaker, task.soonAfter(at), instead);
    },
  },
  {
    ...{ from: 4, binds: false, mistake: "Applies a change whose day has not come" },
    plant(task, board, { speaker, day, at, clause }) {
      const start = dayFrom(task, day, addDays(day, 7 * Math.ceil((daysBetween(day, task.company.today) + 2) / 7)));
      board.post(
        speaker,
        at,
        task.say`{{Starting|With effect from} ${start}, ${clause}.|${capitalise(clause)}, but only starting ${start}.}`,
      );
    },
  },
  {
    ...{ from: 4, binds: true, isFinal: true, mistake: "Overlooks a change that was announced ahead and has begun" },
    fits: (day, today) => daysBetween(day, today) >= 9,
    plant(task, board, { speaker, day, at, clause }) {
      const start = dayFrom(task, day, addDays(day, 7 * Math.floor((daysBetween(day, task.company.today) - 2) / 7)));
      board.post(
        speaker,
        at,
        task.say`{{Starting|With effect from} ${start}, ${clause}.|${capitalise(clause)}, but only starting ${start}.}`,
      );
    },
  },
  {
    ...{ from: 4, binds: false, mistake: "Applies an exception that has run out" },
    fits: (day, today) => daysBetween(day, today) >= 9,
    plant(task, board, { speaker, day, at, clause }) {
      const end = dayFrom(task, day, addDays(day, 7 * Math.floor((daysBetween(day, task.company.today) - 2) / 7)));
      const span =
        day < mondayOf(task.company.today) && task.random.chance(0.3) ? "for this week only" : `until ${end}`;
      board.post(
        speaker,
        at,
        task.say`{As a trial|As a stopgap|Temporarily}, ${span}, ${clause}. {After that it lapses by itself.|Then back to normal.}`,
      );
    },
  },
  {
    ...{ from: 5, binds: true, isFinal: true, mistake: "Overlooks an exception that is still running" },
    plant(task, board, { speaker, day, at, clause }) {
      const end = dayFrom(task, day, addDays(day, 7 * Math.ceil((daysBetween(day, task.company.today) + 2) / 7)));
      board.post(
        speaker,
        at,
        task.say`{As a trial|As a stopgap|Temporarily}, until ${end}, ${clause}. {After that it lapses by itself.|Then back to normal.}`,
      );
    },
  },
];

/** Rules are amended within this many days, so what they amend must be written earlier. */
export const AMENDING_DAYS = 40;
const AWAY = { from: -27, to: -15 };

/** One person's say over a subject, exercised on one or more boards. */
export class Authority {
  private readonly boards: readonly Board[];
  private readonly deputy: Person | undefined;

  /** `subject` is a noun: "the triage rules". */
  constructor(
    private readonly task: Task,
    readonly owner: Person,
    private readonly subject: string,
    ...boards: Board[]
  ) {
    this.boards = boards;
    if (task.level < 5) return;
    this.deputy = task.person();
    const span = `from ${task.date(task.day(AWAY.from))} to ${task.date(task.day(AWAY.to))}`;
    const notice = task.say`{I am travelling|I will be at a course|I am tied up} ${span}. {For those days only|During that time, and no longer}, ${this.deputy.name} {speaks for me on|can decide for me on} ${subject}, and what is decided then stands afterwards.`;
    boards[0]!.post(owner, task.past(-AWAY.from + 2, -AWAY.from + 6), notice);
  }

  /** Says whose word counts and where. The prompt or the written rules must hold it. */
  get charter(): string {
    const { owner, subject, task } = this;
    return sentences(
      `Only ${owner.name}${task.level >= 5 ? ", or a stand-in whom they name," : ""} can change ${subject}, by saying so or agreeing in ${this.boards.map(({ label }) => label).join(" or in ")}.`,
      task.level >= 3 ? "Replies count too. Go by what is in force today." : "Their latest word holds.",
    );
  }

  /** Plants the later history of a rule, and gives what holds today. */
  rule<Value>({ first, others, clause, about, twists }: Ruling<Value>): Fact<Value> {
    const { task } = this;
    const { random } = task;
    const steps: ((value: Value, fell: Fell) => Value)[] = [];
    const fact: Fact<Value> = (fell) => steps.reduce((value, step) => step(value, fell), first);
    const unused = random.shuffle(others.filter((value) => value !== first));
    const another = (...not: Value[]): Value =>
      unused.pop() ??
      random.pick([first, ...others].filter((value) => value !== fact(CAREFUL) && !not.includes(value)));
    let isSettled = false;
    for (const day of this.occasions(twists)) {
      const isAway = this.deputy && day >= task.day(AWAY.from) && day <= task.day(AWAY.to);
      const [at, board, value] = [task.on(day), random.pick(this.boards), another()];
      if (this.deputy && !isAway && random.chance(0.15)) {
        board.post(this.deputy, at, decree(task, clause(value)));
        steps.push((before, fell) => (fell("Follows a stand-in outside the days given") ? value : before));
        continue;
      }
      const fitting = TWISTS.filter(
        (one) => one.from <= task.level && !(isSettled && one.binds) && (one.fits?.(day, task.company.today) ?? true),
      );
      // A rule that is spoken of once is changed more often than not.
      const binding = fitting.filter(({ binds }) => binds);
      const twist = random.pick(steps.length === 0 && random.chance(0.5) ? binding : fitting);
      const rival = clause(random.pick([first, ...others].filter((other) => other !== value)));
      twist.plant(task, board, {
        day,
        at,
        speaker: isAway ? this.deputy : this.owner,
        clause: clause(value),
        about,
        rival,
      });
      isSettled ||= twist.isFinal === true;
      const isUnheard = (fell: Fell): boolean => Boolean(isAway) && twist.binds && fell("Ignores the stand-in");
      steps.push((before, fell) => (twist.binds !== fell(twist.mistake) && !isUnheard(fell) ? value : before));
    }
    return fact;
  }

  /** Working days in order. Each, with the working day after it, is clear of the next and of the stand-in's first and last. */
  private occasions(count: number): Day[] {
    const { task } = this;
    const edges = this.deputy ? [task.day(AWAY.from), task.day(AWAY.to)] : [];
    const isClear = (day: Day): boolean => {
      const next = addWorkdays(day, 1);
      return !isWeekend(day) && next < task.company.today && edges.every((edge) => edge < day || edge > next);
    };
    const chosen: Day[] = [];
    for (const day of task.random.shuffle(times(AMENDING_DAYS - 2, (index) => task.day(-2 - index)).filter(isClear))) {
      if (chosen.length < count && chosen.every((other) => Math.abs(daysBetween(day, other)) >= 4)) chosen.push(day);
    }
    return chosen.sort();
  }
}
