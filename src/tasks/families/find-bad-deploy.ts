import type { Person } from "../companies/company.js";
import { type Problem, retold } from "../companies/problems.js";
import { addWorkdays, clockText, type Day, daysBetween, HOUR, timeOn, weekdayOf } from "../days.js";
import { CAREFUL, type Fact, type Family, type Fell } from "../family.js";
import { addLabel } from "../services/github/acts.js";
import type { Pull } from "../services/github/conversations.js";
import { folderOf, upkeep } from "../services/github/organisation.js";
import { Repository } from "../services/github/stage.js";
import { type Channel, Slack } from "../services/slack/stage.js";
import type { Task } from "../task.js";
import { sentences, slug, sortBy, times } from "../text.js";

const WORKFLOW = "Deploy production";
const LABEL = "suspect";
/** Deploys run between these hours, and nothing else happens then. */
const [NOON, AFTERNOON] = [12.5, 13.5];
/** In the order in which the levels bring them in. */
const TWISTS = [
  "none",
  "guess",
  "corrected",
  "other part",
  "hearsay",
  "not code",
  "same moment",
  "taken back",
] as const;

interface Deploy {
  readonly at: number;
  readonly tookEffect: Fact<boolean>;
}

interface Change {
  readonly pull: Pull;
  readonly touches: Fact<string | undefined>;
}

interface Moment {
  readonly day: Day;
  readonly hours: number;
}

interface Incident {
  readonly problem: Problem;
  readonly day: Day;
  readonly began: Fact<Moment>;
  /** Undefined if our code is not at fault. */
  readonly part: Fact<string | undefined>;
}

const outsideDeploys = ({ random }: Task): number => random.pick([9.5, 10, 10.5, 11, 11.5, 14.5, 15, 15.5, 16]);

function deploysOn(task: Task, repo: Repository, channel: Channel, days: readonly Day[]): Deploy[] {
  const { random, say, level } = task;
  const kinds = ["fine", "failed", "fine", "fine", "hollow", "slow", "fine"].slice(0, task.byLevel(1, 3, 4, 7, 7));
  const drawn = ["fine", ...random.spread(kinds, days.length - 1)];
  return days.map((day, index) => {
    const [kind, at] = [
      drawn[index],
      timeOn(task.company.place.zone, day, NOON + random.fraction() * (AFTERNOON - NOON)),
    ];
    repo.run(WORKFLOW, at, kind === "failed" ? random.pick(["failure", "cancelled"] as const) : "success");
    if (level >= 3 && random.chance(0.4))
      repo.run("Deploy staging", timeOn(task.company.place.zone, day, 17.5), "success");
    if (kind === "hollow" || kind === "slow") {
      const next = addWorkdays(day, 1);
      const isLate = next < task.company.today && random.chance(0.5);
      const which = isLate ? `${weekdayOf(day)}'s` : "today's";
      const text =
        kind === "hollow"
          ? say`{The tick on ${which} production deploy is a lie: the servers never picked it up.|It turns out that ${which} production run was left in rehearsal mode, so it shipped nothing.|We pushed ${which} production deploy to the retired cluster. Customers never saw it.}`
          : say`{I feared that ${which} production deploy had shipped nothing, but I checked and it all went out.|The dashboard missed ${which} production deploy. The servers did not.|It was the staging one that did nothing, not ${which} production deploy.}`;
      channel.post(task.bystander(), isLate ? task.on(next) : at + 2 * HOUR, text);
    }
    const tookEffect: Fact<boolean> = (fell) =>
      kind === "failed"
        ? fell("Counts a deploy that failed")
        : kind !== "hollow" || fell("Counts a deploy that was green and did nothing");
    return { at, tookEffect };
  });
}

function changesOn(task: Task, repo: Repository, parts: readonly string[], days: readonly Day[]): Change[] {
  const { random } = task;
  const at = (day: Day, hours: number): number => timeOn(task.company.place.zone, day, hours + random.fraction() / 2);
  const plans = [
    // Every part has changed before anything goes wrong.
    ...parts.map((part) => ({ part, at: at(days[0]!, 10), kind: "plain" })),
    ...random.spread(parts, task.byLevel(3, 8, 18, 40, 70)).map((part) => ({
      ...{ part, at: at(random.pick(days.slice(1)), outsideDeploys(task)) },
      kind: random.pick(["plain", "plain", "plain", "docs", "elsewhere"].slice(0, task.byLevel(1, 1, 5, 5, 5))),
    })),
  ];
  return sortBy(plans, (plan) => plan.at).map(({ part, at: time, kind }) => {
    const named = kind === "elsewhere" ? random.pick(parts.filter((other) => other !== part)) : part;
    const files = kind === "docs" ? repo.change(`docs/${slug(part)}`, ".md") : repo.change(folderOf(part));
    const pull = repo.pull({
      title: upkeep(random, named),
      files,
      author: task.bystander(),
      at: time,
      state: "merged",
    });
    const touches: Change["touches"] = (fell) =>
      kind !== "plain" && fell("Goes by titles, and not by files") ? named : kind === "docs" ? undefined : part;
    return { pull: pull.showFiles().chatter(0.2), touches };
  });
}

