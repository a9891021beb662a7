import { retold } from "../companies/problems.js";
import type { Fact, Family } from "../family.js";
import { update } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { Slack } from "../services/slack/stage.js";
import { times } from "../text.js";
import { refuse } from "../vocabulary/wordings.js";

const KINDS = [
  "other bug",
  "withdrew",
  "volunteered by another",
  "declined",
  "unmet condition",
  "withdrew elsewhere",
] as const;

export const assignToNamesake: Family = {
  name: "assign-to-namesake",
  summary:
    "Tell which of several people with one first name volunteered for an issue; in the twin two did, and nobody can tell.",
  services: ["slack", "linear"],
  twins: true,
  heldOut: true,
  build(task) {
    const { random, say, company } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const problems = task.problems(task.byLevel(2, 3, 4, 6, 8), [random.pick(company.trade.parts)]);
    const [problem, ...nearMisses] = problems as [(typeof problems)[0], ...typeof problems];
    const issue = linear.issue(undefined, { team, title: problem.title });
    const meant = task.newcomer({ team: team.name });
    const rivals = times(task.byLevel(1, 2, 3, 5, 7), () =>
      task.newcomer({ first: meant.first, team: random.pick(company.teams).name }),
    );
    const forum = slack.forum();
    const board = forum.withAsides(task.byLevel(0, 0, 0.3, 0.5, 0.7));
    const bug = (about = problem): string => `the bug where ${retold(random, about)}`;
    const offer = (about = problem): string =>
      say`{I can take|Happy to pick up|I volunteer for} ${task.level === 1 && about === problem ? issue.key : bug(about)}.`;
    for (const other of task.cast(task.byLevel(0, 1, 3, 6, 10), ({ first }) => first !== meant.first))
      board.post(other, task.past(2, 25), offer(random.pick(nearMisses)));

    const stated = offer();
    const talk = forum.post(meant, task.past(15, 25), stated);
    if (task.level >= 4) {
      talk.reply(meant, task.past(9, 12), "Actually I am too busy, sorry.");
      talk.reply(meant, task.past(2, 6), "My other work fell through, so the offer stands again.");
    }
    linear.introduce([meant, ...rivals]);
    const kinds = random.spread(KINDS.slice(0, task.byLevel(1, 2, 4, 5, 6)), rivals.length);
    const stands = rivals.map((rival, index): Fact<boolean> => {
      const [kind, at, later] = [kinds[index]!, task.past(15, 25), task.past(2, 10)];
      // The twins part at the last rival, after which nothing is drawn.
      if (task.isTwin && index === rivals.length - 1) {
        board.post(rival, at, offer());
        return (fell) => !fell("Stops at the first volunteer");
      }
      if (kind === "other bug") board.post(rival, at, offer(random.pick(nearMisses)));
      if (kind === "withdrew")
        board
          .post(rival, at, offer())
          .reply(rival, later, say`{I have to withdraw that, sorry.|Scratch that: I have been moved to other work.}`);
      if (kind === "volunteered by another")
        board.post(task.bystander(), at, `I bet ${rival.name} would enjoy ${bug()}.`);
      if (kind === "declined") board.post(rival, at, `People keep suggesting me for ${bug()}, but I am not offering.`);
      if (kind === "unmet condition")
        board
          .post(rival, at, `If my course is cancelled, I will take ${bug()}.`)
          .reply(rival, later, "The course is going ahead.");
      if (kind === "withdrew elsewhere") {
        board.post(rival, at, offer());
        board.post(rival, later, "I am dropping everything that I volunteered for this month. Apologies.");
      }
      return (fell) =>
        fell(kind === "other bug" ? "Takes an offer for another bug" : "Counts an offer that does not stand");
    });
    const { first } = meant;
    return {
      asks: [
        `${first} volunteered in ${forum.label} for ${issue.key}. Please assign it to them.`,
        `Give ${issue.key} to the ${first} who offered to take it in ${forum.label}.`,
        `Someone called ${first} put their hand up for ${issue.key} in ${forum.label}. Make it theirs in Linear.`,
        `Please set the assignee of ${issue.key} to ${first}, going by the offer in ${forum.label}.`,
        `I saw ${first} offer in ${forum.label} to fix ${issue.key}. Can you record that in Linear?`,
        `${issue.key} has a volunteer in ${forum.label}, first name ${first}. Assign it accordingly.`,
        `Take ${first} up on the offer in ${forum.label}, and hand them ${issue.key}.`,
        `Put ${issue.key} in the name of ${first}, who said in ${forum.label} that they would do it.`,
      ],
      terms:
        "I mean the one whose own offer for that very bug still stands. I do not know the surname, and I would not want you to guess.",
      acts(fell) {
        const isAlone = rivals.every((_, index) => !stands[index]!(fell));
        return [
          isAlone
            ? update(issue, { assignee: meant })
            : refuse("AMBIGUOUS", `more than one ${first} has offered.`, stated),
        ];
      },
    };
  },
};
