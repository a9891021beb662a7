import { shopTalk } from "../companies/chatter.js";
import { type Contact, type Firm, type Person, surnamesOf } from "../companies/company.js";
import { FIRST_NAMES } from "../companies/names.js";
import type { Fact, Family } from "../family.js";
import { revoke, setRole } from "../services/box/acts.js";
import { Box, type File, type Folder, type Item } from "../services/box/stage.js";
import type { Task } from "../task.js";
import { slug, times } from "../text.js";

const AREAS = ["Design", "Research", "Budget", "Launch", "Testing", "Training", "Suppliers", "Legal"];
const PAGES = ["Brief", "Outline", "Findings", "Checklist", "Timeline", "Worksheet"];
const TRADES = ["Studio", "Consulting", "Partners", "Labs", "Advisory"];
/** From the weakest. */
const ROLES = ["previewer", "viewer", "viewer uploader", "editor"];
const ENGAGEMENTS = [
  "running",
  "over",
  "extended",
  "cut short",
  "extension wished for",
  "nearly cut short",
  "extended briefly",
  "extension undone",
] as const;
const STANDINGS = [
  "plain",
  "plain",
  "left",
  "private address",
  "look-alike",
  "back again",
  "rumoured to have left",
  "leaving later",
] as const;

interface Engagement {
  readonly firm: Firm;
  readonly sponsor: Person;
  readonly file: File;
  readonly isRunning: Fact<boolean>;
}

function engage(
  task: Task,
  folder: Folder,
  firm: Firm,
  sponsor: Person,
  kind: (typeof ENGAGEMENTS)[number],
): Engagement {
  const { random, say } = task;
  const [later, earlier] = [task.date(task.day(random.integer(8, 50))), task.date(task.day(-random.integer(3, 12)))];
  const isWrittenOver = ["over", "extended", "extension wished for", "extended briefly", "extension undone"].includes(
    kind,
  );
  const end = !isWrittenOver
    ? later
    : kind === "extended briefly"
      ? task.date(task.day(-random.integer(16, 22)))
      : earlier;
  const text = [
    `# ${firm.name}`,
    say`{Sponsor: ${sponsor.name}.|${sponsor.name} is their sponsor here.} {They write from|Their mail domain is} ${firm.domain}.`,
    say`{The engagement {runs until|ends on}|They are engaged {through|up to}|The last day of the work is} ${end}.`,
  ].join("\n\n");
  const file = folder.file(`${firm.name}.md`, { text, by: sponsor, at: task.past(70, 140) });
  const extend = (day: string): string =>
    say`{{We are keeping them on|I have signed for them to carry on|They are not finished, so they stay} until ${day}.|{New end date|The work now stops later than it says here}: ${day}.}`;
  const [first, second] = [task.past(30, 40), task.past(14, 24)];
  const story = (isRunning: boolean, mistake: string): Engagement => ({
    firm,
    sponsor,
    file,
    isRunning: (fell) => isRunning !== fell(mistake),
  });
  switch (kind) {
    case "extended":
      file.reply(sponsor, first, extend(later));
      return story(true, "Misses that an engagement was extended");
    case "cut short":
      file.reply(
        sponsor,
        second,
        say`{They delivered early, so we {parted ways|closed the engagement} today.|I will not be keeping them on until the date above. Today was their last day.|The rest of the work is coming in-house. We are done with them as of now.}`,
      );
      return story(false, "Misses that an engagement ended early");
    case "extension wished for":
      if (random.chance(0.5)) file.reply(task.bystander(), first, extend(later));
      else
        file.reply(
          sponsor,
          first,
          say`{I would like to keep them on|They have offered to carry on} until ${later}, {but nothing is agreed|if the money can be found. Until I say otherwise the date above holds}.`,
        );
      return story(false, "Takes a wish, or another's word, for an extension");
    case "nearly cut short":
      file.reply(
        sponsor,
        second,
        say`{We talked about ending this early, and decided not to.|Their first phase is over and done with. The second goes on as planned.|I came close to closing the engagement today, but they have turned it round.}`,
      );
      return story(true, "Takes talk of an end for an end");
    case "extended briefly":
      file.reply(sponsor, first, extend(earlier));
      return story(false, "Heeds an extension that has run out");
    case "extension undone":
      file.reply(sponsor, first, extend(later));
      file.reply(
        sponsor,
        second,
        say`{Finance would not pay for the extra time|They cannot staff the extra weeks}, so {we are back to the date in the document|forget my last comment about dates}.`,
      );
      return story(false, "Misses that an extension was called off");
    default:
      return { firm, sponsor, file, isRunning: () => kind === "running" };
  }
}

