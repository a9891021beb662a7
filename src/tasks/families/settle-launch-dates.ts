import { addDays, addWorkdays, type Day } from "../days.js";
import type { Fact, Family } from "../family.js";
import { Slack, type Thread } from "../services/slack/stage.js";
import { bullets, listed, paragraphs, times } from "../text.js";
import { answer, pairs } from "../vocabulary/wordings.js";

const KINDS = ["moved", "rumour", "slipped", "asked", "wish", "tied", "handed over", "undone", "other event"] as const;

export const settleLaunchDates: Family = {
  name: "settle-launch-dates",
  summary:
    "Give the true date of each launch, when later messages in other channels moved it, some only relative to another.",
  services: ["slack"],
  build(task) {
    const { random, say } = task;
    const slack = task.stage(Slack);
    const forums = times(task.byLevel(2, 3, 4, 6, 8), () => slack.forum());
    const names = task.codenames(task.byLevel(1, 3, 5, 9, 15));
    const leads = task.cast(task.byLevel(1, 3, 4, 6, 8));
    const future = (): Day => addWorkdays(task.day(random.integer(14, 40)), 1);
    const launches: { name: string; line: string; day: Fact<Day> }[] = [];

    for (const name of names) {
      let lead = random.pick(leads);
      const planned = future();
      const line = `${name}: ${task.date(planned)}, led by ${lead.name}`;
      const steps: ((day: Day, fell: (mistake: string) => boolean) => Day)[] = [];
      const kinds = random.sample(
        KINDS.slice(0, task.byLevel(1, 3, 5, 8, 9)),
        task.byLevel(1, random.integer(1, 2), 2, 3, 4),
      );
      // Once a launch follows another, nothing else is said of it.
      const story = kinds.includes("tied") ? [...kinds.filter((kind) => kind !== "tied"), "tied"] : kinds;
      for (const [index, kind] of story.entries()) {
        const [at, to] = [task.past(34 - 9 * index, 37 - 9 * index), future()];
        const tell = (by: typeof lead, text: string, when = at): Thread =>
          random.pick(forums).post(by, when, text).findable(name);
        const move = say`{We are moving ${name} to|${name} now goes out on|New date for ${name}:} ${task.date(to)}.`;
        const step = (binds: boolean, mistake: string, change: (day: Day) => Day = () => to): unknown =>
          steps.push((day, fell) => (binds !== fell(mistake) ? change(day) : day));
        const anchor = launches.length > 0 ? random.pick(launches) : undefined;
        if (kind === "rumour") {
          tell(task.bystander(), move);
          step(false, "Believes someone who does not lead the launch");
        } else if (kind === "slipped") {
          const weeks = random.pick([1, 2, -1]);
          tell(
            lead,
            weeks < 0
              ? say`{Good news|We are ahead}: ${name} comes forward by a week.`
              : `${name} slips by ${weeks === 1 ? "a week" : "a fortnight"}, I am afraid.`,
          );
          step(true, "Misses a change that gives no date", (day) => addDays(day, 7 * weeks));
        } else if (kind === "asked") {
          const reply = say`{No, make that|It is now going to be|Not any more. We have settled on} ${task.date(to)}.`;
          tell(task.bystander(), say`{Is the date for ${name} unchanged?|Is ${name} still on for the same day?}`).reply(
            lead,
            task.soonAfter(at),
            reply,
          );
          step(true, "Misses an answer that does not name the launch");
        } else if (kind === "wish") {
          tell(
            lead,
            say`{If it were up to the sales team, ${name} would go out on ${task.date(to)}. It is not, and it will not.|We looked at ${task.date(to)} for ${name} and decided against it.}`,
          );
          step(false, "Takes a date that was only considered");
        } else if (kind === "tied" && anchor) {
          const gap = random.integer(1, 3);
          tell(
            lead,
            `${name} no longer has a date of its own. It goes out ${["one working day", "two working days", "three working days"][gap - 1]} after ${anchor.name}, whenever that turns out to be.`,
          );
          steps.push((day, fell) =>
            fell("Misses that one launch follows another") ? day : addWorkdays(anchor.day(fell), gap),
          );
        } else if (kind === "handed over") {
          const [former, heir] = [lead, random.pick(leads.filter((one) => one !== lead))];
          tell(former, say`${heir.name} {takes over|leads} ${name} from today. I have no more say in it.`);
          tell(former, move, task.on(addWorkdays(task.dayOf(at), 1)));
          lead = heir;
          step(false, "Believes a former lead");
        } else if (kind === "undone") {
          tell(lead, move).reply(
            lead,
            task.soonAfter(at),
            say`{Ignore this, I was looking at the wrong calendar.|Sorry, wrong project. No change here.}`,
          );
          step(false, "Misses that a change was taken back");
        } else if (kind === "other event") {
          tell(
            lead,
            say`The ${name} {rehearsal|press briefing|party} moves to ${task.date(to)}. That is all that moves.`,
          );
          step(false, "Takes another event's date for the launch's");
        } else {
          tell(lead, move);
          step(true, "Keeps to the plan, though the date was moved");
        }
      }
      launches.push({ name, line, day: (fell) => steps.reduce((day, step) => step(day, fell), planned) });
    }
    const lines = random.shuffle(launches).map(({ line }) => line);
    const text = paragraphs(
      "The launch calendar",
      bullets(lines),
      "Only a launch's lead can change its date or hand it on, and may do so in any channel.",
    );
    forums[0]!.document(task.person(), task.past(44, 60), "launch calendar", text);
    const which = names.length === 1 ? names[0]! : names.length <= 3 ? listed(names) : "everything on it";
    return {
      asks: [
        `The launch calendar in Slack is out of date. What are the real dates for ${which}?`,
        `I am printing the launch calendar for the board, and need today's true dates for ${which}.`,
        `Please check the launch calendar against what has been said since, for ${which}.`,
        `Marketing is planning from the old launch calendar. Tell me the current dates for ${which}.`,
        `Start from the launch calendar and find out the latest agreed dates for ${which}.`,
        `I do not trust the launch calendar any more. Where do the dates for ${which} stand now?`,
        `Rebuild the launch calendar for me as of today, for ${which}.`,
        `A customer wants firm dates. Going from the launch calendar and later news, what can I promise for ${which}?`,
      ],
      terms:
        'Reply with one line for each launch, as "Name: YYYY-MM-DD", and give no other date. Working days are Monday to Friday.',
      acts: (fell) => [
        answer(
          pairs(
            [{ among: names }, "dates"],
            launches.map(({ name, day }) => [name, day(fell)]),
          ),
        ),
      ],
    };
  },
};
