import type { Person } from "../companies/company.js";
import { addDays, addWorkdays, type Day, mondayOf } from "../days.js";
import type { Fact, Family } from "../family.js";
import { daysOf } from "../services/calendar/agenda.js";
import { Calendar, type Diary } from "../services/calendar/stage.js";
import { update } from "../services/linear/acts.js";
import { type Issue, Linear } from "../services/linear/stage.js";
import type { Task } from "../task.js";
import { sentences } from "../text.js";
import { noticeRule, Notices, type Outage } from "../vocabulary/notices.js";

/** Further than any date can be pushed. */
const HORIZON_DAYS = 200;

function leave({ say }: Task, { name }: Person): Outage {
  return {
    title: () => say`${name}{: leave|: holiday| off|: time off}`,
    vague: () => say`${name}{ away|: not in the office|: out|: travelling}`,
    out: () =>
      say`{{Walking in the hills|At a family wedding|Moving house}, {with no laptop|and not working|and properly switched off}.|{Approved leave|Using up holiday days}. {Do not expect any work|Nothing will get done}.}`,
    nearly: () =>
      say`{{At my parents'|By the sea|In another city}, {but working full days|though not on leave: business as usual}.|{Not a holiday, whatever it looks like|No time off involved}: {same hours, different desk|I am just working from elsewhere}.}`,
    calledOff: () =>
      say`{{The trip fell through|This was not approved in the end|I have put this off until next year}, so {I am working as usual|these are normal working days}.|{Ignore this entry|No longer happening}: I will be at work.}`,
  };
}

/** A day off every week or two, of which one was given up and one swapped. */
function partTime(task: Task, diary: Diary, notices: Notices, { name }: Person, day: Day): Fact<Day[]> {
  const { random, say, company } = task;
  const everyWeeks = random.integer(1, 2);
  const start = addDays(day, -14 * Math.ceil(HORIZON_DAYS / 28));
  const series = diary.add({
    title: say`${name}: {non-working day|regular day off|part-time day off}`,
    when: { day: start },
    everyWeeks,
  });
  const usual = daysOf(start, everyWeeks, company.today, task.day(HORIZON_DAYS));
  notices.reserve(usual);
  const kind = random.pick(["kept", "given up", "swapped"].slice(0, task.byLevel(1, 1, 1, 3, 3)));
  const swapped = kind === "swapped" ? [addWorkdays(day, 1)] : [];
  if (kind !== "kept") diary.except(series, day, swapped[0] ? { day: swapped[0] } : "cancelled");
  notices.reserve(swapped);
  return (fell) => {
    if (fell("Sees only the first date of a recurring day off")) return [];
    return kind === "kept" || fell("Misses that one day of a series was changed")
      ? usual
      : [...usual.filter((one) => one !== day), ...swapped];
  };
}

interface Item {
  readonly issue: Issue;
  readonly due: Day;
  readonly owner: Person;
  readonly blockers: readonly Item[];
  readonly isDone: boolean;
  readonly isFixed: Fact<boolean>;
}

