import { letter } from "../companies/chatter.js";
import type { Person } from "../companies/company.js";
import { addWorkdays, type Day } from "../days.js";
import type { Fact, Family } from "../family.js";
import { move } from "../services/box/acts.js";
import { Box, type File, type Folder } from "../services/box/stage.js";
import { Gmail } from "../services/gmail/stage.js";
import { Slack } from "../services/slack/stage.js";
import type { Task } from "../task.js";
import { grouped, listed, times } from "../text.js";
import { consent, consentRule } from "../vocabulary/consents.js";

/** Each `amounts` lies well clear of every limit. */
const CATEGORIES = [
  {
    name: "meals",
    unit: "a head",
    limits: [30, 40, 50, 60],
    amounts: [24, 35, 35, 45, 45, 55, 55, 68],
    places: ["Kitchen", "Bistro", "Grill"],
  },
  {
    name: "hotels",
    unit: "a night",
    limits: [120, 150, 180, 220],
    amounts: [100, 135, 135, 165, 165, 200, 200, 250],
    places: ["Inn", "House", "Lodge"],
  },
  {
    name: "equipment",
    unit: "a purchase",
    limits: [100, 200, 300, 400],
    amounts: [70, 150, 150, 250, 250, 350, 350, 460],
    places: ["Supplies", "Store", "Trading"],
  },
] as const;
type Category = (typeof CATEGORIES)[number];

const RATES = { CHF: 1.25, PLN: 0.25, SEK: 0.1 };
const TWISTS = [
  "plain",
  "asked",
  "asked",
  "corrected",
  "split",
  "paid before",
  "abroad",
  "asked for another",
  "two days",
] as const;
const COUNTS = ["", "one", "two", "three", "four", "five"];

interface Expense {
  readonly claimant: Person;
  readonly category: Category;
  readonly supplier: string;
  readonly day: Day;
  /** Heads or nights. */
  readonly units: number;
  readonly price: string;
  readonly receipt: string;
}

function claimText(task: Task, { claimant, category, supplier, day, units, price, receipt }: Expense): string {
  const { say } = task;
  const date = task.date(day);
  const company =
    units === 1
      ? say`{on my own|just for me}`
      : say`{for ${COUNTS[units]!} of us|for me and ${COUNTS[units - 1]!} ${units === 2 ? "guest" : "guests"}|at a table of ${units}, all on my bill}`;
  const stay = units === 1 ? "a single night" : say`{${COUNTS[units]!} nights|${units} nights in a row}`;
  const what = {
    meals: say`{Dinner|Lunch|A working supper} at ${supplier} on ${date}, ${company}{|, near the hotel|, after the workshop}.`,
    hotels: say`{Stayed|A room|Put up} at ${supplier} for ${stay} from ${date}{|, meals not included|, as the last train had gone}.`,
    equipment: say`{Bought|Picked up} {a headset|cables and adapters|a desk lamp|a spare monitor|a travel router} at ${supplier} on ${date}{|, for the hotel-room demos|, over lunch}.`,
  }[category.name];
  return [
    `Claim by ${claimant.name}`,
    say`${what} {It came to|The bill was|In all I paid} ${price}.`,
    `Receipt ${receipt}`,
  ].join("\n");
}

