import type { Person } from "../companies/company.js";
import { type Problem, retold, titleOf } from "../companies/problems.js";
import type { Fact, Family } from "../family.js";
import { resolve } from "../services/jira/acts.js";
import type { Resolution, Status } from "../services/jira/site.js";
import { type Issue, Jira, type NewIssue, type Project } from "../services/jira/stage.js";
import type { Task } from "../task.js";
import { times } from "../text.js";

const WORKFLOW = [
  { id: "11", name: "Start", from: ["To Do"], to: "In Progress" },
  { id: "21", name: "Submit for review", from: ["In Progress"], to: "In Review" },
  { id: "31", name: "Close", from: ["In Review"], to: "Done", required: ["resolution"] },
  { id: "41", name: "Reopen", from: ["In Progress", "In Review", "Done"], to: "To Do" },
];
const UNDER_WAY: readonly Status[] = ["To Do", "In Progress", "In Review"];
const LABELS = ["audit", "contract", "roadmap", "partner", "security", "pilot"];
const GOALS = ["Polish", "Hardening", "Clean-up", "Quality push"];

type Outcome = "fixed" | "dropped" | "open";

interface Work {
  readonly issue: Issue;
  readonly problem: Problem;
  readonly outcome: Fact<Outcome>;
}

const stillThere = ({ say }: Task, fault: string): string =>
  say`{I wish I could say otherwise, but as of this morning ${fault}.|The fix was deployed, I cleared my cache, and ${fault} exactly as before.|Had a customer on the phone just now, and while I watched, ${fault}.|I was told it had been dealt with. Yet here I am, and ${fault}.|It looked cured for a day or so. Now ${fault} again.|Good news on my laptop. On every other machine I have tried, ${fault}.|Less often than it used to, I grant you, but ${fault} even now.|Guess what spoiled today's demo: ${fault}.}`;

const gone = ({ say }: Task, fault: string): string =>
  say`{I have tried all afternoon to see the thing where ${fault}, and I cannot make it happen any more.|I came here to complain that ${fault}, then noticed that I was on last month's build. The current one behaves.|Remember how ${fault}? Not since the last deploy, I have checked.|If anyone tells you that ${fault}, they are out of date: I retested it.|I fully expected to find that ${fault}. To my surprise, all is well.|The problem where ${fault} is history, as far as I am concerned.|It is no longer true that ${fault}, on any machine I own.}`;

const noNews = ({ say }: Task, fault: string): string =>
  say`{I have had no chance to check whether ${fault} these days.|Somebody asked me if ${fault}. I said that I would look next month.|For the write-up: the original complaint, back before any fix, was that ${fault}.|If it ever turns out that ${fault}, whom should I tell?|I have written a test that would catch it if ${fault}. It has not been run yet.}`;

const takeOut = ({ say }: Task, fault: string): string =>
  say`{We can finish this epic even if ${fault}. That is for another day.|I am cutting the bug where ${fault} from this epic.|That ${fault} is a nuisance, but it is no longer this epic's business.|Do not count the one where ${fault} here. It was only ever filed under this by accident.}`;

const takeIn = ({ say }: Task, fault: string): string =>
  say`{Wherever it is filed, the bug where ${fault} is part of this epic too.|I am making this epic answer for one more: the report that ${fault}.|Count the one where ${fault} among this epic's work from now on.|This epic has to cover the complaint that ${fault}, whatever Jira's tree says.}`;

/** The bugs of a project, and what their reporters have said since. */
class Bugs {
  private readonly issues: Issue[] = [];
  private readonly asides: { by: Person; at: number; text: string }[] = [];

  constructor(
    private readonly task: Task,
    private readonly project: Project,
    private readonly reporters: readonly Person[],
  ) {}

