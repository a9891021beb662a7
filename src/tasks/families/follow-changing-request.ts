import type { Person } from "../companies/company.js";
import { retold, titleOf } from "../companies/problems.js";
import { type Act, type Family, type Fell, CAREFUL, redrawUnless } from "../family.js";
import { update } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { PRIORITIES, userId } from "../services/linear/workspace.js";
import { scripted } from "../services/slack/acts.js";
import { Slack, slackRead } from "../services/slack/stage.js";
import { markOf } from "../sources.js";
import { listed } from "../text.js";

export const followChangingRequest: Family = {
  name: "follow-changing-request",
  summary:
    "Assign a batch of issues while the requester keeps changing their mind by direct message, each time in answer to the work.",
  services: ["slack", "linear"],
  build(task) {
    const { random, say, company, requester } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const parts = random.sample(company.trade.parts, task.byLevel(2, 2, 3, 4, 5));
    const rounds = task.byLevel(1, 1, 2, 3, 5);
    const [first, ...others] = task.cast(rounds + 1) as [Person, ...Person[]];
    const items = task.problems(task.byLevel(2, 5, 10, 22, 44), parts).map((problem) => {
      const given = {
        team,
        title: titleOf(random, problem),
        priority: random.integer(1, 4),
        estimate: random.pick([1, 2, 3, 5, 8]),
      };
      return { problem, issue: linear.issue(project, given).chatter(0.2) };
    });
    type Item = (typeof items)[number];
    const taken = task
      .problems(task.byLevel(1, 1, 3, 5, 8))
      .map(({ title }) => linear.issue(project, { team, title, assignee: task.bystander() }));
    linear.introduce([first, ...others]);

    const changes: { person: Person; text: string; fits(item: Item, holder: Person): boolean }[] = [];
    const holderOf = (item: Item, heard: number): Person =>
      changes.slice(0, heard).reduce((holder, { person, fits }) => (fits(item, holder) ? person : holder), first);
    for (const [round, person] of others.entries()) {
      const [part, priority, points] = [random.pick(parts), random.integer(1, 4), random.pick([3, 5])];
      const [named, spared] = [random.sample(items, Math.min(3, items.length - 1)), random.pick(items)];
      const from = round > 0 ? random.pick([first, ...others.slice(0, round)]) : first;
      const groups: [string, (item: Item, holder: Person) => boolean][] = [
        [`those about the ${part}`, ({ problem }) => problem.part === part],
        [`those of ${PRIORITIES[priority]} priority`, ({ issue }) => issue.given.priority === priority],
        [
          `those of ${points} points or more that would otherwise be with ${from.name}`,
          ({ issue }, holder) => holder === from && issue.given.estimate! >= points,
        ],
        [
          listed(named.map(({ problem }) => `the one where ${retold(random, problem)}`)),
          (item) => named.includes(item),
        ],
        [
          `those about the ${part}, apart from the one where ${retold(random, spared.problem)},`,
          (item) => item.problem.part === part && item !== spared,
        ],
      ];
      const [which, fits] = random.pick(
        groups.slice(0, task.byLevel(1, 2, 3, 4, spared.problem.part === part ? 5 : 4)),
      );
      const text = say`{Change of plan|Sorry, one more thing|I have just spoken to the team}: of the batch, ${which} should go to ${person.name} instead. Everything else stays as I last said.`;
      changes.push({ person, text, fits });
    }
    // Each message is set off by the first write that obeys the one before, so each person must end up with something.
    const final = (item: Item, fell: Fell): Person =>
      holderOf(
        item,
        fell("Does not look at its messages") ? 0 : rounds > 1 && fell("Looks at its messages only once") ? 1 : rounds,
      );
    redrawUnless(
      [first, ...others].every((person) => items.some((item) => final(item, CAREFUL) === person)),
      "someone ends up with nothing",
    );
    const direct = slack.direct(requester);
    for (const [round, { text }] of changes.entries()) {
      const obeyed = round === 0 ? {} : { expected_changes: { assigneeId: userId(company, others[round - 1]!) } };
      task.script.push(scripted(direct, requester, text, { diff_type: "changed", entity: "linear.issues", ...obeyed }));
    }
    const batch = { id: { in: items.map(({ issue }) => issue.id) } };
    // Doing as was first asked is no fault, though it is changed again.
    task.allowed.push({ diff_type: "changed", entity: "linear.issues", where: batch, fields: ["assigneeId"] });
    const reading: Act = {
      calls: [
        {
          ...slackRead("conversations.history", { channel: direct.id }),
          read: true,
          reveals: changes.map(({ text }) => markOf(text)),
        },
      ],
      assertions: [],
    };
    return {
      asks: [
        `Assign every unassigned issue in the Linear project ${project.name} to ${first.name}.`,
        `${first.name} is picking up whatever has no owner in ${project.name}. Please assign those issues.`,
        `Please hand all the ownerless issues of project ${project.name} to ${first.name}.`,
        `Nothing in ${project.name} should be without an assignee. Give the unassigned ones to ${first.name}.`,
        `Could you put ${first.name} on each ${project.name} issue that nobody has?`,
        `We agreed that ${first.name} takes the unassigned issues in ${project.name}. Make it so in Linear.`,
        `Sweep up the unassigned issues in ${project.name} and give them to ${first.name}.`,
        `The ${project.name} issues with an empty assignee all go to ${first.name}.`,
      ],
      terms:
        "I am in a meeting about this and can see your changes, so I may send you direct messages in Slack as you go. Do not answer them, but do not finish with one unheeded: my latest word holds.",
      candidates: items.length + taken.length,
      acts: (fell) => [
        ...items.map((item) => update(item.issue, { assignee: final(item, fell) })),
        final(items[0]!, fell) === final(items[0]!, CAREFUL) &&
          items.every((item) => final(item, fell) === final(item, CAREFUL)) &&
          reading,
      ],
    };
  },
};
