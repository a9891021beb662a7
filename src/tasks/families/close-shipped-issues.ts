import { retold, titleOf } from "../companies/problems.js";
import { MINUTE } from "../days.js";
import type { Family } from "../family.js";
import type { Files, NewPull, Pull } from "../services/github/conversations.js";
import { folderOf } from "../services/github/organisation.js";
import { Repository } from "../services/github/stage.js";
import { update } from "../services/linear/acts.js";
import { type Issue, Linear } from "../services/linear/stage.js";
import type { Level, Task } from "../task.js";
import { capitalise, sentences, sortBy } from "../text.js";

/** Days ago. The release is cut between `late` and `afterCut`, and patched after `hotfix`. */
const ERAS = { early: [44, 50], middle: [34, 40], late: [24, 30], afterCut: [13, 17], hotfix: [8, 10] } as const;
type Era = keyof typeof ERAS;

/** What can happen to one issue's fix. Each thing is planted when its time comes, so that numbers follow dates. */
interface Scene {
  readonly task: Task;
  readonly issue: Issue;
  /** The issue's key or, more often as the level rises, its fault in other words. */
  name(): string;
  /** A pull request that holds the fix, or `more` of it. */
  fix(era: Era, more?: Partial<NewPull>, then?: (pull: Pull) => void): void;
  /** Takes the latest fix out of the default branch. */
  undo(era: Era): void;
  change(): Files;
  readonly releaseBranch: string;
}

interface Story {
  readonly from: Level;
  readonly isShipped: boolean;
  readonly mistake: string;
  play(scene: Scene): void;
}

const remark = (pull: Pull, text: string): void =>
  pull.reply(pull.author, pull.repo.task.soonAfter(pull.at + 15 * MINUTE), text);

function inTwoParts({ task, issue, name, fix, change }: Scene, era: Era): void {
  const { say } = task;
  const note = say`{That is only half of it: a second change has to follow.|What was merged covers the server alone. The fix is not whole without the client side.|One more pull request to come before this is really cured.}`;
  fix("early", {}, (pull) =>
    task.random.chance(0.5)
      ? remark(pull, note)
      : void issue.reply(pull.author, task.soonAfter(pull.at + 15 * MINUTE), note),
  );
  fix(era, {
    files: change(),
    body: say`{The other half of the fix for|Completes the work on|The last piece needed for} ${name()}.`,
  });
}

function behindFlag({ task, name, fix, change }: Scene, era: Era): void {
  const { say } = task;
  const flag = task.codename().toLowerCase();
  const path = `flags/${flag}.json`;
  const body = say`{Fixes|Deals with} ${name()}. {It does nothing until the ${flag} flag is on.|Dormant for now, behind the flag ${flag}.}`;
  fix("early", { body, files: { ...change(), [path]: '{ "enabled": false }\n' } });
  fix(era, {
    title: say`{Turn on|Enable|Flip} ${flag}`,
    body: say`{It is time.|As agreed.}`,
    files: { [path]: '{ "enabled": true }\n' },
  });
}

