// A company's people, teams, customers and conventions: all that a task may build on.
import { type Day, addDays, addWorkdays, timeOn } from "../days.js";
import { Random } from "../random.js";
import { slug, times } from "../text.js";
import * as names from "./names.js";
import { dealProblems, type Problem } from "./problems.js";
import { OFFICE_TEAMS, type Trade, TRADES } from "./trades.js";

export type Split = "train" | "test";
export type Size = "small" | "medium" | "large";

export interface Person {
  readonly first: string;
  readonly last: string;
  readonly name: string;
  /** Unique in the company: `ada.larkfold`. */
  readonly handle: string;
  readonly email: string;
  readonly title: string;
  /** The team's name; empty for those in none. */
  readonly team: string;
  readonly zone: string;
  readonly city: string;
  /** A guest is a contractor, with less access. */
  readonly role: "admin" | "member" | "guest";
}

export interface Team {
  readonly name: string;
  readonly key: string;
  readonly kind: "product" | "office";
  readonly lead: Person;
  readonly members: readonly Person[];
  /** The parts of the product that it looks after. */
  readonly parts: readonly string[];
}

export interface Contact {
  readonly first: string;
  readonly name: string;
  readonly email: string;
}

/** A customer or a supplier. */
export interface Firm {
  readonly name: string;
  /** The first word of the name, which no other firm has. */
  readonly short: string;
  readonly domain: string;
  readonly contact: Contact;
}

export interface Company {
  readonly slug: string;
  readonly name: string;
  readonly domain: string;
  readonly split: Split;
  readonly size: Size;
  readonly trade: Trade;
  readonly place: (typeof names.PLACES)[number];
  /** The day and the instant at which every task of the company begins. */
  readonly today: Day;
  readonly now: number;
  /** The account that the agent acts as. It is not among `people`. */
  readonly assistant: Person;
  readonly people: readonly Person[];
  readonly teams: readonly Team[];
  readonly customers: readonly Firm[];
  readonly projects: readonly { readonly name: string; readonly team: Team }[];
  readonly problems: { readonly history: readonly Problem[]; readonly tasks: readonly Problem[] };
  /** How much history it has. */
  readonly volume: { readonly messages: number; readonly issues: number; readonly mails: number };
  /** A stream for one part of the company, the same whoever asks. */
  random(part: string): Random;
}

export interface CompanyPlan {
  readonly seed: string;
  readonly split: Split;
  readonly size: Size;
  /** Spreads a set of companies over the trades, places and names. */
  readonly position: number;
}

/** How far back a company's history goes. */
export const HISTORY_DAYS = 150;

const SIZES = {
  small: { people: 36, productTeams: 2, customers: 8, projects: 4, messages: 700, issues: 160, mails: 150 },
  medium: { people: 80, productTeams: 4, customers: 16, projects: 8, messages: 4_000, issues: 700, mails: 700 },
  large: { people: 200, productTeams: 8, customers: 40, projects: 20, messages: 20_000, issues: 3_000, mails: 3_000 },
};

const PRODUCT_TITLES = ["Engineer", "Engineer", "Senior Engineer", "Designer", "QA Engineer", "Product Manager"];

export function surnamesOf(split: Split): string[] {
  return names.SURNAME_STARTS[split].flatMap((start) => names.SURNAME_ENDS.map((end) => start + end));
}

export function firmNamesOf(split: Split): string[] {
  return names.FIRM_STARTS[split].flatMap((start) => names.FIRM_ENDS.map((end) => start + end));
}

export function makePerson(
  first: string,
  last: string,
  domain: string,
  rest: Pick<Person, "title" | "team" | "zone" | "city" | "role">,
): Person {
  const handle = `${slug(first)}.${slug(last)}`;
  return { first, last, name: `${first} ${last}`, handle, email: `${handle}@${domain}`, ...rest };
}

