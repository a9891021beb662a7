import type { Firm, Person } from "../companies/company.js";
import { addDays, type Day, dayText } from "../days.js";
import type { Fact, Family } from "../family.js";
import { trash } from "../services/box/acts.js";
import { Box } from "../services/box/stage.js";
import type { Task } from "../task.js";
import { grouped, listed, times } from "../text.js";
import type { Board } from "../vocabulary/board.js";

const KINDS = ["contract", "invoice", "complaint", "quote"] as const;
type Kind = (typeof KINDS)[number];

const STARTS: Record<Kind, string> = {
  contract: "it ended",
  invoice: "it was paid in full",
  complaint: "it was last closed",
  quote: "it lapsed",
};
const PERIODS = [2, 3, 4, 6];
const TWISTS = ["plain", "plain", "later", "still open", "false alarm", "by term", "former name"] as const;
const HOLDS = ["held", "lifted", "asked for", "partial", "lift refused", "narrowed", "by description"] as const;

interface Dates {
  readonly began: string;
  readonly ended: string;
  /** How long it ran, in place of the day on which it ended. */
  readonly term?: string;
}

/** A record says what it is only in passing, and mentions the other kinds. */
function recordText({ say, random, company }: Task, kind: Kind, firm: string, { began, ended, term }: Dates): string {
  const amount = `${grouped(random.integer(8, 400) * 50)} ${company.place.currency}`;
  const part = random.pick(company.trade.parts);
  switch (kind) {
    case "contract":
      return say`{Agreement between ${company.name} and|Terms agreed with|Signed contract with} ${firm}, {following our quote|for use of the ${part}|to be invoiced at ${amount} a year}. {It came into force on|It took effect on} ${began}${term ? say`, {for a fixed term of|and ran for} ${term}` : say`, and {ran until|ran out on|expired on} ${ended}`}.`;
    case "invoice":
      return say`{Invoice to|Bill for|Invoice, under our contract, to} ${firm}: ${amount} for the ${part}, {issued|sent} on ${began}. {Settled|The money arrived|Paid in full} ${term ? `${term} later` : `on ${ended}`}.`;
    case "complaint":
      return say`{Complaint from|Grievance raised by|Formal complaint by} ${firm} on ${began}, about {the ${part}|an invoice that they thought too high|the wording of their contract}. {Closed|The case was closed|Resolved and closed} ${term ? `${term} later` : `on ${ended}`}.`;
    case "quote":
      return say`{Quote for|Price offered to|Our quotation to} ${firm} on ${began}: ${amount} for the ${part}{, should they sign a contract|, to be invoiced on delivery|}. {The offer stood|Valid|Open for acceptance} ${term ? `for ${term}` : `until ${ended}`}.`;
  }
}

function laterStart({ say }: Task, kind: Kind, day: string): string {
  return {
    contract: say`{This was renewed by letter, and|For the file: we carried on under it, and it} only ended on ${day}.`,
    invoice: say`{That payment bounced|Only half came at the time}. {We had the whole sum|It was finally cleared} on ${day}.`,
    complaint: say`{They reopened this|This flared up again}, and we closed it {for good|a second time} on ${day}.`,
    quote: say`{We held this price for them|The offer was prolonged} until ${day}.`,
  }[kind];
}

function stillOpen({ say }: Task, kind: Kind): string {
  return {
    contract: say`{This has rolled over every year since, and we still work under it.|The end date above was struck out by both sides. It has no end so far.}`,
    invoice: say`{The payment was reversed, and we have never seen the money.|Marked as settled in error: part of it is owed to this day.}`,
    complaint: say`{Reopened, and not closed since.|They did not accept the outcome, so the case is open again.}`,
    quote: say`{We promised to honour this price with no end date, and that stands.|This offer was put back on the table and is still open.}`,
  }[kind];
}

