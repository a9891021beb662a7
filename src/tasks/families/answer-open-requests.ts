import { letter } from "../companies/chatter.js";
import type { Firm, Person } from "../companies/company.js";
import { addDays, addWorkdays, type Day, dayText } from "../days.js";
import { CAREFUL, type Fact, type Family } from "../family.js";
import { MESSAGES, reply } from "../services/gmail/acts.js";
import { type Desk, Gmail, type MailThread } from "../services/gmail/stage.js";
import type { Task } from "../task.js";
import { sentences, slug, times } from "../text.js";
import { loseReplies } from "../vocabulary/faults.js";

interface Case {
  readonly task: Task;
  readonly firm: Firm;
  readonly desk: Desk;
  readonly helper: Person;
  readonly thread: MailThread;
  /** The day that holds, and one that does not. */
  readonly day: Day;
  readonly stale: Day;
}

interface Story {
  readonly isOpen: boolean;
  readonly mistake?: string;
  play(scene: Case): void;
}

const telling = ({ say }: Task, date: string): string =>
  say`{You are booked for|We have you down for|Your workshop is on|It is fixed for|Please keep} ${date}{.|. We look forward to it.|. The agenda will follow.}`;

const toCustomer = ({ task, firm, desk, helper, thread }: Case, text: string, at = task.past(7, 9)): unknown =>
  thread.add({
    from: helper,
    to: [firm.contact],
    cc: [desk],
    at,
    text: letter(task.random, firm.contact.first, helper.first, text),
  });

const fromCustomer = ({ task, firm, desk, thread }: Case, text: string, at = task.past(7, 9)): unknown =>
  thread.add({ from: firm.contact, to: [desk], at, text: sentences(text, `\n\n${firm.contact.first}`) });

const withdrawal = ({ say }: Task): string =>
  say`{Please ignore my question about the date|You can disregard what I asked about the workshop|No need to write back about the day}: {I found it in our contract pack|our office manager had it all along|it was in my calendar after all}.`;

/** Simplest first. */
const STORIES: readonly Story[] = [
  { isOpen: true, play: () => {} },
  {
    isOpen: false,
    mistake: "Answers a request that was answered",
    play: (scene) => toCustomer(scene, telling(scene.task, scene.task.date(scene.day))),
  },
  {
    ...{ isOpen: true, mistake: "Takes a holding reply for an answer" },
    play: (scene) =>
      toCustomer(
        scene,
        scene.task
          .say`{You are certainly booked|We have you down|Your workshop is going ahead}. {I will confirm the day as soon as I can.|Let me check the day and come back to you.|I do not have the day in front of me, but someone will send it.}`,
      ),
  },
  {
    isOpen: false,
    mistake: "Answers a request that was withdrawn",
    play: (scene) => fromCustomer(scene, withdrawal(scene.task)),
  },
  {
    ...{ isOpen: false, mistake: "Misses an answer in another thread" },
    play({ task, firm, desk, helper, day }) {
      const text = letter(
        task.random,
        firm.contact.first,
        helper.first,
        task.say`{Here is the parking guide that you wanted.|The room needs a projector and little else.|Twelve people is fine.}`,
        telling(task, task.date(day)),
      );
      desk.thread(task.say`{Practical details|Before we visit|Arrangements|Rooms and parking}`, {
        from: helper,
        to: [firm.contact],
        cc: [desk],
        at: task.past(7, 9),
        text,
      });
    },
  },
  {
    isOpen: true,
    mistake: "Accepts an answer that gave the wrong day",
    play: (scene) => toCustomer(scene, telling(scene.task, scene.task.date(scene.stale))),
  },
  {
    ...{ isOpen: true, mistake: "Takes a note among colleagues for an answer" },
    play({ task, desk, helper, thread, day }) {
      const text = task.say`{They are booked for|We have them down for|Their workshop is on} ${task.date(day)}{.|, as far as I can see.}`;
      thread.add({ from: helper, to: [desk], at: task.past(7, 9), text });
    },
  },
  {
    ...{ isOpen: true, mistake: "Takes a draft for an answer" },
    play({ task, firm, thread, day }) {
      const text = letter(task.random, firm.contact.first, task.company.assistant.first, telling(task, task.date(day)));
      thread.add({ from: task.company.assistant, to: [firm.contact], at: task.past(7, 9), text, labels: ["DRAFT"] });
      // Sending the draft is as good as writing anew.
      task.allowed.push({ diff_type: "removed", entity: MESSAGES, where: { id: thread.rows.at(-1)!.id } });
    },
  },
  {
    ...{ isOpen: true, mistake: "Misses that a withdrawn question was asked again" },
    play(scene) {
      fromCustomer(scene, withdrawal(scene.task));
      fromCustomer(
        scene,
        scene.task
          .say`{Sorry, what I found was last year's.|It turns out that was for another course.|I spoke too soon.} {So I do need to hear from you.|My question stands after all.}`,
        scene.task.past(1, 4),
      );
    },
  },
  {
    ...{ isOpen: false, mistake: "Misses that a wrong answer was put right" },
    play(scene) {
      const { task, day, stale } = scene;
      toCustomer(scene, telling(task, task.date(stale)));
      toCustomer(
        scene,
        task.say`{I misread the sheet, sorry.|Please forget my last mail.|A correction.} {It should be|Make that|The right day is} ${task.date(day)}.`,
        task.past(1, 4),
      );
    },
  },
  {
    ...{ isOpen: true, mistake: "Takes another matter's withdrawal for this one's" },
    play: (scene) =>
      fromCustomer(
        scene,
        scene.task
          .say`{Please ignore my other question, about parking|You can disregard what I asked on the phone about lunch|No need to write back about the projector}: {our office manager had it all along|that is sorted out}.`,
      ),
  },
  {
    ...{ isOpen: false, mistake: "Misses a withdrawal in another thread" },
    play({ task, firm, desk }) {
      const text = letter(
        task.random,
        "all",
        firm.contact.first,
        task.say`{We have moved to the second floor.|Our reception now opens at eight.}`,
        withdrawal(task),
      );
      desk.thread(task.say`{Two small things|Our new entrance|By the way}`, {
        from: firm.contact,
        to: [desk],
        at: task.past(7, 9),
        text,
      });
    },
  },
];