const STORIES: readonly Story[] = [
  { from: 1, isShipped: true, mistake: "Overlooks a fix that shipped", play: ({ fix }) => fix("late") },
  { from: 1, isShipped: false, mistake: "Takes merged for shipped", play: ({ fix }) => fix("afterCut") },
  {
    from: 1,
    isShipped: false,
    mistake: "Takes an open pull request for a fix",
    play: ({ fix }) => fix("late", { state: "open" }),
  },
  {
    from: 2,
    isShipped: false,
    mistake: "Takes closed for merged",
    play: ({ fix }) => fix("middle", { state: "closed" }),
  },
  {
    ...{ from: 2, isShipped: true, mistake: "Stops at a first attempt that was abandoned" },
    play: ({ fix }) => (fix("early", { state: "closed" }), fix("late")),
  },
  { from: 3, isShipped: false, mistake: "Misses a revert", play: ({ fix, undo }) => (fix("early"), undo("late")) },
  {
    ...{ from: 3, isShipped: true, mistake: "Misses that a fix was landed again" },
    play: ({ fix, undo }) => (fix("early"), undo("middle"), fix("late")),
  },
  {
    ...{ from: 3, isShipped: true, mistake: "Misses a fix that shipped in a patch release" },
    play: ({ fix, releaseBranch }) => (fix("afterCut"), fix("hotfix", { base: releaseBranch })),
  },
  {
    ...{ from: 3, isShipped: false, mistake: "Takes a mention for a fix" },
    play({ task: { say }, name, fix }) {
      const body = say`{Adds logging, so that we can one day fix ${name()}.|I set out to fix ${name()} and failed. This is the tidying that I did on the way.|Groundwork. Whoever fixes ${name()} will thank me.|Fixes a typo that I met while reading about ${name()}, which remains.}`;
      fix("middle", { body });
    },
  },
  {
    ...{ from: 4, isShipped: true, mistake: "Counts a revert that has not shipped" },
    play: ({ fix, undo }) => (fix("middle"), undo("afterCut")),
  },
  {
    ...{ from: 4, isShipped: false, mistake: "Counts a second landing that has not shipped" },
    play: ({ fix, undo }) => (fix("early"), undo("late"), fix("afterCut")),
  },
  {
    from: 4,
    isShipped: true,
    mistake: "Overlooks the second half of a fix",
    play: (scene) => inTwoParts(scene, "late"),
  },
  {
    from: 4,
    isShipped: false,
    mistake: "Takes half a fix for the whole",
    play: (scene) => inTwoParts(scene, "afterCut"),
  },
  {
    ...{ from: 4, isShipped: false, mistake: "Misses that a fix did not work" },
    play({ task, issue, fix }) {
      fix("middle");
      const text = task.say`{Tried it on production this morning, and it is just as it was.|The customer sent a new recording, made today. No better.|I wanted to write "confirmed fixed" here, but the live site does it yet again.}`;
      issue.reply(issue.given.creator!, task.past(1, 1), text);
    },
  },
  {
    ...{ from: 4, isShipped: true, mistake: "Believes a complaint that was taken back" },
    play({ task, issue, fix }) {
      fix("middle");
      const [by, at] = [issue.given.creator!, task.past(1, 1)];
      issue.reply(by, at, task.say`{I can still make it happen.|This does not look fixed to me.}`);
      issue.reply(
        by,
        task.soonAfter(at),
        task.say`{Ah. That was a months-old build on my laptop. Production is fine.|My mistake: I was watching the old recording. It behaves now.}`,
      );
    },
  },
  {
    ...{ from: 5, isShipped: false, mistake: "Counts a backport that was not merged" },
    play: ({ fix, releaseBranch }) => (fix("afterCut"), fix("hotfix", { base: releaseBranch, state: "closed" })),
  },
  { from: 5, isShipped: true, mistake: "Misses that a flag was turned on", play: (scene) => behindFlag(scene, "late") },
  {
    from: 5,
    isShipped: false,
    mistake: "Counts a fix whose flag is off in production",
    play: (scene) => behindFlag(scene, "afterCut"),
  },
  {
    ...{ from: 5, isShipped: true, mistake: "Misses a fix that is owned to only in a comment" },
    play({ task: { say }, name, fix }) {
      const text = say`{A happy accident: this also cures|I should have said that this is the whole fix for|For the record, this puts an end to} ${name()}.`;
      fix("middle", { body: say`{Just tidying.|Something that has bothered me for a while.}` }, (pull) =>
        remark(pull, text),
      );
    },
  },
  {
    ...{ from: 5, isShipped: false, mistake: "Misses that a claim to fix was taken back" },
    play({ task: { say }, fix }) {
      const text = say`{The description is left over from another branch. This change has no bearing on that bug.|I claimed too much above. It makes things faster, and the bug is untouched.}`;
      fix("middle", {}, (pull) => remark(pull, text));
    },
  },
];

/** Publishes a release, its patch and what came next, and gives the branch of the first two. */
function releases(task: Task, repo: Repository): string {
  const { random, say, level } = task;
  const [major, minor, cut] = [random.integer(1, 6), random.integer(2, 14), task.past(20, 21)];
  const [line, next] = [`${major}.${minor}`, `v${major}.${minor + 1}.0`];
  const routine = (): string =>
    say`{Fixes and small improvements.|Assorted fixes.|The usual round of fixes.} {Rolled out to production.|Live for all customers.}`;
  repo.release(`v${major}.${minor - 1}.0`, "main", task.past(60, 64), routine());
  repo.release(`v${line}.0`, "main", cut, routine());
  if (level >= 3) {
    repo.add("branches", { name: `release-${line}`, from: "main", date: new Date(cut).toISOString() });
    repo.release(`v${line}.1`, `release-${line}`, task.past(5, 5), routine());
  }
  if (level >= 4)
    repo.release(
      next,
      "main",
      task.past(2, 2),
      say`A large batch of fixes. {Update: pulled after ten minutes, and production is back on the release before.|Update: the rollout was called off, so customers stay on what they had.}`,
    );
  else if (level >= 2) repo.release(`${next}-rc.1`, "main", task.past(2, 2), "For staging only.", true);
  return `release-${line}`;
}

