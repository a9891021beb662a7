import type { FaultRule, ScriptStep } from "../environments/options.js";
import type { Row } from "../store/tables.js";
import type { SolutionCall } from "../protocol/solution.js";
import {
  type Company,
  type Firm,
  firmNamesOf,
  makeFirm,
  makePerson,
  type Person,
  surnamesOf,
} from "./companies/company.js";
import { CODENAMES, FIRST_NAMES } from "./companies/names.js";
import type { Problem } from "./companies/problems.js";
import { during, pastTime } from "./companies/work.js";
import { addDays, type Day, dayAt, dayText, MINUTE, weekdayOf } from "./days.js";
import { redrawUnless } from "./redraw.js";
import type { Random, Say } from "./random.js";
import { Source, type SourceOptions } from "./sources.js";

/** An assertion, or an `allow` entry. */
export type Spec = Readonly<Record<string, unknown>>;

export type Level = 1 | 2 | 3 | 4 | 5;

/** A task in the making: what a family draws from, and plants its facts in. */
export class Task {
  readonly say: Say;
  /** Who asks for the work. No cast has them. */
  readonly requester: Person;
  readonly setup: Record<string, Record<string, Row[]>> = {};
  readonly script: ScriptStep[] = [];
  readonly faults: FaultRule[] = [];
  /** Changes that are harmless, and assertions that hold whatever is done, such as a secret. */
  readonly allowed: Spec[] = [];
  readonly bans: Spec[] = [];
  /** Calls that the solution begins with, such as those that meet a rate limit. */
  readonly firstCalls: SolutionCall[] = [];
  /** Those whom no cast has. */
  readonly bystanders: readonly Person[];
  readonly newcomers: Person[] = [];
  readonly sources = new Map<string, Source>();
  private readonly taken = new Set<unknown>();
  private readonly stages = new Map<unknown, unknown>();

  constructor(
    readonly company: Company,
    readonly level: Level,
    readonly random: Random,
    readonly isTwin: boolean,
  ) {
    this.say = random.say;
    this.requester = this.person(({ role }) => role !== "admin");
    this.bystanders = this.cast(company.size === "small" ? 5 : 14, ({ role }) => role !== "admin");
    for (const { name } of company.projects) this.taken.add(name);
    for (const { short } of company.customers) this.taken.add(short);
    for (const { last } of company.people) this.taken.add(last);
    this.taken.add(company.name.split(" ")[0]);
  }

  byLevel<Value>(...values: [Value, Value, Value, Value, Value]): Value {
    return values[this.level - 1]!;
  }

  /** Items that no earlier call gave. */
  take<Item>(items: readonly Item[], count: number): Item[] {
    const free = items.filter((item) => !this.taken.has(item));
    redrawUnless(free.length >= count, "there are too few to draw from");
    const drawn = this.random.sample(free, count);
    for (const item of drawn) this.taken.add(item);
    return drawn;
  }

  cast(count: number, fits: (person: Person) => boolean = () => true): Person[] {
    return this.take(this.company.people.filter(fits), count);
  }

  person(fits?: (person: Person) => boolean): Person {
    return this.cast(1, fits)[0]!;
  }

  /** Someone whom no cast has, to make small talk and to say what does not count. */
  bystander(): Person {
    return this.random.pick(this.bystanders);
  }

  /** A person who is in every service of this task, and in none of the company's history. */
  newcomer(about: Partial<Pick<Person, "first" | "title" | "team" | "role">> = {}): Person {
    const { domain, split, place } = this.company;
    const { first = this.random.pick(FIRST_NAMES), title = "Engineer", team = "", role = "member" } = about;
    const rest = { title, team, role, zone: place.zone, city: place.city };
    const person = makePerson(first, this.take(surnamesOf(split), 1)[0]!, domain, rest);
    this.newcomers.push(person);
    return person;
  }

  /** Names, firms and faults that the company's own history never mentions. */
  codenames(count: number): string[] {
    return this.take(CODENAMES, count);
  }

  codename(): string {
    return this.codenames(1)[0]!;
  }

  firms(count: number, kinds: readonly string[] = this.company.trade.customers): Firm[] {
    const { split } = this.company;
    const surnames = this.take(surnamesOf(split), count);
    return this.take(firmNamesOf(split), count).map((name, index) =>
      makeFirm(this.random, name, this.random.pick(kinds), surnames[index]!),
    );
  }

  problems(count: number, parts: readonly string[] = this.company.trade.parts): Problem[] {
    return this.take(
      this.company.problems.tasks.filter(({ part }) => parts.includes(part)),
      count,
    );
  }

  /** The day that is `offset` days from today. */
  day(offset: number): Day {
    return addDays(this.company.today, offset);
  }

  dayOf(time: number): Day {
    return dayAt(this.company.place.zone, time);
  }

  /** In office hours on a working day, `least` to `most` days ago, or up to two more where that is a weekend. */
  past(least: number, most: number): number {
    return pastTime(this.company, this.random, least, most);
  }

  /** In office hours on a day that is past. */
  on(day: Day): number {
    return during(this.company, this.random, day);
  }

  /** Within a quarter of an hour after `time`. */
  soonAfter(time: number): number {
    return time + this.random.integer(MINUTE, 15 * MINUTE);
  }

  /** A day as the company's people write it. */
  date(day: Day): string {
    const text = dayText(day, this.company.place.dates);
    return this.random.chance(0.4) ? `${weekdayOf(day)} ${text}` : text;
  }

  add(service: string, table: string, row: Row): void {
    ((this.setup[service] ??= {})[table] ??= []).push(row);
  }

  /** The read of this name, which is made on first use. */
  source(name: string, options: SourceOptions): Source {
    if (!this.sources.has(name)) this.sources.set(name, new Source(options));
    return this.sources.get(name)!;
  }

  /** This task's one instance of a class that plants things in a service. */
  stage<Stage>(Kind: new (task: Task) => Stage): Stage {
    if (!this.stages.has(Kind)) this.stages.set(Kind, new Kind(this));
    return this.stages.get(Kind) as Stage;
  }
}
