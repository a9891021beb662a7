// A company's Slack: its ids, its channels and the form of its messages.
import type { Row } from "../../../store/tables.js";
import { inVoice, type Topic } from "../../companies/chatter.js";
import { type Company, perCompany, type Person, type Team } from "../../companies/company.js";
import type { Random } from "../../random.js";
import { slug } from "../../text.js";

export interface CompanyChannel {
  readonly id: string;
  readonly name: string;
  readonly kind: "social" | "forum" | "subject";
  readonly purpose: string;
  readonly members: readonly Person[];
  readonly topic?: Topic;
  readonly team?: Team;
}

export const drawId = (random: Random, prefix: string): string =>
  `${prefix}0${random.characters(9, "ABCDEFGHJKLMNPQRSTUVWXYZ0123456789")}`;

const ids = new WeakMap<Person, { user: string; direct: string }>();

function idsOf(company: Company, person: Person): { user: string; direct: string } {
  if (!ids.has(person)) {
    const random = company.random(`slack ${person.handle}`);
    ids.set(person, { user: drawId(random, "U"), direct: drawId(random, "D") });
  }
  return ids.get(person)!;
}

export const userId = (company: Company, person: Person): string => idsOf(company, person).user;
/** Of the direct messages between the assistant and this person. */
export const directId = (company: Company, person: Person): string => idsOf(company, person).direct;

const FORUMS = [
  "announcements",
  "planning",
  "ways-of-working",
  "leads-and-friends",
  "product",
  "heads-up",
  "coordination",
  "noticeboard",
];

export const channelsOf = perCompany((company): CompanyChannel[] => {
  const random = company.random("slack channels");
  const [team, project, customer] = [
    ["team-", "t-", ""],
    ["proj-", "p-", "project-"],
    ["cust-", "acct-", "client-"],
  ].map((prefixes) => random.pick(prefixes));
  const some = (): Person[] => random.sample(company.people, random.integer(8, 20));
  const channels: Omit<CompanyChannel, "id">[] = [
    { name: "general", kind: "social", purpose: "Everyone", members: company.people },
    { name: "random", kind: "social", purpose: "Anything but work", members: some() },
    ...FORUMS.map((name) => ({ name, kind: "forum" as const, purpose: "Across teams", members: some() })),
    ...company.teams.map((one) => ({
      ...{ name: `${team}${slug(one.name)}-chat`, kind: "subject" as const, purpose: `The ${one.name} team` },
      ...{ members: one.members, team: one },
    })),
    ...company.projects.map((one) => ({
      ...{ name: project + slug(one.name), kind: "subject" as const, purpose: `Work on ${one.name}` },
      ...{ members: one.team.members, team: one.team, topic: { project: one.name } },
    })),
    ...company.customers.slice(0, company.customers.length / 2).map((one) => ({
      ...{ name: customer + slug(one.short), kind: "subject" as const, purpose: `About ${one.name}` },
      ...{ members: some(), topic: { customer: one } },
    })),
  ];
  return channels.map((channel) => ({ ...channel, id: drawId(random, "C") }));
});

const peopleByName = perCompany((company) => new Map(company.people.map((person) => [person.name, person])));

export interface Saying {
  readonly channel: string;
  readonly by: Person;
  readonly at: number;
  readonly text: string;
  readonly thread?: string;
}

export type MessageRow = Row & { message_id: string; message_text: string };

/** A row of `messages`. The company's history and a task's facts are both written here, so neither stands out. */
export function messageRow(company: Company, random: Random, { channel, by, at, text, thread }: Saying): MessageRow {
  const mention = (name: string): string => {
    const person = peopleByName(company).get(name);
    return person ? `<@${userId(company, person)}>` : name;
  };
  const written = random.chance(0.4)
    ? text.replace(/\b[A-Z][a-z-]+ [A-Z][a-z]{6,}\b(?! [A-Z][a-z]{6,})/g, mention)
    : text;
  return {
    message_id: `${Math.floor(at / 1000)}.${String(random.integer(0, 999_999)).padStart(6, "0")}`,
    channel_id: channel,
    user_id: userId(company, by),
    message_text: inVoice(company, by, written),
    ...(thread && { parent_id: thread }),
  };
}

/** A person's rows, with the direct message that the assistant has with everyone. */
export function personRows(company: Company, person: Person): [string, Row][] {
  const [user_id, channel_id] = [userId(company, person), directId(company, person)];
  const { handle: username, email, name: real_name, first: display_name, zone: timezone } = person;
  const title = person.team && !person.title.includes(person.team) ? `${person.title}, ${person.team}` : person.title;
  const own: [string, Row][] = [
    ["users", { user_id, username, email, real_name, display_name, timezone, title }],
    ["user_teams", { user_id, role: person.role }],
  ];
  if (person === company.assistant) return own;
  return [
    ...own,
    ["channels", { channel_id, is_dm: true }],
    ["channel_members", { channel_id, user_id }],
    ["channel_members", { channel_id, user_id: userId(company, company.assistant) }],
  ];
}