export const moveDueDates: Family = {
  name: "move-due-dates",
  summary:
    "Move up to 60 due dates off their assignees' days of leave, as a calendar and its corrections give them, and push on whatever those issues block.",
  services: ["linear", "calendar"],
  build(task) {
    const { random, say, company } = task;
    const linear = task.stage(Linear);
    const team = linear.team();
    const project = linear.project([team], team.lead);
    const name = say`{Time off|Team leave|Absences|Who is away}`;
    const diary = task.stage(Calendar).shared(name, task.person());
    const people = task.cast(task.byLevel(2, 3, 5, 10, 16), (person) => person !== team.lead);
    const first = addDays(mondayOf(company.today), 14);
    const problems = task.problems(task.byLevel(3, 6, 13, 32, 60));
    const dues = problems.map(() => addWorkdays(first, random.integer(0, task.byLevel(9, 14, 14, 24, 29)))).sort();
    const owners = random.spread(people, problems.length);

    const items: Item[] = [];
    for (const [index, { title }] of problems.entries()) {
      const [due, owner] = [dues[index]!, owners[index]!];
      const isDone = task.level >= 2 && random.chance(0.1);
      const issue = linear
        .issue(project, { team, title, assignee: owner, due, state: isDone ? "done" : random.pick(["todo", "doing"]) })
        .chatter(0.2);
      const kind =
        task.level >= 4 && !isDone ? random.pick(["fixed", "freed", "asked", "", "", "", "", "", "", ""]) : "";
      const fix = (): string =>
        say`{This date is in the customer's contract|We promised this date in writing|The regulator has been given this date}, so {it must not move|it stays whatever happens}.`;
      if (kind === "fixed" || kind === "freed") issue.reply(team.lead, task.past(20, 30), fix());
      if (kind === "freed")
        issue.reply(
          team.lead,
          task.past(3, 10),
          say`{They have released us from that|That commitment is gone|It was renegotiated}: {the date can move like any other|treat it as an ordinary date}.`,
        );
      if (kind === "asked") issue.reply(owner, task.past(3, 20), fix());
      const isFixed: Fact<boolean> = (fell) =>
        kind === "fixed"
          ? !fell("Moves a date that the lead has fixed")
          : kind === "freed"
            ? fell("Misses that a fixed date was freed")
            : kind === "asked" && fell("Lets someone other than the lead fix a date");
      const close = items.filter((other) => other.due < due && addWorkdays(other.due, 3) >= due);
      const blockers =
        task.level >= 3 && random.chance(0.55)
          ? random.sample(close, Math.min(close.length, random.pick([1, 1, 2])))
          : [];
      for (const blocker of blockers) blocker.issue.relate("blocks", issue);
      const unrelated = close.find((other) => !blockers.includes(other));
      if (task.level >= 4 && unrelated && random.chance(0.15)) unrelated.issue.relate("related", issue);
      items.push({ issue, due, owner, blockers, isDone, isFixed });
    }

    const daysOff = new Map(
      people.map((person, index) => {
        const notices = new Notices(task, diary, leave(task, person));
        const own = random.shuffle(items.filter(({ owner }) => owner === person));
        const regular =
          task.level >= 3 && index % 3 === 0 ? partTime(task, diary, notices, person, own[0]!.due) : undefined;
        for (const { due } of own.slice(0, task.byLevel(1, 2, 2, 3, 4))) notices.about(due);
        // A second absence, on about the day that the first would push a date to.
        if (task.level >= 3) notices.about(addWorkdays(own[0]!.due, 4));
        const fact: Fact<Set<Day>> = (fell) => new Set([...notices.out(fell), ...(regular?.(fell) ?? [])]);
        return [person, fact];
      }),
    );

    const [where, source] = [`the Linear project ${project.name}`, `the "${name}" calendar`];
    return {
      asks: [
        `Some issues in ${where} are due on days when their assignee is off, going by ${source}. Please fix the dates.`,
        `Check the due dates in ${where} against ${source}, and move those that need it.`,
        `The plan for ${where} was made before anyone filled in ${source}. Bring its due dates into line.`,
        `Nobody should have a deadline on a day off. Go through ${where} with ${source} at hand, and reschedule.`,
        `Could you replan ${where} around the leave on ${source}?`,
        `Holidays are going to break the schedule of ${where}. They are on ${source}; adjust the due dates.`,
        `Make the deadlines in ${where} realistic, given the absences on ${source}.`,
        `I have just seen ${source}, and ${where} ignores it completely. Shift the due dates accordingly.`,
      ],
      terms: sentences(
        "An open issue must be due on a weekday that its assignee works.",
        task.level >= 3 &&
          "It must also be due later than every open issue that blocks it, by that issue's date once you are done.",
        "Give each the earliest date that satisfies this, and never an earlier one than it has now.",
        task.level >= 2 && "Leave finished issues alone.",
        task.level >= 4 &&
          `Also leave an issue's date alone, whatever it clashes with, if the project's lead has fixed it in the comments and not freed it since.`,
        "Only that calendar says who is off.",
        noticeRule(task),
      ),
      candidates: items.length,
      acts(fell) {
        const off = new Map([...daysOff].map(([person, fact]) => [person, fact(fell)]));
        const dates = new Map<Item, Day>();
        return items.map((item) => {
          const { issue, due, owner, blockers, isDone, isFixed } = item;
          const binding = blockers.filter(
            (blocker) => !blocker.isDone && !fell("Does not push on what a moved issue blocks"),
          );
          const least = [due, ...binding.map((blocker) => addDays(dates.get(blocker)!, 1))].sort().at(-1)!;
          const stays = (isDone && !fell("Moves a finished issue")) || isFixed(fell);
          dates.set(item, stays ? due : addWorkdays(addDays(least, -1), 1, (day) => off.get(owner)!.has(day)));
          return update(issue, { due: dates.get(item)! });
        });
      },
    };
  },
};
