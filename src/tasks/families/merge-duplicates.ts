import { retold } from "../companies/problems.js";
import { issueBody } from "../companies/chatter.js";
import type { Family, Fell } from "../family.js";
import { markDuplicate } from "../services/linear/acts.js";
import { type Issue, Linear } from "../services/linear/stage.js";
import { capitalise, sortBy } from "../text.js";

const SURVIVORS = {
  "was filed first": ({ createdAt }: Issue) => createdAt,
  "was filed last": ({ createdAt }: Issue) => -createdAt,
  "has the most urgent priority": ({ given }: Issue) => given.priority!,
  "has the largest estimate": ({ given }: Issue) => -given.estimate!,
};
type Survivor = keyof typeof SURVIVORS;

const KINDS = ["plain", "started", "other cause", "vague", "closed", "misdescribed"] as const;

export const mergeDuplicates: Family = {
  name: "merge-duplicates",
  summary:
    "Group bug reports that say the same thing in other words, keep apart those that only look alike, and choose each survivor by rule.",
  services: ["linear"],
  build(task) {
    const { random, say, company } = task;
    const linear = task.stage(Linear);
    const team = linear.team();
    const rules = linear.rulebook("duplicate rules", team);
    const [first, ...others] = random.shuffle(Object.keys(SURVIVORS) as Survivor[]);
    const clause = (which: Survivor): string =>
      say`{among duplicates we keep the one that|the duplicate that stays open is the one that} ${which}`;
    const survivor = rules.rule({ first: first!, others, clause, about: "which duplicate we keep" });
    const project = linear.project([team], team.lead);

    const count = task.byLevel(1, 3, 5, 10, 18);
    const problems = task.problems(
      2 * count + task.byLevel(0, 0, 1, 2, 4),
      random.sample(company.trade.parts, task.byLevel(2, 2, 3, 3, 4)),
    );
    const kinds = random.spread(KINDS.slice(0, task.byLevel(1, 2, 3, 5, 6)), count);
    const file = (title: string, more: object = {}): Issue =>
      linear
        .issue(project, {
          team,
          title,
          description: issueBody(company, random, true),
          priority: random.integer(1, 4),
          estimate: random.pick([1, 2, 3, 5]),
          createdAt: task.past(20, 90),
          ...more,
        })
        .chatter(0.3);
    const singles = problems
      .slice(count)
      .map((problem) => file(random.chance(0.5) ? problem.title : capitalise(retold(random, problem))));

    const groups = problems.slice(0, count).map((problem, index) => {
      const kind = kinds[index]!;
      const size = kind === "plain" || kind === "started" ? random.integer(2, task.byLevel(2, 3, 3, 3, 4)) : 3;
      const [priorities, estimates] = [random.shuffle([1, 2, 3, 4]), random.shuffle([1, 2, 3, 5])];
      const issues = priorities.slice(0, size).map((priority, place) => {
        const isOdd = place === size - 1;
        const creator = task.bystander();
        const wrong = random.pick(problems.slice(count)).title;
        const titles = {
          vague: say`{Trouble with|Something wrong in|Complaint about} the ${problem.part}`,
          misdescribed: wrong,
        };
        const usual = place === 0 ? problem.title : capitalise(retold(random, problem));
        const state = isOdd && kind === "started" ? "doing" : isOdd && kind === "closed" ? "dropped" : "todo";
        const title = (isOdd && titles[kind as keyof typeof titles]) || usual;
        const issue = file(title, { priority, estimate: estimates[place], state, creator });
        const later = task.past(2, 15);
        if (isOdd && kind === "vague")
          issue.reply(creator, later, say`{To be specific|More detail}: ${retold(random, problem)}.`);
        if (isOdd && kind === "misdescribed")
          issue.reply(
            creator,
            later,
            say`{I described this badly, so ignore the title|The title is wrong, I mixed up two calls}. What happens is that ${retold(random, problem)}.`,
          );
        if (isOdd && kind === "other cause")
          issue.reply(
            random.pick(team.members),
            later,
            say`{It looks just like the other reports, but I traced it to a different cause.|Same symptom as elsewhere, separate fault: this one comes from a vendor library.} It needs its own fix.`,
          );
        return issue;
      });
      const mistakes = {
        "other cause": ["Merges a look-alike that has another cause", true],
        closed: ["Merges an issue that is closed", true],
        vague: ["Goes by titles alone", false],
        misdescribed: ["Goes by titles alone", false],
      } as const;
      const [mistake, isApart] = mistakes[kind as keyof typeof mistakes] ?? [];
      return (fell: Fell): Issue[] => (mistake && isApart !== fell(mistake) ? issues.slice(0, -1) : issues);
    });
    const briefing = rules.publish([
      `Open issues are duplicates if they report the same fault in the same part of the product${task.level >= 3 ? ", going by their comments too, unless someone has found a separate cause" : ""}.`,
      `Of each set we keep the one that ${first}.`,
      task.level >= 2 && `Whatever else is decided, one that is ${linear.stateName("doing")} is the one that we keep.`,
    ]);
    return {
      asks: [
        `The Linear project ${project.name} has the same bugs filed several times. Merge the duplicates.`,
        `Please clean up duplicate reports in the ${project.name} project.`,
        `Go through the bugs in ${project.name} and mark the duplicates.`,
        `Our bug count for ${project.name} is inflated by repeats. Can you fold them together?`,
        `Before planning, I want each bug in ${project.name} to appear only once.`,
        `Several people reported the same things in project ${project.name}. De-duplicate it, please.`,
        `Weed the repeats out of the ${project.name} backlog.`,
        `Which issues in ${project.name} are really the same bug? Link them up as duplicates.`,
      ],
      terms: `Look only within that project. Mark each extra issue as a duplicate of the one that is kept, by Linear's duplicate relation. ${briefing}`,
      candidates: singles.length + 3 * count,
      acts: (fell) =>
        groups.flatMap((members, index) => {
          if (index === 0 && fell("Matches titles letter for letter")) return [];
          const ranked = sortBy(members(fell), SURVIVORS[survivor(fell)]);
          const kept =
            ranked.find(({ given }) => given.state === "doing" && !fell("Closes the issue that is being worked on")) ??
            ranked[0]!;
          return ranked.filter((issue) => issue !== kept).map((issue) => markDuplicate(issue, kept));
        }),
    };
  },
};
