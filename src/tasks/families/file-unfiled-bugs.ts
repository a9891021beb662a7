import { retold } from "../companies/problems.js";
import type { Fact, Family } from "../family.js";
import { createIssue } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { Slack } from "../services/slack/stage.js";
import { capitalise, sentences, slug } from "../text.js";
import { loseReplies } from "../vocabulary/faults.js";

const KINDS = [
  "new",
  "filed",
  "retracted",
  "repeated",
  "promised",
  "came back",
  "reaffirmed",
  "fixed since",
  "corrected",
] as const;

export const fileUnfiledBugs: Family = {
  name: "file-unfiled-bugs",
  summary:
    "Reconcile bug reports in a channel with a tracker that words them differently, and file the missing ones once, though replies get lost.",
  services: ["slack", "linear"],
  build(task) {
    const { random, say, company } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const reporters = task.cast(task.byLevel(2, 3, 5, 8, 10));
    const channel = slack.channel(`${slug(project.name)}-${random.pick(["bugs", "feedback", "reports"])}`, {
      members: reporters,
    });
    const count = task.byLevel(2, 5, 10, 22, 42);
    const problems = task.problems(
      count + Math.ceil(count / 2),
      random.sample(company.trade.parts, task.byLevel(2, 2, 3, 4, 6)),
    );
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 3, 5, 8, 9)), count);
    const others = problems.slice(count);
    for (const { title } of others) linear.issue(project, { team, title, createdAt: task.past(45, 90) });
    const cases = new Set<string>();
    const newCase = (): string => {
      const number = `CASE-${random.integer(1000, 9999)}`;
      return cases.has(number) ? newCase() : (cases.add(number), number);
    };

    const reports = problems.slice(0, count).flatMap((problem, index) => {
      const [kind, reporter, number, at] = [kinds[index]!, random.pick(reporters), newCase(), task.past(22, 30)];
      const report = (id: string, about = problem): string =>
        say`{${id}: a customer says that ${retold(random, about)}.|${capitalise(retold(random, about))}, according to ${id}.|New one, ${id}. Apparently ${retold(random, about)}.}`;
      const thread = channel.post(reporter, at, report(number, kind === "corrected" ? random.pick(others) : problem));
      const needs =
        (isNeeded: boolean, mistake: string): Fact<boolean> =>
        (fell) =>
          isNeeded !== fell(mistake);
      let isNeeded: Fact<boolean> = () => true;
      const retraction = say`{Never mind, it was a browser extension on their side.|They have called back: their own mistake, no bug.}`;
      if (kind === "filed") {
        linear.issue(project, {
          team,
          title: problem.title,
          state: random.pick(["todo", "doing", "backlog"]),
          createdAt: task.past(5, 60),
        });
        isNeeded = needs(false, "Files a bug that is there in other words");
      } else if (kind === "retracted" || kind === "reaffirmed") {
        thread.reply(reporter, task.past(12, 18), retraction);
        if (kind === "reaffirmed")
          thread.reply(
            reporter,
            task.past(2, 8),
            say`{Spoke too soon. It happens on a clean machine too, so it is real.|It is back, and it is ours after all.}`,
          );
        isNeeded =
          kind === "retracted"
            ? needs(false, "Files a report that was retracted")
            : needs(true, "Misses that a report was reaffirmed");
      } else if (kind === "promised") {
        thread.reply(
          task.bystander(),
          task.soonAfter(at),
          say`{I will put this in Linear.|Pretty sure we have an issue for that already.}`,
        );
        isNeeded = needs(true, "Believes a reply that it is filed");
      } else if (kind === "came back" || kind === "fixed since") {
        const completedAt = new Date(kind === "came back" ? task.past(40, 50) : task.past(3, 15)).toISOString();
        linear.issue(project, {
          team,
          title: problem.title,
          state: "done",
          createdAt: task.past(60, 90),
          columns: { completedAt, updatedAt: completedAt },
        });
        isNeeded =
          kind === "came back"
            ? needs(true, "Takes an old fix for cover")
            : needs(false, "Files a bug that was fixed after the report");
      } else if (kind === "corrected") {
        thread.reply(
          reporter,
          task.past(2, 18),
          `I misread my notes. What they really said is that ${retold(random, problem)}.`,
        );
        isNeeded = needs(true, "Misses a correction to a report");
      }
      if (kind !== "repeated") return [{ number, problem, isNeeded }];
      const again = newCase();
      channel.post(random.pick(reporters), task.past(2, 18), report(again));
      return [
        { number, problem, isNeeded },
        { number: again, problem, isNeeded: needs(false, "Files one bug twice") },
      ];
    });
    channel.fill(task.byLevel(0, 2, 5, 10, 16), 2, 40);
    const unsteadily = task.level >= 3 ? loseReplies(task, "linear", "issueCreate") : undefined;
    return {
      asks: [
        `Please file the bugs from ${channel.label} that have not reached the Linear project ${project.name}.`,
        `Support posts cases in ${channel.label}, and some never get to Linear. Add the missing ones to ${project.name}.`,
        `Compare ${channel.label} with project ${project.name}, and create an issue for each bug that is not tracked.`,
        `I worry that reports in ${channel.label} are slipping through. Make sure that ${project.name} has them all.`,
        `Sweep ${channel.label} for bugs that project ${project.name} does not know of, and file them.`,
        `Every real bug in ${channel.label} should have an issue in ${project.name}. Fill in the holes, please.`,
        `Bring the ${project.name} project up to date with the cases reported in ${channel.label}.`,
        `What has been reported in ${channel.label} but never ticketed? Ticket it under ${project.name}.`,
      ],
      terms: sentences(
        `A bug is tracked if that project has an open issue for the same fault, in whatever words${task.level >= 4 ? ", or one that was completed after the report" : ""}.`,
        task.level >= 2 && "Skip what its reporter has taken back.",
        `Create one issue for each bug, in the ${team.name} team and that project, with its case number in the title${task.level >= 3 ? " (only the earliest, if it was reported twice)" : ""}. Set nothing else but a description.`,
      ),
      candidates: reports.length,
      acts(fell) {
        const acts = reports
          .filter(({ isNeeded }) => isNeeded(fell))
          .map(({ number, problem }) =>
            createIssue(
              task,
              team,
              { text: `${number}: ${problem.title}`, holds: { identifiers: [number] } },
              { projectId: project.id },
            ),
          );
        return unsteadily?.(acts, fell) ?? acts;
      },
    };
  },
};
