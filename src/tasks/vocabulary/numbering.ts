import type { Team } from "../companies/company.js";
import { work } from "../companies/work.js";
import { redrawUnless } from "../family.js";
import type { Task } from "../task.js";

/** Gives a task's issues the numbers that the company's history left out, so that they sit among its own. */
export class Numbering {
  private readonly used = new Set<unknown>();

  constructor(private readonly task: Task) {}

  /** The free number that was given out nearest to `at`. */
  near(team: Team, at: number): number {
    const free = work(this.task.company)
      .get(team)!
      .free.filter((slot) => !this.used.has(slot));
    redrawUnless(free.length > 0, "the team has no free number");
    const nearest = free.reduce((best, slot) => (Math.abs(slot.at - at) < Math.abs(best.at - at) ? slot : best));
    this.used.add(nearest);
    return nearest.number;
  }
}