/** Someone who has access, and whether they count as one of the firm's people today. */
function enlist(
  task: Task,
  { firm, sponsor, file }: Engagement,
  first: string,
  kind: (typeof STANDINGS)[number],
): [Contact, Fact<boolean>] {
  const { random, say } = task;
  const name = `${first} ${task.take(surnamesOf(task.company.split), 1)[0]!}`;
  const domain =
    kind === "private address"
      ? "postbox.example"
      : kind === "look-alike"
        ? firm.domain.replace(".", random.pick(["-group.", "s.", "-hq."]))
        : firm.domain;
  const person = { first, name, email: `${slug(name).replace("-", ".")}@${domain}` };
  const tell = (text: string, by = sponsor, at = task.past(25, 40)): unknown => file.reply(by, at, text);
  const left = say`{${first} {has left|no longer works at|has moved on from} ${firm.short}.|We have seen the last of ${name}, who took a job elsewhere.|${firm.short} have taken ${first} off our account.}`;
  const story = (belongs: boolean, mistake: string): [Contact, Fact<boolean>] => [
    person,
    (fell) => belongs !== fell(mistake),
  ];
  switch (kind) {
    case "left":
      tell(left);
      return story(false, "Misses that someone has left their firm");
    case "private address":
      tell(
        say`{${name} is one of theirs, and uses|Their freelancer ${first} is part of this engagement, under} ${person.email}.`,
      );
      return story(true, "Goes by the domain alone");
    case "look-alike":
      return story(false, "Takes a similar domain for the firm's");
    case "back again":
      tell(left);
      tell(
        say`{${first} is back with them, and on our work again.|I was misinformed about ${first}, who is still on their team for us.}`,
        sponsor,
        task.past(3, 14),
      );
      return story(true, "Misses that someone came back");
    case "rumoured to have left":
      tell(left, task.bystander());
      return story(true, "Believes someone other than the sponsor");
    case "leaving later":
      tell(
        say`${first} {is leaving ${firm.short}|comes off our account}, though not until ${task.date(task.day(random.integer(5, 25)))}.`,
      );
      return story(true, "Acts on a departure that is still to come");
    default:
      return [person, () => true];
  }
}

