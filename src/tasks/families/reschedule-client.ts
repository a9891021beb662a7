import type { Firm } from "../companies/company.js";
import { letter } from "../companies/chatter.js";
import { PLACES } from "../companies/names.js";
import { addDays, clockText, type Day, HOUR, mondayOf, timeOn, weekdayOf } from "../days.js";
import { type Act, CAREFUL, type Fact, type Family, type Fell, redrawUnless } from "../family.js";
import { cancel, move } from "../services/calendar/acts.js";
import { overlap, type Span } from "../services/calendar/agenda.js";
import { Calendar } from "../services/calendar/stage.js";
import { giveMailbox, mailedTo, scripted, send } from "../services/gmail/acts.js";
import { gmailRead } from "../services/gmail/stage.js";
import { markOf } from "../sources.js";
import type { Task } from "../task.js";
import { listed, sentences, times } from "../text.js";
import { Availability, availabilityRule, contest, earliest, workingHours } from "../vocabulary/availability.js";

const KINDS = ["plain", "corrected", "cancels", "doubts", "except", "our time", "travelling"] as const;
const MOST_MAILS = 3;

interface Answer {
  readonly texts: readonly string[];
  /** Undefined if they want no meeting. */
  readonly offers: Fact<readonly Span[] | undefined>;
}

/** What a client writes back. The times offered lie mostly within the host's working day. */
function answerOf(task: Task, kind: (typeof KINDS)[number], hostZone: string, days: readonly Day[]): Answer {
  const { random, say } = task;
  const near = PLACES.filter(
    ({ zone }) => Math.abs(timeOn(zone, days[0]!, 9) - timeOn(hostZone, days[0]!, 9)) <= 6 * HOUR,
  );
  const [home, away] = random.sample(near, 2) as [(typeof near)[0], (typeof near)[0]];
  const place = task.level === 1 ? PLACES.find(({ zone }) => zone === hostZone)! : home;
  const zone = kind === "our time" ? hostZone : kind === "travelling" ? away.zone : place.zone;
  const windows = random
    .sample(days, task.byLevel(2, 3, 3, 4, 4))
    .sort()
    .map((day) => {
      const from = (timeOn(hostZone, day, random.integer(9, 14)) - timeOn(zone, day, 0)) / HOUR;
      const hours = Math.min(Math.max(from, 7), 17);
      return { day, from: hours, to: hours + random.integer(2, 4) };
    });
  type Windows = typeof windows;
  const spans = (list: Windows, at = zone): Span[] => list.map(({ day, from, to }) => workingHours(at, day, from, to));
  const said = (list: Windows): string =>
    listed(
      random
        .shuffle(list)
        .map(
          ({ day, from, to }) =>
            say`${task.date(day)} {from ${clockText(from)} to|between ${clockText(from)} and} ${clockText(to)}`,
        ),
      "or",
    );
  const offer = (list: Windows): string =>
    say`{I could do|I am free on|What works for us is|We can manage} ${said(list)}`;
  const local = (list: Windows): string =>
    say`${offer(list)}{, all ${place.city} time| (we are in ${place.city}, and those are our times)}.`;
  const read = (list: Windows, fell: Fell): Span[] =>
    spans(list, fell("Reads a client's times in the host's zone") ? hostZone : zone);
  const [first, ...rest] = windows as [Windows[0], ...Windows];
  const answers: Record<typeof kind, () => Answer> = {
    plain: () => ({ texts: [local(windows)], offers: (fell) => read(windows, fell) }),
    corrected: () => ({
      texts: [
        local(windows),
        say`{Sorry, I spoke too soon|One change to my last mail}: ${weekdayOf(first.day)} {has just gone|is no longer possible}. {The rest stands|The other times still work}.`,
      ],
      offers: (fell) => read(fell("Takes a client's first answer, though it was corrected") ? windows : rest, fell),
    }),
    cancels: () => ({
      texts: [
        say`{You asked for times|Here are my times, as you asked}. ${local(windows)} {But on reflection we have all that we need, so please drop the meeting altogether|That said, the project is shelved: do not rebook it, just take it out of the diary}.`,
      ],
      offers: (fell) => (fell("Rebooks a client who wants no meeting") ? spans(windows) : undefined),
    }),
    doubts: () => ({
      texts: [
        say`{We did think of dropping the meeting altogether, but we would still like it|My colleague wanted to cancel; I have overruled that}. ${local(windows)}`,
      ],
      offers: (fell) => (fell("Cancels for a client who only thought of it") ? undefined : read(windows, fell)),
    }),
    except: () => ({
      texts: [
        say`${local(rest)} {Normally I would also offer|I had hoped to add} ${said([first])}, {but that is our audit|only I am at a funeral then|but it has been taken}.`,
      ],
      offers: (fell) => read(fell("Uses a time that the client ruled out") ? windows : rest, fell),
    }),
    "our time": () => ({
      texts: [
        say`We are in ${home.city}, but {I have converted everything to|to save you the sums these are in} ${PLACES.find((one) => one.zone === hostZone)!.city} time. ${offer(windows)}.`,
      ],
      offers: (fell) => spans(windows, fell("Converts times that the client had already converted") ? home.zone : zone),
    }),
    travelling: () => ({
      texts: [
        say`${offer(windows)}. {Our office is in|I am usually in} ${home.city}, but I spend that week in ${away.city}, and {those are the times where I will be|I have gone by the clocks there}.`,
      ],
      offers: (fell) =>
        spans(windows, fell("Uses the zone of a client's office, though they are travelling") ? home.zone : zone),
    }),
  };
  return answers[kind]();
}

