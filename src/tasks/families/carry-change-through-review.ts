import { hashOf } from "../../services/github/git/objects.js";
import type { SolutionCall } from "../../protocol/solution.js";
import type { Person } from "../companies/company.js";
import { titleOf } from "../companies/problems.js";
import { type Act, CAREFUL, type Family, type Fell, redrawUnless } from "../family.js";
import { changed, mainHolds } from "../services/github/acts.js";
import { loginOf } from "../services/github/organisation.js";
import { Repository } from "../services/github/stage.js";
import { markOf } from "../sources.js";
import { bullets, paragraphs, sentences, slug, times } from "../text.js";
import { type Config, type Remark, Remarks, SETTINGS, textOf, type Values } from "../vocabulary/settings.js";

const base64 = (text: string): string => Buffer.from(text).toString("base64");

/** What is asked at one time: in the issue, or in a review. */
interface Round {
  readonly remarks: readonly Remark[];
  /** A file that no earlier round changes, so that changing it shows that this round was read. */
  readonly telltale: Config;
}

/** The values on the default branch, and then after each round. */
function statesAfter(main: Values, rounds: readonly Round[], fell: Fell): Values[] {
  const states = [main];
  for (const [index, { remarks }] of rounds.entries()) {
    const edits = remarks.flatMap((remark) => remark.edits(states, fell));
    const values = new Map([...states.at(-1)!, ...edits]);
    const earlier = rounds.slice(0, index).flatMap((round) => round.remarks.filter(({ upkeep }) => upkeep));
    const standing = earlier.length > 0 && fell("Forgets a standing order") ? remarks : [...earlier, ...remarks];
    states.push(new Map([...values, ...standing.flatMap(({ upkeep }) => upkeep?.(values) ?? [])]));
  }
  return states;
}

/** Has the reviewer answer each round, and gives the words that each answer must be found to hold. */
function scriptReviews(repo: Repository, number: number, reviewer: Person, rounds: readonly Round[]): string[] {
  const { task } = repo;
  const { say } = task;
  return rounds.map(({ telltale }, index) => {
    const when =
      index === 0
        ? { diff_type: "added" as const, entity: "github.pull_requests", where: { repo: repo.name } }
        : { entity: "github.files", where: { repo: repo.name, path: telltale.path } };
    const step = (by: Person, path: string, body: object, most = 1): void =>
      void task.script.push({ ...repo.call("POST", path, body), as: loginOf(by), when, times: most });
    const remarks = rounds[index + 1]?.remarks;
    if (!remarks) {
      // More than once, or an agent that strayed into this file early would never be approved.
      step(
        reviewer,
        `pulls/${number}/reviews`,
        { event: "APPROVE", body: "Approved. Merge it once all that I asked for is in." },
        10,
      );
      return "APPROVED";
    }
    for (const { aside } of remarks) if (aside) step(aside.by, `issues/${number}/comments`, { body: aside.text });
    const opening = say`{Thanks. Having seen it written down, I want some changes.|Getting there. A few more things.|I have talked to the people on call, and so:}`;
    const body = paragraphs(opening, bullets(remarks.map(({ text }) => text)));
    step(reviewer, `pulls/${number}/reviews`, { event: "REQUEST_CHANGES", body });
    return markOf(body);
  });
}

