import { letter } from "../companies/chatter.js";
import { type Contact, type Firm, type Person } from "../companies/company.js";
import { FIRST_NAMES } from "../companies/names.js";
import { type Problem, retold, titleOf } from "../companies/problems.js";
import { type Day, HOUR, isWeekend, MINUTE, timeOn } from "../days.js";
import { CAREFUL, type Fact, type Family } from "../family.js";
import { type Desk, Gmail } from "../services/gmail/stage.js";
import { addLabel } from "../services/jira/acts.js";
import { type Issue, Jira, type Project } from "../services/jira/stage.js";
import type { Task } from "../task.js";
import { listed, slug, sum, times } from "../text.js";

const TARGETS = { Gold: 12, Silver: 16, Bronze: 24 };
type Tier = keyof typeof TARGETS;
const TIERS = Object.keys(TARGETS) as Tier[];
const [OPENS, HOURS_A_DAY] = [9, 8];
const EXTENSIONS = [
  [2, "a couple more working hours, two to be exact"],
  [3, "three more working hours"],
  [4, "another half of a working day"],
  [8, "one more full working day"],
  [12, "an extra working day and a half"],
] as const;
/** What support asks for, and what the customer calls it. */
const NEEDS = [
  ["a screen recording", "the video of it happening"],
  ["their account number", "our customer reference"],
  ["the log file", "the diagnostic output"],
  ["the name of an affected user", "who it happens to"],
  ["their browser version", "which browser release we run"],
] as const;

/** Office hours, laid end to end. */
class OfficeClock {
  private readonly openings: number[];

  constructor({ company }: Task, days: readonly Day[]) {
    this.openings = days.map((day) => timeOn(company.place.zone, day, OPENS));
  }

  /** The instant at which so many office hours have gone by, to the minute. */
  at(hours: number): number {
    const minutes = Math.round(hours * 60);
    return this.openings[Math.floor(minutes / 60 / HOURS_A_DAY)]! + (minutes % (60 * HOURS_A_DAY)) * MINUTE;
  }

  between(from: number, to: number): number {
    return (
      sum(this.openings.map((at) => Math.max(0, Math.min(to, at + HOURS_A_DAY * HOUR) - Math.max(from, at)))) / HOUR
    );
  }
}

interface Case {
  readonly task: Task;
  readonly desk: Desk;
  readonly clock: OfficeClock;
  readonly firm: Firm;
  readonly colleague: Contact;
  readonly problem: Problem;
  readonly agent: Person;
}

/** Each mail is a thread of its own, and tells which ticket it is about only by retelling the fault. */
function mail(
  { task, desk, clock, firm, problem }: Case,
  hours: number,
  words: (fault: string) => string,
  from = firm.contact,
): void {
  const { random, say } = task;
  const subject = say`{Our ticket|Following up|A problem|For your support team|Question|From ${firm.short}|Update|Hello again}`;
  const text = letter(random, "support", from.first, words(retold(random, problem)));
  desk.thread(subject, { from, to: [desk], at: clock.at(hours), text });
}

const complaint =
  ({ say }: Task) =>
  (fault: string) =>
    say`{We have noticed that ${fault}. Could somebody look?|My colleagues tell me that ${fault}, and I have now seen it myself.|No new feature requests from us this time, only a fault: ${fault}.|Is it just us, or is it true that ${fault}? It certainly is here.|Please add to your list that ${fault}.}`;