interface Setting {
  readonly channel: Channel;
  readonly parts: readonly string[];
  readonly changes: readonly Change[];
  readonly leads: readonly Person[];
  /** The first day on which anything can have begun. */
  readonly start: Day;
}

function report(
  task: Task,
  setting: Setting,
  problem: Problem,
  day: Day,
  twists: readonly string[],
  earlier: readonly Incident[],
): Incident {
  const { random, say, level } = task;
  const { channel, parts, changes, leads, start } = setting;
  const [lead, onlooker] = random.sample(leads, 2) as [Person, Person];
  const drawn = (): Moment => {
    const back = addWorkdays(day, -random.integer(1, task.byLevel(1, 2, 4, 7, 7)));
    return { day: back < start ? start : back, hours: outsideDeploys(task) };
  };
  const words = ({ day: meant, hours }: Moment): string => {
    const ago = daysBetween(meant, day);
    const relative =
      ago === 1 ? "yesterday" : ago < 6 ? say`{on ${weekdayOf(meant)}|${ago} days ago}` : `${ago} days ago`;
    return `${level >= 4 && random.chance(0.6) ? relative : `on ${task.date(meant)}`} at ${clockText(hours)}`;
  };
  const first = drawn();
  let at = timeOn(task.company.place.zone, day, 9 + 5 * random.fraction());
  const thread = channel.post(
    lead,
    at,
    say`{New incident|Opening an incident|Incident}: ${retold(random, problem)}. {It began|The first errors came|Trouble started} ${words(first)}.`,
  );
  const reply = (by: Person, text: string): void => thread.reply(by, (at = task.soonAfter(at)), text);
  let began: Fact<Moment> = () => first;
  let part: Incident["part"] = () => problem.part;
  const move = (mistake: string, to: Fact<Moment>, binds = true): void => {
    const before = began;
    began = (fell) => (binds !== fell(mistake) ? to(fell) : before(fell));
  };

  for (const twist of twists) {
    const [other, otherPart, before] = [drawn(), random.pick(parts.filter((one) => one !== problem.part)), part];
    const peers = earlier.filter((one) => one.day < day && one.part(CAREFUL));
    const merged = changes.filter(({ pull }) => pull.at < at);
    if (twist === "guess")
      reply(
        onlooker,
        say`{My money is on|This smells like|It has to be} ${random.pick(merged).pull.label}, {or else the ${otherPart}|though I have not looked}.`,
      );
    if (twist === "corrected") {
      reply(
        lead,
        say`{I had the wrong graph open. The true start was|Having gone through the raw logs, I make the first real case|Scrap the time I gave. Customers were first hit|Our alert is no guide to the start, which was} ${words(other)}.`,
      );
      move("Keeps to the time that was first reported", () => other);
    }
    if (twist === "hearsay") {
      const isRight = random.chance(0.5);
      reply(
        onlooker,
        say`{I think it really began|Support's first ticket points to a start|It may have started} ${words(other)}.`,
      );
      reply(
        lead,
        isRight
          ? say`{I doubted that, but the logs bear you out.|No argument from me. Use that time.}`
          : say`{Well spotted, but that was a different fault.|Yes, I saw that too. It was our own test account.}`,
      );
      move(isRight ? "Misses that another's time was accepted" : "Takes an onlooker's time", () => other, isRight);
    }
    if (twist === "taken back") {
      reply(lead, say`{New start time:|Correction, it began} ${words(other)}.`);
      reply(
        lead,
        say`{No, that log was from staging. Forget my last message.|And that was me misreading a chart. Back to what we had.}`,
      );
      move("Misses that a correction was taken back", () => other, false);
    }
    if (twist === "same moment" && peers.length > 0) {
      const peer = random.pick(peers);
      reply(
        lead,
        say`{Never mind the time I gave: this began in the same minute as|Laid side by side, the graphs show that this really started together with} the incident where ${retold(random, peer.problem)}, {going by where that thread ended up|as finally dated there}.`,
      );
      move("Misses that it began with another incident", peer.began);
    }
    if (twist === "other part") {
      reply(
        lead,
        say`{It only shows there. The bad data comes out of|Traced it upstream: the fault itself is in|The ${problem.part} is innocent. Look to} the ${otherPart}.`,
      );
      part = (fell) => (fell("Blames the part where the fault shows") ? before(fell) : otherPart);
    }
    if (twist === "not code") {
      const isOurs = random.chance(0.4);
      reply(
        lead,
        say`{Our hosting provider has owned up to this one.|This comes from an expired certificate, not from anything we merged.}`,
      );
      if (isOurs)
        reply(
          lead,
          say`{That has been put right and nothing improved, so it is our code after all.|I jumped to that conclusion. It is one of our own changes.}`,
        );
      part = (fell) => (isOurs !== fell("Misjudges whether our code is at fault") ? before(fell) : undefined);
    }
  }
  return { problem, day, began, part };
}

