import type { Person } from "../companies/company.js";
import { retold } from "../companies/problems.js";
import { addDays, addWorkdays, type Day } from "../days.js";
import type { Act, Fact, Family } from "../family.js";
import { update } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { messagesIn, post, scripted } from "../services/slack/acts.js";
import { Slack, slackRead } from "../services/slack/stage.js";
import { markOf } from "../sources.js";
import { sentences } from "../text.js";

const KINDS = ["corrected", "plain", "referred", "relative", "after another", "referred twice"] as const;
const MOST_QUESTIONS = 4;

export const askForDates: Family = {
  name: "ask-for-dates",
  summary:
    "Ask colleagues for dates that only they know, follow them when they refer you on, and record what they finally say.",
  services: ["slack", "linear"],
  build(task) {
    const { random, say, company } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const owners = task.cast(task.byLevel(1, 2, 3, 6, 9));
    const problems = task.problems(task.byLevel(1, 3, 6, 13, 24));
    const kinds = random.spread(KINDS.slice(0, task.byLevel(1, 3, 4, 5, 6)), problems.length);
    const experts = task.cast(task.byLevel(0, 1, 2, 3, 4));
    const go = task.cast(task.byLevel(0, 0, 0, 0, 2));
    const future = (): Day => addWorkdays(task.day(random.integer(5, 40)), 1);
    const answers = new Map<Person, { first: string[]; then: string[] }>();
    const tell = (person: Person, text: string, when: "first" | "then" = "first"): void => {
      if (!answers.has(person)) answers.set(person, { first: [], then: [] });
      answers.get(person)![when].push(text);
    };
    for (const owner of owners) answers.set(owner, { first: [], then: [] });

    const items: { issue: ReturnType<Linear["issue"]>; it(): string; due: Fact<Day | undefined> }[] = [];
    for (const [index, problem] of problems.entries()) {
      const [owner, day, other] = [owners[index % owners.length]!, future(), future()];
      const issue = linear.issue(project, { team, title: problem.title, assignee: owner }).chatter(0.2);
      const it = (): string =>
        task.level >= 4 && random.chance(0.7) ? `the bug where ${retold(random, problem)}` : issue.key;
      const promise = (date: Day): string =>
        say`{I will have ${it()} done by|For ${it()}, put down|Count on ${it()} for} ${task.date(date)}.`;
      const [kind, anchor] = [kinds[index]!, items.length > 0 ? random.pick(items) : undefined];
      let due: Fact<Day | undefined> = () => day;
      if (kind === "corrected") {
        tell(owner, promise(other));
        tell(owner, say`{Sorry, I misread my calendar.|One correction.} Make ${it()} ${task.date(day)}.`, "then");
        due = (fell) => (fell("Takes the first answer, though it was corrected") ? other : day);
      } else if (kind === "referred" || kind === "referred twice") {
        const [expert, between] = [random.pick(experts), kind === "referred twice" ? random.pick(go) : undefined];
        tell(
          owner,
          `My guess for ${it()} would be ${task.date(other)}, but do not use that: ${(between ?? expert).name} sets that date, so ask them.`,
        );
        if (between) tell(between, `I have handed ${it()} to ${expert.name}, who will give you the date.`);
        tell(expert, promise(day));
        due = (fell) => (fell("Uses a guess, and does not ask the person who knows") ? other : day);
      } else if (kind === "relative") {
        const count = random.integer(3, 9);
        tell(
          owner,
          `I need ${count} more working days for ${it()}, not counting today, and it is due on the last of them.`,
        );
        due = (fell) =>
          fell("Counts weekends as working days") ? addDays(company.today, count) : addWorkdays(company.today, count);
      } else if (kind === "after another" && anchor) {
        tell(owner, `Whatever date you end up with for ${anchor.it()}, give ${it()} exactly one week more.`);
        due = (fell) => addDays(anchor.due(fell)!, 7);
      } else tell(owner, promise(day));
      items.push({ issue, it, due });
    }
    const dated = task
      .problems(task.byLevel(1, 1, 2, 3, 4))
      .map(({ title }) => linear.issue(project, { team, title, assignee: task.bystander(), due: future() }));

    const asked = [...owners, ...go, ...experts].filter((person) => answers.has(person));
    slack.introduce(asked);
    const questions = asked.map((person): Act => {
      const direct = slack.direct(person);
      const { first, then } = answers.get(person)!;
      const texts = [random.shuffle(first).join(" "), ...then];
      const where = { channel_id: direct.id };
      for (const text of texts)
        task.script.push(scripted(direct, person, text, { diff_type: "added", entity: "slack.messages", where }));
      const question = post(direct, { text: `When will your ${project.name} issues be done?`, holds: {} });
      const reading = {
        ...slackRead("conversations.history", { channel: messagesIn(direct).channel_id as string }),
        read: true,
        reveals: texts.map(markOf),
      };
      const expected_count = { min: 1, max: MOST_QUESTIONS };
      return {
        calls: [...question.calls!, reading],
        assertions: [{ diff_type: "added", entity: "slack.messages", where, expected_count, weight: 0 }],
      };
    });
    return {
      asks: [
        `Some issues in the Linear project ${project.name} have no due date. Get the dates from their assignees and enter them.`,
        `Please collect due dates for the ${project.name} issues that lack one, and put them in Linear.`,
        `I need every issue in ${project.name} to have a due date. Ask the people who hold the undated ones.`,
        `Find out from the assignees when the undated ${project.name} issues will be done, and set those due dates.`,
        `The ${project.name} plan has holes where due dates should be. Chase the assignees and fill them in.`,
        `Could you check with each assignee in project ${project.name} whose issue has no due date, and record what they commit to?`,
        `No more open-ended work in ${project.name}: get a due date out of the assignee wherever one is missing, and save it.`,
        `For the steering meeting I need the missing due dates in ${project.name}. The assignees know them.`,
      ],
      terms: sentences(
        `Ask by Slack direct message, at most ${MOST_QUESTIONS} messages to a person. They answer at once, so read what they write back.`,
        task.level >= 2 && "If someone refers you to a colleague, ask that colleague too.",
        "Never make a date up.",
      ),
      candidates: items.length + dated.length + questions.length,
      acts: (fell) => [...questions, ...items.map(({ issue, due }) => update(issue, { due: due(fell) }))],
    };
  },
};