/** More time from the customer, which may not hold. Gives the hours that it adds. */
function extension(one: Case, hours: number): Fact<number> {
  const { task, colleague } = one;
  const { random, say } = task;
  const [more, words] = random.pick(EXTENSIONS);
  const grant = (fault: string): string =>
    say`{No great rush on the case where ${fault}: take ${words}.|We would rather have it done well than fast, so you may have ${words} for the ticket where ${fault}.|I am not happy that ${fault}, but I accept your request for ${words}.}`;
  const kinds = ["granted", "refused", "colleague", "granted", "withdrawn", "doubled"] as const;
  const kind = random.pick(kinds.slice(0, task.byLevel(1, 1, 3, 5, 6)));
  if (kind === "refused") {
    mail(
      one,
      hours,
      (fault) =>
        say`{You asked for ${words} on the case where ${fault}. I wish I could agree.|I could have given you ${words} last month. Now that ${fault}, I am afraid that the contract stands as written.}`,
    );
    return (fell) => (fell("Counts more time that was refused") ? more : 0);
  }
  mail(one, hours, grant, kind === "colleague" ? colleague : undefined);
  if (kind === "colleague") return (fell) => (fell("Counts more time from someone who is not the contact") ? more : 0);
  if (kind === "granted") return (fell) => (fell("Overlooks more time that was granted") ? 0 : more);
  mail(one, hours + 1.5, (fault) =>
    kind === "withdrawn"
      ? say`{My director has heard that ${fault}, and I must take back the leeway I gave you.|I was too generous earlier about the case where ${fault}. Back to the usual terms, please.}`
      : say`{Whatever leeway I gave you on the case where ${fault}, you may have as much again on top.|About the ticket where ${fault}: double my earlier allowance.}`,
  );
  return (fell) => (fell("Misses that more time was changed later") ? more : kind === "doubled" ? 2 * more : 0);
}

/** A wait for the customer, from `start` until the clock runs again at `end`. Gives when an agent takes it to end. */
function wait(one: Case, issue: Issue, start: number, end: number, latest: number): Fact<number> {
  const { task, clock, agent } = one;
  const { random, say, level } = task;
  const needs = random.sample(NEEDS, level >= 4 ? 2 : 1);
  const [first, last] = [needs[0]![1], needs.at(-1)![1]];
  const isByMail = level >= 2 && random.chance(0.75);
  const moved = isByMail ? latest : end;
  issue.moved(agent, clock.at(start), "In Progress", "Waiting for customer");
  issue.reply(
    agent,
    clock.at(start),
    say`{Asked them for|Cannot go on without|I have requested} ${listed(needs.map(([need]) => need))}.`,
  );
  issue.moved(agent, clock.at(moved), "Waiting for customer", "In Progress");
  const early = start + (end - start) * random.pick([0.3, 0.5, 0.6]);
  const isInParts = level >= 4 && random.chance(0.6);
  const isPromised = !isInParts && level >= 3 && random.chance(0.6);
  const send = (hours: number, what: string): void =>
    mail(
      one,
      hours,
      (fault) =>
        say`{For the case where ${fault}: I have just put ${what} on your upload page.|You wanted more on why ${fault}. Your upload page now has ${what}.|Sorry for the delay over the report that ${fault}. As of this minute you will find ${what} in our shared folder.}`,
      random.chance(0.3) ? one.colleague : undefined,
    );
  const all = listed(needs.map(([, theirs]) => theirs));
  if (isInParts) send(early, first);
  if (isPromised) {
    mail(
      one,
      early,
      (fault) =>
        say`{For the case where ${fault}: I will put ${all} on your upload page as soon as I can.|I meant to send ${all} for the report that ${fault}, but the upload failed. I shall try again.|You wanted more on why ${fault}. I have asked our IT people to dig out ${all}.}`,
    );
  }
  if (isByMail) send(end, isInParts ? last : all);
  return (fell) =>
    (isInParts && fell("Restarts the clock at half of an answer")) ||
    (isPromised && fell("Restarts the clock at a promise"))
      ? early
      : isByMail && fell("Stops the clock for as long as the status says")
        ? moved
        : end;
}

interface Ticket {
  readonly issue: Issue;
  /** The instants between which the clock ran. */
  readonly spans: Fact<[number, number][]>;
  readonly allowed: Fact<number>;
}

