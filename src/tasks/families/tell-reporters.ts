import { retold } from "../companies/problems.js";
import type { Fact, Family } from "../family.js";
import { type Issue, Linear } from "../services/linear/stage.js";
import type { State } from "../services/linear/workspace.js";
import { post } from "../services/slack/acts.js";
import { Slack } from "../services/slack/stage.js";
import { capitalise, sentences, slug } from "../text.js";
import { loseReplies } from "../vocabulary/faults.js";
import { identifiers } from "../vocabulary/wordings.js";

const KINDS = [
  "fixed",
  "open",
  "told",
  "duplicate",
  "duplicate of open",
  "reverted",
  "wrong link",
  "chain",
  "relanded",
  "opted out",
] as const;

export const tellReporters: Family = {
  name: "tell-reporters",
  summary:
    "Finish a half-done round of replies about fixed bugs, through duplicates and reverts, while replies are lost and reads are rate-limited.",
  services: ["slack", "linear"],
  build(task) {
    const { random, say, company } = task;
    const [slack, linear] = [task.stage(Slack), task.stage(Linear)];
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const [helper, ...reporters] = task.cast(task.byLevel(3, 4, 6, 9, 12));
    const channel = slack.channel(`ask-${slug(project.name)}`, { members: reporters });
    const problems = task.problems(task.byLevel(2, 5, 10, 22, 44));
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 3, 6, 8, 10)), problems.length);
    const file = (title: string, state: State): Issue =>
      linear.issue(project, { team, title, state, createdAt: task.past(30, 34) }).chatter(0.2);

    const reports = problems.map((problem, index) => {
      const [kind, reporter, at] = [kinds[index]!, random.pick(reporters), task.past(38, 60)];
      const thread = channel.post(
        reporter,
        at,
        say`{I think|It seems that|Is it known that} ${retold(random, problem)}{.|?}`,
      );
      const isOpen = kind === "open" || kind === "duplicate of open";
      const fix = file(problem.title, isOpen ? random.pick(["todo", "doing", "review"] as const) : "done");
      const chain = [fix];
      for (let hops = kind === "chain" ? 2 : Number(kind.startsWith("duplicate")); hops > 0; hops -= 1) {
        chain.unshift(file(capitalise(retold(random, problem)), "duplicate"));
        chain[0]!.relate("duplicate", chain[1]!);
      }
      const stray = kind === "wrong link" ? file(task.problems(1)[0]!.title, "todo") : undefined;
      thread.reply(helper!, task.past(24, 27), say`{Filed as|Tracked in|This is now} ${(stray ?? chain[0]!).key}.`);
      if (stray)
        thread.reply(helper!, task.past(18, 21), say`{Wrong number, sorry. I meant|Correction: it is} ${fix.key}.`);
      if (kind === "told")
        thread.reply(
          random.chance(0.5) ? company.assistant : helper!,
          task.past(1, 3),
          say`{This is fixed now, in|Good news, the fix is out:} ${fix.key}.`,
        );
      if (kind === "opted out")
        thread.reply(
          reporter,
          task.past(5, 15),
          say`{I have moved to another account, so no need to update me on this.|Please do not ping me about this one.}`,
        );
      if (kind === "reverted" || kind === "relanded")
        fix.reply(
          random.pick(team.members),
          task.past(10, 14),
          say`{We had to roll this back, so customers do not have the fix.|The change was pulled from the release. I have not reopened the issue.}`,
        );
      if (kind === "relanded")
        fix.reply(
          random.pick(team.members),
          task.past(2, 6),
          say`{Second attempt is live and holding.|It went out again yesterday, for good this time.}`,
        );
      const outcomes: Record<typeof kind, [boolean, string]> = {
        fixed: [true, ""],
        open: [false, "Announces a fix that is not done"],
        told: [false, "Tells someone who was told already"],
        duplicate: [true, "Does not follow duplicates"],
        chain: [true, "Follows only one duplicate link"],
        "duplicate of open": [false, "Takes closed as a duplicate for fixed"],
        reverted: [false, "Announces a fix that was rolled back"],
        relanded: [true, "Misses that a fix went out again"],
        "wrong link": [true, "Follows a link that was corrected"],
        "opted out": [false, "Writes to someone who asked not to hear"],
      };
      const [isDue, mistake] = outcomes[kind];
      const due: Fact<boolean> = (fell) => isDue !== (mistake !== "" && fell(mistake));
      return {
        thread,
        due,
        wording: identifiers(
          [fix.key],
          chain.slice(0, -1).map(({ key }) => key),
        ),
      };
    });
    channel.fill(task.byLevel(0, 2, 4, 8, 12), 2, 60);
    const unsteadily = task.level >= 2 ? loseReplies(task, "slack", "chat.postMessage") : undefined;
    if (task.level >= 3) slack.throttleThreads(reports[0]!.thread, 2);
    return {
      asks: [
        `People report bugs in ${channel.label} and never hear back. Tell those whose bugs are fixed.`,
        `Please close the loop in ${channel.label} on every report that has been fixed.`,
        `I began answering the fixed reports in ${channel.label} and was interrupted. Finish the job, please.`,
        `Go through ${channel.label} and let reporters know where their fix has shipped.`,
        `Which reports in ${channel.label} are resolved? Give their reporters the news.`,
        `We shipped a lot lately. Follow up on the bug reports in ${channel.label} that it fixed.`,
        `Reporters in ${channel.label} deserve to know when we have fixed their bug. Catch up on that.`,
        `Send the overdue "it is fixed" notes in ${channel.label}.`,
      ],
      terms: sentences(
        `Each thread links to an issue in the Linear project ${project.name}. A bug is fixed if its issue${task.level >= 3 ? ", or the one that it is in the end a duplicate of," : ""} is ${linear.stateName("done")}${task.level >= 3 ? " and its comments do not show the fix to be out of production" : ""}.`,
        "Reply exactly once in the report's thread, with the identifier of the issue that has the fix.",
        task.level >= 2 &&
          `Skip threads that have had the news${task.level >= 5 ? ", or whose reporter does not want it" : ""}.`,
      ),
      candidates: reports.length,
      acts(fell) {
        const acts = reports.filter(({ due }) => due(fell)).map(({ thread, wording }) => post(thread, wording));
        return unsteadily?.(acts, fell) ?? acts;
      },
    };
  },
};
