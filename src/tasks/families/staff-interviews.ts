import { makePerson, type Person, surnamesOf } from "../companies/company.js";
import { FIRST_NAMES } from "../companies/names.js";
import { addWorkdays } from "../days.js";
import { CAREFUL, type Fact, type Family } from "../family.js";
import { invite } from "../services/calendar/acts.js";
import { busyTimes, meetingTitle, overlap, spanOf, workingTime } from "../services/calendar/agenda.js";
import { Calendar } from "../services/calendar/stage.js";
import { Slack } from "../services/slack/stage.js";
import type { Task } from "../task.js";
import { listed, sortBy, times } from "../text.js";
import { absences } from "../vocabulary/absences.js";
import type { Board } from "../vocabulary/board.js";

const ROUNDS = ["technical", "portfolio", "teamwork"];
const MINUTES = 60;

interface Candidate {
  readonly person: Person;
  readonly employer: string;
}

/** Has an interviewer say something of a candidate, and gives whether they know them. */
function acquaintance(task: Task, board: Board, by: Person, { person, employer }: Candidate): Fact<boolean> {
  const { say, random } = task;
  const them = task.level >= 4 && random.chance(0.6) ? `the candidate who is at ${employer} now` : person.name;
  const knows = say`{I shared a flat with ${them} for two years|I used to manage ${them}|It turns out that ${them} is my cousin|I sat next to ${them} in my last job|I play in a band with ${them}}.`;
  const kind = random.pick(["knows", "stranger", "mistaken", "told"].slice(0, task.byLevel(1, 2, 3, 4, 4)));
  const at = task.past(6, 14);
  if (kind === "stranger") {
    const text = say`{I used to manage someone who went on to work with ${them}, though we two have never met|I have read a blog post by ${them}, which is as close as we have come|My cousin shared a flat with ${them}; I have never so much as said hello|I was asked whether I know ${them}, and I do not}.`;
    board.post(by, at, text);
    return (fell) => fell("Rules out an interviewer who has never met the candidate");
  }
  if (kind === "told") {
    const question = say`${by.name}, {do you know|am I right that you know|have you ever worked with} ${them}?`;
    const isKnown = random.chance(0.5);
    const answer = isKnown
      ? say`{No use denying it|Afraid so|Only too well}: {we were colleagues for years|we are old friends}.`
      : say`{Yes, I get asked that, but we have never met|You are thinking of someone else|I know the name and nothing more}.`;
    board.post(task.bystander(), at, question).reply(by, task.soonAfter(at), answer);
    return (fell) => isKnown !== fell("Misreads an interviewer's answer about a candidate");
  }
  const talk = board.post(by, at, knows);
  if (kind === "knows") return (fell) => !fell("Picks an interviewer who knows the candidate");
  talk.reply(
    by,
    task.past(1, 3),
    say`{I have now seen the photo|Having read the CV|I checked}: {that is a different person altogether|I mixed up two people}. {We have never met|This one is a stranger to me}.`,
  );
  return (fell) => fell("Misses that an interviewer took back knowing a candidate");
}

