import type { Person } from "../companies/company.js";
import { retold, titleOf } from "../companies/problems.js";
import { HOUR } from "../days.js";
import { CAREFUL, type Fact, type Family, type Fell } from "../family.js";
import { requestReviews } from "../services/github/acts.js";
import { codeOf, folderOf, loginOf } from "../services/github/organisation.js";
import { Repository } from "../services/github/stage.js";
import { Slack } from "../services/slack/stage.js";
import { absences } from "../vocabulary/absences.js";
import { firstTurn, secondTurn, type Words } from "../vocabulary/holds.js";

/** In the order in which the levels bring them in. */
const KINDS = [
  ...["plain", "plain", "draft", "own code", "asked"],
  ...["reviewed", "passed on", "not yet", "suggestion", "reviewed before a push"],
  ...["ready after all", "passed back", "extra", "file dropped", "grumble"],
  ...["passed twice", "extra withdrawn", "file kept", "passed on"],
] as const;

/** A line of CODEOWNERS. */
interface Line {
  readonly pattern: string;
  /** What it covers, in prose. */
  readonly about: string;
  covers(path: string): boolean;
}

const ENDINGS = { ".sql": "SQL files", ".css": "style sheets", ".test.js": "test files" };

const folderLine = (folder: string, about: string): Line => ({
  ...{ pattern: `/${folder}/`, about },
  covers: (path) => path.startsWith(`${folder}/`),
});

