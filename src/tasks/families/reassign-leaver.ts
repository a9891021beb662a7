import type { Person } from "../companies/company.js";
import { retold, titleOf } from "../companies/problems.js";
import type { Fact, Family, Fell } from "../family.js";
import { update } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { Slack } from "../services/slack/stage.js";
import { listed, sortBy } from "../text.js";
import { absences } from "../vocabulary/absences.js";

const KINDS = ["plain", "closed", "plain", "claimed", "plain", "declined", "claimed in Slack", "given back"] as const;

export const reassignLeaver: Family = {
  name: "reassign-leaver",
  summary:
    "Share out a leaver's issues by load, one after another, around promises, absences and a cap, so that one slip moves all that follow.",
  services: ["slack", "linear"],
  build(task) {
    const { random, say } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const leaver = task.newcomer({ team: team.name });
    const namesake = task.newcomer({ first: leaver.first, team: team.name });
    const heirs = task.cast(task.byLevel(2, 3, 4, 6, 8));
    const rules = slack.rulebook("handover rules");
    const notices = task.level >= 3 ? slack.board() : undefined;
    const isAway = notices && absences(task, notices, random.sample(heirs.slice(1), task.byLevel(0, 0, 2, 4, 6)));
    const senior = task.person();
    const [first, ...others] = random.shuffle([3, 5, 8]);
    const clause = (points: number): string =>
      say`{a leaver's issues of ${points} points or more go to ${senior.name}|${senior.name} takes a leaver's issues from ${points} points up}`;
    const large = rules.rule({ first: first!, others, clause, about: "which of a leaver's issues count as large" });

    const scopeOf = ({ name, email }: Person) => ({ filter: { assignee: { email: { eq: email } } }, cues: [name] });
    const problems = task.problems(task.byLevel(3, 6, 12, 24, 44));
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 4, 6, 7, 8)), problems.length);
    const items = problems.map((problem, index) => {
      const [kind, heir] = [kinds[index]!, random.pick(heirs)];
      const state =
        kind === "closed"
          ? random.pick(["done", "dropped"] as const)
          : random.pick(["todo", "doing", "review", "backlog"] as const);
      const estimate = random.pick([1, 1, 2, 2, 3, 3, 5, 8]);
      const issue = linear
        .issue(scopeOf(leaver), {
          team,
          title: titleOf(random, problem),
          state,
          estimate,
          assignee: leaver,
          createdAt: task.past(20, 100),
        })
        .chatter(0.2);
      let claimant: Fact<Person | undefined> = () => undefined;
      const claim = say`{I will take this one when ${leaver.first} goes.|Put this with me in the handover.}`;
      if (kind === "claimed" || kind === "given back") issue.reply(heir, task.past(10, 15), claim);
      if (kind === "claimed") claimant = (fell) => (fell("Overlooks that someone claimed an issue") ? undefined : heir);
      if (kind === "given back") {
        notices!.post(
          heir,
          task.past(1, 6),
          `I said that I would take the bug of ${leaver.name} where ${retold(random, problem)}. I cannot after all, so treat it like any other.`,
        );
        claimant = (fell) => (fell("Misses that a claim was given up") ? heir : undefined);
      }
      if (kind === "declined") {
        issue.reply(leaver, task.past(10, 15), `${heir.name} should get this one after me.`);
        if (random.chance(0.6))
          issue.reply(
            heir,
            task.past(2, 6),
            say`{Flattered, but I am not volunteering.|I would rather not claim it. Let the usual rule decide.}`,
          );
        claimant = (fell) => (fell("Takes a nomination for a claim") ? heir : undefined);
      }
      if (kind === "claimed in Slack") {
        notices!.post(
          heir,
          task.past(2, 15),
          `From what ${leaver.name} leaves behind, I will take the one where ${retold(random, problem)}.`,
        );
        claimant = (fell) => (fell("Overlooks a claim that was made in Slack") ? undefined : heir);
      }
      return { issue, estimate, claimant, isClosed: kind === "closed" };
    });
    const decoys = task
      .problems(task.byLevel(1, 2, 2, 4, 6))
      .map(({ title }) =>
        linear.issue({ ...scopeOf(namesake), cues: [leaver.first] }, { team, title, estimate: 2, assignee: namesake }),
      );
    linear.introduce([senior, ...heirs]);
    const briefing = rules.publish([
      "Only open issues are handed over.",
      task.level >= 2 &&
        `Whoever has claimed an issue for themselves, in its comments${task.level >= 4 ? ` or in ${notices!.label}` : ""}, gets it, whatever its size and even if they are on leave.`,
      `Any other issue of ${first} points or more goes to ${senior.name}.`,
      `The rest go out one at a time, lowest issue number first, among ${listed(heirs.map(({ name }) => name))}. Each goes to whoever has so far got the fewest points in this handover${task.level >= 2 ? ", counting all their claimed issues from the start" : ""}; in a tie, to the one named first here.`,
      notices && `Leave out of that round anyone who is on leave today, as announced in ${notices.label}.`,
    ]);

    function handover(fell: Fell): ReturnType<typeof update>[] {
      const open = sortBy(
        items.filter(({ isClosed }) => !isClosed || fell("Reassigns closed issues")),
        ({ issue }) => Number(issue.key.split("-")[1]),
      );
      const load = new Map(heirs.map((heir) => [heir, 0]));
      const give = (heir: Person, points: number): Person => (load.set(heir, load.get(heir)! + points), heir);
      for (const { claimant, estimate } of open) if (claimant(fell)) give(claimant(fell)!, estimate);
      const present = heirs.filter((heir) => !isAway?.(heir, fell));
      return open.map(({ issue, estimate, claimant }) => {
        const assignee =
          claimant(fell) ??
          (estimate >= large(fell) ? senior : give(sortBy(present, (heir) => load.get(heir)!)[0]!, estimate));
        return update(issue, { assignee });
      });
    }
    return {
      asks: [
        `${leaver.name} is leaving us. Please hand their Linear issues over.`,
        `Today is the last day of ${leaver.name}. Reassign their work in Linear.`,
        `Can you share out the Linear issues that ${leaver.name} still holds?`,
        `Nothing open should be left with ${leaver.name} after today. Do the handover in Linear, please.`,
        `We need new owners for the Linear issues of ${leaver.name}, who has resigned.`,
        `Please run the Linear handover for ${leaver.name}.`,
        `${leaver.name} has moved on, and their Linear issues are orphans. Find each a home.`,
        `Redistribute what is assigned to ${leaver.name} in Linear before their account closes.`,
      ],
      terms: `${briefing} Change only the assignee.`,
      candidates: items.length + decoys.length,
      acts: (fell) => [
        ...handover(fell),
        fell("Mixes up two people of one first name") && update(decoys[0]!, { assignee: senior }),
      ],
    };
  },
};