/** Plants the story of a hold on a firm's records, and gives whether it covers a kind today. */
function hold(
  task: Task,
  board: Board,
  counsel: Person,
  firm: Firm,
  story: (typeof HOLDS)[number],
  kinds: readonly Kind[],
): (kind: Kind) => Fact<boolean> {
  const { say, random } = task;
  const [first, second, only] = [task.past(30, 60), task.past(3, 20), random.pick(kinds)];
  const place = (whom = firm.name): string =>
    say`{Legal hold: {keep|preserve} everything to do with ${whom}.|We may end up in court with ${whom}, so {none of their records may go|their records are on hold}.|{Nothing about ${whom} is to be destroyed|I am freezing all records of ${whom}} until I say so.}`;
  const all = (isHeld: boolean, mistake: string) => (): Fact<boolean> => (fell) => isHeld !== fell(mistake);
  const some =
    (mistake: string) =>
    (kind: Kind): Fact<boolean> =>
    (fell) =>
      kind === only || fell(mistake);
  if (story === "asked for") {
    const talk = board.post(
      task.bystander(),
      first,
      random.chance(0.5) ? place() : say`Should {we put a legal hold on|we be preserving the records of} ${firm.name}?`,
    );
    if (random.chance(0.5))
      talk.reply(
        counsel,
        task.soonAfter(first),
        say`{No need, there is nothing in it.|I have looked, and am not placing a hold.}`,
      );
    return all(false, "Heeds a hold that counsel did not place");
  }
  if (story === "partial") {
    board.post(
      counsel,
      first,
      say`{Legal hold on|Please preserve} the ${only}s of ${firm.name}. {Their other records are not affected.|Only those.}`,
    );
    return some("Stretches a hold to records that it does not cover");
  }
  if (story === "by description") {
    board.post(
      task.bystander(),
      task.past(65, 120),
      say`${firm.contact.name} {is our contact at|runs things at} ${firm.name}, {in case anyone needs to know|for whoever was asking}.`,
    );
    board.post(counsel, first, place(`the firm where ${firm.contact.name} works`));
    return all(true, "Misses a hold that does not name the firm");
  }
  board.post(counsel, first, place());
  if (story === "lifted") {
    board.post(
      counsel,
      second,
      say`{We have settled with ${firm.short}|The ${firm.short} matter is over}, so {the hold is lifted|their records go back to the usual schedule|there is no more need to preserve anything}.`,
    );
    return all(false, "Misses that a hold was lifted");
  }
  if (story === "narrowed") {
    board.post(
      counsel,
      second,
      say`{The dispute with ${firm.short} has shrunk|Update on ${firm.short}}: {I release everything but their ${only}s|only their ${only}s need stay on hold}.`,
    );
    return some("Misses that a hold was narrowed");
  }
  if (story === "held") return all(true, "Overlooks a legal hold");
  board
    .post(
      task.bystander(),
      second,
      say`{We have settled with ${firm.short}|The ${firm.short} matter is over}, so {the hold is lifted, I take it|their records can go back to the usual schedule}.`,
    )
    .reply(counsel, task.soonAfter(second), say`{Not so fast. They can still appeal.|Settled, yes. Released, no.}`);
  return all(true, "Takes another's word that a hold was lifted");
}

