import type { Firm, Person } from "../companies/company.js";
import { type Problem, retold, titleOf } from "../companies/problems.js";
import { addWorkdays, type Day } from "../days.js";
import { type Fact, type Family, type Fell } from "../family.js";
import { replaceFixVersions } from "../services/jira/acts.js";
import { type Issue, Jira } from "../services/jira/stage.js";
import { type Channel, Slack } from "../services/slack/stage.js";
import type { Task } from "../task.js";
import { listed, slug, sortBy, times } from "../text.js";

const MAIN = "main";
/** Releases are cut on every third working day, and fixes move on the days between, so a day settles every order. */
const CUT_EVERY = 3;

interface Release {
  readonly name: string;
  readonly line: string;
  readonly day: Day;
  /** Whether it was cut from main, and began its line. */
  readonly isFirst: boolean;
  readonly isPulled: boolean;
}

/** A fix goes onto a branch, or comes off it. */
interface Move {
  readonly day: Day;
  readonly branch: string;
  readonly isIn: boolean;
}

function holds(releases: readonly Release[], moves: readonly Move[], branch: string, day: Day): boolean {
  const last = sortBy(moves, (move) => move.day).findLast((move) => move.branch === branch && move.day <= day);
  if (last || branch === MAIN) return last?.isIn ?? false;
  return holds(releases, moves, MAIN, releases.find(({ line }) => line === branch)!.day);
}

function versionsOf(releases: readonly Release[], moves: readonly Move[], fell: Fell): string[] {
  const shipped = releases.filter(({ isPulled }) => !isPulled || fell("Counts a release that was pulled"));
  const has = (release?: Release): boolean =>
    release !== undefined && holds(releases, moves, release.isFirst ? MAIN : release.line, release.day);
  const before = ({ day, line, isFirst }: Release): Release | undefined =>
    shipped.findLast((other) => other.day < day && (isFirst ? other.isFirst : other.line === line));
  const isNew = (release: Release): boolean => !has(before(release)) || fell("Lists every release that has the fix");
  return shipped.filter((release) => has(release) && isNew(release)).map(({ name }) => name);
}

function announceReleases(task: Task, channel: Channel, manager: Person, days: readonly Day[]): Release[] {
  const { random, say, level } = task;
  const [major, minor] = [random.integer(2, 7), random.integer(0, 4)];
  const releases: Release[] = [];
  for (const [index, day] of days.filter((_, at) => at % CUT_EVERY === CUT_EVERY - 1).entries()) {
    const lines = [...new Set(releases.map(({ line }) => line))];
    const isFirst = level === 1 || index % 4 === 0 || index === 1;
    const line = isFirst ? `${major}.${minor + lines.length}` : random.pick(lines.slice(-3));
    const name = `${line}.${releases.filter((release) => release.line === line).length}`;
    const isPulled = level >= 3 && !isFirst && random.chance(0.25);
    releases.push({ name, line, day, isFirst, isPulled });
    const from = isFirst ? `main, which starts the ${line} branch` : `the ${line} branch`;
    const thread = channel.post(manager, task.on(day), say`{Cut|Tagged|Just built} ${name} from ${from}.`);
    const news = isPulled
      ? say`{failed its smoke test, and no customer will ever get it|is withdrawn before roll-out. We will not reuse the number}`
      : say`{failed its smoke test, but the test was at fault. It is out|was nearly withdrawn, but has gone to customers as built}`;
    if (!isPulled && (level < 3 || !random.chance(0.3))) continue;
    const at = task.on(addWorkdays(day, 1));
    if (random.chance(0.5)) thread.reply(manager, at, `This build ${news}.`);
    else channel.post(manager, at, `The build that I cut on ${task.date(day)} ${news}.`);
  }
  return releases;
}

interface Stage {
  readonly task: Task;
  readonly channel: Channel;
  readonly days: readonly Day[];
  readonly releases: readonly Release[];
  /** By line, a customer who runs it and no other. */
  readonly users: ReadonlyMap<string, Firm>;
}

