import type { Person } from "../companies/company.js";
import { retold } from "../companies/problems.js";
import type { Fact, Family } from "../family.js";
import { type Changes, update } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { PRIORITIES } from "../services/linear/workspace.js";
import { Slack } from "../services/slack/stage.js";
import { bullets, capitalise, paragraphs, times } from "../text.js";
import { Authority } from "../vocabulary/rulings.js";

export const applyMeetingDecisions: Family = {
  name: "apply-meeting-decisions",
  summary:
    "Carry a meeting's decisions into the tracker, when the minutes describe issues and do not name them, and the chair has since revised them.",
  services: ["slack", "linear"],
  build(task) {
    const { random, say, company } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const chair = task.person();
    const project = linear.project([team], chair);
    const staff = task.cast(task.byLevel(3, 4, 5, 7, 9));
    const boards = times(task.level >= 4 ? 2 : 1, () => slack.board());
    const authority = new Authority(task, chair, `the decisions on ${project.name}`, ...boards);
    const count = task.byLevel(1, 3, 6, 13, 24);
    const problems = task.problems(2 * count, random.sample(company.trade.parts, task.byLevel(2, 2, 2, 3, 4)));
    const issues = problems.map(({ title }) =>
      linear
        .issue(project, {
          team,
          title,
          priority: random.integer(1, 4),
          assignee: random.pick(staff),
          createdAt: task.past(65, 110),
        })
        .chatter(0.2),
    );

    const decisions = issues.slice(0, count).map((issue, index) => {
      const it = (): string =>
        random.chance(task.byLevel(0, 0.3, 0.6, 0.85, 1))
          ? `the bug where ${retold(random, problems[index]!)}`
          : issue.key;
      const twists = random.integer(...task.byLevel<[number, number]>([1, 1], [0, 1], [1, 2], [1, 3], [2, 3]));
      function decide<Value>(values: Value[], clause: (value: Value) => string, about: string): [string, Fact<Value>] {
        const first = values[0]!;
        return [`${capitalise(clause(first))}.`, authority.rule({ first, others: values, clause, about, twists })];
      }
      if (random.chance(0.5)) {
        const others = random.shuffle(staff.filter((person) => person !== issue.given.assignee));
        const [line, assignee] = decide<Person>(
          others,
          ({ name }) => say`{${name} takes ${it()}|${it()} goes to ${name}}`,
          `who takes ${it()}`,
        );
        return { issue, line, changes: ((fell) => ({ assignee: assignee(fell) })) as Fact<Changes> };
      }
      const others = random.shuffle([1, 2, 3, 4].filter((priority) => priority !== issue.given.priority));
      const [line, priority] = decide(
        others,
        (value) => say`{${it()} has ${PRIORITIES[value]!} priority|we rank ${it()} as ${PRIORITIES[value]!}}`,
        `the priority of ${it()}`,
      );
      return { issue, line, changes: ((fell) => ({ priority: priority(fell) })) as Fact<Changes> };
    });
    const undecided = problems
      .slice(count, count + task.byLevel(0, 1, 1, 2, 4))
      .map(
        (problem) =>
          `We talked of handing the bug where ${retold(random, problem)} to ${random.pick(staff).name}, and decided not to.`,
      );
    const title = `${project.name} review`;
    const lines = random.shuffle([...decisions.map(({ line }) => line), ...undecided]);
    slack
      .forum()
      .document(
        task.bystander(),
        task.past(43, 50),
        title,
        paragraphs(`Minutes of the ${title}`, bullets(lines), authority.charter),
      );
    linear.introduce(staff);
    return {
      asks: [
        `Nobody updated Linear after the ${title}. Please apply what was decided.`,
        `The minutes of the ${title} are in Slack. Make Linear match the decisions.`,
        `Can you carry the outcome of the ${title} over to the issues?`,
        `Linear still shows things as they were before the ${title}. Bring it up to date.`,
        `Please action the decisions from the ${title} in the tracker.`,
        `I was meant to update the issues after the ${title} and forgot. Would you?`,
        `Find the Slack minutes of the ${title}, and see that the issues reflect them.`,
        `Owners and priorities were settled at the ${title}. Enter them in Linear.`,
      ],
      terms: `The issues are in the project ${project.name}. Some decisions have been revised since, so apply each as it stands today.`,
      candidates: issues.length,
      acts: (fell) => decisions.map(({ issue, changes }) => update(issue, changes(fell))),
    };
  },
};