export const requestOwnersReviews: Family = {
  name: "request-owners-reviews",
  summary:
    "Ask the right people to review up to 48 pull requests, by CODEOWNERS, its amendments, leave, and what was agreed about each.",
  services: ["slack", "github"],
  build(task) {
    const { random, say, company } = task;
    const [slack, repo] = [task.stage(Slack), task.stage(Repository)];
    const rules = repo.rulebook("review rules");
    repo.withHistory();
    const parts = random.sample(company.trade.parts, task.byLevel(2, 3, 4, 5, 6));
    const endings = random.sample(Object.entries(ENDINGS), task.byLevel(1, 1, 2, 3, 3));
    const nested = parts.slice(0, task.byLevel(0, 0, 1, 2, 3));
    const lines = random.shuffle([
      ...parts.map((part) => folderLine(folderOf(part), `the folder of the ${part}`)),
      ...nested.map((part) => folderLine(`${folderOf(part)}/api`, `the api folder of the ${part}`)),
      ...endings.map(([ending, about]): Line => ({
        pattern: `*${ending}`,
        about,
        covers: (path) => path.endsWith(ending),
      })),
    ]);
    const [fallback, ...pool] = task.cast(lines.length + task.byLevel(1, 2, 2, 3, 3)) as [Person, ...Person[]];
    const helpers = task.cast(task.byLevel(2, 2, 3, 5, 6));
    repo.file(
      ".github/CODEOWNERS",
      `* @${loginOf(fallback)}\n${lines.map(({ pattern }, index) => `${pattern} @${loginOf(pool[index]!)}\n`).join("")}`,
    );
    const owners = lines.map(({ about }, index) => {
      const clause = ({ name }: Person): string =>
        say`{the CODEOWNERS line for ${about} should be read as naming ${name}|${name} takes over the line for ${about}|whatever falls to the line for ${about} goes to ${name}}`;
      return rules.rule({ first: pool[index]!, others: pool, clause, about: `the line for ${about}` }, 0.55);
    });
    const ownerOf = (path: string, fell: Fell): Person => {
      const matching = owners.filter((_, index) => lines[index]!.covers(path));
      return matching.at(matching.length > 1 && fell("Takes the first line that matches") ? 0 : -1)!(fell);
    };
    const [leave, board] = task.level >= 3 ? [slack.board(), slack.board()] : [];
    const isAway = leave && absences(task, leave, random.sample([...pool, ...helpers], task.byLevel(0, 0, 3, 6, 9)));

    const problems = task.problems(task.byLevel(2, 5, 12, 28, 48), parts);
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 5, 10, 15, 19)), problems.length);
    const pulls = repo.moments(problems.length, 17, 34).map((at, index) => {
      const [problem, kind] = [problems[index]!, kinds[index]!];
      const hasSpare = kind === "file dropped" || kind === "file kept";
      const touched = [
        problem.part,
        ...random.sample(
          parts.filter((part) => part !== problem.part),
          hasSpare ? 1 : random.integer(0, task.byLevel(0, 1, 1, 2, 2)),
        ),
      ];
      const changes = touched.map((part) =>
        repo.change(
          folderOf(part) + (nested.includes(part) && random.chance(0.4) ? "/api" : ""),
          random.pick([".js", ".js", ...endings.map(([ending]) => ending)]),
        ),
      );
      const paths = changes.flatMap((change) => Object.keys(change));
      const owner = ownerOf(paths[0]!, CAREFUL);
      const author = kind === "own code" ? owner : task.bystander();
      const pull = repo
        .pull({
          ...{ title: `Fix: ${titleOf(random, problem)}`, at, author, isDraft: kind === "draft" },
          files: Object.fromEntries(changes.flatMap((change) => Object.entries(change))),
          requested: kind === "asked" ? [random.pick([owner, ...helpers])] : [],
        })
        .showFiles()
        .chatter();
      const [helper, second] = random.sample(helpers, 2) as [Person, Person];
      const tell = (by: Person, ...turns: Words[]): void => {
        for (const [turn, words] of turns.entries()) speak(by, turn === 0 ? firstTurn(task) : secondTurn(task), words);
      };
      const speak = (by: Person, when: number, words: Words): void => {
        if (board && random.chance(task.byLevel(0, 0, 0.25, 0.4, 0.5)))
          board.post(by, when, words(say`the {fix|patch} for the bug where ${retold(random, problem)}`));
        else pull.reply(by, when, words(say`{this|this one|this change}`));
      };
      const passing =
        ({ name }: Person): Words =>
        (it) =>
          say`{I paired on ${it}, so ${name} should review it in my place.|${name} will read ${it} instead of me.|I am too close to ${it} to judge it. My share goes to ${name}.|Swapped with ${name}, who gets ${it} while I get the washing-up.|When ${it} comes round to me, send it on to ${name} and leave me out.}`;
      const notYet: Words = (it) =>
        say`{Nobody should spend time on ${it} yet: I am rewriting half of it.|I opened ${it} too early. No reviewers until I say so, please.|Spare everyone ${it} for now, it is not fit to be read.}`;
      const extra: Words = (it) =>
        say`{Besides the usual people, please ask ${helper.name} to review ${it}.|I want ${helper.name} as a further reviewer of ${it}.|Put ${helper.name} on ${it} too, on top of the owners.}`;
      const dropping: Words = (it) =>
        say`{The file under the ${touched[1] ?? ""} got into ${it} by accident and will come out, so it needs no reviewer.|I will be taking the ${touched[1] ?? ""} part out of ${it}. Nobody need review that bit.}`;

      if (kind === "reviewed" || kind === "reviewed before a push")
        pull.review(owner, task.soonAfter(pull.at), "APPROVED");
      if (kind === "reviewed before a push")
        pull.push(pull.at + HOUR, "Use a safer limit", { [paths[0]!]: codeOf(paths[0]!, random.integer(1000, 2000)) });
      if (kind === "passed on" || kind === "passed twice") tell(owner, passing(helper));
      if (kind === "passed twice") speak(helper, secondTurn(task), passing(second));
      if (kind === "passed back")
        tell(
          owner,
          passing(helper),
          (it) =>
            say`{Scrap the arrangement over ${it}: I will do my own share.|On reflection I can be fair about ${it}, so it stays with me.}`,
        );
      if (kind === "suggestion")
        tell(
          random.pick(helpers.filter((one) => one !== helper)),
          (it) =>
            say`{${helper.name} could review ${it} in place of ${owner.name}, if you ask me.|I would send ${it} to ${helper.name} and leave ${owner.name} out.}`,
        );
      if (kind === "grumble")
        tell(
          owner,
          (it) =>
            say`{I wish ${helper.name} could take ${it} off me, but it is mine to read.|I nearly passed ${it} to ${helper.name}, then remembered that I owe them one.|${helper.name} offered to review ${it} in my place. Kind, but no.}`,
        );
      if (kind === "not yet") tell(author, notYet);
      if (kind === "ready after all")
        tell(
          author,
          notYet,
          (it) =>
            say`{I have stopped fiddling with ${it}. Have at it.|No rewrite after all: ${it} can be read as it is.}`,
        );
      if (kind === "extra") tell(author, extra);
      if (kind === "extra withdrawn")
        tell(
          author,
          extra,
          (it) =>
            say`{I got my answer over lunch, so the usual people will do for ${it}.|No need for the extra pair of eyes on ${it} any more.}`,
        );
      if (kind === "file dropped") tell(author, dropping);
      if (kind === "file kept")
        tell(
          author,
          dropping,
          (it) =>
            say`{It turns out that ${it} needs every file it has, so all of them want reading.|I am leaving ${it} whole after all. Review the lot.}`,
        );

      const reviewers: Fact<Person[]> = (fell) => {
        const is = (wanted: typeof kind, mistake: string): boolean => kind === wanted && !fell(mistake);
        const seems = (wanted: typeof kind, mistake: string): boolean => kind === wanted && fell(mistake);
        const stale = "Misses that something was taken back";
        if (
          is("draft", "Asks for reviews of a draft") ||
          is("not yet", "Overlooks that the author wants no review yet") ||
          seems("ready after all", stale)
        )
          return [];
        const isShort = is("file dropped", "Counts a file that is to come out") || seems("file kept", stale);
        const isPassed =
          is("passed on", "Overlooks that a review was passed on") ||
          kind === "passed twice" ||
          seems("passed back", stale) ||
          seems("suggestion", "Follows an onlooker's suggestion") ||
          seems("grumble", "Takes a grumble for a handover");
        const heir = is("passed twice", "Follows only the first handover") ? second : helper;
        return [
          ...(isShort ? paths.slice(0, 1) : paths)
            .map((path) => ownerOf(path, fell))
            .map((one) => (isPassed && one === owner ? heir : one)),
          ...(is("extra", "Overlooks a further reviewer") || seems("extra withdrawn", stale) ? [helper] : []),
        ]
          .filter(
            (one) =>
              one !== owner ||
              !(
                is("reviewed", "Asks someone who has reviewed") ||
                seems("reviewed before a push", "Counts a review of an earlier commit")
              ),
          )
          .map((one) => (one === author || isAway?.(one, fell) ? fallback : one));
      };
      return { pull, reviewers };
    });

    const steps = [
      "Each file that it changes needs its owner, by .github/CODEOWNERS on main as GitHub reads that file. Ask people, not teams.",
      task.level >= 4 && "Its author may take a file out of review or add a reviewer, and may change their mind.",
      task.level >= 3 &&
        "A reviewer may pass their own share of one pull request to someone else, or take it back. Nobody else can move it.",
      task.level >= 3 && "Leave out anyone who has already reviewed its latest commit.",
      task.level >= 2 &&
        `Last, in place of anyone left who wrote the pull request${leave ? ` or is on leave today (see ${leave.label})` : ""}, ask ${fallback.name}.`,
    ];
    const briefing = rules.publish([
      `Every open pull request gets reviewers, unless it is a draft${board ? " or its author wants none yet" : ""}.`,
      ...steps,
      board && `What is said about a pull request counts both in its comments and in ${board.label}.`,
      task.level >= 2 &&
        "A change to these rules can give a line of CODEOWNERS to someone else, though the file is not edited. The line keeps its place.",
    ]);
    const where = `the GitHub repository ${repo.name}`;
    return {
      asks: [
        `Please request the right reviewers on the open pull requests of ${where}.`,
        `Automatic review requests are broken in ${where}. Make them yourself.`,
        `Pull requests in ${where} are sitting unread because nobody was asked. Ask the owners.`,
        `Could you put the proper reviewers on everything that is open in ${where}?`,
        `Get each open pull request in ${where} in front of the people who should review it.`,
        `Do the review round-up for ${where}: request whoever is due.`,
        `The open pull requests of ${where} need their review requests. Please see to it.`,
        `Work out who should review each pull request in ${where}, and request them.`,
      ],
      terms: `${briefing} Use GitHub's review requests, and remove none that is there.`,
      candidates: pulls.length,
      acts: (fell) => pulls.map(({ pull, reviewers }) => requestReviews(pull, reviewers(fell))),
    };
  },
};