  /** A bug that comes to `wanted`, by a way that is longer the higher the level. */
  bug(wanted: Outcome, parent?: Issue, depth = 0): Work {
    const { task } = this;
    const { random, level } = task;
    const problem = task.problems(1)[0]!;
    const file = (as?: Resolution, more: Partial<NewIssue> = {}): Issue => {
      const issue = this.project.issue({
        ...{ type: "Bug", summary: titleOf(random, problem), parent, reporter: random.pick(this.reporters) },
        ...(as ? { resolved: { as, at: task.past(36, 44) } } : { status: random.pick(UNDER_WAY) }),
        ...more,
      });
      this.issues.push(issue.chatter(0.2));
      return issue;
    };
    if (level >= 3 && depth < level - 2 && random.chance(0.18)) {
      const [issue, original] = [file("Duplicate"), this.bug(wanted, undefined, depth + 1)];
      const fault = retold(random, original.problem);
      const note = task.say`{Same root cause as the report that ${fault}, so I have folded this into that one.|Closing in favour of the ticket where ${fault}: one fix will do for both.}`;
      if (level === 3 || random.chance(0.3)) issue.duplicates(original.issue);
      else issue.reply(task.bystander(), task.soonAfter(issue.given.resolved!.at), note);
      const outcome: Fact<Outcome> = (fell) => (fell("Takes a duplicate for fixed") ? "fixed" : original.outcome(fell));
      return { issue, problem, outcome };
    }
    if (wanted === "dropped") return { issue: file("Won't Do"), problem, outcome: () => "dropped" };
    if (wanted === "open" && random.chance(task.byLevel(1, 0.3, 0.3, 0.15, 0.1))) {
      const issue = file();
      if (level >= 2) issue.reply(issue.reporter, task.past(3, 30), gone(task, retold(random, problem)));
      return { issue, problem, outcome: (fell) => (fell("Overlooks an issue that is open") ? "fixed" : "open") };
    }
    const issue = file("Done");
    return { issue, problem, outcome: level < 2 ? () => "fixed" : this.verdicts(issue, problem, wanted === "open") };
  }

  /** Puts what was said in passing under issues that it is not about. */
  scatter(): void {
    for (const { by, at, text } of this.asides) this.task.random.pick(this.issues).reply(by, at, text);
  }

  private verdicts(issue: Issue, problem: Problem, isBroken: boolean): Fact<Outcome> {
    const { task } = this;
    const { random, level } = task;
    const remark = (by: Person, at: number, words: typeof gone): boolean => {
      const text = words(task, retold(random, problem));
      const isAside = random.chance(task.byLevel(0, 0, 0.2, 0.5, 0.7));
      if (isAside) this.asides.push({ by, at, text });
      else issue.reply(by, at, text);
      return isAside;
    };
    const count = random.integer(Number(isBroken), task.byLevel(0, 1, 2, 2, 3));
    const said = times(count, (index) => {
      const saysBroken = isBroken === ((count - index) % 2 === 1);
      const at = task.past(27 - 8 * index, 30 - 8 * index);
      return { saysBroken, isAside: remark(issue.reporter, at, saysBroken ? stillThere : gone) };
    });
    const isContradicted = random.chance(0.3);
    const other = random.pick(this.reporters.filter((person) => person !== issue.reporter));
    if (isContradicted) remark(other, task.past(2, 7), isBroken ? gone : stillThere);
    if (level >= 4 && random.chance(0.25)) remark(issue.reporter, task.past(2, 7), noNews);
    return (fell) => {
      if (isContradicted && fell("Believes someone other than the reporter")) return isBroken ? "fixed" : "open";
      const heard = said.filter(({ isAside }) => !(isAside && fell("Reads only a bug's own comments for news of it")));
      const last = fell("Stops at the reporter's first word") ? heard[0] : heard.at(-1);
      return last?.saysBroken && !fell("Trusts the status alone") ? "open" : "fixed";
    };
  }
}

interface Change {
  readonly isIn: boolean;
  readonly from: number;
  readonly counts: boolean;
  readonly mistake: string;
  play(task: Task, epic: Issue, owner: Person, fault: string): void;
}