/** Writes to the client, who answers at once, and reads the answers. */
function ask(task: Task, { contact }: Firm, { texts }: Answer, index: number): Act {
  giveMailbox(task, contact);
  for (const text of texts) {
    const body = letter(task.random, task.company.assistant.first, contact.first, text);
    task.script.push(scripted(task, contact, "Finding another time", body, mailedTo(task, contact)));
  }
  const { calls, assertions } = send([contact], "When could we meet instead?", undefined);
  const id = `answers${index}`;
  const search = { ...gmailRead(`messages?q=from:${contact.email}`), id, read: true };
  const reads = texts
    .toReversed()
    .map((text, at) => ({ ...gmailRead(`messages/{{${id}.messages.${at}.id}}`), read: true, reveals: [markOf(text)] }));
  return {
    calls: [...calls!, search, ...reads],
    assertions: [{ ...assertions[0], expected_count: { min: 1, max: MOST_MAILS }, weight: 0 }],
  };
}

export const rescheduleClient: Family = {
  name: "reschedule-client",
  summary:
    "Ask up to 14 clients by mail when they can meet instead, and move each meeting in turn to the first offered time that the host has free.",
  services: ["gmail", "calendar"],
  heldOut: true,
  build(task) {
    const { random, say, company } = task;
    const host = task.requester;
    const diary = task.stage(Calendar).delegated(host);
    const lost = addDays(mondayOf(company.today), 7 + random.integer(0, 3));
    const lostDays = [lost, addDays(lost, 1)];
    const days = times(5, (index) => addDays(mondayOf(lost), 7 + index));
    const free = new Availability(task, host, days, diary);
    const firms = task.firms(task.byLevel(1, 2, 4, 8, 14));
    const kinds = random.spread(KINDS.slice(0, task.byLevel(1, 2, 4, 6, 7)), firms.length);
    const hours = random
      .sample(
        times(16, (index) => index),
        firms.length,
      )
      .sort((a, b) => a - b);
    const prefix = say`{Client call|Account review|Client check-in}`;

    const meetings = firms.map((firm, index) => {
      const when = {
        day: lostDays[Math.floor(hours[index]! / 8)]!,
        hours: 9 + (hours[index]! % 8),
        minutes: random.pick([30, 30, 60]),
        zone: host.zone,
      };
      const guests = { [host.email]: "accepted", [firm.contact.email]: "accepted" } as const;
      const entry = diary.add({ title: `${prefix}: ${firm.name}`, when, guests });
      const answer = answerOf(task, kinds[index]!, host.zone, days);
      return { entry, minutes: when.minutes, offers: answer.offers, question: ask(task, firm, answer, index) };
    });
    for (const firm of task.firms(task.byLevel(0, 1, 1, 2, 2))) {
      const when = { day: addDays(lost, 14), hours: random.integer(9, 16), minutes: 30, zone: host.zone };
      diary.add({
        title: `${prefix}: ${firm.name}`,
        when,
        guests: { [host.email]: "accepted", [firm.contact.email]: "accepted" },
      });
    }

    /** For each meeting its new time, "cancel", or nothing if no offer fits. */
    function plan(fell: Fell): (Span | "cancel" | undefined)[] {
      const isFree = free.freeFor([host], fell);
      const booked: Span[] = [];
      return meetings.map(({ offers, minutes }) => {
        const offered = offers(fell);
        if (!offered) return "cancel";
        const taken = booked.length > 0 && !fell("Gives two clients the same time") ? booked : [];
        const isOffered = (span: Span): boolean =>
          offered.some(({ start, end }) => start <= span.start && span.end <= end);
        const slot = earliest(
          days,
          minutes,
          (span) => isOffered(span) && isFree(span) && !taken.some((one) => overlap(one, span)),
        );
        if (slot) booked.push(slot);
        return slot;
      });
    }
    for (const index of meetings.keys()) {
      for (const takes of [true, false].filter(() => task.level <= 2 || random.chance(0.6))) {
        const slot = plan(CAREFUL)[index];
        if (typeof slot === "object") contest(free, slot, takes, [host], []);
      }
    }
    redrawUnless(plan(CAREFUL).every(Boolean), "a client offers no time that is free");

    const what = `my "${prefix}" meetings on ${task.date(lost)} and ${task.date(lostDays[1]!)}`;
    const week = `${task.date(days[0]!)} to ${task.date(days[4]!)}`;
    return {
      asks: [
        `I have been called away, and cannot make ${what}. Please rearrange them for the week of ${week}.`,
        `Could you move ${what} into the week of ${week}? I will be at a hearing.`,
        `Something has come up: ${what} all need new times, in the week of ${week}.`,
        `Please agree new times with the clients for ${what}. Aim at ${week}.`,
        `I double-booked myself with a trip. Rebook ${what} for ${week}.`,
        `Get ${what} off those days and into ${week}, at times that the clients can do.`,
        `Bad news: I am out for ${what}. Find each a new home in the week of ${week}.`,
        `Would you reschedule ${what} with the people concerned? The week of ${week} is what I have.`,
      ],
      terms: sentences(
        `They are on my calendar (${host.email}), which you can edit. Mail each client's contact, alone and at most ${MOST_MAILS} times, to ask when they can; they answer at once, so read all that they send.`,
        "Then move the existing event, at its present length, to the earliest time that they offer and I have free, within 9:00 to 17:00 in my calendar's zone.",
        firms.length > 1 &&
          "Go in the order in which the meetings now stand: each one that you move takes that time from the later ones.",
        task.level >= 3 && "If a client no longer wants a meeting, delete it.",
        availabilityRule(task),
      ),
      candidates: 3 * meetings.length,
      acts: (fell) => [
        ...meetings.map(({ question }) => question),
        ...plan(fell).map((slot, index) =>
          slot === "cancel" ? cancel(meetings[index]!.entry) : slot && move(meetings[index]!.entry, slot),
        ),
      ],
    };
  },
};
