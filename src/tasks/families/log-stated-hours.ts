import type { Person } from "../companies/company.js";
import { retold, titleOf } from "../companies/problems.js";
import { addDays, addWorkdays, clockText, type Day, daysBetween, mondayOf, timeOn, weekdayOf } from "../days.js";
import { CAREFUL, type Fact, type Family, redrawUnless } from "../family.js";
import { logWork } from "../services/jira/acts.js";
import { type Issue, Jira } from "../services/jira/stage.js";
import { type Channel, Slack, type Thread } from "../services/slack/stage.js";
import type { Task } from "../task.js";
import { slug, times } from "../text.js";
import { loseReplies } from "../vocabulary/faults.js";
import { people } from "../vocabulary/wordings.js";

const KINDS = ["plain", "planned", "span", "logged", "split", "paired", "joined", "plain", "span", "split"] as const;
const CORRECTIONS = ["length", "day", "length", "job", "hearsay", "doubt"] as const;
const STEPS = [5, 10, 15, 20, 30];
const HOURS = ["", "an hour", "two hours", "three hours", "four hours", "five hours"];
const SPOKEN: Readonly<Record<number, string>> = {
  15: "a quarter of an hour",
  30: "half an hour",
  45: "three quarters of an hour",
  90: "an hour and a half",
  150: "two and a half hours",
  105: "an hour and three quarters",
  135: "two and a quarter hours",
};

interface Job {
  readonly issue: Issue;
  /** Names or describes it, in other words each time. */
  called(): string;
}

interface Stint {
  readonly person: Person;
  readonly job: Job;
  readonly day: Day;
  readonly minutes: number;
}

function length({ random, say }: Task, minutes: number): string {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  const spoken = rest === 0 ? HOURS[hours] : SPOKEN[minutes];
  if (spoken && random.chance(0.7)) return spoken;
  if (hours === 0) return `${minutes} minutes`;
  if (rest === 0) return `${hours}h`;
  return rest >= 50 && HOURS[hours + 1] && random.chance(0.5)
    ? `${60 - rest} minutes short of ${HOURS[hours + 1]!}`
    : say`{${hours}h ${rest}m|${minutes} minutes|${hours} h ${rest} min}`;
}

/** What people say of one week's work. Nobody is on one job twice, so that a correction can mean only one stint. */
class Timesheet {
  readonly stints: Fact<Stint | undefined>[] = [];
  private readonly used = new Map<Person, Set<Job>>();

  constructor(
    private readonly task: Task,
    private readonly channel: Channel,
    private readonly monday: Day,
    private readonly crew: readonly Person[],
    private readonly jobs: readonly Job[],
  ) {}

  tell(kind: (typeof KINDS)[number], person: Person): void {
    const { task, channel } = this;
    const { random, say } = task;
    const day = addDays(this.monday, random.integer(0, 4));
    const stint = { person, job: this.freshJob(person), day, minutes: 5 * random.integer(16, 40) };
    const said = addWorkdays(day, task.level === 1 ? 0 : random.pick([0, 0, 1, 1, 2]));
    const ago = daysBetween(day, said);
    const when = ago === 0 ? "today" : ago === 1 ? "yesterday" : `on ${weekdayOf(day)}`;
    const at = timeOn(task.company.place.zone, said, 17 + random.fraction());
    const [job, long] = [stint.job.called(), length(task, stint.minutes)];
    const post = (text: string): Thread => channel.post(person, at, text);
    const plain = (): Thread =>
      post(
        say`{Spent ${long} on ${job} ${when}.|I sank ${long} into ${job} ${when}.|Put me down for ${long} ${when}, all of it on ${job}.|What I thought would be ten minutes on ${job} ${when} turned into ${long}.|I had budgeted ${length(task, stint.minutes + 60)} for ${job}, but ${when} it took me only ${long}.}`,
      );
    const dated: Fact<Stint> = (fell) =>
      ago > 0 && fell("Dates work by its message") ? { ...stint, day: said } : stint;
    const unless =
      (mistake: string, wrong: Partial<Stint>): Fact<Stint> =>
      (fell) => ({ ...dated(fell), ...(fell(mistake) && wrong) });

    if (kind === "plain") return this.amend(dated, plain());
    if (kind === "planned") {
      post(
        say`{I was going to give ${job} ${long} ${when}, but never got to it.|My guess is that ${job} will need ${long}, whenever I start.|Had ${long} blocked out ${when} for ${job}, and meetings ate the lot.}`,
      );
      return void this.stints.push((fell) => (fell("Logs time that was only planned") ? stint : undefined));
    }
    if (kind === "span") {
      const [from, rest] = [random.integer(36, 48) / 4, random.pick([15, 20, 30, 45])];
      const span = `from ${clockText(from)} to ${clockText(from + (stint.minutes + rest) / 60)}`;
      const thread = post(
        say`{I was on|Worked on|Head down on} ${job} ${span} ${when}, {apart from|less|minus} ${length(task, rest)} {for a sandwich|at the dentist|on a fire drill}.`,
      );
      return this.amend(unless("Counts a break", { minutes: stint.minutes + rest }), thread);
    }
    if (kind === "split") {
      const other = { ...stint, job: this.freshJob(person), minutes: 5 * random.integer(16, 30) };
      const whole = stint.minutes + other.minutes;
      post(
        say`{In all I did|My total is} ${length(task, whole)} ${when}: ${length(task, other.minutes)} on ${other.job.called()}, and {the rest|what remains} on ${job}.`,
      );
      this.amend(unless("Gives one issue the whole of a split day", { minutes: whole }));
      return this.amend((fell) => ({ ...other, day: dated(fell).day }));
    }
    if (kind === "logged") {
      const done = random.chance(0.5) ? stint.minutes : 5 * random.integer(4, 12);
      plain();
      stint.job.issue.logged(person, timeOn(task.company.place.zone, day, 10), done);
      return void this.stints.push((fell) => ({
        ...dated(fell),
        minutes: stint.minutes - (fell("Logs what is in Jira already") ? 0 : done),
      }));
    }
    const free = this.crew.filter((other) => !this.jobsOf(other).has(stint.job));
    redrawUnless(free.length > 0, "everyone has been on the job");
    const partner = random.pick(free);
    this.jobsOf(partner).add(stint.job);
    const less = kind === "paired" ? 0 : random.pick([-30, -15, 20, 30, 45]);
    if (kind === "paired") {
      post(
        say`{${partner.name} and I sat together over ${job} ${when}, ${long} each.|Paired with ${partner.name} on ${job} ${when}. Between us that is ${length(task, 2 * stint.minutes)}, in equal shares.}`,
      );
    } else {
      const gap = length(task, Math.abs(less));
      const text =
        less > 0
          ? say`{I was there too, but left ${gap} before the end.|Same for me, except that I joined ${gap} late.}`
          : say`{I was with you throughout, and carried on for ${gap} after you stopped.|Me too, and I had started on it ${gap} before you came.}`;
      plain().reply(partner, task.soonAfter(at), text);
    }
    // Neither is corrected, since it would be in doubt whether that changes the other.
    this.stints.push(dated, (fell) =>
      fell("Overlooks the second person")
        ? undefined
        : { ...dated(fell), person: partner, minutes: stint.minutes - less },
    );
  }