const asked = (answer: (task: Task) => string): Change["play"] =>
  function play(task, epic, owner, fault) {
    const at = task.past(8, 25);
    const wish = task.say`{Could we leave the bug where ${fault} out of this epic?|Does this epic really need to cover the report that ${fault}? I would cut it.}`;
    epic.reply(task.bystander(), at, wish);
    epic.reply(owner, task.soonAfter(at), answer(task));
  };

/** `isIn` says that the bug is filed under the epic, and `counts` that it is the epic's work in the end. */
const CHANGES: readonly Change[] = [
  {
    ...{ isIn: true, from: 3, counts: false, mistake: "Misses that work was taken out of an epic" },
    play: (task, epic, owner, fault) => epic.reply(owner, task.past(3, 30), takeOut(task, fault)),
  },
  {
    ...{ isIn: false, from: 3, counts: true, mistake: "Misses that work was added to an epic" },
    play: (task, epic, owner, fault) => epic.reply(owner, task.past(3, 30), takeIn(task, fault)),
  },
  {
    ...{ isIn: true, from: 3, counts: true, mistake: "Lets a bystander change an epic's scope" },
    play: (task, epic, _, fault) => epic.reply(task.bystander(), task.past(3, 30), takeOut(task, fault)),
  },
  {
    ...{ isIn: true, from: 4, counts: false, mistake: "Misses that a cut was agreed to" },
    play: asked(({ say }) => say`{I hate to lose it, but you are right. Out it goes.|No reason to keep it. Cut.}`),
  },
  {
    ...{ isIn: true, from: 4, counts: true, mistake: "Follows a cut that was refused" },
    play: asked(
      ({ say }) =>
        say`{Tempting, but that one is the whole point.|I would love to. We promised it, though, so it stays.}`,
    ),
  },
  ...[true, false].map((isIn): Change => ({
    ...{ isIn, from: 4, counts: isIn, mistake: "Misses that a change of scope was taken back" },
    play(task, epic, owner, fault) {
      epic.reply(owner, task.past(20, 30), (isIn ? takeOut : takeIn)(task, fault));
      const undo = task.say`{I was overruled on my last change of scope, so it is undone.|Having slept on it for a while, I want the scope as it was before I meddled.}`;
      epic.reply(owner, task.past(3, 15), undo);
    },
  })),
];

