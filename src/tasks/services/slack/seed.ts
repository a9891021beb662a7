import type { Row } from "../../../store/tables.js";
import { response, shopTalk, smallTalk } from "../../companies/chatter.js";
import type { Company, Person } from "../../companies/company.js";
import { trivia } from "../../companies/trivia.js";
import { pastTime, work } from "../../companies/work.js";
import { MINUTE } from "../../days.js";
import type { CompanyService } from "../company-service.js";
import { channelsOf, drawId, messageRow, personRows, userId } from "./workspace.js";

const REACTIONS = ["eyes", "tada", "raised_hands", "smile", "bulb", "heart"];

function historyOf(company: Company): { messages: Row[]; message_reactions: Row[] } {
  const random = company.random("slack history");
  const messages: Row[] = [];
  const reactions: Row[] = [];
  while (messages.length < company.volume.messages) {
    const { id: channel, kind, members, topic, team } = random.pick(channelsOf(company));
    let at = pastTime(company, random);
    if (random.chance(0.1)) {
      const [one, other] = random.sample(company.people, 2) as [Person, Person];
      let thread: string | undefined;
      for (const [by, text] of trivia(company, random, one, other)) {
        const row = messageRow(company, random, { channel, by, at, text, thread });
        messages.push(row);
        thread ??= row.message_id;
        at += random.integer(MINUTE, 15 * MINUTE);
      }
      continue;
    }
    const item = team && random.pick(work(company).get(team)!.items);
    const about = { ...topic, ...(item && item.createdAt < at && { item }) };
    const text = kind === "social" ? smallTalk(company, random) : shopTalk(company, random, about);
    const first = messageRow(company, random, { channel, by: random.pick(members), at, text });
    messages.push(first);
    if (random.chance(0.1)) {
      const user_id = userId(company, random.pick(members));
      reactions.push({ message_id: first.message_id, user_id, reaction_type: random.pick(REACTIONS) });
    }
    for (let left = random.chance(0.25) ? random.integer(1, 3) : 0; left > 0; left -= 1) {
      at += random.integer(MINUTE, 15 * MINUTE);
      const saying = { channel, by: random.pick(members), at, text: response(company, random) };
      messages.push(messageRow(company, random, { ...saying, thread: first.message_id }));
    }
  }
  return { messages, message_reactions: reactions };
}

export const slack: CompanyService = {
  name: "slack",
  title: () => "Slack",

  seedOf(company) {
    const { assistant, people, name, slug, domain } = company;
    const tables: Record<string, Row[]> = { users: [], user_teams: [], channels: [], channel_members: [] };
    for (const person of [assistant, ...people]) {
      for (const [table, row] of personRows(company, person)) tables[table]!.push(row);
    }
    for (const { id: channel_id, name: channel_name, purpose, members } of channelsOf(company)) {
      tables.channels!.push({
        channel_id,
        channel_name,
        purpose_text: purpose,
        creator_id: userId(company, members[0]!),
      });
      for (const person of [assistant, ...members]) {
        tables.channel_members!.push({ channel_id, user_id: userId(company, person) });
      }
    }
    return {
      _defaultUser: userId(company, assistant),
      teams: [
        { team_id: drawId(company.random("slack team"), "T"), team_name: name, domain: slug, email_domain: domain },
      ],
      ...tables,
      ...historyOf(company),
    };
  },

  finish(task) {
    const { company } = task;
    for (const person of task.newcomers) {
      for (const [table, row] of personRows(company, person)) task.add("slack", table, row);
    }
    const own = { entity: "slack.channel_members", where: { user_id: userId(company, company.assistant) } };
    task.allowed.push({ ...own, diff_type: "changed", fields: ["last_read", "is_open"] });
  },
};
