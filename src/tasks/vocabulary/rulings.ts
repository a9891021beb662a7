// Rules and decisions that were amended after they were written down, by those who may and those who may not.
import type { Person } from "../companies/company.js";
import { addWorkdays, type Day, daysBetween, isWeekend } from "../days.js";
import { CAREFUL, type Fact, type Fell } from "../family.js";
import type { Task } from "../task.js";
import { sentences, times } from "../text.js";
import type { Board } from "./board.js";
import { Custody, CUSTODY_RULE } from "./custody.js";
import { Past, type Reference } from "./past.js";
import { CHANGE, type Twist, twistsAt } from "./twists.js";

export interface Ruling<Value> {
  /** What the written rule says. */
  readonly first: Value;
  /** What it might be changed to. */
  readonly others: readonly Value[];
  /** The rule as a clause that is whole by itself, in other words each time: "crashes go to Ada Larkfold". */
  clause(value: Value): string;
  /** What the rule is about, as a noun that fits no other rule and follows "deciding": "who gets crashes". */
  readonly about: string;
  /** How many times it is spoken of again, up to 5. Level 5 has about twice as many. */
  readonly twists: number;
}

/** Rules are amended within this many days, so what they amend must be written earlier. */
export const AMENDING_DAYS = 40;
/** The working days that a twist may take. */
const TWIST_DAYS = 3;

const LOOKING_BACK: Twist = { ...CHANGE, mistake: "Misses a change that refers to an earlier day" };

/** Rules refer to each other's pasts, so one value may be asked for very often. */
function remembered<Value>(fact: Fact<Value>): Fact<Value> {
  const known = new WeakMap<Fell, Value>();
  return (fell) => (known.has(fell) ? known : known.set(fell, fact(fell))).get(fell)!;
}

/** One person's say over a subject, exercised on one or more boards. */
export class Authority {
  private readonly boards: readonly Board[];
  /** Those to whom a point may be handed. */
  private readonly stewards: readonly Person[];
  private readonly past: Past;

  /** `subject` is a noun: "the triage rules". */
  constructor(
    private readonly task: Task,
    readonly owner: Person,
    private readonly subject: string,
    ...boards: Board[]
  ) {
    this.boards = [...new Set(boards)];
    this.stewards = task.cast(task.level >= 5 ? 8 : 0);
    this.past = new Past(task);
  }

  /** Says whose word counts and where. The prompt or the written rules must hold it. */
  get charter(): string {
    const { owner, subject, task } = this;
    const how = `by saying so or agreeing in ${this.boards.map(({ label }) => label).join(" or in ")}`;
    return sentences(
      task.level >= 5
        ? `The say on ${subject} starts with ${owner.name}. Only who has the say can make a change, ${how}. ${CUSTODY_RULE}`
        : `Only ${owner.name} can change ${subject}, ${how}.`,
      task.level >= 3 ? "Replies count too. Go by what is in force today." : "Their latest word holds.",
    );
  }

  /** Plants the later history of a rule, and gives what holds today. */
  rule<Value>(ruling: Ruling<Value>): Fact<Value> {
    const { first, others, clause, about, twists } = ruling;
    const { task, owner, past } = this;
    const { random, level } = task;
    const custody = new Custody(task, owner, this.stewards, about);
    const unused = random.shuffle(others.filter((value) => value !== first));
    const days = level >= 5 && twists > 0 ? this.slots(2 * twists + 1) : this.occasions(twists);
    let standing: Fact<Value> = () => first;
    let isSettled = false;
    for (const [index, day] of days.entries()) {
      const [before, at, board] = [standing, task.on(day), random.pick(this.boards)];
      const current = before(CAREFUL);
      const pretender = random.chance(0.3) ? custody.pretenderOn(day) : undefined;
      const speaker = pretender ?? custody.holderOn(day);
      const value = unused.pop() ?? random.pick([first, ...others].filter((other) => other !== current));
      const isLookingBack: boolean = level >= 5 && !isSettled && random.chance((0.9 * index) / days.length);
      const reference: Reference<Value> | undefined = isLookingBack
        ? past.reference(ruling, day, before, value)
        : undefined;
      const twist: Twist = reference ? LOOKING_BACK : this.twistOn(day, isSettled, index === 0);
      const rival = clause(random.pick([first, ...others].filter((other) => other !== value)));
      if (reference) board.post(speaker, at, reference.text);
      else twist.plant(task, board, { day, at, speaker, clause: clause(value), about, rival });
      const proposed = reference?.value ?? (() => value);
      isSettled ||= twist.isFinal === true;

      const isHeeded = (fell: Fell): boolean =>
        pretender
          ? fell("Follows someone whose say had ended or never began")
          : speaker === owner || !fell("Misses that a point was handed over");
      standing = remembered((fell) =>
        (twist.binds !== fell(twist.mistake) && isHeeded(fell) ? proposed : before)(fell),
      );
      if (level < 5) continue;
      const meanwhile: Fact<Value> = (fell) => (!twist.binds && isHeeded(fell) ? proposed : before)(fell);
      past.note(ruling, addWorkdays(day, twist.turns ? 1 : 2), twist.turns ? meanwhile : standing);
      const next = days[index + 1];
      if (next && random.chance(0.5))
        custody.offer(random.pick(this.boards), addWorkdays(day, 2), addWorkdays(next, 2));
    }
    return standing;
  }

  private twistOn(day: Day, isSettled: boolean, isFirst: boolean): Twist {
    const { level, random, company } = this.task;
    const fitting = twistsAt(level).filter(
      ({ binds, turns, fits }) => !(isSettled && (binds || turns)) && (fits?.(day, company.today) ?? true),
    );
    // A rule that is spoken of once is changed more often than not.
    return random.pick(isFirst && random.chance(0.5) ? fitting.filter(({ binds }) => binds) : fitting);
  }

  /** Working days in order. Each, with the working day after it, is clear of the next. */
  private occasions(count: number): Day[] {
    const { task } = this;
    const isClear = (day: Day): boolean => !isWeekend(day) && addWorkdays(day, 1) < task.company.today;
    const chosen: Day[] = [];
    for (const day of task.random.shuffle(times(AMENDING_DAYS - 2, (index) => task.day(-2 - index)).filter(isClear))) {
      if (chosen.length < count && chosen.every((other) => Math.abs(daysBetween(day, other)) >= 4)) chosen.push(day);
    }
    return chosen.sort();
  }

  /** The same, packed as closely as twists allow. */
  private slots(count: number): Day[] {
    const { task } = this;
    const shift = task.random.integer(0, TWIST_DAYS - 1);
    const all = times(AMENDING_DAYS / 4, (index) => addWorkdays(task.company.today, -TWIST_DAYS * (index + 1) - shift));
    const days = all.filter((day) => day >= task.day(-AMENDING_DAYS));
    return task.random.sample(days, Math.min(count, days.length)).sort();
  }
}
