import type { Person } from "../companies/company.js";
import { type Problem, retold, titleOf } from "../companies/problems.js";
import { HOUR } from "../days.js";
import { CAREFUL, type Fact, type Family } from "../family.js";
import { merge } from "../services/github/acts.js";
import type { Pull } from "../services/github/conversations.js";
import { codeOf, folderOf } from "../services/github/organisation.js";
import { Repository } from "../services/github/stage.js";
import { Slack } from "../services/slack/stage.js";
import type { Task } from "../task.js";
import { listed } from "../text.js";
import type { Board } from "../vocabulary/board.js";
import { firstTurn, hold, type HoldScene, secondTurn, stop } from "../vocabulary/holds.js";

const CHECKS = ["test", "lint", "bundle-size", "screenshots"];
/** In the order in which the levels bring them in. */
const KINDS = [
  ...["free", "red", "held", "free", "other approver"],
  ...["stale", "objection", "approved again", "free", "draft", "free", "follows"],
  ...["held", "kind words", "two parts", "half approved", "objection settled", "free", "follows", "held", "running"],
  ...["misplaced", "held", "free", "follows", "free"],
] as const;
type Kind = (typeof KINDS)[number];

interface Candidate {
  readonly pull: Pull;
  readonly problem: Problem;
  readonly holder: Person;
  readonly isReady: Fact<boolean>;
}

/** Plants the reviews of `approvers`, and gives whether they count. */
function reviewed(task: Task, pull: Pull, kind: Kind, approvers: readonly Person[], critic: Person): Fact<boolean> {
  const { say } = task;
  const hours = (count: number): number => task.soonAfter(pull.at + (count * HOUR) / 2);
  const approve = (by: Person, at: number): void =>
    pull.review(by, at, "APPROVED", say`{||Looks right.|Thanks.|One nit, not worth another round.}`);
  for (const approver of approvers) {
    if (kind !== "kind words") approve(approver, hours(1));
    else
      pull.review(approver, hours(1), "COMMENTED", say`{Looks good so far.|LGTM at a glance, proper review to come.}`);
  }
  if (kind === "stale" || kind === "approved again") {
    const path = Object.keys(pull.files)[0]!;
    const message = say`{Use a safer limit|Go higher after measuring|Correct the number}`;
    pull.push(hours(2), message, { [path]: codeOf(path, task.random.integer(1000, 2000)) });
    for (const by of kind === "stale" ? [critic] : approvers) approve(by, hours(3));
  }
  if (kind === "objection" || kind === "objection settled") {
    pull.review(critic, hours(2), "CHANGES_REQUESTED", say`{This needs a test.|That number looks too high to me.}`);
    if (kind === "objection") pull.review(critic, hours(3), "COMMENTED", "Still thinking about this one.");
    else approve(critic, hours(3));
  }
  return (fell) =>
    (kind !== "stale" || fell("Counts an approval of an earlier commit")) &&
    (kind !== "kind words" || fell("Takes a comment for an approval")) &&
    (kind !== "objection" || fell("Overlooks a request for changes")) &&
    (kind !== "objection settled" || !fell("Counts a request for changes that was settled"));
}

const described = ({ say, random }: Task, problem: Problem): string =>
  say`the {fix|patch|pull request} for {the bug where|the complaint that} ${retold(random, problem)}`;

/** Plants what is said about waiting, there or on `board`, and gives whether the pull request must wait. */
function waiting(
  task: Task,
  kind: Kind,
  { pull, problem, holder }: Omit<Candidate, "isReady">,
  earlier: readonly Candidate[],
  board: Board | undefined,
): Fact<boolean> {
  const { random, say } = task;
  const line: HoldScene["line"] = (by, at, words) => {
    if (board && random.chance(task.byLevel(0, 0, 0.3, 0.45, 0.55)))
      board.post(by, at, words(described(task, problem)));
    else pull.reply(by, at, words(say`{this|this one|this change}`));
  };
  const others = earlier.filter((one) => one.holder !== holder);
  if (kind === "follows" && others.length > 0) {
    const before = random.pick(others);
    const that = task.level >= 4 ? described(task, before.problem) : before.pull.label;
    line(
      holder,
      firstTurn(task),
      (it) =>
        say`{Order matters: ${it} may follow ${that}, but not go without it.|Merge ${that} first. Until that is in, ${it} waits.|On its own, ${it} would break things, so keep it back until we have merged ${that}.}`,
    );
    return (fell) => !before.isReady(fell) && !fell("Merges one ahead of what it waits for");
  }
  if (kind === "misplaced" && others.length > 0) {
    const { pull: wrong } = random.pick(others);
    const meant = described(task, problem);
    wrong.reply(holder, firstTurn(task), stop(task)("this"));
    wrong.reply(
      holder,
      secondTurn(task),
      say`{Wrong tab, sorry.|I mixed two things up.} What I wrote above {was meant for|applies only to} ${meant}.`,
    );
    return (fell) => !fell("Misses a request to wait that was written in the wrong place");
  }
  const other = random.pick(task.company.people.filter((person) => person !== holder && person !== task.requester));
  // What fails for another reason has talk too, so that talk is no sign.
  return kind === "held" || random.chance(0.8) ? hold({ task, holder, other, line }, kind === "held") : () => false;
}