export const applyRetention: Family = {
  name: "apply-retention",
  summary:
    "Trash the records whose time is up, where the clock starts at an event that each tells in prose, and legal holds come and go.",
  services: ["box"],
  build(task) {
    const { random, say, company, level } = task;
    const box = task.stage(Box);
    const rules = box.rulebook("retention rules");
    const archive = box.folder(`${task.codename()} archive`);
    const shelves =
      level < 3 ? [archive] : times(task.byLevel(0, 0, 2, 3, 5), (index) => archive.folder(`Batch ${index + 1}`));
    const kinds = random.sample(KINDS, task.byLevel(1, 2, 3, 4, 4));
    const firsts = random.shuffle(PERIODS);
    const periods = kinds.map((kind, index) => {
      const clause = (years: number): string =>
        say`{we keep ${kind}s for ${years} years|${kind}s can go after ${years} years|the period for ${kind}s is ${years} years}`;
      return rules.rule(
        { first: firsts[index]!, others: PERIODS, clause, about: `how long we keep ${kind}s` },
        level < 4 ? 0.6 : 1,
      );
    });

    const firms = task.firms(task.byLevel(2, 3, 5, 10, 18));
    const [counsel, keeper] = task.cast(2) as [Person, Person];
    const board = level >= 2 ? box.board() : undefined;
    const stories = random.spread(HOLDS.slice(0, task.byLevel(1, 1, 3, 6, 7)), task.byLevel(0, 1, 3, 6, 11));
    const holds = new Map(
      stories.map((story, index) => [firms[index]!, hold(task, board!, counsel, firms[index]!, story, kinds)]),
    );
    const formerNames = new Map(level < 5 ? [] : task.firms(4).map((old, index) => [firms[index]!, old.name]));
    for (const [firm, old] of formerNames) {
      board!.post(
        counsel,
        task.past(65, 120),
        say`{For the files:|In case it confuses anyone,} {${old} now trades as ${firm.name}|${firm.name} used to be called ${old}}. It is one and the same firm.`,
      );
    }

    // Each age is some whole years and a part of one, well clear of an anniversary.
    const dayAged = (years: number): Day => task.day(-Math.round(years * 365.25) - random.integer(40, 320));
    const dated = (day: Day): string =>
      `${dayText(day, company.place.dates)}${company.place.dates === "day first" ? "" : ","} ${day.slice(0, 4)}`;
    const count = task.byLevel(3, 6, 12, 32, 72);
    const numbers = random.sample(
      times(900, (index) => index + 100),
      count,
    );
    const records = random.spread(TWISTS.slice(0, task.byLevel(1, 3, 5, 6, 7)), count).map((twist, index) => {
      const at = index % kinds.length;
      const kind = kinds[at]!;
      const firm = random.pick(twist === "former name" ? [...formerNames.keys()] : firms);
      const written = twist === "later" || twist === "still open" ? random.integer(5, 8) : random.integer(1, 7);
      const length = random.integer(1, kind === "contract" ? 3 : 2);
      const ended = dayAged(written);
      const began = addDays(ended, -Math.round(length * 365.25) - (twist === "by term" ? 0 : random.integer(-20, 20)));
      const term =
        twist === "by term"
          ? say`{${length * 12} months|${["a year", "two years", "three years"][length - 1]!}}`
          : undefined;
      const name = twist === "former name" ? formerNames.get(firm)! : firm.name;
      const text = recordText(task, kind, name, { began: dated(began), ended: dated(ended), term });
      const file = random
        .pick(shelves)
        .file(say`{scan|doc|record}-${numbers[index]!}.txt`, { text, by: keeper, at: task.past(70, 140) });
      const [real, noted] = [random.integer(1, 4), task.past(5, 35)];
      if (twist === "later") file.reply(keeper, noted, laterStart(task, kind, dated(dayAged(real))));
      if (twist === "still open") file.reply(keeper, noted, stillOpen(task, kind));
      if (twist === "false alarm") {
        const day = dated(dayAged(0));
        file.reply(
          keeper,
          noted,
          say`{Scanned again on ${day}, as the first copy was crooked.|On ${day} they asked whether this was still open. It was not, and nothing came of it.|There was talk on ${day} of reviving this, but it never happened.}`,
        );
      }
      const age: Fact<number> = (fell) => {
        if (twist === "later" && !fell("Misses a later date in the comments")) return real;
        if (twist === "still open" && !fell("Misses that a record is still open")) return 0;
        if (twist === "false alarm" && fell("Restarts the clock at any date in a comment")) return 0;
        return fell("Counts from the first date in a record") ? written + length : written;
      };
      const isHeld: Fact<boolean> = (fell) =>
        !(twist === "former name" && fell("Misses that a firm changed its name")) &&
        (holds.get(firm)?.(kind)(fell) ?? false);
      return { file, age, isHeld, period: periods[at]! };
    });

    const briefing = rules.publish([
      `A record goes to the trash once its period has passed. We keep ${listed(kinds.map((kind, index) => `${kind === "invoice" ? "an" : "a"} ${kind} for ${firsts[index]} years from the day ${STARTS[kind]}`))}.`,
      "Go by what a record says, and not by when it was uploaded.",
      level >= 2 &&
        "Comments on a record correct it. While the event that starts its period has not happened, it is kept.",
      board &&
        `Records under a legal hold are kept. Only ${counsel.name} places, changes or lifts a hold, in ${board.label}.`,
    ]);
    const where = `the Box folder "${archive.name}"`;
    return {
      asks: [
        `Please apply our retention schedule to ${where}.`,
        `We are keeping things longer than we should in ${where}. Trash what is due.`,
        `It is time for the yearly purge of ${where}. Would you do it?`,
        `Go through the records in ${where} and get rid of those whose time is up.`,
        `Compliance has asked whether ${where} holds anything past its retention period. Make sure that it does not.`,
        `Clear the expired records out of ${where}.`,
        `The old paperwork in ${where} needs weeding. Dispose of whatever we should no longer have.`,
        `Could you work out which records in ${where} are due for disposal, and dispose of them?`,
      ],
      terms: `Move those files to the trash, without emptying it, and leave all folders in place. ${briefing}`,
      candidates: records.length,
      acts: (fell) =>
        records.map(({ file, age, isHeld, period }) => age(fell) >= period(fell) && !isHeld(fell) && trash(file)),
    };
  },
};