/** Tells what became of one fix. */
function travels({ task, channel, days, releases, users }: Stage, issue: Issue, problem: Problem): Fact<Move[]> {
  const { random, say, level } = task;
  const author = issue.given.assignee!;
  const told: Fact<Move | undefined>[] = [];
  const moves: Move[] = [];
  const free = days.filter((_, at) => at % CUT_EVERY !== CUT_EVERY - 1);
  const count = random.integer(task.byLevel(1, 1, 2, 2, 3), task.byLevel(1, 2, 3, 4, 5));
  for (const day of random.sample(free, count).sort()) {
    const lines = releases.filter((release) => release.isFirst && release.day < day).map(({ line }) => line);
    const has = (branch: string): boolean => holds(releases, moves, branch, day);
    const lacking = lines.filter((line) => !has(line));
    const holding = [MAIN, ...lines].filter(has);
    const isRevert = level >= 3 && holding.length > 0 && random.chance(0.3);
    const wanted = moves.length === 0 ? [MAIN] : isRevert ? holding : [...lacking, ...(has(MAIN) ? [] : [MAIN])];
    if (wanted.length === 0) continue;
    const move = { day, branch: random.pick(wanted), isIn: !isRevert || moves.length === 0 };
    const called = (branch: string): string => {
      if (branch === MAIN) return say`{main|main|trunk}`;
      if (level < 4 || random.chance(0.5)) return say`{the ${branch} branch|${branch}.x}`;
      return branch === lines.at(-1) && random.chance(0.5)
        ? "our newest release branch"
        : `the branch that ${users.get(branch)!.short} runs`;
    };
    const isInJira = level === 1 || random.chance(0.3);
    const fix = isInJira
      ? "this fix"
      : level < 3
        ? `the fix for ${issue.key}`
        : say`{the fix|my patch} for the bug where ${retold(random, problem)}`;
    const speak = (on: Day, text: string): void =>
      void (isInJira ? issue.reply(author, task.on(on), text) : channel.post(author, task.on(on), text));
    const where = called(move.branch);
    const kinds = ["plain", "plain", "failed", "late", "plain", "misnamed"] as const;
    const kind = moves.length === 0 && level < 4 ? "plain" : random.pick(kinds.slice(0, task.byLevel(1, 3, 3, 5, 6)));
    if (kind === "failed") {
      speak(
        day,
        move.isIn
          ? say`{Tried to get ${fix} onto ${where}, hit conflicts, and gave up.|I have a pull request open to put ${fix} on ${where}. Nobody has merged it.|Was asked to take ${fix} to ${where}, and talked them out of it.}`
          : say`{Came close to reverting ${fix} on ${where}, but the failure was something else.|If the errors keep up I may back ${fix} out of ${where}.}`,
      );
      told.push((fell) => (fell("Counts a change that was never made") ? move : undefined));
      continue;
    }
    moves.push(move);
    const deed = (branch: string): string =>
      move.isIn
        ? say`{merged ${fix} into ${branch}|got ${fix} onto ${branch}, after a fight with the conflicts|landed ${fix} on ${branch}|gave in and applied ${fix} to ${branch}}`
        : say`{reverted ${fix} on ${branch}|had to back ${fix} out of ${branch}|took ${fix} off ${branch}, as it broke the build}`;
    const others = lacking.filter((line) => line !== move.branch);
    if (kind === "late" && !where.includes("newest")) {
      const said = addWorkdays(day, random.integer(2, 3));
      speak(said, say`{Forgot to say|For the record|Late news}: on ${task.date(day)} I ${deed(where)}.`);
      told.push((fell) => (fell("Dates a change by when it was told") ? { ...move, day: said } : move));
    } else if (kind === "misnamed" && !isInJira && move.isIn && others.length > 0) {
      const wrong = random.pick(others);
      const thread = channel.post(author, task.on(day), `I ${deed(called(wrong))}.`);
      thread.reply(
        author,
        task.soonAfter(thread.at),
        say`{I named the wrong branch. That one is untouched, it was|Correction: not there, but} ${where}.`,
      );
      told.push((fell) => (fell("Misses a correction of the branch") ? { ...move, branch: wrong } : move));
    } else {
      speak(day, say`{I|Today I|I just} ${deed(where)}.`);
      const mistake = !move.isIn ? "Misses a revert" : move.branch === MAIN ? undefined : "Misses a cherry-pick";
      told.push((fell) => (mistake && fell(mistake) ? undefined : move));
    }
  }
  return (fell) => told.flatMap((move) => move(fell) ?? []);
}

