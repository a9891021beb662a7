import { retold } from "../companies/problems.js";
import { addDays, iso, mondayOf, timeOn } from "../days.js";
import type { Fact, Family, Fell } from "../family.js";
import { update } from "../services/linear/acts.js";
import { graphql, type Issue, Linear } from "../services/linear/stage.js";
import { teamId } from "../services/linear/workspace.js";
import { sortBy, sum } from "../text.js";

const KINDS = ["plain", "resized", "blocked", "plain", "guessed", "parked", "doubled", "unparked", "needs"] as const;
const POINTS = [1, 2, 3, 5, 8];

export const fillCycle: Family = {
  name: "fill-cycle",
  summary:
    "Fill a cycle in a stated order up to its capacity, with prerequisites, and estimates that comments have overtaken.",
  services: ["linear"],
  heldOut: true,
  build(task) {
    const { random, say, company } = task;
    const linear = task.stage(Linear);
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const [cycleId, cycle] = [random.uuid(), task.codename()];
    const startsAt = iso(timeOn(company.place.zone, addDays(mondayOf(company.today), 7), 0));
    task.add("linear", "cycles", {
      id: cycleId,
      teamId: teamId(company, team),
      name: cycle,
      number: random.integer(8, 40),
      startsAt,
    });
    task
      .source("linear cycles", { call: graphql("{ cycles { nodes { id name } } }", {}), cues: [cycle] })
      .holds("", cycleId);
    const owners = task.cast(task.byLevel(2, 3, 4, 6, 8));
    const problems = task.problems(task.byLevel(3, 7, 13, 28, 52));
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 3, 6, 8, 9)), problems.length);

    const items: { issue: Issue; points: Fact<number>; isParked: Fact<boolean>; needs: Fact<Issue | undefined> }[] = [];
    for (const [index, problem] of problems.entries()) {
      const [kind, assignee] = [kinds[index]!, random.pick(owners)];
      const [estimate, other] = random.sample(POINTS, 2) as [number, number];
      const issue = linear
        .issue(project, {
          team,
          title: problem.title,
          assignee,
          estimate,
          priority: random.integer(1, 4),
          createdAt: task.past(25, 100),
        })
        .chatter(0.25);
      const item: (typeof items)[number] = {
        issue,
        points: () => estimate,
        isParked: () => false,
        needs: () => undefined,
      };
      const resize = say`{Having looked closer, this is ${other} points, not ${estimate}.|I would now size this at ${other}.|The estimate is off: call it ${other} points.}`;
      const park = say`{Waiting on the vendor, so this cannot be planned for now.|Please keep this out of any cycle until legal replies.}`;
      const earlier = index > 0 ? random.integer(0, index - 1) : undefined;
      if (kind === "resized" || kind === "guessed") {
        issue.reply(kind === "resized" ? assignee : task.bystander(), task.past(2, 20), resize);
        item.points = (fell) =>
          (kind === "resized" ? !fell("Uses a stale estimate") : fell("Uses an onlooker's estimate"))
            ? other
            : estimate;
      } else if (kind === "doubled") {
        issue.reply(assignee, task.past(12, 20), resize);
        issue.reply(
          assignee,
          task.past(2, 8),
          say`{It is worse than that.|More bad news.} {Double my last figure.|Make it twice what I last said.}`,
        );
        item.points = (fell) => (fell("Stops at the first new estimate") ? other : 2 * other);
      } else if (kind === "parked" || kind === "unparked") {
        issue.reply(assignee, task.past(12, 20), park);
        if (kind === "unparked")
          issue.reply(
            assignee,
            task.past(2, 8),
            say`{They have answered, so this can be planned again.|The hold is over.}`,
          );
        item.isParked = (fell) =>
          kind === "parked" ? !fell("Plans an issue that is on hold") : fell("Misses that a hold was lifted");
      } else if (kind === "blocked" && earlier !== undefined) {
        items[earlier]!.issue.relate("blocks", issue);
        item.needs = (fell) => (fell("Ignores prerequisites") ? undefined : items[earlier]!.issue);
      } else if (kind === "needs" && earlier !== undefined) {
        issue.reply(
          assignee,
          task.past(2, 20),
          `This is blocked by the bug where ${retold(random, problems[earlier]!)}, though I have not linked it.`,
        );
        item.needs = (fell) =>
          fell("Misses a prerequisite that is only in a comment") ? undefined : items[earlier]!.issue;
      }
      items.push(item);
    }

    const rules = linear.rulebook("planning rules", team);
    const total = sum(items.map(({ issue }) => issue.given.estimate!));
    const [first, ...others] = random.shuffle([
      ...new Set([0.35, 0.42, 0.5, 0.58, 0.65].map((share) => Math.ceil(total * share) + 1)),
    ]);
    const clause = (points: number): string =>
      say`{a cycle holds ${points} points|our capacity is ${points} points a cycle}`;
    const capacity = rules.rule({ first: first!, others: [...others, total + 3], clause, about: "our capacity" });
    const briefing = rules.publish([
      `A cycle holds at most ${first} points.`,
      "Go through the issues once: the most urgent priority first, and the oldest first within a priority. Take each that still fits, and pass over any that does not.",
      task.level >= 2 && "Pass over an issue whose blocker has not been taken by then.",
      `What an issue's assignee last said in its comments${task.level >= 3 ? " about its size, a blocker or a hold" : " about its size"} overrides its fields.`,
    ]);
    function chosen(fell: Fell): Issue[] {
      const taken: Issue[] = [];
      let room = capacity(fell);
      for (const { issue, points, isParked, needs } of sortBy(
        items,
        ({ issue }) => issue.given.priority! * 1e13 + issue.createdAt,
      )) {
        if (isParked(fell) || (needs(fell) && !taken.includes(needs(fell)!))) continue;
        if (points(fell) > room && fell("Stops at the first issue that does not fit")) break;
        if (points(fell) > room) continue;
        room -= points(fell);
        taken.push(issue);
      }
      return taken;
    }
    return {
      asks: [
        `Please fill the ${team.name} cycle ${cycle} from the project ${project.name}.`,
        `Plan the next cycle, ${cycle}, using the issues in ${project.name}.`,
        `Cycle ${cycle} is still empty. Load it with ${project.name} work.`,
        `Which ${project.name} issues make it into cycle ${cycle}? Put them there.`,
        `I will miss planning, so please choose the ${project.name} issues for cycle ${cycle} and add them to it.`,
        `Draw up cycle ${cycle} out of the ${project.name} backlog.`,
        `We start cycle ${cycle} on Monday. Move the right issues of project ${project.name} into it.`,
        `Commit as much of project ${project.name} to cycle ${cycle} as our way of planning allows.`,
      ],
      terms: `${briefing} Set only the cycle of each issue that you take; leave estimates as they are.`,
      candidates: items.length,
      acts: (fell) => chosen(fell).map((issue) => update(issue, { cycleId })),
    };
  },
};
