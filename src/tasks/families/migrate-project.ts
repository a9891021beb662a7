import type { Person } from "../companies/company.js";
import { type Problem, retold, titleOf } from "../companies/problems.js";
import { addWorkdays, type Day } from "../days.js";
import type { Fact, Family } from "../family.js";
import { addLabel, createBug } from "../services/jira/acts.js";
import { Jira } from "../services/jira/stage.js";
import { type Issue, Linear } from "../services/linear/stage.js";
import { PRIORITIES } from "../services/linear/workspace.js";
import type { Task } from "../task.js";
import { capitalise, listed } from "../text.js";

const JIRA_PRIORITIES = ["Highest", "High", "Medium", "Low", "Lowest"];
const FATES = [
  "moves",
  "done",
  "moves",
  "copied",
  "moves",
  "dropped",
  "look-alike",
  "revived",
  "moves",
  "kept",
] as const;
const SPANS = [
  [1, "one working day"],
  [2, "two working days"],
  [3, "three working days"],
  [5, "a week"],
  [10, "a fortnight"],
] as const;

/** An issue as its comments leave it. */
interface Item {
  readonly issue: Issue;
  readonly problem: Problem;
  readonly holder: Fact<Person>;
  readonly due: Fact<Day>;
  readonly priority: Fact<number>;
}

interface Scene {
  readonly task: Task;
  readonly issue: Issue;
  readonly lead: Person;
  readonly crew: readonly Person[];
  /** Those that this one may be tied to. */
  readonly earlier: readonly Item[];
}

const described = ({ say, random }: Task, { problem }: Item): string =>
  say`the {bug|issue|one} where ${retold(random, problem)}`;

function holderOf({ task, issue, lead, crew, earlier }: Scene): Fact<Person> {
  const { random, say } = task;
  const first = issue.given.assignee!;
  const [second, third] = random.sample(
    crew.filter((person) => person !== first),
    2,
  ) as [Person, Person];
  const kinds = ["none", "accepted", "declined", "unanswered", "passed on", "returned", "tied", "tied"] as const;
  const kind = random.pick(kinds.slice(0, task.byLevel(1, 3, 4, 6, earlier.length > 0 ? 8 : 6)));
  const unless =
    (mistake: string, wrong: Person, right: Person): Fact<Person> =>
    (fell) =>
      fell(mistake) ? wrong : right;
  if (kind === "none") return () => first;
  if (kind === "tied") {
    const other = random.pick(earlier);
    const it = described(task, other);
    issue.reply(
      lead,
      task.past(3, 30),
      say`{Whoever ends up with ${it} has this too.|One pair of hands for this and ${it}: this follows that, wherever it goes.}`,
    );
    return (fell) => (fell("Does not follow a tie to another issue") ? first : other.holder(fell));
  }
  const yes = (): string =>
    say`{Go on then.|I was about to refuse, but fine, it is mine.|Leave it with me.|No reason why not.|You owe me a coffee. Taken.}`;
  const at = task.past(20, 30);
  issue.reply(
    first,
    at,
    say`{${second.name}, could you take this over?|I would like to hand this to ${second.name}, if that suits.|This is more up your street, ${second.name}. Yours?}`,
  );
  const answer = (by: Person, text: string, when = task.soonAfter(at)): unknown => issue.reply(by, when, text);
  if (kind === "unanswered")
    answer(third, say`{I am sure ${second.name} will say yes.|Good choice, ${second.name} knows this code.}`);
  else if (kind === "declined")
    answer(
      second,
      say`{Any other month I would have said yes.|I can review it, but I cannot own it.|Happy to answer questions. It had better stay with you, though.}`,
    );
  else if (kind === "passed on") {
    answer(second, say`{Not me, but|I am full. Perhaps} ${third.name} {could take it|has room}?`);
    answer(third, yes(), task.past(5, 15));
    return unless("Stops at the first person asked", second, third);
  } else answer(second, yes());
  if (kind === "accepted") return unless("Misses a handover", first, second);
  if (kind === "returned") {
    const later = task.past(5, 15);
    answer(
      second,
      say`{I bit off too much. Would you have it back?|This is beyond me after all. May I return it to where it came from?}`,
      later,
    );
    answer(first, yes(), task.soonAfter(later));
  }
  return unless("Follows a handover that did not hold", second, first);
}