/** Ends half an hour from a whole hour over or under its target, so that seconds and rounding decide nothing. */
function ticket(one: Case, project: Project, target: Fact<number>, over: number, room: number): Ticket {
  const { task, clock, firm, problem, agent } = one;
  const { random, say, level } = task;
  const start = random.integer(8 * 60, (room - 100) * 60) / 60;
  const lead = level >= 2 && random.chance(0.5) ? random.integer(70, 200) / 60 : 0;
  const more = level >= 3 && random.chance(0.5) ? extension(one, start + lead + 0.5) : () => 0;
  const allowed: Fact<number> = (fell) => target(fell) + more(fell);
  const total = allowed(CAREFUL) + over - 0.5;
  const paused = random.chance(0.8) ? random.integer(3 * 60, 14 * 60) / 60 : 0;
  const [stop, end] = [start + lead + random.integer(30, 100) / 60, start + total + paused];
  const issue = project.issue({
    ...{ type: "Bug", summary: titleOf(random, problem), reporter: agent, assignee: agent },
    description: say`{Raised by|Opened for|On behalf of} ${firm.name}.`,
    labels: random.sample(["phone", "portal", "regression", "escalated"], random.integer(0, 2)),
    createdAt: clock.at(start + lead),
    resolved: { as: "Done", at: clock.at(end) },
  });
  if (lead > 0) mail(one, start, complaint(task), random.chance(0.3) ? one.colleague : undefined);
  else if (level >= 3 && random.chance(0.4)) mail(one, start + 0.4, complaint(task));
  issue.moved(agent, clock.at(start + lead + 0.2), "To Do", "In Progress");
  const resumed = paused > 0 && wait(one, issue, stop, stop + paused, stop + paused + random.integer(70, 170) / 60);
  issue.moved(agent, clock.at(end), "In Progress", "Done");
  const spans: Ticket["spans"] = (fell) => {
    const from = clock.at(
      lead > 0 && fell("Starts the clock at the ticket, not at the first mail") ? start + lead : start,
    );
    if (!resumed || fell("Never stops the clock")) return [[from, clock.at(end)]];
    return [
      [from, clock.at(stop)],
      [clock.at(resumed(fell)), clock.at(end)],
    ];
  };
  return { issue, spans, allowed };
}

