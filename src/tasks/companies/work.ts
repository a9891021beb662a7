// The issues in a company's history, which every service that mentions one takes from here.
import { type Day, addDays, addWorkdays, DAY, HOUR, isWeekend, timeOn } from "../days.js";
import type { Random } from "../random.js";
import { sortBy, times } from "../text.js";
import { type Company, HISTORY_DAYS, perCompany, type Person, type Team } from "./company.js";
import { titleOf } from "./problems.js";

export type Progress = "backlog" | "todo" | "doing" | "done" | "dropped";

export interface WorkItem {
  readonly team: Team;
  readonly number: number;
  /** `RTE-12`. */
  readonly key: string;
  readonly title: string;
  readonly isBug: boolean;
  readonly progress: Progress;
  readonly creator: Person;
  readonly assignee: Person | undefined;
  readonly project: string | undefined;
  readonly createdAt: number;
}

/** An issue's number, with the time at which it was given out. */
export interface Slot {
  readonly number: number;
  readonly at: number;
}

/** A time in office hours on `day`. */
export function during(company: Company, random: Random, day: Day): number {
  return timeOn(company.place.zone, day, 9) + Math.floor(random.fraction() * 8 * HOUR);
}

/** A time in office hours, on a working day at least `least` and at most about `most` days ago. */
export function pastTime(company: Company, random: Random, least = 1, most = HISTORY_DAYS): number {
  const day = addDays(company.today, -random.integer(Math.max(1, least), most));
  return during(company, random, isWeekend(day) ? addWorkdays(day, -1) : day);
}

export function choreTitle(company: Company, random: Random, team: Team): string {
  const { say } = random;
  if (team.kind === "product") {
    const part = random.pick(team.parts);
    return say`{Add {filters|bulk actions|an empty state|usage metrics|tooltips|a preview|undo|saved views} to|{Redesign|Document|Simplify|Profile|Translate|Write tests for|Tidy the settings of|Split up}|Remove the old {flag|layout|endpoint} from|Interview {five|three|new} customers about} the ${part}`;
  }
  const [subject, { city }] = [random.pick(company.trade.subjects), random.pick(company.people)];
  return say`{{Replace|Order|Label|Count|Repair} the {monitors|chairs|headsets|whiteboards|door badges|projector cables|desk lamps} in ${city}|{Write up|Collect feedback on|Prepare slides about|Book a room to discuss|Tidy the notes on|Draft a survey about} ${subject}|{Refresh|Proofread|Reformat} the ${team.name} {welcome pack|glossary|org chart|templates|intranet page}}`;
}

function workOf(company: Company, team: Team): { items: WorkItem[]; free: Slot[] } {
  const random = company.random(`work ${team.key}`);
  const peers = company.teams.filter(({ kind }) => kind === team.kind).length;
  const count = Math.ceil(company.volume.issues / peers / (team.kind === "office" ? 2 : 1));
  // About half of the numbers are left for tasks, whose issues then sit among the company's own.
  const moments = times(count + Math.max(count, 130), () => pastTime(company, random));
  const slots = random.shuffle(sortBy(moments, (at) => at).map((at, index) => ({ number: index + 1, at })));
  const problems = company.problems.history.filter(({ part }) => team.parts.includes(part));
  const projects = company.projects.filter((project) => project.team === team);
  const items = slots.slice(0, count).map(({ number, at }): WorkItem => {
    const isBug = problems.length > 0 && random.chance(0.5);
    const isOld = at < company.now - 40 * DAY;
    const progress = random.pick<Progress>(
      isOld ? ["done", "done", "done", "dropped", "backlog"] : ["backlog", "todo", "todo", "doing", "done"],
    );
    return {
      ...{ team, number, key: `${team.key}-${number}`, isBug, progress, createdAt: at },
      title: isBug ? titleOf(random, random.pick(problems)) : choreTitle(company, random, team),
      creator: random.pick(random.chance(0.7) ? team.members : company.people),
      assignee: progress === "backlog" && random.chance(0.7) ? undefined : random.pick(team.members),
      project: projects.length > 0 && random.chance(0.5) ? random.pick(projects).name : undefined,
    };
  });
  return { items: sortBy(items, ({ number }) => number), free: sortBy(slots.slice(count), ({ number }) => number) };
}

/** By team: its issues, and the numbers that it left out. */
export const work = perCompany((company) => new Map(company.teams.map((team) => [team, workOf(company, team)])));

export function workItems(company: Company, kind: Team["kind"]): WorkItem[] {
  return [...work(company)].flatMap(([team, { items }]) => (team.kind === kind ? items : []));
}