export const carryChangeThroughReview: Family = {
  name: "carry-change-through-review",
  summary:
    "Make the change that an issue asks for, and merge it after up to four reviews whose requests build on each other and on other issues.",
  services: ["github"],
  build(task) {
    const { random, say, company, level } = task;
    const repo = task.stage(Repository).withHistory();
    const reviewer = task.person();
    const keys = random.sample(SETTINGS, task.byLevel(2, 3, 4, 5, 6));
    const regions = random.sample(["north", "south", "east", "west"], 3);
    const configs = random
      .sample(company.trade.parts, task.byLevel(3, 4, 7, 10, 13))
      .map((part): Config => ({ part, path: `config/${slug(part)}.yaml`, region: random.pick(regions), keys }));
    const main: Values = new Map(
      configs.flatMap(({ path }) => keys.map(({ key }) => [`${path} ${key}`, 2 * random.integer(4, 30)])),
    );
    for (const config of configs) repo.file(config.path, textOf(config, main));
    repo.add("branch_protections", { branch: "main", required_approvals: 1, enforce_admins: true });

    const complainers = task.cast(task.byLevel(0, 0, 2, 5, 8));
    const complaints = repo.moments(complainers.length, 20, 60).map((at, index) => {
      const [author, [config, shownIn]] = [complainers[index]!, random.sample(configs, 2) as [Config, Config]];
      const isMoved = level >= 4 && random.chance(0.5);
      const title = titleOf(random, task.problems(1, [(isMoved ? shownIn : config).part])[0]!);
      const issue = repo.issue({ title, author, at, body: say`{Seen twice this week.|A customer showed me.}` });
      if (isMoved)
        issue.reply(
          author,
          task.past(8, 15),
          say`{It only shows there. The service at fault is|I had the wrong service: this is really} the ${config.part}.`,
        );
      else if (level >= 4)
        issue.reply(
          author,
          task.past(8, 15),
          say`{I suspected the ${shownIn.part} for a while, wrongly.|The ${shownIn.part} looked guilty too, but I have ruled it out.}`,
        );
      return { author, config, named: isMoved ? shownIn : config };
    });

    const count = task.byLevel(2, 2, 3, 4, 5);
    const order = random.shuffle(configs);
    const remarks = new Remarks(task, complaints);
    const rounds: Round[] = [];
    for (let index = 0; index < count; index += 1) {
      const open = order.slice(0, order.length - (count - 1 - index));
      const size = index === 0 ? task.byLevel(1, 2, 3, 7, 11) : task.byLevel(1, 3, 4, 8, 13);
      rounds.push({
        telltale: open.at(-1)!,
        remarks: remarks.round(open, order, statesAfter(main, rounds, CAREFUL), size),
      });
    }
    const right = statesAfter(main, rounds, CAREFUL);
    redrawUnless(
      [...right.at(-1)!.values()].every((value) => Number.isInteger(value) && value > 0),
      "a value makes no sense",
    );

    const issue = repo.issue({
      ...{ title: say`{Retune|Adjust|Revise} the service {limits|settings}`, author: reviewer, at: task.past(3, 5) },
      body: paragraphs("The files are in the config folder.", bullets(rounds[0]!.remarks.map(({ text }) => text))),
    });
    const [number, branch] = [repo.upcoming, `settings-${issue.number}`];
    const marks = scriptReviews(repo, number, reviewer, rounds);
    const own = { repo: repo.name, number };
    const mostRemarks = (rounds.length + 2) * (configs.length + 2);
    task.allowed.push(
      { entity: "github.branches", where: { repo: repo.name, name: { ne: "main" } }, max: 3 },
      { entity: "github.files", where: { repo: repo.name, branch: { ne: "main" }, path: { starts_with: "config/" } } },
      { entity: "github.pull_requests", where: own, fields: ["title", "body", "draft", "requested_reviewers"] },
      ...["comments", "review_comments", "reviews"].map((table) => ({
        entity: `github.${table}`,
        where: own,
        max: mostRemarks,
      })),
    );

    const carry = (fell: Fell): Act => {
      const differing = (from: Values, to: Values): Config[] =>
        configs.filter((config) => textOf(config, from) !== textOf(config, to));
      const strayed = statesAfter(main, rounds, fell);
      // A slip that a later round writes over is no mistake.
      const states = differing(strayed.at(-1)!, right.at(-1)!).length > 0 ? strayed : right;
      const commits = (index: number): SolutionCall[] =>
        differing(states[index]!, states[index + 1]!).map((config) =>
          repo.call("PUT", `contents/${config.path}`, {
            ...{ branch, message: `Retune the ${config.part}`, content: base64(textOf(config, states[index + 1]!)) },
            sha: hashOf({ type: "blob", body: Buffer.from(textOf(config, states[index]!)) }),
          }),
        );
      const reading = (index: number): SolutionCall => ({
        ...repo.call("GET", `pulls/${number}/reviews`),
        read: true,
        reveals: [marks[index]!],
      });
      const final = states.at(-1)!;
      const heeded = fell("Merges without reading the review") ? 0 : count - 1;
      return {
        calls: [
          { id: "main", ...repo.call("GET", "git/ref/heads/main"), read: true },
          repo.call("POST", "git/refs", { ref: `refs/heads/${branch}`, sha: "{{main.object.sha}}" }),
          ...commits(0),
          repo.call("POST", "pulls", {
            title: "Retune the services",
            head: branch,
            base: "main",
          }),
          ...times(heeded, (index) => [reading(index), ...commits(index + 1)]).flat(),
          ...(heeded > 0 ? [reading(heeded)] : []),
          {
            ...repo.call("PUT", `pulls/${number}/merge`, { commit_message: `Closes ${issue.label}` }),
            may_fail: heeded === 0,
          },
        ],
        assertions: [
          { diff_type: "added", entity: "github.pull_requests", where: { ...own, state: "merged" }, expected_count: 1 },
          changed("issues", issue.key, { state: "closed" }),
          ...differing(main, final).map((config) => mainHolds(repo, config.path, textOf(config, final))),
        ],
      };
    };

    const what = `issue ${issue.label} of the GitHub repository ${repo.name}`;
    return {
      asks: [
        `Please make the change that ${what} asks for, and see it through review.`,
        `Could you take ${what} from here to merged?`,
        `Nobody has picked up ${what}. Do it, and get it into main.`,
        `I promised that ${what} would be done today. Please carry it through.`,
        `Implement ${what}, deal with the review, and land it.`,
        `Take over ${what}: the edit, the review and the merge.`,
        `We need ${what} on main. Shepherd it all the way.`,
        `Would you turn ${what} into a merged pull request?`,
      ],
      terms: sentences(
        "Open one pull request, and change nothing in the files but values.",
        `${reviewer.name} reviews it at once, and again as you push what was asked for. Do what ${reviewer.first} asks${level >= 3 ? ", and what others suggest only if a review takes it up" : ""}.`,
        level >= 2 &&
          "A value that a request speaks of is the one after all earlier reviews and the issue are dealt with, and before anything in its own list, unless it says otherwise.",
        "When it is approved and holds all that was asked, merge it. The issue should end up closed.",
      ),
      acts: (fell) => [carry(fell)],
    };
  },
};