function dueOf({ task, issue, lead, earlier }: Scene): Fact<Day> {
  const { random, say } = task;
  const first = issue.given.due!;
  if (task.level >= 4 && earlier.length > 0 && random.chance(0.3)) {
    const [other, [days, span], isAfter] = [random.pick(earlier), random.pick(SPANS.slice(0, 4)), random.chance(0.7)];
    const [it, side] = [described(task, other), isAfter ? "after" : "before"];
    issue.reply(
      lead,
      task.past(3, 30),
      say`{This is due ${span} ${side} ${it}, however that date moves.|Forget the date on this. It has to land ${span} ${side} whatever deadline ${it} ends up with.}`,
    );
    return (fell) =>
      fell("Does not follow a tie to another issue") ? first : addWorkdays(other.due(fell), isAfter ? days : -days);
  }
  let fact: Fact<Day> = () => first;
  for (let round = random.integer(0, task.byLevel(0, 1, 1, 2, 2)); round > 0; round -= 1) {
    const [before, [days, span], isLater] = [fact, random.pick(SPANS), random.chance(0.7)];
    const at = task.past(10 * round, 10 * round + 5);
    const order = isLater
      ? say`{This can have ${span} longer.|Push the deadline out by ${span}.|The customer is in no hurry, so add ${span} to the date.}`
      : say`{We need this ${span} sooner than we had it.|Bring the deadline forward by ${span}, to the earlier date.|The date loses ${span}, I am afraid: there is less time than we thought.}`;
    const kind = random.pick(
      (["ordered", "unauthorised", "granted", "refused"] as const).slice(0, task.byLevel(1, 2, 2, 4, 4)),
    );
    const wish = say`{Could the deadline be|Any chance of making the date} ${span} ${isLater ? "later" : "earlier"}?`;
    // A question's answer is in its thread, since other talk may come between them.
    const id = issue.reply(
      kind === "ordered" ? lead : task.bystander(),
      at,
      kind === "granted" || kind === "refused" ? wish : order,
    );
    if (kind === "granted")
      issue.reply(
        lead,
        task.soonAfter(at),
        say`{I do not love it, but move the date.|I see no harm in that date.}`,
        id,
      );
    if (kind === "refused")
      issue.reply(
        lead,
        task.soonAfter(at),
        say`{I would if I could. The date holds.|Ask me about the date again after the move.}`,
        id,
      );
    const binds = kind === "ordered" || kind === "granted";
    const mistake = binds ? "Misses a change of date" : "Follows a change of date that the lead did not make";
    fact = (fell) => (binds !== fell(mistake) ? addWorkdays(before(fell), isLater ? days : -days) : before(fell));
  }
  return fact;
}

function priorityOf({ task, issue, lead, earlier }: Scene): Fact<number> {
  const { random, say } = task;
  const first = issue.given.priority!;
  if (task.level < 3 || !random.chance(0.4)) return () => first;
  if (task.level === 5 && earlier.length > 0 && random.chance(0.4)) {
    const other = random.pick(earlier);
    issue.reply(
      lead,
      task.past(3, 30),
      say`{This matters exactly as much as|Keep the priority of this the same as that of} ${described(task, other)}, now and later.`,
    );
    return (fell) => (fell("Does not follow a tie to another issue") ? first : other.priority(fell));
  }
  const [isUp, binds] = [first === 4 || (first > 1 && random.chance(0.5)), random.chance(0.7)];
  const text = isUp
    ? say`{This is one notch more pressing than it is marked.|We underrated this. Raise its priority a step.}`
    : say`{This is less of a fire than we thought: one priority level down.|We overrated this by one level.}`;
  issue.reply(binds ? lead : task.bystander(), task.past(3, 30), text);
  return (fell) => (binds !== fell("Misreads who changed a priority") ? first + (isUp ? -1 : 1) : first);
}