export const approveExpenses: Family = {
  name: "approve-expenses",
  summary:
    "Decide up to 90 claims in Box by limits that were amended in Slack and exceptions granted by mail, with splits and repeats.",
  services: ["slack", "gmail", "box"],
  build(task) {
    const { random, say, company, level } = task;
    const [slack, gmail, box] = [task.stage(Slack), task.stage(Gmail), task.stage(Box)];
    const rules = slack.rulebook("expense rules");
    const desk = gmail.desk("expenses");
    const top = box.folder(`${task.codename()} claims`);
    const [waiting, approved, declined] = ["Waiting", "Approved", "Declined"].map((name) => top.folder(name)) as [
      Folder,
      Folder,
      Folder,
    ];
    for (const folder of [approved, declined]) top.listing.holds(folder.name, folder.id);
    const money = (amount: number): string => `${grouped(amount)} ${company.place.currency}`;
    const categories = level < 3 ? random.sample(CATEGORIES, level) : CATEGORIES;
    const firsts = categories.map(({ limits }) => random.pick<number>(limits));
    const limits = new Map<Category, Fact<number>>(
      categories.map((category, index) => {
        const { name, unit, limits: others } = category;
        const clause = (limit: number): string =>
          say`{the limit for ${name} is ${money(limit)} ${unit}|we pay up to ${money(limit)} ${unit} for ${name}}`;
        return [
          category,
          rules.rule<number>({ first: firsts[index]!, others, clause, about: `the limit for ${name}` }),
        ];
      }),
    );
    const approver = task.person();
    const claimants = task.cast(task.byLevel(2, 3, 5, 9, 16));
    const rates = Object.entries(RATES).filter(([code]) => code !== company.place.currency);

    const twists = random.spread(TWISTS.slice(0, task.byLevel(2, 4, 6, 9, 9)), task.byLevel(3, 5, 10, 28, 68));
    const numbers = random.sample(
      times(9000, (index) => index + 1000),
      4 * twists.length,
    );
    const suppliers = task.firms(twists.length, [""]);
    const claims = twists.flatMap((twist, index): { file: File; isApproved: Fact<boolean> }[] => {
      const isPair = twist === "split" || twist === "two days";
      const category = isPair ? CATEGORIES[2] : random.pick(categories);
      const claimant = random.pick(claimants);
      const supplier = `${suppliers[index]!.short} ${random.pick(category.places)}`;
      const day = task.dayOf(task.past(26, 50));
      const units = category.name === "equipment" ? 1 : random.integer(1, level === 1 ? 2 : 4);
      // People ask for approval when they are likely to need it.
      const drawAmount = (): number =>
        random.pick<number>(category.amounts.slice(twist.startsWith("asked") ? -2 : 0)) + random.integer(-2, 2);
      const each = drawAmount();
      const [code, rate] = random.pick(rates);
      const price = twist === "abroad" ? `${grouped(Math.round((each * units) / rate))} ${code}` : money(each * units);
      const lodge = (changes: Partial<Expense> = {}, folder = waiting, at = task.past(12, 20)): File => {
        const expense = { claimant, category, supplier, day, units, price, receipt: `R-${numbers.pop()!}`, ...changes };
        return folder.file(`claim-${numbers.pop()!}.txt`, { text: claimText(task, expense), by: claimant, at });
      };
      const fits =
        (amount: number): Fact<boolean> =>
        (fell) =>
          amount <= limits.get(category)!(fell);
      const ask = (about: Day): Fact<boolean> => {
        const at = task.on(addWorkdays(day, 1));
        const words = say`{I went over the usual amount|It was dearer than I expected|I may be above the limit} at ${supplier} on ${task.date(about)}. {Could you approve it?|May I have your sign-off?}`;
        const thread = desk.thread(say`{An expense|Over the limit|A receipt for you|Sign-off, please}`, {
          ...{
            from: claimant,
            to: [approver],
            cc: [desk],
            at,
            text: letter(random, approver.first, claimant.first, words),
          },
        });
        return consent(task, thread, approver, at, about !== day || random.chance(0.6));
      };

      if (isPair) {
        const part = Math.round(each * random.pick([0.4, 0.5, 0.6]));
        const [one, other] = twist === "split" ? [part, each - part] : [each, drawAmount()];
        const isAdded: Fact<boolean> = (fell) =>
          twist === "split"
            ? !fell("Judges the parts of a split claim apart")
            : fell("Adds up claims from different days");
        return [one, other].map((amount, at) => ({
          file: lodge({ price: money(amount), day: twist === "two days" ? addWorkdays(day, -2 * at) : day }),
          isApproved: (fell) => fits(isAdded(fell) ? one + other : amount)(fell),
        }));
      }
      if (twist === "paid before") {
        const receipt = `R-${numbers.pop()!}`;
        lodge({ receipt }, approved, task.on(addWorkdays(day, 1)));
        return [{ file: lodge({ receipt }), isApproved: (fell) => fell("Pays a receipt twice") && fits(each)(fell) }];
      }
      const file = lodge();
      if (twist === "corrected") {
        const real = drawAmount();
        file.reply(
          claimant,
          task.past(2, 9),
          say`{I misread the receipt. The total was|Sorry, wrong figure: in all it came to|Found the card slip, and the whole bill was really} ${money(real * units)}.`,
        );
        return [
          { file, isApproved: (fell) => fits(fell("Misses a correction in a claim's comments") ? each : real)(fell) },
        ];
      }
      const given =
        twist === "asked" ? ask(day) : twist === "asked for another" ? ask(addWorkdays(day, -8)) : undefined;
      const isExcused: Fact<boolean> = (fell) =>
        (given?.(fell) ?? false) && (twist === "asked" || fell("Applies the approval of another expense"));
      const amount: Fact<number> = (fell) =>
        twist === "abroad" && fell("Does not convert a foreign currency")
          ? each / rate
          : fell("Holds the whole bill against the limit")
            ? each * units
            : each;
      return [{ file, isApproved: (fell) => fits(amount(fell))(fell) || isExcused(fell) }];
    });

    const briefing = rules.publish([
      `A claim is approved if it is at or below the limit: ${listed(categories.map(({ name, unit }, index) => `${money(firsts[index]!)} ${unit} for ${name}`))}.`,
      level >= 2 &&
        "The limits that hold on the day of deciding apply, whenever the money was spent. A claimant's comments on their claim correct it.",
      level >= 3 && "Claims by one person at one supplier on one day count as one purchase, and are added up first.",
      level >= 4 &&
        `Other currencies are converted at our own rates: ${listed(rates.map(([code, rate]) => `1 ${code} is ${rate} ${company.place.currency}`))}.`,
      `A claim above the limit is approved only if ${approver.name} approved that very expense by mail, with ${desk.email} in copy. ${consentRule(task)}`,
      level >= 3 &&
        "A claim whose receipt number is on one that was approved earlier is declined, whatever its amount.",
      "Every other claim is declined.",
    ]);
    const where = `the Box folder "${top.name}"`;
    return {
      asks: [
        `Please decide the expense claims that are waiting in ${where}.`,
        `People want their money back. Work through the waiting claims in ${where}.`,
        `Month end is close, and ${where} still has claims waiting. Can you rule on each?`,
        `Check every waiting claim in ${where} against the rules, and sort them.`,
        `I have not had time for the expenses in ${where}. Would you do the approvals?`,
        `Empty the queue of claims in ${where}: each is to be approved or declined.`,
        `Payroll needs to know which claims in ${where} to pay. Please settle all that are waiting.`,
        `Go over the outstanding expense claims in ${where} and give each its verdict.`,
      ],
      terms: `Move each file from its Waiting folder to Approved or to Declined, and leave the mail as it is. ${briefing}`,
      candidates: claims.length,
      acts: (fell) => claims.map(({ file, isApproved }) => move(file, isApproved(fell) ? approved : declined)),
    };
  },
};
