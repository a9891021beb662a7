import type { Person } from "../companies/company.js";
import { retold, titleOf } from "../companies/problems.js";
import type { Fact, Family } from "../family.js";
import { update } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { Slack } from "../services/slack/stage.js";
import { listed } from "../text.js";
import { absences } from "../vocabulary/absences.js";

const PLANS = ["Gold", "Silver", "Bronze"] as const;
const KINDS = [
  "plain",
  "plain",
  "other customer",
  "other part",
  "by address",
  "withdrawn",
  "two customers",
  "guess",
] as const;

export const triageByPolicy: Family = {
  name: "triage-by-policy",
  summary:
    "Triage a queue of up to 70 reports by a policy that has to be found, whose routing and customer tiers were amended elsewhere.",
  services: ["slack", "linear"],
  build(task) {
    const { random, say, company } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const rules = slack.rulebook("triage rules");
    const parts = random.sample(company.trade.parts, task.byLevel(2, 3, 4, 5, 7));
    const [fallback, ...engineers] = task.cast(parts.length + task.byLevel(1, 3, 4, 5, 6)) as [Person, ...Person[]];
    const owners = new Map(
      parts.map((part, index) => {
        const clause = ({ name }: Person): string =>
          say`{bugs in the ${part} go to ${name}|${name} takes the ${part}|the ${part} belongs to ${name}}`;
        return [
          part,
          rules.rule({ first: engineers[index]!, others: engineers, clause, about: `who takes the ${part}` }, 0.7),
        ];
      }),
    );
    const firms = task.firms(task.byLevel(2, 3, 5, 7, 10));
    const firstPlans = random.spread(PLANS, firms.length);
    const plans = new Map(
      firms.map((firm, index) => {
        const clause = (plan: string): string =>
          say`{we treat ${firm.name} as ${plan}|${firm.short} is a ${plan} customer}`;
        return [
          firm,
          rules.rule<string>(
            { first: firstPlans[index]!, others: PLANS, clause, about: `the tier of ${firm.short}` },
            0.5,
          ),
        ];
      }),
    );
    const leave = task.level >= 3 ? slack.board() : undefined;
    const isAway = leave && absences(task, leave, random.sample(engineers, task.byLevel(0, 0, 3, 6, 9)));

    const queue = { filter: { team: { key: { eq: team.key } }, state: { type: { eq: "triage" } } }, cues: ["triage"] };
    const problems = task.problems(task.byLevel(2, 5, 12, 32, 70), parts);
    const kinds = random.spread(KINDS.slice(task.level === 1 ? 1 : 0, task.byLevel(3, 3, 5, 7, 8)), problems.length);
    const reports = problems.map((problem, index) => {
      const [kind, creator] = [kinds[index]!, task.bystander()];
      const [firm, otherFirm] = random.sample(firms, 2) as [(typeof firms)[0], (typeof firms)[0]];
      const otherPart = random.pick(parts.filter((part) => part !== problem.part));
      const description =
        kind === "by address"
          ? `A mail from ${firm.contact.email} says that ${retold(random, problem)}.`
          : say`{Reported by|From a call with|Raised by} ${firm.name}.`;
      const issue = linear
        .issue(queue, {
          team,
          title: titleOf(random, problem),
          description,
          state: "triage",
          creator,
          createdAt: task.past(8, 40),
        })
        .chatter(0.2);
      const note = (text: string, by = creator): unknown => issue.reply(by, task.past(1, 5), text);
      if (kind === "other customer")
        note(
          say`{I put down the wrong customer. It was|Sorry, this did not come from ${firm.short} but from} ${otherFirm.name}.`,
        );
      if (kind === "other part")
        note(
          say`{It only shows up there. The fault itself is in|I had it wrong: this is really a bug in} the ${otherPart}.`,
        );
      if (kind === "withdrawn")
        note(
          say`{The customer has withdrawn this: it was their own setup.|False alarm, they tell me. There is no bug.}`,
        );
      if (kind === "two customers") note(say`${otherFirm.name} {have now run into it too|report the same thing}.`);
      if (kind === "guess")
        note(
          say`{Could this be the ${otherPart}? Only a guess.|${otherFirm.short} tried this too and are not affected.}`,
        );
      const customers: Fact<(typeof firms)[0][]> = (fell) =>
        kind === "other customer" && !fell("Misses a correction in a report's comments")
          ? [otherFirm]
          : kind === "two customers" && !fell("Overlooks a second customer")
            ? [firm, otherFirm]
            : [firm];
      const part: Fact<string> = (fell) =>
        kind === "other part" && !fell("Routes by the title alone") ? otherPart : problem.part;
      return { issue, customers, part, isWithdrawn: kind === "withdrawn" };
    });
    linear.introduce([fallback, ...engineers]);
    const briefing = rules.publish([
      `Assign each report by the part that is at fault: ${listed(parts.map((part, index) => `the ${part} to ${engineers[index]!.name}`))}.`,
      leave && `If that person is on leave today, as announced in ${leave.label}, assign it to ${fallback.name}.`,
      `Set its priority by the ${task.level >= 4 ? "best tier among the customers affected" : "customer's tier"}: Urgent for Gold, High for Silver, Low for Bronze.`,
      `Tiers: ${listed(firms.map(({ name }, index) => `${name} is ${firstPlans[index]}`))}.`,
      `Then move it to ${linear.stateName("todo")}. What its creator adds in the comments overrides its title and description.`,
      task.level >= 4 && "A report that was withdrawn is only moved to Canceled.",
    ]);
    const where = `the ${team.name} team's Triage in Linear`;
    return {
      asks: [
        `Please clear ${where}.`,
        `Reports have piled up in ${where}. Work through all of them.`,
        `I am on triage duty and out of time. Could you do ${where} for me?`,
        `Triage everything that is waiting in ${where}.`,
        `Nothing should be left in ${where} by the end of the day. Please see to it.`,
        `Customers are waiting on the reports in ${where}. Get each one routed and ranked.`,
        `Take over ${where} and process the lot.`,
        `Would you deal with the backlog of reports sitting in ${where}?`,
      ],
      terms: briefing,
      candidates: reports.length,
      acts: (fell) =>
        reports.map(({ issue, customers, part, isWithdrawn }) => {
          if (isWithdrawn && !fell("Triages a report that was withdrawn")) return update(issue, { state: "dropped" });
          const owner = owners.get(part(fell))!(fell);
          const priority = Math.min(
            ...customers(fell).map((firm) => ({ Gold: 1, Silver: 2 })[plans.get(firm)!(fell)] ?? 4),
          );
          return update(issue, { state: "todo", priority, assignee: isAway?.(owner, fell) ? fallback : owner });
        }),
    };
  },
};
