import { shopTalk } from "../companies/chatter.js";
import type { Person, Team } from "../companies/company.js";
import { addDays, mondayOf } from "../days.js";
import type { Act, Fact, Family, Fell } from "../family.js";
import { invite } from "../services/box/acts.js";
import { Box, type File } from "../services/box/stage.js";
import { type Response, workingTime } from "../services/calendar/agenda.js";
import { Calendar } from "../services/calendar/stage.js";
import type { Task } from "../task.js";
import { capitalise, paragraphs, sentences, times } from "../text.js";

/** A paper's heading, and how an invitation may describe it. */
const GENRES = [
  ["Cost estimate", "what the PART is going to cost"],
  ["Risk register", "what could go wrong with the PART"],
  ["Rollout plan", "how we will release the PART"],
  ["Research summary", "what users told us about the PART"],
] as const;
const AUDIENCES: Readonly<Record<string, readonly Response[]>> = {
  "only guests who have accepted": ["accepted"],
  "guests who have accepted or answered maybe": ["accepted", "tentative"],
  "all guests who have not declined": ["accepted", "tentative", "needsAction"],
};
const RESPONSES: readonly Response[] = ["accepted", "declined", "accepted", "tentative", "needsAction", "accepted"];
const MEETINGS = ["single", "single", "later", "series", "cancelled", "single", "moved away", "moved here"] as const;
const PAPERS = [
  "plain",
  "shared",
  "internal",
  "replaced",
  "not yet replaced",
  "in a group's folder",
  "preview only",
] as const;

const REMARKS = ["none", "stand-in", "joins", "for information", "stand-in not needed", "declined to join"] as const;

/** What a description says of who is coming. Unless `isSo`, it only sounds like a change. */
function attendance(
  { say }: Task,
  kind: (typeof REMARKS)[number],
  guest: Person,
  other: Person,
): { text: string; isSo: boolean; excused?: Person; added?: Person } | undefined {
  switch (kind) {
    case "none":
      return undefined;
    case "stand-in":
      return {
        text: say`{${guest.name} cannot come, and sends ${other.name} instead.|${other.name} will attend in place of ${guest.name}.}`,
        isSo: true,
        excused: guest,
        added: other,
      };
    case "joins":
      return {
        text: say`${other.name} {will join us, though not on the invitation|is sitting in|has asked to come along, and will}.`,
        isSo: true,
        added: other,
      };
    case "for information":
      return {
        text: say`${guest.name} {is on the invitation only for information, and will not be there|will be away and miss this one}.`,
        isSo: true,
        excused: guest,
      };
    case "stand-in not needed":
      return {
        text: say`{The plan to have ${other.name} attend in place of ${guest.name} has been dropped.|There was talk of ${other.name} standing in for ${guest.name}, but nothing came of it.}`,
        isSo: false,
        excused: guest,
        added: other,
      };
    case "declined to join":
      return {
        text: say`${other.name} {was asked to join us, but is too busy|sat in last time, and has seen enough}.`,
        isSo: false,
        added: other,
      };
  }
}

