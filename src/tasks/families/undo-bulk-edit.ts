import type { Person } from "../companies/company.js";
import { titleOf } from "../companies/problems.js";
import { addWorkdays, MINUTE, timeOn } from "../days.js";
import type { Fact, Family } from "../family.js";
import { type Changes, update } from "../services/linear/acts.js";
import { Linear } from "../services/linear/stage.js";
import { userId } from "../services/linear/workspace.js";
import { sentences } from "../text.js";

const KINDS = [
  "hit",
  "other day",
  "edited since",
  "twice",
  "welcomed",
  "other field since",
  "by another",
  "onlooker",
  "unwelcomed",
  "same day",
] as const;

export const undoBulkEdit: Family = {
  name: "undo-bulk-edit",
  summary:
    "Reverse one person's accidental edits from the issues' histories, keeping every change that was meant or has been accepted since.",
  services: ["linear"],
  build(task) {
    const { random, say, company } = task;
    const linear = task.stage(Linear);
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const culprit = task.person();
    const staff = task.cast(task.byLevel(3, 4, 5, 7, 9));
    const day = task.dayOf(task.past(12, 16));
    const hour = random.integer(13, 15);
    const accident = (minutes: number): number =>
      timeOn(company.place.zone, day, hour) + minutes * MINUTE + random.integer(0, MINUTE);
    const problems = task.problems(task.byLevel(2, 6, 14, 34, 70));
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 4, 6, 9, 10)), problems.length);
    type Field = "priority" | "assignee";
    type Value = number | Person;

    const items = problems.map((problem, index) => {
      const kind = kinds[index]!;
      const [field, otherField] =
        task.level >= 3 ? random.shuffle<Field>(["priority", "assignee"]) : (["priority", "assignee"] as const);
      const values = { priority: random.shuffle([1, 2, 3, 4]), assignee: random.shuffle(staff) };
      const [was, hit, next] = values[field!] as Value[] as [Value, Value, Value];
      const [otherWas, otherNow] = values[otherField!] as Value[] as [Value, Value];
      const now = kind === "edited since" || kind === "twice" ? next : hit;
      const creator = random.pick(staff);
      const fields = { [field!]: now, [otherField!]: otherNow };
      const issue = linear
        .issue(project, { team, title: titleOf(random, problem), creator, createdAt: task.past(30, 90), ...fields })
        .chatter(0.2);
      const edit = (by: Person, at: number, which: Field, from: Value, to: Value): void => {
        const [before, after] = [from, to].map((value) => (typeof value === "number" ? value : userId(company, value)));
        issue.changed(
          by,
          at,
          which === "priority"
            ? { fromPriority: before!, toPriority: after! }
            : { fromAssigneeId: before!, toAssigneeId: after! },
        );
      };
      const afterwards = (days: number): number => task.on(addWorkdays(day, days));
      const at =
        kind === "other day"
          ? afterwards(random.pick([-3, -1, 1, 2]))
          : kind === "same day"
            ? accident(-random.integer(150, 220))
            : accident(random.integer(3, 20));
      edit(kind === "by another" ? random.pick(staff) : culprit, at, field!, was, hit);
      if (kind === "twice") edit(culprit, accident(random.integer(25, 50)), field!, hit, next);
      if (kind === "edited since") edit(random.pick(staff), afterwards(2), field!, hit, next);
      if (kind === "other field since") edit(random.pick(staff), afterwards(2), otherField!, otherWas, otherNow);
      const welcome = say`{I know the new ${field!} was an accident, but it suits this one. Leave it.|Funnily enough the ${field!} is right now, so no need to put it back.}`;
      if (["welcomed", "unwelcomed", "onlooker"].includes(kind))
        issue.reply(kind === "onlooker" ? task.bystander() : creator, afterwards(1), welcome);
      if (kind === "unwelcomed")
        issue.reply(
          creator,
          afterwards(4),
          say`{I take that back. It was better before.|On reflection, do treat this like the rest.}`,
        );
      const outcomes: Record<typeof kind, [Value | undefined, string, Value | undefined]> = {
        hit: [was, "", was],
        "other day": [undefined, "Undoes edits that were made on purpose", was],
        "same day": [undefined, "Undoes edits that were made on purpose", was],
        "edited since": [undefined, "Overwrites a later edit", was],
        twice: [was, "Goes back only one step", hit],
        welcomed: [undefined, "Undoes a change that was accepted", was],
        "other field since": [was, "Skips an issue because another field was edited", undefined],
        "by another": [undefined, "Undoes someone else's edit", was],
        onlooker: [was, "Heeds someone other than the creator", undefined],
        unwelcomed: [was, "Misses that an acceptance was withdrawn", undefined],
      };
      const [right, mistake, wrong] = outcomes[kind];
      const restored: Fact<Value | undefined> = (fell) => (mistake && fell(mistake) ? wrong : right);
      return { issue, field: field!, restored };
    });
    linear.introduce(staff);
    const when = `on ${task.date(day)} between ${hour}:00 and ${hour + 1}:00 our time`;
    const { name } = culprit;
    return {
      asks: [
        `${name} made a bulk edit by accident in the project ${project.name}, ${when}. Please undo it.`,
        `A script that ${name} ran ${when} scrambled issues in ${project.name}. Put them back.`,
        `Everything that ${name} changed in ${project.name} ${when} was a mistake. Can you reverse it?`,
        `Please roll back the edits to ${project.name} issues that ${name} made ${when}.`,
        `${name} had the wrong rows selected ${when}, and project ${project.name} is a mess. Restore it.`,
        `We need the damage to ${project.name} repaired: the edits by ${name} ${when}.`,
        `An import under the account of ${name} overwrote fields in ${project.name} ${when}. Bring the old values back.`,
        `Use the issue histories in ${project.name} to revert what ${name} did ${when}.`,
      ],
      terms: sentences(
        "Give each field the value that it had before that hour.",
        task.level >= 2 && "Leave a field alone if it has been edited again since.",
        task.level >= 3 &&
          "Leave it too if the issue's creator has said in a comment that the new value can stay, and still thinks so.",
      ),
      candidates: items.length,
      acts: (fell) =>
        items.map(
          ({ issue, field, restored }) =>
            restored(fell) !== undefined && update(issue, { [field]: restored(fell) } as Changes),
        ),
    };
  },
};
