import type { Person } from "../companies/company.js";
import { titleOf } from "../companies/problems.js";
import { addDays, mondayOf } from "../days.js";
import type { Fact, Family } from "../family.js";
import { Linear } from "../services/linear/stage.js";
import { post } from "../services/slack/acts.js";
import { Slack } from "../services/slack/stage.js";
import { bullets, paragraphs, sentences } from "../text.js";
import { identifiers } from "../vocabulary/wordings.js";

const SWAPS = [
  "accepted",
  "declined",
  "other week",
  "unanswered",
  "backed out",
  "other days",
  "today only",
  "passed on",
] as const;
const BUGS = ["urgent", "calm", "urgent", "closed", "misfiled", "urgent", "contained", "flared up"] as const;

export const pageOnCall: Family = {
  name: "page-on-call",
  summary:
    "Work out who is really on call for each area after a chain of swaps, and send each the urgent bugs that are theirs.",
  services: ["slack", "linear"],
  build(task) {
    const { random, say, company } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const parts = random.sample(company.trade.parts, task.byLevel(1, 2, 4, 7, 11));
    const crew = task.cast(task.byLevel(4, 6, 8, 12, 16));
    const channel = slack.channel(random.pick(["on-call", "pager", "duty-desk", "first-responders"]), {
      members: crew,
    });
    channel.fill(task.byLevel(0, 3, 6, 12, 20), 2, 50);
    const monday = mondayOf(company.today);
    const weeks = [-7, 0, 7].map((offset) => addDays(monday, offset));
    const rota = parts.map(() => random.sample(crew, 3));

    const holders = new Map(
      parts.map((part, row): [string, Fact<Person>] => {
        let holder = rota[row]![1]!;
        let fact: Fact<Person> = () => rota[row]![1]!;
        const swaps = random.sample(SWAPS.slice(0, task.byLevel(1, 3, 5, 7, 8)), task.byLevel(1, 1, 2, 2, 3));
        // One day's cover comes last, since whoever gives it holds the rest of the week no longer than that.
        for (const [index, kind] of swaps.toSorted((a, b) => +(a === "today only") - +(b === "today only")).entries()) {
          const asker = kind === "other week" ? rota[row]![2]! : holder;
          const [taker, third] = random.sample(
            crew.filter((person) => person !== asker && person !== holder),
            2,
          ) as [Person, Person];
          const at = task.past(24 - 8 * index, 26 - 8 * index);
          const otherDay = random.pick(
            [0, 1, 2, 3, 4].map((offset) => addDays(monday, offset)).filter((day) => day !== company.today),
          );
          const days = {
            "other week": `in the week of ${task.date(weeks[2]!)}`,
            "other days": `on ${task.date(otherDay)} only`,
            "today only": `on ${task.date(company.today)} only`,
          };
          const span = days[kind as keyof typeof days] ?? `in the week of ${task.date(monday)}`;
          const thread = channel.post(
            asker,
            at,
            say`${taker.name}, {could you take|would you cover|any chance you can do} my ${part} shift ${span}?`,
          );
          const yes = say`{Sure, I will take it.|No problem, it is mine.|Go on then. You owe me lunch.}`;
          const answers = {
            declined: say`{I would love to, but I cannot.|Sure, if it were any other week. Sorry.}`,
            unanswered: say`{Let me check at home and get back to you.|Maybe. Do not count on it yet.}`,
            "passed on": `Not me, but perhaps ${third.name} can?`,
          };
          const replied = task.soonAfter(at);
          thread.reply(taker, replied, answers[kind as keyof typeof answers] ?? yes);
          if (kind === "backed out")
            thread.reply(
              taker,
              task.past(22 - 8 * index - 2, 22 - 8 * index - 2),
              say`{Something came up and I have to hand it back. Sorry.|I double-booked myself, so the swap is off.}`,
            );
          if (kind === "passed on") thread.reply(third, task.soonAfter(replied), yes);
          const binds = ["accepted", "today only", "passed on"].includes(kind);
          const mistake = binds
            ? "Goes by the rota, though the shift was swapped"
            : kind.startsWith("other")
              ? "Applies a swap for other days"
              : "Applies a swap that does not stand";
          const [before, next] = [fact, kind === "passed on" ? third : taker];
          fact = (fell) => (binds !== fell(mistake) ? next : before(fell));
          if (binds) holder = next;
        }
        return [part, fact];
      }),
    );
    const lines = parts.map(
      (part, row) =>
        `${part}: ${weeks.map((week, column) => `week of ${task.date(week)}, ${rota[row]![column]!.name}`).join("; ")}`,
    );
    const note =
      "Swap shifts in this channel. A swap stands once the person taking the shift has agreed, unless they hand it back.";
    channel.document(
      task.person(),
      task.past(30, 40),
      "on-call rota",
      paragraphs("The on-call rota", bullets(lines), note),
    );

    const problems = task.problems(task.byLevel(2, 6, 14, 30, 56), parts);
    const kinds = random.spread(BUGS.slice(0, task.byLevel(2, 4, 5, 7, 8)), problems.length);
    const bugs = problems.map((problem, index) => {
      const [kind, assignee] = [kinds[index]!, task.bystander()];
      const state =
        kind === "closed"
          ? random.pick(["done", "dropped"] as const)
          : random.pick(["todo", "doing", "review"] as const);
      const priority = kind === "calm" ? random.integer(2, 4) : 1;
      const issue = linear
        .issue(project, {
          team,
          title: titleOf(random, problem),
          state,
          priority,
          creator: assignee,
          createdAt: task.past(14, 40),
        })
        .chatter(0.25);
      const elsewhere = kind === "misfiled" ? random.pick(parts.filter((part) => part !== problem.part)) : problem.part;
      if (kind === "misfiled")
        issue.reply(
          assignee,
          task.past(1, 10),
          say`{Despite the title, the fault is in|I traced it: this belongs to} the ${elsewhere}.`,
        );
      if (kind === "contained" || kind === "flared up")
        issue.reply(
          assignee,
          task.past(7, 10),
          say`{A workaround is in place and customers no longer notice.|We switched the feature off, which contains it.}`,
        );
      if (kind === "flared up")
        issue.reply(
          assignee,
          task.past(1, 3),
          say`{That did not hold. Customers are hitting it again.|It is hurting people again as of this morning.}`,
        );
      const outcomes = {
        calm: [false, "Pages for bugs that are not urgent"],
        closed: [false, "Pages for closed bugs"],
        contained: [false, "Pages for a bug that is contained"],
        "flared up": [true, "Misses that a bug came back"],
      } as const;
      const [isPaged = true, mistake] = outcomes[kind as keyof typeof outcomes] ?? [];
      const part: Fact<string | undefined> = (fell) =>
        mistake && isPaged === fell(mistake)
          ? undefined
          : kind === "misfiled" && fell("Routes by the title alone")
            ? problem.part
            : elsewhere;
      return { issue, part };
    });
    slack.introduce(crew);
    return {
      asks: [
        `Page whoever is on call today for each open Urgent bug in the Linear project ${project.name}.`,
        `There are open Urgent bugs in ${project.name}. Make sure that today's on-call people know which are theirs.`,
        `Please alert the person on call for every Urgent issue that is still open in ${project.name}.`,
        `The pager is down, so do it by hand: tell today's on-call people about the open Urgent bugs of project ${project.name}.`,
        `Who is on call for the open Urgent issues in ${project.name}? Message them.`,
        `I need each open Urgent bug in ${project.name} put in front of the right on-call engineer now.`,
        `Route the open Urgent bugs of ${project.name} to those who hold the pager today.`,
        `Nobody seems to be looking at the Urgent bugs still open in ${project.name}. Notify on-call.`,
      ],
      terms: sentences(
        "The on-call rota in Slack says who covers which part of the product, though people swap.",
        task.level >= 3 && "Go by a bug's comments where they place it in another part.",
        task.level >= 4 && "Skip a bug that its comments show to be contained at present.",
        "Send each person one direct message, with the identifiers of all their bugs and of no others.",
      ),
      candidates: crew.length,
      acts: (fell) =>
        crew.map((person) => {
          const keys = bugs
            .filter(({ part }) => holders.get(part(fell) ?? "")?.(fell) === person)
            .map(({ issue }) => issue.key);
          return keys.length > 0 && post(slack.direct(person), identifiers(keys));
        }),
    };
  },
};