export const mergeReadyPulls: Family = {
  name: "merge-ready-pulls",
  summary:
    "Merge those of up to 56 pull requests that amended rules allow, given their reviews, their checks and what people asked to wait for.",
  services: ["slack", "github"],
  build(task) {
    const { random, say, company } = task;
    const [slack, repo] = [task.stage(Slack), task.stage(Repository).withHistory()];
    const rules = slack.rulebook("merge rules");
    const parts = random.sample(company.trade.parts, task.byLevel(1, 2, 3, 5, 6));
    const pool = task.cast(parts.length + 2);
    const holders = task.cast(task.byLevel(2, 3, 4, 8, 12));
    const stewards = new Map(
      parts.map((part, index) => {
        const clause = ({ name }: Person): string =>
          say`{the steward of the ${part} is ${name}|changes to the ${part} need the approval of ${name}, in place of anyone else's|${name} takes over as steward of the ${part}}`;
        return [
          part,
          rules.rule({ first: pool[index]!, others: pool, clause, about: `who approves for the ${part}` }, 0.7),
        ];
      }),
    );
    // Others approve as often as a steward does, so that counting approvals does not show who that is.
    const regulars = new Map(parts.map((part, index) => [part, [pool[index]!, ...random.sample(pool, 2)]]));
    const checks = CHECKS.slice(0, task.byLevel(1, 1, 4, 4, 4));
    const advisory =
      checks.length > 1
        ? rules.rule({
            ...{ first: checks[1]!, others: checks.slice(1), about: "which check is advisory" },
            clause: (name) => say`{the one check that need not pass is ${name}|${name} is the only advisory check}`,
          })
        : () => undefined;
    const board = task.level >= 3 ? slack.board() : undefined;

    const problems = task.problems(task.byLevel(3, 5, 12, 30, 56), parts);
    const kinds = random.spread(KINDS.slice(0, task.byLevel(3, 5, 12, 21, 26)), problems.length);
    const candidates: Candidate[] = [];
    for (const [index, at] of repo.moments(problems.length, 17, 34).entries()) {
      const [problem, kind, holder] = [problems[index]!, kinds[index]!, random.pick(holders)];
      const touched = [problem.part];
      if (kind === "two parts" || kind === "half approved")
        touched.push(random.pick(parts.filter((part) => part !== problem.part)));
      const files = Object.fromEntries(touched.flatMap((part) => Object.entries(repo.change(folderOf(part)))));
      const title = `Fix: ${titleOf(random, problem)}`;
      const pull = repo
        .pull({ title, files, at, author: task.bystander(), isDraft: kind === "draft" })
        .showFiles()
        .chatter();

      const due = touched.map((part) => stewards.get(part)!(CAREFUL));
      const given = kind === "other approver" ? [] : kind === "half approved" ? due.slice(0, 1) : due;
      const onlookers = regulars
        .get(problem.part)!
        .filter((one) => !due.includes(one) && (given.length === 0 || random.chance(0.85)));
      const approvers = random.shuffle([...new Set([...given, ...(task.level > 1 ? onlookers : [])])]);
      const critic = random.pick(
        task.company.people.filter((one) => ![...pool, ...holders, pull.author].includes(one)),
      );
      const isReviewed = reviewed(task, pull, kind, approvers, critic);

      const tolerated = random.chance(0.3) ? advisory(CAREFUL) : undefined;
      const binding = checks.filter((name) => name !== advisory(CAREFUL));
      const unmet = kind === "red" || kind === "running" ? random.pick(binding) : tolerated;
      for (const name of checks)
        pull.check(name, name !== unmet ? "success" : kind === "running" ? "in_progress" : "failure");

      const mustWait = waiting(task, kind, { pull, problem, holder }, candidates, board);
      const isReady: Fact<boolean> = (fell) =>
        kind !== "draft" &&
        isReviewed(fell) &&
        (touched.length > 1 && fell("Goes by the title, and not by the files") ? touched.slice(0, 1) : touched).every(
          (part) => approvers.includes(stewards.get(part)!(fell)) || fell("Takes anyone's approval"),
        ) &&
        (unmet === undefined || unmet === advisory(fell) || fell("Does not look at the checks")) &&
        !mustWait(fell);
      candidates.push({ pull, problem, holder, isReady });
    }

    const briefing = rules.publish([
      "A pull request is ready if it is no draft and meets all of what follows.",
      "For each part in whose folder it changes a file, that part's present steward has given an approving review of its latest commit.",
      `Stewards: ${listed(parts.map((part, index) => `${pool[index]!.name} for the ${part}`))}.`,
      task.level >= 3 && "Whoever requested changes in a review has approved since.",
      `Every check has passed${checks.length > 1 ? `, except that ${checks[1]} is advisory and need not` : ""}.`,
      `Nobody is asking for it to wait, in its comments${board ? ` or in ${board.label}` : ""}. Anyone may ask. The wait ends when its stated condition is met, or when the one who asked${task.level >= 5 ? ", or someone they hand it to," : ""} calls it off.`,
      task.level >= 3 && "One that waits only for another that is ready goes in right after that one.",
    ]);
    const where = `the GitHub repository ${repo.name}`;
    return {
      asks: [
        `Please merge every pull request in ${where} that is ready.`,
        `Pull requests have piled up in ${where}. Land the ones that may go in.`,
        `I am on merge duty for ${where} and stuck in meetings. Could you merge what is ready?`,
        `Go through the open pull requests of ${where} and merge those that qualify.`,
        `We cut a build from ${where} tonight. Get everything that is ready into main.`,
        `Do today's merge sweep of ${where}.`,
        `Whatever is fit to merge in ${where} should be merged now.`,
        `Would you clear the ready pull requests out of the queue in ${where}?`,
      ],
      terms: `${briefing} Any merge method will do. Leave the others exactly as they are.`,
      candidates: candidates.length,
      acts: (fell) => candidates.map(({ pull, isReady }) => isReady(fell) && merge(pull)),
    };
  },
};