export const findBadDeploy: Family = {
  name: "find-bad-deploy",
  summary:
    "For up to 26 incidents, find the change that went live last before each began, from corrected timelines and deploys that did not all work.",
  services: ["slack", "github"],
  heldOut: true,
  build(task) {
    const { random, company, level } = task;
    const [slack, repo] = [task.stage(Slack), task.stage(Repository).withHistory()];
    const leads = task.cast(task.byLevel(2, 2, 3, 5, 7));
    const name = slug(repo.name.split("/")[1]!);
    const channel = slack.channel(`${name}-incidents`, { members: leads, purpose: "One thread for each incident" });
    const news = level >= 4 ? slack.forum() : channel;
    const parts = random.sample(company.trade.parts, task.byLevel(2, 2, 3, 4, 5));
    const span = task.byLevel(4, 7, 12, 20, 28);
    const days = times(span, (index) => addWorkdays(company.today, index - span));
    repo.add("labels", { name: LABEL, color: "d93f0b", description: "May have caused an incident" });
    const deploys = deploysOn(task, repo, news, days);
    const changes = changesOn(task, repo, parts, days);

    const problems = task.problems(task.byLevel(1, 2, 5, 13, 26), parts);
    const known = TWISTS.slice(0, task.byLevel(2, 3, 5, 7, 8));
    const setting = { channel, parts, changes, leads, start: days[1]! };
    const incidents: Incident[] = [];
    for (const [index, day] of times(problems.length, () => random.pick(days.slice(3)))
      .sort()
      .entries()) {
      // Once the fault is put down to something else, no more is said.
      const twists = sortBy(random.sample(known, task.byLevel(1, 1, 2, 2, 3)), (twist) => Number(twist === "not code"));
      incidents.push(report(task, setting, problems[index]!, day, twists, incidents));
    }
    const culpritOf = ({ began, part }: Incident, fell: Fell): Pull | undefined => {
      const [{ day, hours }, faulty] = [began(fell), part(fell)];
      const start = timeOn(company.place.zone, day, hours);
      const live = fell("Takes merged for deployed")
        ? start
        : deploys.findLast(({ at, tookEffect }) => at < start && tookEffect(fell))!.at;
      return changes.findLast(({ pull, touches }) => faulty && pull.at < live && touches(fell) === faulty)?.pull;
    };

    const where = `Slack's ${channel.label}`;
    return {
      asks: [
        `Find the change behind each incident in ${where}.`,
        `The post-mortems for the incidents in ${where} are due. Mark the pull requests that we should look at first.`,
        `Which deploys broke things? Go through ${where} and flag the likely culprits.`,
        `Please trace every incident in ${where} back to a pull request.`,
        `Nobody has tied the incidents in ${where} to changes yet. Could you?`,
        `I need the prime suspect for each incident that was reported in ${where}.`,
        `Work out what we shipped just before each of the incidents in ${where}, and mark it.`,
        `Before the reliability review, pin each incident in ${where} on a change.`,
      ],
      terms: sentences(
        `An incident's suspect is a pull request of the GitHub repository ${repo.name}: of those that change the src folder of the part at fault and were live in production when the fault began, the one that was merged last.`,
        `What is on main goes live only through a successful run of the workflow "${WORKFLOW}"${level >= 4 ? `, unless someone says in ${news.label} that the run had no effect` : ""}.`,
        `Whoever opened an incident has the last word on it, in its thread, and times there are ${company.place.zone} time.`,
        level >= 4 && "An incident that our code did not cause has no suspect.",
        `Give each suspect the label "${LABEL}".`,
      ),
      candidates: changes.length,
      acts: (fell) =>
        sortBy(
          [...new Set(incidents.flatMap((incident) => culpritOf(incident, fell) ?? []))],
          ({ number }) => number,
        ).map((pull) => addLabel(pull, LABEL)),
    };
  },
};
