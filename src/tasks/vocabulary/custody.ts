// Who has the say on one rule, as it is handed on, lent and declined.
import type { Person } from "../companies/company.js";
import { acceptance, excuse, handover } from "../companies/phrases.js";
import { addWorkdays, type Day } from "../days.js";
import type { Task } from "../task.js";
import type { Board } from "./board.js";

export const CUSTODY_RULE =
  "Whoever has the say on a single point may hand that point to a colleague, for good or for some days. Once the colleague accepts, they alone decide it, and what they decide stands afterwards.";

export class Custody {
  /** Those who had the say, or might be thought to have it. */
  private readonly claimants: Person[] = [];
  private loan: { readonly to: Person; readonly last: Day } | undefined;

  constructor(
    private readonly task: Task,
    private keeper: Person,
    private readonly stewards: readonly Person[],
    private readonly about: string,
  ) {}

  /** Days are asked about in order. */
  holderOn(day: Day): Person {
    return this.loan && day <= this.loan.last ? this.loan.to : this.keeper;
  }

  /** Someone who speaks on `day` as if they had the say, and has not. */
  pretenderOn(day: Day): Person | undefined {
    const others = this.claimants.filter((person) => person !== this.holderOn(day));
    return others.length > 0 ? this.task.random.pick(others.slice(-3)) : undefined;
  }

  /** Has the say offered to someone on `day`. A loan ends with `last`. */
  offer(board: Board, day: Day, last: Day): void {
    const { task, keeper } = this;
    const { random, say } = task;
    if (this.loan && day <= this.loan.last) return;
    const kind = random.pick(["taken", "taken", "taken", "lent", "declined", "not theirs to give"]);
    const giver = kind === "not theirs to give" ? this.pretenderOn(day) : keeper;
    if (!giver) return;
    const taker = random.pick(this.stewards.filter((person) => person !== keeper && person !== giver));
    const span = kind === "lent" ? ` from ${task.date(addWorkdays(day, 1))} through ${task.date(last)}` : "";
    const at = task.on(day);
    board
      .post(giver, at, handover(say, taker.name, this.about, span))
      .reply(taker, task.soonAfter(at), kind === "declined" ? excuse(say) : acceptance(say));
    this.claimants.push(keeper, taker);
    if (kind === "taken") this.keeper = taker;
    if (kind === "lent") this.loan = { to: taker, last };
  }
}
