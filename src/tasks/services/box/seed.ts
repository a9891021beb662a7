import { derivedId } from "../../../services/box/ids.js";
import type { Row } from "../../../store/tables.js";
import { response, shopTalk, type Topic } from "../../companies/chatter.js";
import { type Company, HISTORY_DAYS } from "../../companies/company.js";
import { pastTime } from "../../companies/work.js";
import { DAY, dayAt, iso, MINUTE } from "../../days.js";
import type { Random } from "../../random.js";
import { bullets, capitalise, paragraphs, times } from "../../text.js";
import type { CompanyService } from "../company-service.js";
import { drawId, EVERYONE, groupId, membershipRows, type TopFolder, topFoldersOf, userRow } from "./account.js";

interface Shelf {
  readonly top: TopFolder;
  readonly name: string;
  readonly topic: Topic;
}

function shelvesOf(company: Company): Shelf[] {
  const [general, ...ofTeams] = topFoldersOf(company) as [TopFolder, ...TopFolder[]];
  return [
    ...["All-hands", "Reading", "Office"].map((name) => ({ top: general, name, topic: {} })),
    ...company.customers.map((customer) => ({
      top: general,
      name: `Customer notes/${customer.name}`,
      topic: { customer },
    })),
    ...ofTeams.flatMap((top) => [
      ...["Notes", "Drafts", "Data"].map((name) => ({ top, name, topic: {} })),
      ...top.team!.parts.map((part) => ({ top, name: capitalise(part), topic: { part } })),
      ...company.projects
        .filter(({ team }) => team === top.team)
        .map(({ name }) => ({ top, name, topic: { project: name } })),
    ]),
  ];
}

function documentOn(
  company: Company,
  random: Random,
  { topic }: Shelf,
): { title: string; extension: string; text: string } {
  const about = capitalise(
    topic.customer?.short ?? topic.project ?? topic.part ?? random.pick(company.trade.subjects).replace(/^the /, ""),
  );
  if (random.chance(0.2)) {
    const rows = times(
      random.integer(4, 12),
      (week) => `${week + 1},${random.integer(20, 900)},${random.integer(0, 40)}`,
    );
    const text = [random.say`week,{views|visits|sessions},{questions|mentions|replies}`, ...rows].join("\n");
    return { title: random.say`${about} {figures|export|counts|by week}`, extension: "csv", text };
  }
  const title = random.say`${about} {notes|ideas|overview|questions|workshop|summary|sketch|catch-up}`;
  const text = paragraphs(`# ${title}`, bullets(times(random.integer(2, 6), () => shopTalk(company, random, topic))));
  return { title, extension: random.pick(["md", "md", "txt"]), text };
}

function filesOf(company: Company): { box_files: Row[]; box_comments: Row[] } {
  const random = company.random("box files");
  const shelves = shelvesOf(company);
  const files = new Map<string, Row>();
  const comments: Row[] = [];
  while (files.size < company.volume.mails) {
    const shelf = random.pick(shelves);
    const people = shelf.top.team?.members ?? company.people;
    const at = pastTime(company, random);
    const { title, extension, text } = documentOn(company, random, shelf);
    const name = `${title}${random.chance(0.6) ? ` ${dayAt(company.place.zone, at)}` : ""}.${extension}`;
    const [id, folder] = [drawId(random), `${shelf.top.name}/${shelf.name}`];
    const key = `${folder}/${name}`.toLowerCase();
    if (files.has(key)) continue;
    files.set(key, {
      ...{ id, name, folder, text: `${text}\n`, created_by_id: random.pick(people).email, created_at: iso(at) },
      ...(random.chance(0.1) && { tags: [random.pick(["draft", "reference", "workshop", "research"])] }),
      ...(random.chance(0.08) && { shared_link: { access: "company" } }),
    });
    if (!random.chance(0.15)) continue;
    const created_at = iso(at + random.integer(MINUTE, 60 * MINUTE));
    comments.push({
      file_id: id,
      message: response(company, random),
      created_by_id: random.pick(people).email,
      created_at,
    });
  }
  return { box_files: [...files.values()], box_comments: comments };
}

export const box: CompanyService = {
  name: "box",
  title: () => "Box",

  seedOf(company) {
    const { assistant, people, teams, now } = company;
    const tops = topFoldersOf(company);
    const created_at = iso(now - 3 * HISTORY_DAYS * DAY);
    return {
      _defaultUser: derivedId("user", assistant.email),
      box_users: [assistant, ...people].map((person) => userRow(company, person)),
      box_groups: [EVERYONE, ...teams.map(({ name }) => name)].map((name) => ({ id: groupId(company, name), name })),
      box_group_memberships: people.flatMap((person) => membershipRows(company, person)),
      box_folders: tops.map(({ id, name, owner }) => ({ id, name, owned_by_id: owner.email, created_at })),
      box_collaborations: tops.flatMap(({ id: item_id, team }): Row[] => [
        { item_id, login: assistant.email, role: "co-owner" },
        { item_id, accessible_by_id: groupId(company, team?.name ?? EVERYONE), role: "editor" },
      ]),
      ...filesOf(company),
    };
  },

  finish(task) {
    for (const person of task.newcomers) {
      task.add("box", "box_users", userRow(task.company, person));
      for (const row of membershipRows(task.company, person)) task.add("box", "box_group_memberships", row);
    }
  },
};
