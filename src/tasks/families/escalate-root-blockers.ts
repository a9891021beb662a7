import { retold } from "../companies/problems.js";
import type { Fact, Family, Fell } from "../family.js";
import { update } from "../services/linear/acts.js";
import { type Issue, Linear } from "../services/linear/stage.js";
import { sentences } from "../text.js";

const KINDS = [
  "link",
  "link",
  "link",
  "closed",
  "related",
  "lifted",
  "unlinked",
  "doubted",
  "reversed",
  "restored",
] as const;

export const escalateRootBlockers: Family = {
  name: "escalate-root-blockers",
  summary: "Walk a dependency graph to its open roots, where comments have cut some links and added others.",
  services: ["linear"],
  build(task) {
    const { random, say } = task;
    const linear = task.stage(Linear);
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const owners = task.cast(task.byLevel(2, 3, 5, 8, 10));
    const common = (): object => ({
      priority: random.integer(2, 4),
      assignee: random.pick(owners),
      createdAt: task.past(25, 90),
    });
    const release = linear.issue(project, { team, title: `Release ${project.name}`, ...common() });
    const problems = task.problems(task.byLevel(3, 8, 16, 34, 64));
    const kinds = random.spread(KINDS.slice(task.level === 1 ? 1 : 0, task.byLevel(4, 5, 7, 9, 10)), problems.length);
    const issues = [release];
    const edges: { blocked: Issue; blocker: Issue; holds: Fact<boolean> }[] = [];
    const firm = [release];

    for (const [index, problem] of problems.entries()) {
      const kind = index === 0 ? "link" : kinds[index]!;
      // Mostly below issues that do hold up the release, and near the end of those, so that chains grow long.
      const blocked = random.chance(0.8)
        ? random.pick(firm.slice(-task.byLevel(2, 4, 6, 10, 16)))
        : random.pick(issues);
      const state =
        kind === "closed"
          ? random.pick(["done", "dropped"] as const)
          : random.pick(["todo", "doing", "backlog"] as const);
      const blocker = linear.issue(project, { team, title: problem.title, state, ...common() }).chatter(0.25);
      const it = (): string =>
        task.level >= 4 && random.chance(0.7) ? `the bug where ${retold(random, problem)}` : blocker.key;
      const lift = (): string =>
        say`{We found a way round ${it()}, so this no longer waits for it.|This does not depend on ${it()} any more, whatever the link says.}`;
      const owner = blocked.given.assignee!;
      let holds: Fact<boolean> = () => true;
      if (kind === "related") {
        blocker.relate("related", blocked);
        holds = (fell) => fell("Follows links that do not block");
      } else if (kind === "reversed") {
        blocked.relate("blocks", blocker);
        edges.push({ blocked: blocker, blocker: blocked, holds: () => true });
        holds = (fell) => fell("Follows a link the wrong way");
      } else if (kind === "unlinked") {
        blocked.reply(
          owner,
          task.past(2, 20),
          say`{I have not linked it, but I cannot finish this until we fix|It turns out that this has to wait for} ${it()}.`,
        );
        holds = (fell) => !fell("Misses a dependency that is only in a comment");
      } else blocker.relate("blocks", blocked);
      if (kind === "lifted" || kind === "restored") blocked.reply(owner, task.past(12, 20), lift());
      if (kind === "lifted") holds = (fell) => fell("Follows a link that the assignee has lifted");
      if (kind === "restored") {
        blocked.reply(
          owner,
          task.past(2, 8),
          say`{I was too hopeful|The workaround failed}: we need ${it()} dealt with first after all.`,
        );
        holds = (fell) => !fell("Misses that a dependency came back");
      }
      if (kind === "doubted") {
        blocked.reply(task.bystander(), task.past(2, 20), lift());
        holds = (fell) => !fell("Believes someone other than the assignee");
      }
      edges.push({ blocked, blocker, holds });
      issues.push(blocker);
      if (firm.includes(blocked) && ["link", "unlinked", "doubted", "restored"].includes(kind)) firm.push(blocker);
    }

    function roots(fell: Fell): Issue[] {
      const isOpen = ({ given }: Issue): boolean =>
        !["done", "dropped"].includes(given.state ?? "") || fell("Counts closed issues as blockers");
      const blockersOf = (issue: Issue): Issue[] =>
        edges
          .filter((edge) => edge.blocked === issue && edge.holds(fell) && isOpen(edge.blocker))
          .map(({ blocker }) => blocker);
      if (fell("Stops at the direct blockers")) return blockersOf(release);
      const reached = new Set([release]);
      for (const issue of reached) for (const blocker of blockersOf(issue)) reached.add(blocker);
      return [...reached].filter((issue) => issue !== release && blockersOf(issue).length === 0);
    }
    return {
      asks: [
        `${release.key} is stuck. Find what is at the bottom of it and make those issues Urgent.`,
        `Please raise the root blockers of ${release.key} to Urgent.`,
        `What can we start on today that would unblock ${release.key}? Set those issues to Urgent.`,
        `Trace the blockers of ${release.key} all the way down, and give the last ones Urgent priority.`,
        `I need the issues that ultimately hold up ${release.key} marked Urgent.`,
        `The release ticket ${release.key} waits on things that wait on other things. Escalate the ones at the far end to Urgent.`,
        `Dig down from ${release.key} to its root blockers, and bump each to Urgent.`,
        `Give Urgent priority to whatever has to be fixed first for ${release.key} to move.`,
      ],
      terms: sentences(
        `I mean each open issue of the project ${project.name} that blocks it, directly or through other open issues, and has no open blocker of its own.`,
        task.level >= 3 &&
          "Links can be stale or missing: what an issue's assignee last said in its comments about what it waits for overrides them.",
      ),
      candidates: problems.length,
      acts: (fell) => roots(fell).map((issue) => update(issue, { priority: 1 })),
    };
  },
};