export function makeFirm(random: Random, short: string, kind: string, last: string): Firm {
  const [domain, first] = [`${slug(short)}.example`, random.pick(names.FIRST_NAMES)];
  const contact = { first, name: `${first} ${last}`, email: `${slug(first)}@${domain}` };
  return { name: `${short} ${kind}`, short, domain, contact };
}

export function makeCompany({ seed, split, size, position }: CompanyPlan): Company {
  const random = new Random(`company ${seed}`);
  const counts = SIZES[size];
  const trade = TRADES[position % TRADES.length]!;
  const place = names.PLACES[position % names.PLACES.length]!;
  const starts = names.FIRM_STARTS[split];
  const short = starts[position % starts.length]! + random.pick(names.FIRM_ENDS);
  const domain = `${slug(short)}.example`;
  // Within one year, so that a date needs none, and far enough in for its history.
  const today = addWorkdays(addDays("2026-06-07", random.integer(0, 150)), 1);
  const surnames = random.shuffle(surnamesOf(split));
  // The first few names come round again, so that every company has namesakes.
  const firsts = random.sample(names.FIRST_NAMES, Math.min(counts.people - 4, names.FIRST_NAMES.length));
  const offices = [place, place, place, ...random.sample(names.PLACES, size === "small" ? 2 : 3)];

  const shapes = [
    ...random
      .sample(trade.teams, counts.productTeams)
      .map(([name, key]) => ({ name, key, kind: "product" as const, title: "" })),
    ...OFFICE_TEAMS.slice(0, size === "small" ? 4 : undefined).map((team) => ({ ...team, kind: "office" as const })),
  ];
  const weighted = shapes.flatMap((shape) => times(shape.kind === "product" ? 4 : 1, () => shape));
  const people = times(counts.people, (index) => {
    const isLead = index < shapes.length;
    const shape = index < shapes.length * 4 ? shapes[index % shapes.length]! : random.pick(weighted);
    const { zone, city } = isLead ? place : random.pick(offices);
    const title = isLead ? `Head of ${shape.name}` : shape.title || random.pick(PRODUCT_TITLES);
    const about = { title, team: shape.name, zone, city, role: isLead ? "admin" : "member" } as const;
    return makePerson(firsts[index % firsts.length]!, surnames.pop()!, domain, about);
  });
  const parts = random.shuffle(trade.parts);
  const teams = shapes.map(({ name, key, kind }, index): Team => {
    const members = people.filter(({ team }) => team === name);
    const own = parts.filter((_, at) => kind === "product" && at % counts.productTeams === index);
    return { name, key, kind, lead: members[0]!, members, parts: own };
  });
  const firms = firmNamesOf(split).filter((name) => name !== short);
  const assistant = { title: "Assistant", team: "", zone: place.zone, city: place.city, role: "admin" } as const;

  return {
    ...{ slug: slug(short), name: `${short} ${trade.suffix}`, domain, split, size, trade, place, today, people, teams },
    now: timeOn(place.zone, today, random.integer(20, 30) / 2),
    assistant: makePerson(random.pick(names.ASSISTANT_NAMES), "Assistant", domain, assistant),
    customers: random
      .sample(firms, counts.customers)
      .map((name) => makeFirm(random, name, random.pick(trade.customers), surnames.pop()!)),
    projects: random
      .sample(names.CODENAMES, counts.projects)
      .map((name, index) => ({ name, team: teams[index % counts.productTeams]! })),
    problems: dealProblems(random, trade.parts),
    volume: { messages: counts.messages, issues: counts.issues, mails: counts.mails },
    random: (part) => random.branch(part),
  };
}

/** Makes something of a company's once, however often it is asked for. */
export function perCompany<Value>(make: (company: Company) => Value): (company: Company) => Value {
  const made = new WeakMap<Company, Value>();
  return (company) => {
    if (!made.has(company)) made.set(company, make(company));
    return made.get(company)!;
  };
}