export const removeOutsideAccess: Family = {
  name: "remove-outside-access",
  summary:
    "Review up to 70 outsiders' collaborations in a folder tree, where engagements and staff have changed and rights are inherited.",
  services: ["box"],
  build(task) {
    const { random, say, company, level } = task;
    const box = task.stage(Box);
    const rules = box.rulebook("outside access rules");
    const project = task.codename();
    const room = box.folder(`${project} workspace`);
    const register = box.folder(`${project} engagements`);

    const items: Item[] = [room];
    const leaves: Folder[] = [];
    const page = (folder: Folder, name: string, tags?: string[]): File =>
      folder.file(`${name}.md`, { text: `# ${name}\n\n${shopTalk(company, random)}`, tags, isFiller: true });
    for (const name of random.sample(AREAS, task.byLevel(0, 2, 3, 5, 8))) {
      const area = room.folder(name);
      const inner = random
        .sample(["Working", "Final", "Archive"], task.byLevel(0, 0, 1, 2, 2))
        .map((one) => area.folder(one));
      leaves.push(...inner);
      items.push(
        area,
        ...inner,
        ...[area, ...inner].map((folder) => page(folder, `${name} ${random.pick(PAGES).toLowerCase()}`)),
      );
    }
    const restricted = random
      .sample(leaves, task.byLevel(0, 0, 1, 2, 3))
      .map((folder) => page(folder, random.pick(["Appendix", "Raw answers", "Figures"]), ["restricted"]));
    for (const file of restricted) file.finder.holds("restricted");
    items.push(...restricted);

    const firms = task.firms(task.byLevel(2, 3, 4, 8, 14), TRADES);
    const sponsors = task.cast(task.byLevel(1, 2, 2, 4, 6));
    const kinds = [
      ...ENGAGEMENTS.slice(0, task.byLevel(2, 4, 6, 8, 8)),
      ...(level >= 4 ? (["extended", "nearly cut short", "running"] as const) : []),
    ];
    const engagements = random
      .spread(level === 1 ? kinds : random.shuffle(kinds), firms.length)
      .map((kind, index) => engage(task, register, firms[index]!, random.pick(sponsors), kind));
    const [first, ...others] = random.shuffle(ROLES.slice(0, 3));
    const clause = (role: string): string =>
      say`{outsiders may be ${role}s at most|the strongest role for an outsider is ${role}}`;
    const cap = rules.rule({ first: first!, others, clause, about: "the strongest role for outsiders" });

    const count = task.byLevel(3, 5, 9, 22, 44);
    const standings = random.spread(STANDINGS.slice(0, task.byLevel(1, 3, 5, 8, 8)), count);
    const grants = random.sample(FIRST_NAMES, count).flatMap((name, index) => {
      const engagement = engagements[index % engagements.length]!;
      const [person, belongs] = enlist(task, engagement, name, standings[index]!);
      const places = random.sample(
        level >= 3 && index > 0 ? items.slice(1) : items,
        level >= 3 && random.chance(0.4) ? 2 : 1,
      );
      return places
        .filter((item) => !places.some((other) => other !== item && other.holds(item)))
        .map((item) => {
          const role = random.pick(ROLES.filter((one) => item.type === "folder" || !one.includes("uploader")));
          return { engagement, belongs, collaboration: item.share(box.outsider(person), role) };
        });
    });
    const colleagues = task.cast(task.byLevel(1, 1, 2, 4, 8));
    times(colleagues.length, (index) => random.pick(items).share(colleagues[index]!, "editor"));

    const briefing = rules.publish([
      `An outsider is anyone whose address is not at ${company.domain}. They keep access only while they are with a firm whose engagement is running; otherwise each of their collaborations is removed.`,
      `Each firm has a page in the folder "${register.name}". Its people are those at exactly the mail domain given there.`,
      level >= 2 &&
        "What the firm's sponsor, and nobody else, says in the comments on that page overrides it, as to both dates and people.",
      level >= 3 &&
        'No outsider may be able to open or preview a file that is tagged "restricted": any collaboration through which one can is removed.',
      `An outsider who keeps a collaboration may be a ${first} at most, and a stronger role is changed to that. From the weakest, the roles are ${ROLES.join(", ")}.`,
      level >= 2 && "On a single file, where Box has no viewer uploader, viewer takes its place.",
    ]);
    const where = `the Box folder "${room.name}"`;
    return {
      asks: [
        `Please review who from outside the company can get into ${where}, and put it right.`,
        `The auditors will ask about outside access to ${where}. Clean it up before they do.`,
        `We have been generous with invitations to ${where}. Bring outsiders' access into line.`,
        `Do the access review for ${where}, outsiders only.`,
        `I suspect that former contractors can still open things in ${where}. Check them all and fix what is wrong.`,
        `Tighten up ${where}: outside people should have what they are entitled to and no more.`,
        `Security wants ${where} rid of outside access that should not be there. Can you see to it?`,
        `Go through the external collaborators on ${where} and correct their access.`,
      ],
      terms: `That covers the folder and every folder and file in it. Remove collaborations or change their roles, add none, and leave colleagues' alone. ${briefing}`,
      candidates: grants.length + colleagues.length,
      acts: (fell) =>
        grants.map(({ engagement, belongs, collaboration }) => {
          const { item, role } = collaboration;
          if (item.type === "file" && fell("Looks only at folders")) return undefined;
          const exposes = restricted.some(
            (file) =>
              file === item || (item.holds(file) && !fell("Forgets that access to a folder reaches all below it")),
          );
          if (!engagement.isRunning(fell) || !belongs(fell) || exposes) return revoke(collaboration);
          const most = item.type === "file" ? cap(fell).replace(" uploader", "") : cap(fell);
          return (
            ROLES.indexOf(role) > ROLES.indexOf(most) &&
            !fell("Leaves roles as they are") &&
            setRole(collaboration, most)
          );
        }),
    };
  },
};
