// Changes that refer to what a rule said on an earlier day, so that its whole history matters and not only its end.
import type { Day } from "../days.js";
import { CAREFUL, type Fact } from "../family.js";
import type { Task } from "../task.js";
import { dayFrom } from "./twists.js";

interface Rule<Value> {
  readonly first: Value;
  readonly others: readonly Value[];
  readonly about: string;
  clause(value: Value): string;
}

/** A day on which there is no doubt what a rule said. */
interface Moment<Value> {
  readonly rule: Rule<Value>;
  readonly day: Day;
  readonly value: Fact<Value>;
}

export interface Reference<Value> {
  readonly text: string;
  /** What the rule says afterwards. */
  readonly value: Fact<Value>;
}

/** References go to the newest moments, which have the most behind them. */
const NEWEST = 12;

export class Past {
  private readonly moments: Moment<unknown>[] = [];

  constructor(private readonly task: Task) {}

  note<Value>(rule: Rule<Value>, day: Day, value: Fact<Value>): void {
    this.moments.push({ rule, day, value });
  }

  /** A change on `day`: back to an earlier value, or to `fresh` on a condition. */
  reference<Value>(rule: Rule<Value>, day: Day, before: Fact<Value>, fresh: Value): Reference<Value> | undefined {
    const { random } = this.task;
    const earlier = this.moments.filter((moment) => moment.day < day);
    // One rule can borrow from another only if both choose among the same values.
    const lenders = earlier.filter(
      (moment) => moment.rule.others === rule.others && moment.value(CAREFUL) !== before(CAREFUL),
    ) as Moment<Value>[];
    if (lenders.length > 0 && random.chance(0.5)) return this.borrowing(rule, day, random.pick(lenders.slice(-NEWEST)));
    if (earlier.length === 0) return undefined;
    const moment = random.pick(earlier.slice(-NEWEST));
    const { first, others, clause } = moment.rule;
    const tested = random.chance(0.5) ? moment.value(CAREFUL) : random.pick([first, ...others]);
    const condition = this.task
      .say`{the rule in force|what stood|the ruling that applied} ${this.when(day, moment)} was that ${clause(tested)}`;
    return {
      text: this.task
        .say`{I have lost track.|Let us keep things consistent.|One depends on the other.} If ${condition}, then from now on ${rule.clause(fresh)}. {Otherwise nothing changes|If not, this stays as it is}.`,
      value: (fell) => (moment.value(fell) === tested ? fresh : before(fell)),
    };
  }

  private borrowing<Value>({ about }: Rule<Value>, day: Day, moment: Moment<Value>): Reference<Value> {
    const [{ say }, when] = [this.task, this.when(day, moment)];
    const text =
      moment.rule.about === about
        ? say`{On|As for} ${about}: {we go back to|I am restoring, for good,|from now on it is again} {what was in force|whatever applied} ${when}.`
        : say`{On|As for} ${about}: from now on the answer is {the one that was in force|whichever applied} ${when} for ${moment.rule.about}.`;
    return { text, value: moment.value };
  }

  private when(said: Day, { day }: Moment<unknown>): string {
    const words = dayFrom(this.task, said, day);
    return words.endsWith("today") ? words : `on ${words}`;
  }
}