export const setFixVersions: Family = {
  name: "set-fix-versions",
  summary:
    "Work out which releases first had each of 56 fixes, from merges, cherry-picks, reverts and pulled builds told of in passing.",
  services: ["slack", "jira"],
  heldOut: true,
  build(task) {
    const { random, say, level, company } = task;
    const [slack, jira] = [task.stage(Slack), task.stage(Jira)];
    const rules = slack.rulebook("versioning rules");
    const [manager, crew] = [task.person(), task.cast(task.byLevel(2, 3, 4, 6, 9))];
    const project = jira.project("releases", manager);
    const channel = slack.channel(slug(project.name), { purpose: "Merges and builds", members: [manager, ...crew] });
    const span = CUT_EVERY * task.byLevel(2, 4, 7, 11, 15);
    const days = times(span, (index) => addWorkdays(company.today, index - span - 3));
    const releases = announceReleases(task, channel, manager, days);
    for (const { name } of releases) project.version(name);
    const lines = releases.filter(({ isFirst }) => isFirst).map(({ line }) => line);
    const firms = task.firms(lines.length);
    const users = new Map(lines.map((line, index) => [line, firms[index]!]));
    const stage = { task, channel, days, releases, users };

    const parts = random.sample(company.trade.parts, task.byLevel(3, 3, 3, 4, 6));
    const fixes: { issue: Issue; problem: Problem; moves: Fact<Move[]> }[] = [];
    for (const problem of task.problems(task.byLevel(2, 5, 11, 26, 56), parts)) {
      const issue = project.issue({
        ...{ type: "Bug", summary: titleOf(random, problem), assignee: random.pick(crew), status: "In Review" },
        fixVersions: level >= 2 && random.chance(0.3) ? [random.pick(releases).name] : [],
        createdAt: task.past(75, 110),
      });
      const host = level >= 4 && fixes.length > 0 && random.chance(0.12) ? random.pick(fixes) : undefined;
      if (host) {
        const text = say`{No patch of its own: this is cured wherever, and only where, the fix is for|This has no separate change. It rides, on every branch, with the patch for} the bug where ${retold(random, host.problem)}.`;
        issue.reply(issue.given.assignee!, task.past(3, 30), text);
      }
      const moves: Fact<Move[]> = host
        ? (fell) => (fell("Misses that one patch fixes two bugs") ? [] : host.moves(fell))
        : travels(stage, issue.chatter(0.2), problem);
      fixes.push({ issue, problem, moves });
    }
    channel.fill(task.byLevel(1, 3, 6, 12, 20), 3, 40);

    const briefing = rules.publish([
      "A release holds whatever was on its branch when it was cut. A release whose number ends in .0 is cut from main (or trunk), and starts a branch with all that main had then.",
      "A bug's fix versions are all the releases that hold its fix when the release before did not. Before a .0 comes the previous .0, and before any other release the previous one of its branch. The earliest .0 has none before it.",
      level >= 3 &&
        "A release that never went to customers is passed over altogether. Unless something else was said, a release did go out.",
      level >= 4 &&
        `Customers stay on one branch: ${listed(lines.map((line) => `${users.get(line)!.name} on ${line}`))}.`,
      level >= 2 && "Versions that are on a bug now were guesses. A bug whose fix is in no release has none.",
    ]);
    const where = project.label;
    return {
      asks: [
        `Please set the fix versions of the bugs in ${where}.`,
        `The release notes are built from ${where}, and its fix versions cannot be trusted. Put them right.`,
        `Support keeps asking which release has which fix. Could you record that in ${where}?`,
        `Fill in the fix versions for every bug of ${where}.`,
        `Go through ${where} and make each bug say which releases brought its fix.`,
        `Nobody kept up the fix versions in ${where}. Work them out and enter them.`,
        `An auditor wants to know when each fix in ${where} shipped. Correct the fix versions, please.`,
        `Make the fix versions in ${where} match what was really released.`,
      ],
      terms: `Builds and changes to branches are told of in ${channel.label} and in the bugs' comments, and nowhere else. Change no other field. ${briefing}`,
      candidates: fixes.length,
      acts: (fell) =>
        fixes.map(({ issue, moves }) => replaceFixVersions(issue, versionsOf(releases, moves(fell), fell))),
    };
  },
};