export const closeFinishedEpics: Family = {
  name: "close-finished-epics",
  summary:
    "Close those of 40 epics whose work is really finished, by reporters' later remarks, duplicates and changes of scope.",
  services: ["jira"],
  build(task) {
    const { random, say, level } = task;
    const jira = task.stage(Jira);
    const rules = jira.rulebook("closing rules");
    const project = jira.project("programme", task.person(), WORKFLOW);
    const bugs = new Bugs(task, project, task.cast(task.byLevel(2, 3, 4, 6, 8)));
    const owners = task.cast(task.byLevel(2, 2, 4, 6, 8));
    const firstHold = random.pick(LABELS);
    const hold = rules.rule({
      ...{ first: firstHold, others: LABELS, about: "the label that keeps an epic open" },
      clause: (label) => say`the {one|only} label that keeps an epic open is "${label}"`,
    });
    const count = task.byLevel(2, 5, 10, 22, 40);
    const changes = random.shuffle(CHANGES.filter(({ from }) => from <= level));
    const epics: { issue: Issue; work: Fact<Outcome[]>; isClosed: Fact<boolean> }[] = [];
    for (const [index, isFinished] of random.spread([true, false, true, false, true], count).entries()) {
      const [owner, label] = [random.pick(owners), level >= 2 && random.chance(0.5) && random.pick(LABELS)];
      const issue = project.issue({
        ...{ type: "Epic", summary: `${GOALS[index % GOALS.length]!}, round ${1 + Math.floor(index / GOALS.length)}` },
        ...{ assignee: owner, reporter: owner, labels: label ? [label] : [], createdAt: task.past(95, 120) },
        status: level === 1 ? "In Review" : random.pick(UNDER_WAY),
      });
      const settled = (): Outcome => (level >= 2 && random.chance(0.15) ? "dropped" : "fixed");
      const change = changes.length > 0 && random.chance(0.65) ? changes[index % changes.length] : undefined;
      const awaited = level === 5 && !change && epics.length > 0 ? random.pick(epics) : undefined;
      // One thing alone keeps an epic open, so that no other hides a wrong reading of it.
      const isHeldByChange = !isFinished && change?.counts === true;
      const own = [bugs.bug(settled(), issue), bugs.bug(isFinished || isHeldByChange ? settled() : "open", issue)];
      const moved =
        change && bugs.bug(change.counts && isFinished ? settled() : "open", change.isIn ? issue : undefined);
      if (moved) change.play(task, issue, owner, retold(random, moved.problem));
      if (awaited) {
        const name = `"${awaited.issue.given.summary}"`;
        const wait = say`{This must not close unless ${name} does.|${name} comes first: as long as that stays open, so does this.}`;
        issue.reply(owner, task.past(3, 30), wait);
      }
      const work: Fact<Outcome[]> = (fell) =>
        [...own, ...(moved && change.counts !== fell(change.mistake) ? [moved] : [])].map(({ outcome }) =>
          outcome(fell),
        );
      const isClosed: Fact<boolean> = (fell) =>
        !work(fell).includes("open") &&
        (label !== hold(fell) || fell("Closes an epic that its label keeps open")) &&
        (!awaited || awaited.isClosed(fell) || fell("Closes an epic that waits for another"));
      epics.push({ issue, work, isClosed });
    }
    bugs.scatter();

    const briefing = rules.publish([
      "An epic is closed when none of its work is unfinished. Its work is the issues under it.",
      level >= 3 &&
        "The epic's assignee, and nobody else, can add work to it or take work out, by saying so or agreeing in its comments.",
      "An issue that is not resolved is unfinished, whatever anyone says.",
      level >= 2 &&
        `So is a bug resolved as Done, if its own reporter's latest finding is that the fault is still there.${level >= 3 ? " They may have said so in the comments of any issue of the project." : ""}`,
      level >= 3 && "A bug resolved as Duplicate counts in every way as the bug that it was folded into.",
      level >= 2
        ? "Close with the resolution Partly Done if any of the epic's work was resolved as Won't Do, and otherwise with Done."
        : "Close with the resolution Done.",
      level >= 2 && `An epic with the label "${firstHold}" stays open in any case.`,
      level === 5 && "So does one that its assignee has made wait for another, unless that one is closed too.",
    ]);
    const where = project.label;
    return {
      asks: [
        `Please close the epics in ${where} that are finished.`,
        `The roadmap for ${where} is full of epics that may be long done. Close those that are.`,
        `Before the quarterly review, could you close every epic of ${where} that can be closed?`,
        `Nobody closes their epics in ${where}. Go through them and close the finished ones.`,
        `Which epics in ${where} are really done? Close them for me.`,
        `Tidy up ${where}: finished epics should be closed, and the rest left alone.`,
        `I report on ${where} tomorrow, and want only live epics open. See to it, please.`,
        `Work out which of the epics in ${where} are complete, and take them to Done.`,
      ],
      terms: `Change nothing but those epics' status and resolution. ${briefing}`,
      candidates: epics.length,
      acts: (fell) =>
        epics.map(({ issue, work, isClosed }) => {
          const steps = WORKFLOW.slice(UNDER_WAY.indexOf(issue.status), 3).map(({ id }) => id);
          const isPartial = work(fell).includes("dropped") && !fell("Closes every epic as Done");
          return isClosed(fell) && resolve(issue, steps, isPartial ? "Partly Done" : "Done");
        }),
    };
  },
};