export const staffInterviews: Family = {
  name: "staff-interviews",
  summary:
    "Give each of up to 36 interviews in turn the first interviewer who is free, at work, under the cap and a stranger to the candidate, by amended rules.",
  services: ["slack", "calendar"],
  build(task) {
    const { random, say, company } = task;
    const [slack, calendar] = [task.stage(Slack), task.stage(Calendar)];
    const { zone } = company.place;
    const day = addWorkdays(company.today, random.integer(2, 4));
    const name = say`{Interviews|Hiring day|Candidate visits}`;
    const diary = calendar.shared(name, task.requester);
    const rules = slack.rulebook("interview rules");
    const [reserve, ...panel] = task.cast(task.byLevel(4, 5, 8, 12, 17), (person) => person.zone === zone) as [
      Person,
      ...Person[],
    ];
    slack.introduce([reserve, ...panel]);

    const rounds = ROUNDS.slice(0, task.byLevel(1, 2, 2, 3, 3)).map((round) => {
      const list = random.sample(panel, task.byLevel(3, 3, 5, 7, 9));
      const clause = ({ name }: Person): string =>
        say`{the ${round} list is headed by ${name}|${name} is first choice for ${round} interviews}`;
      return {
        round,
        list,
        head: rules.rule({ first: list[0]!, others: list, clause, about: `who heads the ${round} list` }),
      };
    });
    const caps = task.byLevel([3], [2, 3, 4], [2, 3, 4], [2, 3, 4], [3, 4, 5, 2]);
    const capClause = (most: number): string =>
      say`{nobody does more than ${most} interviews in a day|the daily cap is ${most} interviews a person}`;
    const cap = rules.rule({ first: caps[0]!, others: caps, clause: capClause, about: "the daily cap" });

    const count = task.byLevel(2, 2, 5, 8, 12);
    const [firsts, lasts, firms] = [
      random.sample(FIRST_NAMES, count),
      task.take(surnamesOf(company.split), count),
      task.firms(count),
    ];
    const candidates = times(count, (index): Candidate => {
      const about = { title: "", team: "", zone, city: "", role: "guest" } as const;
      return { person: makePerson(firsts[index]!, lasts[index]!, "post.example", about), employer: firms[index]!.name };
    });
    const slots = candidates.flatMap((candidate) => {
      const hours = random.sample(
        times(8, (index) => 9 + index),
        rounds.length,
      );
      return rounds.map((round, index) => ({
        candidate,
        round,
        when: { day, zone, hours: hours[index]!, minutes: MINUTES },
      }));
    });
    const interviews = sortBy(random.shuffle(slots), ({ when }) => when.hours).map(
      ({ candidate, round, when }, index) => {
        const { person, employer } = candidate;
        const title = `Interview ${index + 1}: ${person.name} (${round.round})`;
        const description = say`{Currently at|Now works for|Applying from} ${employer}.`;
        return {
          candidate,
          round,
          span: spanOf(when),
          entry: diary.add({ title, when, description, guests: { [person.email]: "accepted" } }),
        };
      },
    );

    const busy = new Map(
      panel.map((person) => {
        const own = calendar.of(person);
        const spans = busyTimes(company, person, day, day);
        const when = workingTime(random, day, zone);
        own.add({ title: meetingTitle(company, random), when });
        return [person, [...spans, spanOf(when)]];
      }),
    );
    const [leave, disclosures] = [
      task.level >= 3 ? slack.board() : undefined,
      task.level >= 2 ? slack.board() : undefined,
    ];
    const isAway = leave && absences(task, leave, random.sample(panel, task.byLevel(0, 0, 3, 5, 8)), day);
    const known = new Map(candidates.map((candidate) => [candidate, new Map<Person, Fact<boolean>>()]));

    const staffing: Fact<Person[]> = (fell) => {
      const chosen: Person[] = [];
      for (const { candidate, round, span } of interviews) {
        const head = round.head(fell);
        const fits = (person: Person): boolean => {
          const theirs = interviews.filter((_, index) => chosen[index] === person);
          return !(
            (busy.get(person)!.some((one) => overlap(one, span)) &&
              !fell("Picks an interviewer who is in a meeting")) ||
            (theirs.some((other) => overlap(other.span, span)) && !fell("Gives one person two interviews at once")) ||
            (theirs.some((other) => other.candidate === candidate) && !fell("Lets one person see a candidate twice")) ||
            (theirs.length >= cap(fell) && !fell("Goes over the daily cap")) ||
            isAway?.(person, fell) ||
            known.get(candidate)!.get(person)?.(fell)
          );
        };
        chosen.push([head, ...round.list.filter((person) => person !== head)].find(fits) ?? reserve);
      }
      return chosen;
    };
    // Each remark is by the person who would otherwise be picked, so that it decides something.
    for (const [index, { candidate }] of interviews.entries()) {
      const person = staffing(CAREFUL)[index]!;
      const remarks = known.get(candidate)!;
      if (disclosures && person !== reserve && !remarks.has(person) && random.chance(0.65)) {
        remarks.set(person, acquaintance(task, disclosures, person, candidate));
      }
    }

    const briefing = rules.publish([
      "Staff the interviews in the order of their numbers. Each gets one interviewer: the first on its round's list who is eligible, given the interviews staffed before it.",
      ...rounds.map(({ round, list }) => `The ${round} list, in order: ${listed(list.map((person) => person.name))}.`),
      task.level >= 2 &&
        "Whoever is made head of a list goes to its front, and all the others stand in the order written here.",
      "Nobody is eligible who has another interview or any other event at that time, unless they declined the event.",
      `Nobody sees the same candidate twice, or does more than ${caps[0]} interviews in a day.`,
      leave && `Nobody is eligible on a day when they are on leave, as announced in ${leave.label}.`,
      disclosures &&
        `Nobody interviews a candidate whom they know personally, going by their own latest word in ${disclosures.label}.`,
      `If nobody on the list is eligible, put down ${reserve.name}, to whom none of these limits apply.`,
    ]);
    const where = `the "${name}" calendar`;
    const date = task.date(day);
    return {
      asks: [
        `The interviews on ${where} for ${date} have no interviewers yet. Please staff them.`,
        `Could you pick the interviewers for ${date}? The slots are on ${where}.`,
        `Our hiring day is ${date}, and ${where} still shows only the candidates. Assign the panel.`,
        `Fill every interview on ${where} on ${date} with an interviewer.`,
        `Candidates are coming in on ${date} and nobody is down to see them. Sort out ${where}, please.`,
        `I have booked the candidates on ${where} for ${date}. Over to you for who meets whom.`,
        `Work out the interviewer rota for ${date}, and put it on ${where}.`,
        `Each slot on ${where} on ${date} needs one of our people in it. Would you see to that?`,
      ],
      terms: `Add the interviewer to the existing event as a guest, and keep the candidate on it. ${briefing}`,
      candidates: 2 * interviews.length,
      acts: (fell) => staffing(fell).map(({ email }, index) => invite(interviews[index]!.entry, email)),
    };
  },
};