export const migrateProject: Family = {
  name: "migrate-project",
  summary:
    "Move up to 70 issues from Linear to Jira as their comments leave them, with ties between issues and some already copied.",
  services: ["linear", "jira"],
  build(task) {
    const { random, say, level, company } = task;
    const [linear, jira] = [task.stage(Linear), task.stage(Jira)];
    const team = linear.team();
    const rules = linear.rulebook("migration rules", team);
    const [lead, crew] = [task.person(), task.cast(task.byLevel(3, 3, 5, 7, 10))];
    const source = linear.project([team], lead);
    const target = jira.project("maintenance", lead);
    const ranks = [1, 2, 3, 4].map((priority) => {
      const from = PRIORITIES[priority]!;
      const clause = (to: string): string =>
        say`{Linear's ${from} becomes ${to} in Jira|what is ${from} in Linear goes across as ${to}}`;
      const others = JIRA_PRIORITIES.slice(Math.max(0, priority - 2), priority + 1);
      return rules.rule({ first: JIRA_PRIORITIES[priority - 1]!, others, clause, about: `what ${from} becomes` }, 0.6);
    });
    const parts = random.sample(company.trade.parts, task.byLevel(3, 3, 4, 5, 8));
    const items: Item[] = [];
    const fates = random.spread(FATES.slice(0, task.byLevel(2, 4, 7, 10, 10)), task.byLevel(3, 5, 12, 30, 70));
    const plans = fates.map((fate) => {
      const problem = task.problems(1, parts)[0]!;
      const issue = linear.issue(source, {
        ...{ team, title: titleOf(random, problem), assignee: random.pick(crew), priority: random.integer(1, 4) },
        state: fate === "done" ? "done" : fate === "revived" ? "dropped" : random.pick(["backlog", "todo", "doing"]),
        due: addWorkdays(company.today, random.integer(25, 40)),
      });
      const scene = { task, issue, lead, crew, earlier: items.slice(-12) };
      const item = { issue, problem, holder: holderOf(scene), due: dueOf(scene), priority: priorityOf(scene) };
      if (fate === "moves" || fate === "look-alike") items.push(item);
      const drop = say`{Not worth carrying across. Let it die here.|This one stays behind when we go.|We are retiring that screen, so Jira need never hear of this.}`;
      if (fate === "dropped" || fate === "kept")
        issue.reply(fate === "kept" ? task.bystander() : lead, task.past(1, 2), drop);
      if (fate === "revived")
        issue.reply(
          lead,
          task.past(1, 2),
          say`{Cancelling this was a mistake. It comes with us.|I want this in Jira after all, whatever its state here.}`,
        );
      const told =
        fate === "copied" ? problem : fate === "look-alike" ? task.problems(1, [problem.part])[0] : undefined;
      const copy =
        told &&
        target.issue({ type: "Bug", summary: capitalise(retold(random, told)), createdAt: task.past(2, 30) }).chatter();
      return { fate, item, copy };
    });
    jira.introduce(crew);

    const briefing = rules.publish([
      "Every issue that is not completed or cancelled gets a Bug in Jira, with the same title, assignee and due date, and with its Linear identifier as its only label.",
      `Priorities: ${listed([1, 2, 3, 4].map((priority) => `${PRIORITIES[priority]!} becomes ${JIRA_PRIORITIES[priority - 1]!}`))}.`,
      level >= 2 &&
        "Some faults have been entered in the Jira project already, in other words. Such an issue only gets that label, and no new one is made.",
      level >= 2 &&
        "Nobody has updated Linear's fields, so an issue's comments come on top of them, in order. A handover counts once the person who would get the issue has accepted it.",
      level >= 2 &&
        `Anything else in comments counts only if the project's lead, ${lead.name}, said it or agreed to it: dates, priorities, ties to another issue, and whether an issue moves at all. Working days are Monday to Friday, with no holidays.`,
    ]);
    const [from, to] = [`the Linear project ${source.name}`, target.label];
    return {
      asks: [
        `Please move ${from} to ${to}.`,
        `Another team is taking over ${from}, and works in ${to}. Carry the issues across.`,
        `Could you finish the migration of ${from} into ${to}?`,
        `From Monday, the work in ${from} is tracked in ${to}. Set that up.`,
        `Recreate what is left of ${from} in ${to}.`,
        `We are leaving ${from} behind. Make sure that ${to} has all that is still live.`,
        `I need the outstanding issues of ${from} in ${to} today.`,
        `Transfer the remaining work from ${from} over to ${to}, please.`,
      ],
      terms: `Leave Linear as it is. New issues stay in their first status, and get no field but those that the rules name, and a description if you like. ${briefing}`,
      candidates: plans.length,
      acts: (fell) =>
        plans.map(({ fate, item: { issue, holder, due, priority }, copy }) => {
          if (fate === "done" && !fell("Moves an issue that is completed")) return false;
          if (fate === "dropped" && !fell("Moves an issue that the lead left behind")) return false;
          if (fate === "revived" && fell("Leaves a cancelled issue that the lead revived")) return false;
          if (fate === "kept" && fell("Leaves an issue behind on a bystander's word")) return false;
          const isCopied =
            fate === "copied" ? !fell("Enters a fault a second time") : copy && fell("Takes another fault for a copy");
          if (copy && isCopied) return addLabel(copy, issue.key);
          return createBug(target, {
            ...{ summary: issue.given.title, label: issue.key, assignee: holder(fell), due: due(fell) },
            priority: ranks[priority(fell) - 1]!(fell),
          });
        }),
    };
  },
};