export const flagMissedSlas: Family = {
  name: "flag-missed-slas",
  summary:
    "Work out by how much each of 48 tickets missed its target, on a clock that customers' mail starts, restarts and extends.",
  services: ["gmail", "jira"],
  build(task) {
    const { random, say, level, company } = task;
    const [gmail, jira] = [task.stage(Gmail), task.stage(Jira)];
    const rules = gmail.rulebook("service level rules");
    const desk = gmail.desk("helpdesk");
    const agents = task.cast(task.byLevel(1, 2, 3, 4, 5));
    const project = jira.project("desk", agents[0]!);
    const field = project.numberField("Hours over");
    const weekdays = times(49, (index) => task.day(index - 50)).filter((day) => !isWeekend(day));
    const closures = random.sample(weekdays.slice(5, 25), task.byLevel(0, 0, 1, 2, 2)).sort();
    const days = weekdays.filter((day) => !closures.includes(day));
    const [clock, naiveClock] = [new OfficeClock(task, days), new OfficeClock(task, weekdays)];
    const firms = task.firms(task.byLevel(1, 2, 4, 6, 8));
    const firstTiers = random.spread(TIERS, firms.length);
    const customers = firms.map((firm, index) => {
      const first = random.pick(FIRST_NAMES.filter((name) => name !== firm.contact.first));
      const clause = (tier: Tier): string =>
        say`{we treat ${firm.name} as ${tier}|${firm.short} is a ${tier} customer}`;
      const ruling = { first: firstTiers[index]!, others: TIERS, clause, about: `the tier of ${firm.short}` };
      const colleague = { first, name: first, email: `${slug(first)}@${firm.domain}` };
      return { firm, colleague, tier: rules.rule(ruling, level === 2 ? 1 : 0.6) };
    });
    const count = task.byLevel(2, 5, 10, 24, 48);
    // With few parts, one customer has several tickets about the same part.
    const parts = random.sample(company.trade.parts, task.byLevel(2, 3, 3, 4, 6));
    const tickets = random.spread([1, 0, 2, -1, 3, 1, 0, 5], count).map((over) => {
      const { tier, ...customer } = random.pick(customers);
      const problem = task.problems(1, parts)[0]!;
      const one = { task, desk, clock, problem, agent: random.pick(agents), ...customer };
      const made = ticket(one, project, (fell) => TARGETS[tier(fell)], over, days.length * HOURS_A_DAY);
      if (level >= 4 && random.chance(0.3)) {
        const before = clock.between(0, made.spans(CAREFUL)[0]![0]) - random.integer(2, 6);
        const { firm } = random.pick(customers.filter((other) => other.firm !== customer.firm));
        const near = random.chance(0.5) ? { firm } : { problem: task.problems(1, parts)[0]! };
        mail({ ...one, ...near }, before, complaint(task));
      }
      return made;
    });

    const briefing = rules.publish([
      `A ticket must be resolved within ${listed(TIERS.map((tier) => `${TARGETS[tier]} office hours for a ${tier} customer`))}.`,
      `Tiers: ${listed(firms.map(({ name }, index) => `${name} is ${firstTiers[index]!}`))}.${level >= 2 ? " The tier in force today applies to all of a customer's tickets, however old." : ""}`,
      `Office hours are 9:00 to 17:00 in ${company.place.zone}, Monday to Friday, and a working day is eight of them. ${closures.length > 0 ? `The office is closed on ${listed(closures.map((day) => task.date(day)))}, and on no other weekday.` : "Public holidays make no difference."}`,
      level >= 2
        ? `The clock starts when the ticket is created or, if that is earlier, when anyone at that customer first mailed ${desk.email} about that fault.`
        : "The clock starts when the ticket is created.",
      `It stops when the ticket moves to Waiting for customer, and runs again when it leaves that status${level >= 2 ? " or, if that is earlier, at the mail by which the customer has supplied all that the ticket's comment asked for" : ""}.`,
      level >= 3 &&
        `A customer's contact, and nobody else, can allow more time for a ticket by mail, and can change that later. The contacts are ${listed(firms.map(({ contact }) => contact.email))}.`,
    ]);
    const where = project.label;
    return {
      asks: [
        `Please flag the tickets in ${where} that missed their SLA.`,
        `We owe credits for late tickets, and first need to know which. Go through ${where}.`,
        `The SLA timer in ${where} was never set up. Could you work out the breaches?`,
        `Audit the resolved tickets of ${where} against our service levels.`,
        `Customers say that we have been slow. Mark each ticket in ${where} where they are right.`,
        `For the service review I need every late ticket in ${where} marked.`,
        `Which tickets in ${where} took longer than we promise? Record it on each.`,
        `Check how long each ticket in ${where} really took, and tag the overruns.`,
      ],
      terms: `Add the label sla-missed to each that was late, and set its "${field.name}" field to the office hours by which it was, rounded up to a whole number. Leave the others, and the mail, as they are. ${briefing}`,
      candidates: tickets.length,
      acts: (fell) =>
        tickets.map(({ issue, spans, allowed }) => {
          const used = closures.length > 0 && fell("Counts a day on which the office was closed") ? naiveClock : clock;
          const hours = spans(fell).map(([from, to]) =>
            fell("Counts nights and weekends") ? (to - from) / HOUR : used.between(from, to),
          );
          const value = Math.ceil(sum(hours) - allowed(fell));
          return value > 0 && addLabel(issue, "sla-missed", { field, value });
        }),
    };
  },
};