  private jobsOf(person: Person): Set<Job> {
    if (!this.used.has(person)) this.used.set(person, new Set());
    return this.used.get(person)!;
  }

  private freshJob(person: Person): Job {
    const free = this.jobs.filter((job) => !this.jobsOf(person).has(job));
    redrawUnless(free.length > 0, "someone has been on every job");
    const job = this.task.random.pick(free);
    this.jobsOf(person).add(job);
    return job;
  }

  /** Later corrections, each of which builds on those before it. */
  private amend(first: Fact<Stint>, thread?: Thread): void {
    const { task, channel, monday } = this;
    const { random, say } = task;
    const count = random.pick(task.byLevel([0], [0, 1], [0, 1, 1], [0, 1, 1, 2], [0, 1, 1, 2, 2, 3]));
    let fact = first;
    for (let round = 0; round < count; round += 1) {
      const [before, now] = [fact, fact(CAREFUL)];
      const inThread = thread !== undefined && random.chance(task.byLevel(1, 1, 0.6, 0.4, 0.3));
      const it = inThread ? "that time" : `my time on ${now.job.called()}`;
      const at = task.on(addDays(monday, 9 + round));
      const speak = (by: Person, text: string): unknown =>
        inThread ? thread.reply(by, at, text) : channel.post(by, at, text);
      // No later day, or the work would be told of before it was done.
      const days = times(daysBetween(monday, now.day), (index) => addDays(monday, index));
      const kinds = CORRECTIONS.slice(0, task.byLevel(1, 2, 5, 6, 6));
      const kind = random.pick(kinds.filter((one) => one !== "day" || days.length > 0));
      const shift = random.pick(now.minutes > 100 ? [-45, -30, -20, 25, 40] : [20, 30, 45]);
      const by = length(task, Math.abs(shift));
      let change = (stint: Stint): Stint => ({ ...stint, minutes: Math.max(5, stint.minutes + shift) });
      if (kind === "hearsay") {
        const whose = inThread ? "that" : `what ${now.person.name} put down for ${now.job.called()}`;
        speak(
          task.bystander(),
          say`{Surely|I am fairly certain that} ${whose} is ${by} too ${shift < 0 ? "much" : "little"}.`,
        );
      } else if (kind === "doubt") {
        speak(
          now.person,
          say`{I worried that ${it} was ${by} out, but my calendar bears me out.|I nearly changed ${it} by ${by}. On checking, it is right as it stands.}`,
        );
      } else if (kind === "length") {
        speak(
          now.person,
          shift < 0
            ? say`{I overstated ${it} by ${by}.|Knock ${by} off ${it}, I had left the timer running.|Looking at my notes, ${it} includes ${by} of chatting, which should come out.}`
            : say`{I sold myself short: ${it} needs ${by} on top.|There is ${by} missing from ${it}, the same evening.|Add ${by} to ${it}, I forgot the write-up.}`,
        );
      } else if (kind === "day") {
        const day = random.pick(days);
        change = (stint) => ({ ...stint, day });
        speak(
          now.person,
          say`{I had my days mixed up: ${it} belongs to|Right week, wrong day. Move ${it} to} the ${weekdayOf(day)} of that week.`,
        );
      } else {
        const job = this.freshJob(now.person);
        change = (stint) => ({ ...stint, job });
        speak(
          now.person,
          say`{Wrong ticket, sorry: ${it} should all go to|It turns out that ${it} was really spent on} ${job.called()}.`,
        );
      }
      const binds = kind !== "hearsay" && kind !== "doubt";
      const mistake = binds
        ? `Misses a correction ${inThread ? "in a thread" : "made elsewhere"}`
        : "Follows a remark that corrects nothing";
      fact = (fell) => (binds !== fell(mistake) ? change(before(fell)) : before(fell));
    }
    this.stints.push(fact);
  }
}

