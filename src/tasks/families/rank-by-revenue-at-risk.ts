import { letter } from "../companies/chatter.js";
import type { Contact, Firm, Person } from "../companies/company.js";
import { retold } from "../companies/problems.js";
import { CAREFUL, type Fact, type Family, type Fell, redrawUnless } from "../family.js";
import { Gmail } from "../services/gmail/stage.js";
import { comment, update } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { grouped, sentences, sum, times } from "../text.js";
import { sumOfMoney } from "../vocabulary/wordings.js";

const URGENT = 1;

/** Simplest first. */
const COMPLAINTS = [
  "plain",
  "twice",
  "withdrawn",
  "subsidiary",
  "asks only",
  "relayed",
  "mistaken",
  "renewed",
] as const;
const CHANGES = ["replaced", "added", "hoped for", "gone", "halved"] as const;

export const rankByRevenueAtRisk: Family = {
  name: "rank-by-revenue-at-risk",
  summary:
    "Join complaints in other words to bugs, and senders to contracts that have changed, to find what each bug puts at risk.",
  services: ["linear", "gmail"],
  build(task) {
    const { random, say, level, company } = task;
    const [linear, gmail] = [task.stage(Linear), task.stage(Gmail)];
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const desk = gmail.desk(random.pick(["help", "care", "helpdesk", "feedback"]));
    const [manager, colleague] = task.cast(2) as [Person, Person];
    const ledger = gmail.from(manager);
    const money = (amount: number): string => `${grouped(amount)} ${company.place.currency}`;
    const problems = task.problems(task.byLevel(2, 3, 4, 7, 12));
    const issues = problems.map(({ title }) => linear.issue(project, { team, title }).chatter(0.2));
    const firms = task.firms(task.byLevel(3, 5, 8, 16, 28));
    const listed = firms.map(() => 1000 * random.integer(6, 120));
    const lines = random.shuffle(firms.map(({ name, domain }, index) => `${name},${domain},${listed[index]}\n`));
    const files = [{ filename: "contracts.csv", text: `customer,domain,annual value\n${lines.join("")}` }];
    ledger.thread("Contract values", {
      from: manager,
      at: task.past(50, 60),
      text: "This is every customer's contract, by the year.",
      files,
    });
    const note = (text: string): void =>
      void ledger.thread(say`{Account news|For your records|Customers|From my calls|An update}`, {
        from: manager,
        at: task.past(5, 44),
        text,
      });

    const changes = random.spread(
      CHANGES.slice(0, task.byLevel(0, 1, 3, 4, 5)),
      level === 1 ? 0 : Math.ceil(firms.length / 2),
    );
    const values = firms.map(({ short }, index): Fact<number> => {
      const [was, step, change] = [listed[index]!, 1000 * random.integer(2, 30), changes[index]];
      if (!change) return () => was;
      const [text, now, mistake] = {
        replaced: () =>
          [
            say`${short} {have renewed at|signed again, now at|are as of today paying} ${money(was + step)} a year.`,
            was + step,
            "Uses a value that has changed",
          ] as const,
        added: () =>
          [
            say`${short} {have signed for|bought} {another site|more seats}, {worth a further|which adds} ${money(step)} a year.`,
            was + step,
            "Misses an addition to a contract",
          ] as const,
        "hoped for": () =>
          [
            say`${short} {might sign for|are thinking about|have a quote for} {another site|more seats}, worth a further ${money(step)} a year.`,
            was,
            "Counts a sale that is only hoped for",
          ] as const,
        gone: () =>
          [
            say`${short} {have left us, and their contract has ended|stopped paying us last month: the contract is over}.`,
            0,
            "Counts a customer who has left",
          ] as const,
        halved: () =>
          [
            say`${short} {closed some sites|cut their seats}, and now pay half of what they did.`,
            was / 2,
            "Misses that a contract was cut",
          ] as const,
      }[change]();
      note(text);
      return (fell) => (!fell(mistake) ? now : change === "hoped for" ? was + step : was);
    });

    const cells = problems.flatMap((_, issue) => firms.map((__, firm) => ({ issue, firm })));
    const firsts = problems.map((_, issue) => cells[issue * firms.length + random.integer(0, firms.length - 1)]!);
    const kinds = random.spread(COMPLAINTS.slice(0, task.byLevel(2, 3, 5, 7, 8)), task.byLevel(2, 4, 10, 26, 58));
    const others = random.sample(
      cells.filter((cell) => !firsts.includes(cell)),
      kinds.length,
    );
    const complaints = [...firsts, ...others].map(({ issue, firm: index }, position) => {
      const [kind, firm] = [kinds[position - firsts.length] ?? "plain", firms[index]!];
      const fault = (which = issue): string =>
        level >= 2 ? retold(random, problems[which]!) : problems[which]!.title.toLowerCase();
      const grievance = (which = issue): string =>
        say`{Our staff keep telling me that|I am sorry to report that|We have a real problem:|For a week now,} ${fault(which)}. {It is costing us time.|Please look into it.|This cannot go on.|}`;
      const write = (
        from: Contact,
        signer: Firm,
        text: string,
        at = task.past(16, 40),
      ): ReturnType<typeof desk.thread> =>
        desk.thread(say`{A problem|Need help|Not happy|Question|Something odd|Feedback}`, {
          from,
          to: [desk],
          at,
          text: letter(random, "all", `${from.name}, ${signer.name}`, text),
        });
      const fact =
        (isReal: boolean, mistake: string): Fact<{ issue: number; firm: number }[]> =>
        (fell) =>
          isReal !== fell(mistake) ? [{ issue, firm: index }] : [];
      if (kind === "asks only") {
        write(
          firm.contact,
          firm,
          say`{Another firm told me|I read in a forum} that ${fault()}. {We have never seen that ourselves, and hope not to.|It all works for us, but should we worry?}`,
        );
        return fact(false, "Counts a customer who only asked");
      }
      if (kind === "subsidiary") {
        const [daughter] = task.firms(1) as [Firm];
        note(
          say`${daughter.name} {belongs to|was bought by|is a branch of} ${firm.short}, {and is served under their contract|so it has no contract of its own}.`,
        );
        write(daughter.contact, daughter, grievance());
        return fact(true, "Does not trace a subsidiary to its owner");
      }
      if (kind === "relayed") {
        const text = say`{I had ${firm.contact.name} on the phone|${firm.contact.name} stopped me at a fair}. {At ${firm.short}|For ${firm.short}}, ${fault()}.`;
        desk.thread(say`{From a call|Passing this on}`, { from: colleague, to: [desk], at: task.past(16, 40), text });
        return fact(true, "Misses a complaint that a colleague passed on");
      }
      const taken = [...firsts, ...others].filter((cell) => cell.firm === index).map((cell) => cell.issue);
      const [first] = random.shuffle(
        times(problems.length, (other) => other).filter((other) => !taken.includes(other)),
      );
      if (kind === "mistaken" && first !== undefined) {
        const correction = say`{I had it second-hand and got it wrong|I described that badly, so forget it}. {What really happens is that|The true trouble is that} ${fault()}.`;
        write(firm.contact, firm, grievance(first)).reply(firm.contact, task.past(8, 12), correction);
        return (fell: Fell) => [{ issue: fell("Misses that a complaint was corrected") ? first : issue, firm: index }];
      }
      const thread = write(firm.contact, firm, grievance());
      if (kind === "twice") write(firm.contact, firm, grievance(), task.past(2, 12));
      if (kind === "withdrawn" || kind === "renewed") {
        thread.reply(
          firm.contact,
          task.past(8, 12),
          say`{It was our own network all along|The fault was in our set-up, not yours|A colleague had changed a setting}. {Please forget this one.|I take this complaint back.}`,
        );
      }
      if (kind === "renewed")
        thread.reply(
          firm.contact,
          task.past(1, 4),
          say`{I spoke too soon|I was wrong about that}: {it is back, and it is not us|it happens everywhere, so my complaint stands}.`,
        );
      if (kind === "withdrawn") return fact(false, "Counts a complaint that was withdrawn");
      if (kind === "renewed") return fact(true, "Misses that a complaint was renewed");
      return (fell: Fell) =>
        times(kind === "twice" && fell("Counts a customer twice") ? 2 : 1, () => ({ issue, firm: index }));
    });
    for (const problem of task.problems(task.byLevel(0, 0, 2, 5, 10))) {
      const { contact, name } = random.pick(firms);
      const text = letter(
        random,
        "all",
        `${contact.name}, ${name}`,
        say`{Our staff keep telling me that|We have a real problem:} ${retold(random, problem)}.`,
      );
      desk.thread(say`{A problem|Need help|Something odd}`, { from: contact, to: [desk], at: task.past(2, 40), text });
    }

    const risks = (fell: Fell): number[] => {
      const all = complaints.flatMap((complaint) => complaint(fell));
      return issues.map((_, index) =>
        sum(all.filter(({ issue }) => issue === index).map(({ firm }) => values[firm]!(fell))),
      );
    };
    const top = task.byLevel(1, 1, 1, 2, 3);
    const ranked = risks(CAREFUL).toSorted((a, b) => b - a);
    redrawUnless(ranked[top - 1]! > ranked[top]! && ranked.at(-1)! > 0, "two bugs tie, or one puts nothing at risk");
    return {
      asks: [
        `Rank the bugs in the Linear project ${project.name} by the revenue that they put at risk.`,
        `Which bugs in the Linear project ${project.name} could cost us most? Put a figure on each.`,
        `I want to fix the bugs in the Linear project ${project.name} in order of the money behind them.`,
        `Please size each bug in the Linear project ${project.name} by the contracts of those who complain of it.`,
        `For planning, work out the revenue at risk for every bug in the Linear project ${project.name}.`,
        `Tie the customers' complaints to the bugs in the Linear project ${project.name}, and price each bug.`,
        `The board asks what the bugs in the Linear project ${project.name} may lose us. Annotate them.`,
        `Weigh every bug in the Linear project ${project.name} by the business that hangs on it.`,
      ],
      terms: sentences(
        `A bug's figure is the sum of today's annual contract values of the customers who, by the mail to ${desk.email}, suffer from it${level >= 2 ? " and have not taken that back" : ""}, each counted once.`,
        level >= 3 && "A complaint matches a bug only if both the part of the product and the fault are the same.",
        `What ${manager.name} has mailed you says what each contract is worth${level >= 3 ? " and whom it covers" : ""}.`,
        `Comment once on each bug with its figure in ${company.place.currency}, in digits, and no other number. Then make the ${top === 1 ? "bug with the highest figure" : `${top} bugs with the highest figures`} Urgent.`,
      ),
      acts(fell) {
        const figures = risks(fell);
        const least = figures.toSorted((a, b) => b - a)[top - 1]!;
        return issues.flatMap((issue, index) => [
          comment(issue, sumOfMoney(figures[index]!, company.place.currency)),
          figures[index]! >= least && update(issue, { priority: URGENT }),
        ]);
      },
    };
  },
};
