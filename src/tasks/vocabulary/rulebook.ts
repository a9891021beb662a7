import type { Person } from "../companies/company.js";
import type { Fact } from "../family.js";
import type { Task } from "../task.js";
import { bullets, capitalise, paragraphs, sentences, times } from "../text.js";
import type { Board } from "./board.js";
import { AMENDING_DAYS, Authority, type Ruling } from "./rulings.js";

/** Where a service keeps written rules, and where changes to them are announced. */
export interface Shelf {
  /** Completes "The rules are written down ...". */
  readonly where: string;
  board(): Board;
  /** Must let whoever knows the rulebook's name find `text`. */
  keep(by: Person, at: number, text: string): void;
}

/** Rules that the prompt gives at level 1, and at higher levels only names: they have to be found, and have changed. */
export class Rulebook {
  readonly owner: Person;
  private readonly authority: Authority | undefined;

  /** `name` is plural and in lower case: "triage rules". */
  constructor(
    private readonly task: Task,
    private readonly name: string,
    private readonly shelf: Shelf,
  ) {
    this.owner = task.person();
    const boards = times(task.byLevel(0, 1, 1, 1, 2), () => shelf.board());
    if (task.level > 1) this.authority = new Authority(task, this.owner, `the ${name}`, ...boards);
  }

  /** One of the rules. Of many that are alike, only a `share` should have a history. */
  rule<Value>(ruling: Omit<Ruling<Value>, "twists">, share = 1): Fact<Value> {
    const { task, authority } = this;
    if (!authority || !task.random.chance(share)) return () => ruling.first;
    const [least, most] = task.byLevel([0, 0], [1, 1], [1, 2], [2, 3], [3, 4]);
    return authority.rule({ ...ruling, twists: task.random.integer(least!, most!) });
  }

  /** Writes the rules down as they first were, and gives what the prompt says of them. */
  publish(lines: readonly (string | false | undefined)[]): string {
    const { task, name, authority, shelf } = this;
    if (!authority) return sentences(`These are the ${name}.`, ...lines);
    const text = paragraphs(capitalise(name), bullets(lines), authority.charter);
    shelf.keep(this.owner, task.past(AMENDING_DAYS + 3, AMENDING_DAYS + 25), text);
    return `The ${name} are written down ${shelf.where}; follow them as they stand today.`;
  }
}