export const logStatedHours: Family = {
  name: "log-stated-hours",
  summary:
    "Log up to 90 stints that people told of in Slack, in their own words and with later corrections, once each though replies are lost.",
  services: ["slack", "jira"],
  build(task) {
    const { random, say, level, company } = task;
    const [slack, jira] = [task.stage(Slack), task.stage(Jira)];
    const rules = slack.rulebook("timekeeping rules");
    const crew = task.cast(task.byLevel(2, 3, 4, 7, 14), ({ zone }) => zone === company.place.zone);
    const project = jira.project("contract", crew[0]!);
    const channel = slack.channel(`hours-${slug(project.name)}`, { purpose: "Say what you worked on", members: crew });
    const parts = random.sample(company.trade.parts, task.byLevel(4, 4, 4, 4, 5));
    const jobs = task.problems(task.byLevel(4, 6, 12, 22, 36), parts).map((problem): Job => {
      const issue = project.issue({ type: "Bug", summary: titleOf(random, problem), status: "In Progress" }).chatter();
      const isNamed = (): boolean => random.chance(task.byLevel(1, 1, 0.4, 0.15, 0.05));
      return {
        issue,
        called: () => (isNamed() ? issue.key : say`the {bug|ticket|one} where ${retold(random, problem)}`),
      };
    });
    const firstStep = random.pick(STEPS);
    const step = rules.rule({
      ...{ first: firstStep, others: STEPS, about: "rounding" },
      clause: (minutes) =>
        say`{worklogs are rounded up to|we round each worklog up to} a multiple of ${minutes} minutes`,
    });
    const monday = addDays(mondayOf(company.today), -14);
    const sheet = new Timesheet(task, channel, monday, crew, jobs);
    const kinds = random.spread(KINDS.slice(0, task.byLevel(2, 4, 7, 10, 10)), task.byLevel(3, 5, 10, 24, 66));
    for (const [index, kind] of kinds.entries()) sheet.tell(kind, crew[index % crew.length]!);
    channel.fill(task.byLevel(1, 3, 6, 12, 20), 3, 20);
    const land = level >= 4 ? loseReplies(task, "jira", "issueWorklogs.addWorklog") : undefined;

    const briefing = rules.publish([
      "Each person gets one worklog for each issue and day, for the time that they really spent. Breaks do not count.",
      level >= 2 && "People may correct their own time later, but not anyone else's. Corrections build on one another.",
      level >= 3 && "Work done together counts for each of those who did it, whichever of them tells of it.",
      level >= 2 &&
        "Time that someone has already logged in Jira is taken off first. If none is left, no worklog is added.",
      `Worklogs are then rounded up to a multiple of ${firstStep} minutes.`,
    ]);
    const [week, from, to] = [`the week of ${task.date(monday)}`, channel.label, project.label];
    return {
      asks: [
        `Please log in ${to} the hours that people gave in ${from} for ${week}.`,
        `We bill from ${to}, but the team reports its time in ${from}. Carry ${week} across.`,
        `The invoice for ${week} is due, and the time is only in ${from}. Could you enter it in ${to}?`,
        `Turn what was said in ${from} about ${week} into worklogs in ${to}.`,
        `Nobody fills in timesheets. Do it for them in ${to}, for ${week}, from ${from}.`,
        `Bring the worklogs of ${to} into line with ${from} for ${week}.`,
        `Finance wants ${week} booked in ${to}. Everyone's time is in ${from}.`,
        `Go through ${from} and record the work of ${week} on the issues of ${to}.`,
      ],
      terms: `Start each worklog at noon, office time, on the day of the work, with the full name of whoever did it as its whole comment. ${briefing}`,
      candidates: sheet.stints.length,
      acts(fell) {
        const unit = fell("Does not round") ? 1 : step(fell);
        const acts = sheet.stints
          .flatMap((stint) => stint(fell) ?? [])
          .filter(({ minutes }) => minutes > 0)
          .map(({ person, job, day, minutes }) =>
            logWork(job.issue, day, unit * Math.ceil(minutes / unit), people(task, [person])),
          );
        return land?.(acts, fell) ?? acts;
      },
    };
  },
};
