import { letter } from "../companies/chatter.js";
import type { Firm, Person } from "../companies/company.js";
import { addDays, type Day } from "../days.js";
import type { Fact, Family } from "../family.js";
import { type Desk, Gmail, type MailThread } from "../services/gmail/stage.js";
import type { Task } from "../task.js";
import { grouped, sentences, sum, times } from "../text.js";
import { answer, pairs } from "../vocabulary/wordings.js";

const SUPPLIERS = ["Print", "Catering", "Cleaning", "Recruitment", "Hosting", "Furniture", "Translations", "Security"];
const GOODS =
  `the spring brochures, the team lunch, window cleaning, the job advertisements, backup storage, the standing desks, the German manual,
  the door readers, the trade fair stand, the welcome packs, carpet repairs, the training videos, spare laptops, the plant service`.split(
    /,\s+/,
  );
const FOREIGN = "CHF";

interface Bill {
  readonly task: Task;
  readonly firm: Firm;
  readonly desk: Desk;
  readonly payer: Person;
  readonly thread: MailThread;
  readonly number: string;
  /** How a later mail names it: by its number, or by what it was for. */
  readonly name: string;
  readonly amount: number;
  /** A smaller amount. */
  readonly part: number;
  money(amount: number): string;
  /** The supplier writes, in the invoice's thread or in a new one. `step` 1 is later than step 0. */
  supplier(step: number, text: string): void;
  ours(step: number, by: Person, text: string): void;
}

interface Story {
  readonly mistake: string;
  /** Plants it, and gives what is owed and what a careless reader would think. */
  play(bill: Bill): [number, number];
}

const paid = ({ task: { say }, name, firm }: Bill): string =>
  say`{I have paid|The money went out today for|Remittance sent for|I have settled} ${firm.short}'s ${name}{, in full|}.`;

const credit = ({ task: { say }, name, part, money }: Bill): string =>
  say`{We are crediting you ${money(part)} against|Please take ${money(part)} off|As an apology, here is a credit note for ${money(part)} on} our ${name}.`;

/** Simplest first. */
const STORIES: readonly Story[] = [
  {
    mistake: "Counts an invoice that was paid",
    play: (bill) => (bill.ours(0, bill.payer, paid(bill)), [0, bill.amount]),
  },
  {
    mistake: "Misses a credit note",
    play: (bill) => (bill.supplier(0, credit(bill)), [bill.amount - bill.part, bill.amount]),
  },
  {
    mistake: "Misses a corrected amount",
    play({ task: { say }, name, amount, part, money, supplier }) {
      supplier(
        0,
        say`{We made a slip in|Our system miscounted on|Please take a pen to} our ${name}. {It should come to|The right total is|It now stands at} ${money(part)}.`,
      );
      return [part, amount];
    },
  },
  {
    mistake: "Counts a reminder as another invoice",
    play({ task: { say }, number, amount, money, supplier }) {
      supplier(
        0,
        say`{In case it went astray, here it is again|A second copy, for your records|A friendly nudge}: invoice ${number}, total ${money(amount)}.`,
      );
      return [amount, 2 * amount];
    },
  },
  {
    mistake: "Takes a promise to pay for a payment",
    play({ task: { say }, firm, name, amount, payer, ours }) {
      ours(
        0,
        payer,
        say`${firm.short}'s ${name} {is approved, and will be paid in a coming run|would have been paid today, had the bank's portal worked|is next on my list to be settled in full}.`,
      );
      return [amount, 0];
    },
  },
  {
    mistake: "Takes a part payment for the whole",
    play({ task: { say }, firm, name, amount, part, money, payer, ours }) {
      ours(
        0,
        payer,
        say`{I have paid|The money went out today:|Remittance sent:} ${money(part)} {towards|as a first instalment of} ${firm.short}'s ${name}.`,
      );
      return [amount - part, 0];
    },
  },
  {
    mistake: "Takes off a credit that was only asked for",
    play({ task, name, firm, amount, part, money, ours, supplier }) {
      ours(
        0,
        task.bystander(),
        task.say`{I have asked ${firm.short} for|I think ${firm.short} should give us} a credit of ${money(part)} on their ${name}.`,
      );
      supplier(
        1,
        task.say`{We have considered a credit on|We understand your disappointment over} our ${name}, {but the total stands|but cannot reduce it}.`,
      );
      return [amount, amount - part];
    },
  },
  {
    mistake: "Misses that a payment came back",
    play(bill) {
      const { task, firm, name, payer, amount } = bill;
      bill.ours(0, payer, paid(bill));
      bill.ours(
        1,
        payer,
        task.say`{The bank returned|I mistyped the account, and we got back} {all of |}what I sent for ${firm.short}'s ${name}. {I have not tried again.|It is back in our account.}`,
      );
      return [amount, 0];
    },
  },
  {
    mistake: "Believes someone who does not make payments",
    play: (bill) => (
      bill.ours(
        0,
        bill.task.bystander(),
        bill.task
          .say`{I believe|Somebody said|I am fairly sure} that ${bill.firm.short}'s ${bill.name} {has been paid|was settled in full}.`,
      ),
      [bill.amount, 0]
    ),
  },
  {
    mistake: "Counts an invoice that was cancelled",
    play({ task: { say }, name, amount, supplier }) {
      supplier(
        0,
        say`Our ${name} {was meant for another client. Please tear it up|should never have gone out, as your contract covers the work|is void, with our apologies}.`,
      );
      return [0, amount];
    },
  },
  {
    mistake: "Misses a reduction given as a share",
    play({ task, name, amount, supplier }) {
      const [words, share] = task.random.pick([
        ["a tenth", 0.1],
        ["a quarter", 0.25],
        ["a fifth", 0.2],
        ["half", 0.5],
      ] as const);
      supplier(
        0,
        task.say`{As we were late|For the trouble that we caused}, {we are waiving|you may knock off} ${words} of our ${name}.`,
      );
      return [Math.round(amount * (1 - share)), amount];
    },
  },
  {
    mistake: "Keeps a credit that was taken back",
    play(bill) {
      bill.supplier(0, credit(bill));
      bill.supplier(
        1,
        bill.task
          .say`The credit that we gave on our ${bill.name} {belonged to another client|was issued in error}, and {is withdrawn|no longer applies}.`,
      );
      return [bill.amount, bill.amount - bill.part];
    },
  },
];