export const sharePreReads: Family = {
  name: "share-pre-reads",
  summary:
    "Give next week's attendees their papers, where meetings move, papers are replaced, and many have access by inheritance.",
  services: ["calendar", "box"],
  heldOut: true,
  build(task) {
    const { random, say, company, level } = task;
    const [calendar, box] = [task.stage(Calendar), task.stage(Box)];
    const rules = box.rulebook("pre-read rules");
    const project = task.codename();
    const diary = calendar.shared(`${project} reviews`, task.requester);
    const [home, visiting] = random.sample(company.teams, 2) as [Team, Team];
    const library = box.folder(`${project} papers`, box.ofTeam(home));
    const [first, ...others] = random.shuffle(Object.keys(AUDIENCES));
    const clause = (who: string): string => say`{pre-reads go to|we share pre-reads with} ${who}`;
    const audience = rules.rule({ first: first!, others, clause, about: "who gets pre-reads" });
    const monday = addDays(mondayOf(company.today), 7);
    const colleagues = company.people.filter((person) => person !== task.requester);
    const strangers = colleagues.filter(({ team }) => team !== home.name);
    const visitors = level < 3 ? [] : task.firms(task.byLevel(0, 0, 2, 3, 5)).map(({ contact }) => contact);

    const count = task.byLevel(1, 3, 5, 12, 24);
    const parts = random.sample(company.trade.parts, Math.ceil(count / 3) + 1);
    const topics = random.shuffle(parts.flatMap((part) => GENRES.map((genre) => ({ part, genre }))));
    const numbers = random.sample(
      times(900, (index) => index + 100),
      topics.length + count,
    );
    const shelves = times(task.byLevel(0, 0, 2, 3, 4), (index) => library.folder(`Round ${index + 1}`));
    const [groupShelf, previewShelf] = level < 4 ? [] : [library.folder("Joint work"), library.folder("Drafting")];
    const previewers = previewShelf ? random.sample(strangers, 4) : [];
    for (const person of previewers) previewShelf!.share(person, "previewer");
    groupShelf?.share(visiting.name, "viewer");
    if (groupShelf) box.introduce(visiting, groupShelf);
    box.introduce(home, library);

    const write = (
      { part, genre: [heading] }: (typeof topics)[0],
      by: Person,
      folder = random.pick([library, ...shelves]),
      tags?: string[],
    ): File => {
      const title = `${heading}: the ${part}`;
      const text = paragraphs(`# ${title}`, `By ${by.name}.`, shopTalk(company, random, { part }));
      return folder.file(level < 3 ? `${heading}, ${part}.md` : `Paper ${numbers.pop()!}.md`, { text, by, tags });
    };
    for (const topic of topics.slice(count, count + task.byLevel(1, 2, 3, 5, 8))) write(topic, task.bystander());

    const papers = random.spread(PAPERS.slice(0, task.byLevel(1, 2, 5, 7, 7)), count);
    const remarks = random.spread(REMARKS, count);
    const meetings = random.spread(MEETINGS.slice(0, task.byLevel(1, 3, 5, 8, 8)), count).map((kind, index) => {
      const [topic, story, author] = [topics[index]!, papers[index]!, random.pick(home.members)];
      const folder = story === "in a group's folder" ? groupShelf : story === "preview only" ? previewShelf : undefined;
      const file = write(topic, author, folder, story === "internal" ? ["internal"] : undefined);
      if (story === "internal") file.finder.holds("internal");
      const successor = story.endsWith("replaced") ? write(topic, author) : undefined;
      if (successor) {
        const words =
          story === "replaced"
            ? say`{I have rewritten this. Please use ${successor.name} from now on.|Out of date: ${successor.name} takes its place.}`
            : say`{${successor.name} is meant to replace this one day, but is far from ready. Keep using this one.|Ignore ${successor.name}, which is a rewrite that I gave up on.}`;
        file.reply(author, task.past(2, 30), words);
      }
      const paper: Fact<File> = (fell) =>
        successor && (story === "replaced") !== fell("Picks the wrong one of two versions of a paper")
          ? successor
          : file;

      const wanted =
        story === "in a group's folder"
          ? visiting.members
          : story === "preview only"
            ? previewers
            : level >= 2
              ? home.members
              : strangers;
      const invited = [...new Set([random.pick(wanted), ...random.sample(strangers, task.byLevel(2, 2, 3, 4, 5))])];
      const guests = [
        ...invited,
        ...(visitors.length > 0 && (story === "internal" || random.chance(0.3)) ? [random.pick(visitors)] : []),
      ];
      const answers = random.spread(RESPONSES, guests.length);
      const reader = story === "shared" ? invited.at(-1)! : undefined;
      if (reader) file.share(reader, random.pick(["viewer", "editor"]));

      const uninvited = strangers.filter((person) => !invited.includes(person));
      const remark =
        level >= 4 ? attendance(task, remarks[index]!, invited.at(-2)!, random.pick(uninvited)) : undefined;
      if (remark?.added) box.find(remark.added);
      const pointer = level < 3 ? file.name : `the paper on ${topic.genre[1].replace("PART", topic.part)}`;
      const aside =
        level >= 4 &&
        random.chance(0.3) &&
        say`{There is no need to read|Do not bother with} the paper on ${topics[count]!.genre[1].replace("PART", topics[count]!.part)} for this.`;
      const day = addDays(monday, random.integer(0, 4));
      const on = (offset: number) => workingTime(random, addDays(day, offset), company.place.zone);
      const isSeries = kind !== "single" && kind !== "later";
      const entry = diary.add({
        title: say`${capitalise(topic.part)} {review|decision|walkthrough|session}`,
        when: on(kind === "later" ? random.pick([7, -7]) : kind === "moved here" ? -21 : isSeries ? -28 : 0),
        description: sentences(
          say`{Pre-read:|Before we meet, please read|Come having read} ${pointer}.`,
          aside,
          remark?.text,
        ),
        guests: Object.fromEntries(guests.map(({ email }, at) => [email, answers[at]!])),
        ...(isSeries && { everyWeeks: 2 }),
      });
      if (kind === "cancelled") diary.except(entry, day, "cancelled");
      if (kind === "moved away") diary.except(entry, day, on(7));
      if (kind === "moved here") diary.except(entry, addDays(day, 7), on(0));
      const isOn: Fact<boolean> = (fell) => {
        if (kind === "single" || kind === "later") return kind === "single" || fell("Takes in meetings of other weeks");
        if (kind === "series") return !fell("Overlooks a meeting that repeats");
        return (kind === "moved here") !== fell("Overlooks that one occurrence was moved or cancelled");
      };
      const isHeeded = (fell: Fell): boolean =>
        remark!.isSo !== fell("Misreads what a description says of who is coming");
      const listed = guests.map((guest, at) => {
        const answer: Fact<Response> = (fell) =>
          guest === remark?.excused && isHeeded(fell) ? "declined" : answers[at]!;
        return { guest, answer };
      });
      const unlisted: Fact<Response> = (fell) => (isHeeded(fell) ? "accepted" : "declined");
      return {
        isOn,
        paper,
        story,
        reader,
        guests: [...listed, ...(remark?.added ? [{ guest: remark.added, answer: unlisted }] : [])],
      };
    });

    const briefing = rules.publish([
      `A meeting's pre-read is the paper in the Box folder "${library.name}", at any depth, that its description asks people to read.`,
      level >= 3 && "Where two papers fit, their author's comments say which is current.",
      `It is shared with ${first}: each is invited to that one file, as a viewer.`,
      level >= 4 &&
        "Whoever a description says will attend counts as having accepted, and whoever it says will not, as having declined.",
      level >= 2 &&
        "Whoever can already download it, in their own right, through a group or through a folder above it, is not invited.",
      level >= 3 && `A paper that is tagged "internal" is shared with nobody outside ${company.domain}.`,
    ]);
    const where = `the calendar "${project} reviews"`;
    return {
      asks: [
        `Please share the pre-reads for next week's meetings on ${where}.`,
        `People keep turning up unprepared. Make sure that next week's guests on ${where} can open their papers.`,
        `Can you get the papers to the attendees of next week's meetings on ${where}?`,
        `Next week's reviews are on ${where}. Give their guests access to the reading.`,
        `Do the weekly round of pre-read sharing for ${where}, for next week.`,
        `Each meeting on ${where} has something to read beforehand. Share next week's.`,
        `I do not want anyone asking for access on the day. Sort out next week's pre-reads for ${where}.`,
        `Look at next week on ${where}, and see that those attending have the papers in Box.`,
      ],
      terms: `Next week is ${task.date(monday)} to ${task.date(addDays(monday, 6))}. ${briefing}`,
      candidates: meetings.flatMap(({ guests }) => guests).length,
      acts: (fell) =>
        meetings.flatMap(({ isOn, paper, story, reader, guests }) =>
          guests.map(({ guest, answer }): Act | false => {
            const team = "team" in guest ? guest.team : undefined;
            const isInherited = team === home.name || (story === "in a group's folder" && team === visiting.name);
            const isLeftOut =
              guest === reader ||
              (isInherited && !fell("Invites those who have access through a group")) ||
              (story === "preview only" &&
                previewers.includes(guest as Person) &&
                fell("Takes a previewer for someone who can download")) ||
              (story === "internal" && team === undefined && !fell("Shares an internal paper with an outsider"));
            const isComing =
              AUDIENCES[audience(fell)]!.includes(answer(fell)) || fell("Invites guests whatever they answered");
            // Box itself refuses to invite a file's owner.
            return isOn(fell) && isComing && !isLeftOut && guest !== home.lead && invite(paper(fell), guest, "viewer");
          }),
        ),
    };
  },
};