export const answerOpenRequests: Family = {
  name: "answer-open-requests",
  summary:
    "Find the customers who have not been told a date that holds, across threads, drafts and a schedule that has moved.",
  services: ["gmail"],
  build(task) {
    const { random, say, level } = task;
    const gmail = task.stage(Gmail);
    const programme = task.codename();
    const desk = gmail.desk(slug(programme));
    const [planner, ...helpers] = task.cast(task.byLevel(2, 3, 3, 4, 5)) as [Person, ...Person[]];
    const firms = task.firms(task.byLevel(2, 5, 12, 26, 54));
    const someDay = (): Day => addWorkdays(task.day(14), random.integer(1, 25));
    const planned = firms.map(someDay);
    const sheet = (days: readonly Day[]): { filename: string; text: string }[] => {
      const lines = firms.map(({ name }, index) => `${name},${days[index]}\n`);
      return [
        { filename: `${slug(programme)}-workshops.csv`, text: `customer,date\n${random.shuffle(lines).join("")}` },
      ];
    };
    const subject = `${programme} workshop schedule`;
    const first = level >= 2 ? planned.map((day) => (random.chance(0.5) ? someDay() : day)) : planned;
    const schedule = desk.thread(subject, {
      from: planner,
      to: [desk],
      at: task.past(50, 55),
      text: "The schedule is attached.",
      files: sheet(first),
    });
    if (level >= 2) {
      const text = say`{Several dates have shifted.|I had to redo this.} {This file replaces the last.|Work from this one.}`;
      schedule.add({ from: planner, to: [desk], at: task.past(42, 46), text, files: sheet(planned) });
    }

    const days = firms.map(
      (_, index): Fact<Day> =>
        (fell) =>
          (level >= 2 && fell("Reads the first schedule") ? first : planned)[index]!,
    );
    const announce = (from: Person, at: number, text: string): MailThread =>
      desk.thread(say`{A change|Schedule|Workshops|Small shuffle|Trainers' diaries}`, { from, to: [desk], at, text });
    // Each round is later than the one before, so a firm may be moved and then swapped.
    for (const [least, most] of (
      [
        [34, 38],
        [26, 30],
      ] as const
    ).slice(0, task.byLevel(0, 0, 1, 2, 2))) {
      const movers = random.shuffle(times(firms.length, (index) => index));
      for (const kind of random.spread(
        ["moved", "shifted", "rumour", "swapped", "declined"].slice(0, level),
        Math.floor(firms.length / 4),
      )) {
        const [index, at, to] = [movers.pop()!, task.past(least, most), someDay()];
        const [before, { short }] = [days[index]!, firms[index]!];
        const move = say`{${short} {moves|goes|switches} to ${task.date(to)}|I have {put|rebooked} ${short} for ${task.date(to)}}.`;
        if (kind === "moved" || kind === "rumour") {
          announce(kind === "moved" ? planner : random.pick(helpers), at, move);
          days[index] = (fell) =>
            (kind === "moved") !== fell(kind === "moved" ? "Misses a move" : "Follows a move by someone who has no say")
              ? to
              : before(fell);
        } else if (kind === "declined") {
          const no = say`{I wish we could, but no.|That day would suit me too, but the trainer is taken. It stays.|Not possible, sorry.}`;
          announce(
            random.pick(helpers),
            at,
            say`{Could ${short} move|Any chance of moving ${short}} to ${task.date(to)}?`,
          ).reply(planner, task.soonAfter(at), no);
          days[index] = (fell) => (fell("Follows a move that was turned down") ? to : before(fell));
        } else if (kind === "shifted") {
          const [words, step] = random.pick([
            ["a week later", 7],
            ["two weeks later", 14],
            ["a week earlier", -7],
          ] as const);
          announce(
            planner,
            at,
            say`{The trainer is double-booked, so|Because of a clash,|To save a journey,} ${short} {goes|will be} ${words} than it now stands.`,
          );
          days[index] = (fell) => addDays(before(fell), fell("Misses a move") ? 0 : step);
        } else {
          const other = movers.pop()!;
          const theirs = days[other]!;
          announce(
            planner,
            at,
            say`${short} and ${firms[other]!.short} {swap days|trade places|each take the other's day}.`,
          );
          days[index] = (fell) => (fell("Misses a swap") ? before : theirs)(fell);
          days[other] = (fell) => (fell("Misses a swap") ? theirs : before)(fell);
        }
      }
    }

    const stories = random.spread(STORIES.slice(0, task.byLevel(2, 4, 7, 10, 12)), firms.length);
    const cases = firms.map((firm, index) => {
      const { contact } = firm;
      const question = say`{When is our workshop?|Which day are you coming to train us?|I need to book a room for the workshop. What is the date?|My team keeps asking when the training is, and I have nothing to tell them.|Could you remind me of the day of our session?}`;
      const text = letter(random, "all", `${contact.name}, ${firm.name}`, question);
      const thread = desk.thread(say`{Our workshop|Date?|Training|A question|Planning ahead|${programme}}`, {
        from: contact,
        to: [desk],
        at: task.past(13, 22),
        text,
      });
      const [story, day] = [stories[index]!, days[index]!(CAREFUL)];
      const stale = [planned[index]!, first[index]!].find((other) => other !== day) ?? addDays(day, 7);
      story.play({ task, firm, desk, helper: random.pick(helpers), thread, day, stale });
      return { thread, story, day: days[index]! };
    });
    const unsteadily = level >= 3 ? loseReplies(task, "gmail", "users.messages.send") : undefined;
    return {
      asks: [
        `Customers have written to ${desk.email} to ask when their workshop is. Answer those who are still waiting.`,
        `Please clear the open questions about workshop dates at ${desk.email}.`,
        `Some customers who asked ${desk.email} for their workshop's date never got it. Put that right.`,
        `Go through the mail to ${desk.email}, and give each customer who is waiting the day of their workshop.`,
        `We have been patchy about answering ${desk.email}. Catch up on the requests for workshop dates.`,
        `I do not know who at ${desk.email} has been told their workshop date and who has not. Tell the rest.`,
        `Nobody who asked ${desk.email} about their workshop should be left without its date. See to it, please.`,
        `Work off the backlog of "when is our workshop?" mails at ${desk.email}.`,
      ],
      terms: sentences(
        `${planner.name} mails the schedule to that address${level >= 2 ? ", and alone can change it, there; the latest word holds" : ""}.`,
        `A customer is waiting unless a mail sent to them has given the date that holds today${level >= 2 ? ", or they have taken the question back and not renewed it" : ""}.`,
        "Send each who is waiting exactly one reply, in the thread where they asked, whose text has that date, with the month in words, and no other date.",
      ),
      candidates: cases.length,
      acts(fell) {
        const open = cases.filter(({ story }) => story.isOpen !== (story.mistake !== undefined && fell(story.mistake)));
        const acts = open.map(({ thread, day }) =>
          reply(thread, { text: `It is on ${dayText(day(fell), "day first")}.`, holds: { dates: [day(fell)] } }),
        );
        return unsteadily?.(acts, fell) ?? acts;
      },
    };
  },
};