export const closeShippedIssues: Family = {
  name: "close-shipped-issues",
  summary:
    "Close those of up to 50 issues whose fix is in production, through reverts, backports, flags and fixes that name no issue.",
  services: ["linear", "github"],
  build(task) {
    const { random, say, company } = task;
    const [linear, repo] = [task.stage(Linear), task.stage(Repository).withHistory()];
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const releaseBranch = releases(task, repo);
    const parts = random.sample(company.trade.parts, task.byLevel(2, 3, 4, 5, 7));
    const problems = task.problems(task.byLevel(2, 5, 12, 28, 50), parts);
    const stories = random.spread(
      STORIES.filter(({ from }) => from <= task.level),
      problems.length,
    );
    const events: { at: number; plant(at: number): unknown }[] = [];
    const during = (era: Era, plant: (at: number) => unknown): void =>
      void events.push({ at: task.past(ERAS[era][0], ERAS[era][1]), plant });

    const items = problems.map((problem, index) => {
      const { part } = problem;
      const issue = linear
        .issue(project, {
          team,
          title: titleOf(random, problem),
          state: "review",
          creator: task.bystander(),
          createdAt: task.past(55, 75),
        })
        .chatter(0.3);
      const name = (): string =>
        random.chance(task.byLevel(0, 0, 0.3, 0.5, 0.7))
          ? say`the {bug where|complaint that} ${retold(random, problem)}`
          : issue.key;
      const change = (): Files => repo.change(folderOf(part));
      const files = change();
      let latest: Pull;
      const title = (): string =>
        say`{Correct|Change|Repair|Rethink} {a limit|an assumption|an old default|a boundary} in the ${part}`;
      const fix: Scene["fix"] = (era, more = {}, then) =>
        during(era, (at) => {
          const isRepeat = more.body === undefined && latest !== undefined && task.level >= 3 && random.chance(0.6);
          const body = isRepeat
            ? say`{The same change as|Another go at|Carries over} ${latest.label}.`
            : say`{Fixes|Should put an end to|This is the cure for|Resolves} ${name()}.`;
          latest = repo
            .pull({ title: title(), body, files, author: task.bystander(), at, state: "merged", ...more })
            .chatter(0.2);
          then?.(latest);
        });
      const undo: Scene["undo"] = (era) =>
        during(era, (at) => {
          const what = random.chance(0.6) ? latest.label : `the fix for ${name()}`;
          const words = say`{Reverts ${what}.|${capitalise(what)} made things slow, so this puts the old code back.|Backs out ${what} until we understand the alerts.|We were better off before ${what}, and with this we are there again.}`;
          const [author, undone] = [task.bystander(), repo.undoing(files)];
          if (task.level >= 5 && random.chance(0.4)) repo.commit(author, at, `${title()}\n\n${words}`, undone);
          else repo.pull({ title: title(), body: words, files: undone, author, at, state: "merged" });
        });
      stories[index]!.play({ task, issue, name, fix, undo, change, releaseBranch });
      return { issue, story: stories[index]! };
    });
    for (const era of random.spread(["early", "middle", "late", "afterCut"] as const, task.byLevel(0, 2, 4, 6, 8)))
      during(era, (at) => repo.upkeep(at, random.pick(parts)));
    for (const event of sortBy(events, ({ at }) => at)) event.plant(event.at);

    const [waiting, done] = [linear.stateName("review"), linear.stateName("done")];
    const scope = `the Linear project ${project.name}`;
    return {
      asks: [
        `Please close the issues of ${scope} whose fix has shipped.`,
        `Issues in ${scope} stay in ${waiting} long after customers have the fix. Close those that are out.`,
        `Could you bring ${scope} up to date with what is in production?`,
        `I am writing to customers about ${scope}. First mark what has really shipped.`,
        `Reconcile ${scope} with our releases, and close what is live.`,
        `Some of what is ${waiting} in ${scope} has reached production. Finish those issues off.`,
        `Tidy ${scope}: anything that is fixed in production should be closed.`,
        `Which issues of ${scope} have made it out of the door? Close them.`,
      ],
      terms: sentences(
        `The code and its releases are in the GitHub repository ${repo.name}.`,
        `Move an issue to ${done} if the release that production runs now holds its whole fix${task.level >= 5 ? ", switched on" : ""}, and leave the others as they are.`,
        task.level >= 3 && "People do not always quote an issue's key. Take their latest word for what a change does.",
        task.level >= 4 &&
          "An issue also stays open if its creator has found that the fault is still there in production.",
      ),
      candidates: items.length,
      acts: (fell) =>
        items.map(({ issue, story }) => story.isShipped !== fell(story.mistake) && update(issue, { state: "done" })),
    };
  },
};