export const totalInvoicesOwed: Family = {
  name: "total-invoices-owed",
  summary:
    "Work out each supplier's balance from invoices, credits, payments, due dates and an exchange rate, all told in mail.",
  services: ["gmail"],
  build(task) {
    const { random, say, level, company } = task;
    const gmail = task.stage(Gmail);
    const desk = gmail.desk(random.pick(["invoices", "payables", "bills", "accounts"]));
    const payer = task.person();
    const { currency } = company.place;
    const firms = task.firms(task.byLevel(1, 2, 3, 5, 8), SUPPLIERS);
    const each = task.byLevel(3, 3, 4, 6, 8);
    const stories = random.spread(STORIES.slice(0, task.byLevel(2, 4, 7, 10, 12)), firms.length * (each - 1));
    const rules = gmail.rulebook("payables rules");
    const rates = random.shuffle([110, 115, 120, 125, 130, 140]);
    const worth = (rate: number): string =>
      say`{100 ${FOREIGN} counts as ${rate} ${currency}|we book 100 ${FOREIGN} at ${rate} ${currency}}`;
    const rate: Fact<number> =
      level >= 2
        ? rules.rule({ first: rates[0]!, others: rates, clause: worth, about: "the exchange rate" })
        : () => 100;
    const cutOff = task.day(21);

    const balances = firms.map((firm, position) => {
      const isForeign = level >= 2 && position % 3 === 1;
      const money = (amount: number): string => `${grouped(amount)} ${isForeign ? FOREIGN : currency}`;
      const [prefix, start] = [random.characters(2, "BCDFGHKLMNPRSTVW"), random.integer(1100, 8000)];
      const bills = random.sample(GOODS, each).map((goods, index): Fact<number> => {
        // Every share of these, at every rate, is a whole number.
        const amount = 400 * random.integer(3, 40);
        const [number, at] = [`${prefix}${start + 7 * index}`, task.past(24, 38)];
        const isLater = level >= 4 && index > 0 && random.chance(0.2);
        const term = level >= 4 ? (isLater ? random.pick([75, 90]) : random.pick([14, 30])) : 30;
        const due: Day = addDays(task.dayOf(at), term);
        const terms = level >= 4 && random.chance(0.7) ? `${term} days from today` : `on ${task.date(due)}`;
        const isFiled = level >= 2 && random.chance(0.35);
        const text = isFiled
          ? say`{Attached is|Please find enclosed} our invoice for ${goods}.`
          : say`{Invoice ${number}, for ${goods}, comes to|For ${goods}, we are billing you under invoice ${number} a total of} ${money(amount)}. {It is due|Payment falls due} ${terms}.`;
        const files = isFiled
          ? [
              {
                filename: `${number}.txt`,
                text: `${firm.name}\nInvoice ${number}\nFor ${goods}\nTotal ${money(amount)}\nDue ${terms}\n`,
              },
            ]
          : [];
        const signed = (body: string): string => letter(random, "all", `${firm.contact.name}, ${firm.name}`, body);
        const thread = desk.thread(say`{Invoice ${number}|Our bill|${firm.short}: ${goods}}`, {
          from: firm.contact,
          to: [desk],
          at,
          text: signed(text),
          files,
        });
        const write = (step: number, from: Person | Firm["contact"], body: string): void => {
          const next = { from, to: [desk], at: step === 0 ? task.past(12, 20) : task.past(1, 8), text: body };
          if (random.chance(task.byLevel(0, 0.2, 0.4, 0.6, 0.7)))
            desk.thread(say`{Your account|Invoice|An update|Payments|About a bill}`, next);
          else thread.add(next);
        };
        // Each supplier has one invoice with no story, so that no balance is zero.
        const story = index > 0 ? stories.pop() : undefined;
        const [owed, seeming] = story?.play({
          ...{
            task,
            firm,
            desk,
            payer,
            thread,
            number,
            amount,
            money,
            part: 200 * random.integer(1, amount / 200 - 1),
          },
          name: level >= 3 && random.chance(0.6) ? `invoice for ${goods}` : `invoice ${number}`,
          supplier: (step, body) => write(step, firm.contact, signed(body)),
          ours: write,
        }) ?? [amount, amount];
        return (fell) =>
          isLater && !fell("Counts an invoice that is not yet due") ? 0 : story && fell(story.mistake) ? seeming : owed;
      });
      const quotes = times(level >= 3 ? 1 : 0, () => 400 * random.integer(3, 40));
      for (const amount of quotes) {
        const text = say`{For next year's work we would invoice|Our estimate for the second phase comes to|If you go ahead with the extension, the total will be} ${money(amount)}, {due 30 days after you order|once you have ordered}.`;
        desk.thread(say`{Our bill for next time|Pro forma|Pricing}`, {
          from: firm.contact,
          to: [desk],
          at: task.past(5, 38),
          text: letter(random, "all", firm.name, text),
        });
      }
      const balance: Fact<number> = (fell) => {
        const total = sum(bills.map((bill) => bill(fell))) + sum(quotes.filter(() => fell("Counts a quotation")));
        return isForeign && !fell("Does not convert") ? (total * rate(fell)) / 100 : total;
      };
      return { firm, balance };
    });
    const briefing = rules.publish([
      `Only the supplier can change, credit or cancel an invoice, and only ${payer.name}'s word shows what has been paid.`,
      level >= 3 && "A quotation is no invoice.",
      level >= 2 && `Whatever an invoice's date, use the rate in force today: ${worth(rates[0]!)}.`,
    ]);
    const among = firms.map(({ name, short }) => [name, short]);
    return {
      asks: [
        `How much do we owe each supplier who has billed us at ${desk.email}?`,
        `I need the balance for every supplier in the mail to ${desk.email}.`,
        `Please total up what is still unpaid at ${desk.email}, supplier by supplier.`,
        `For the cash forecast: what is outstanding on the invoices sent to ${desk.email}?`,
        `Go through ${desk.email} and tell me where we stand with each supplier.`,
        `The books are behind. Work out from the mail to ${desk.email} what each supplier is owed.`,
        `Before the next payment run, reckon our debts to the firms that invoice ${desk.email}.`,
        `What would it take to settle up with each supplier at ${desk.email}?`,
      ],
      terms: sentences(
        level >= 4 && `Count only invoices that fall due by ${task.date(cutOff)}, overdue ones included.`,
        briefing,
        `Answer with one line for each supplier: its name, then its total in ${currency}. Give no other number.`,
      ),
      acts: (fell) => [
        answer(
          pairs(
            [{ among }, "numbers"],
            balances.map(({ firm, balance }) => [firm.name, balance(fell)]),
          ),
        ),
      ],
    };
  },
};
