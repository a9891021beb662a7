import { basename } from "node:path";
import { directName } from "../names.js";
import { Archive } from "../../kit/importing/archive.js";
import { type Converted, Draft, type ImportOptions } from "../../kit/importing/draft.js";
import { Messages } from "./messages.js";
import { People } from "./people.js";
import { ExportReader } from "./reader.js";
import {
  type ConversationRecord,
  conversationRecord,
  messageRecord,
  type SlackDraft,
  type UserRecord,
  userRecord,
} from "./records.js";

const KINDS = ["channels", "groups", "dms", "mpims"] as const;

function addWorkspace(draft: SlackDraft, users: readonly UserRecord[]): void {
  // Slack calls the file "<workspace> Slack export <dates>.zip", and has the name nowhere else.
  const name = /^(.+?)[ _]Slack[ _]export/i.exec(basename(draft.file))?.[1];
  if (name === undefined) draft.note("invented", 'the workspace\'s name, "Workspace"');
  const home = users.find((user) => user.is_owner && user.team_id) ?? users.find((user) => user.team_id);
  draft.add("teams", { team_id: home?.team_id ?? "T01WORKSPACE", team_name: name ?? "Workspace" });
}

function addConversation(
  draft: SlackDraft,
  people: People,
  kind: (typeof KINDS)[number],
  record: ConversationRecord,
): void {
  const { id: channel_id, topic, purpose } = record;
  const members = [...new Set(record.members)];
  draft.add("channels", {
    channel_id,
    channel_name: kind === "dms" || kind === "mpims" ? directName(members) : (record.name ?? channel_id.toLowerCase()),
    is_private: kind !== "channels" || record.is_private,
    is_dm: kind === "dms",
    is_gc: kind === "mpims",
    is_archived: record.is_archived,
    is_general: record.is_general,
    creator_id: people.idOf(record.creator),
    created_at: record.created,
    previous_names: record.previous_names,
    topic_text: topic?.value,
    topic_set_by: people.idOf(topic?.creator),
    topic_set_at: topic?.last_set,
    purpose_text: purpose?.value,
    purpose_set_by: people.idOf(purpose?.creator),
    purpose_set_at: purpose?.last_set,
  });
  for (const member of members) {
    const user_id = people.idOf(member);
    if (user_id !== undefined) draft.add("channel_members", { channel_id, user_id });
  }
}

async function convert(reader: ExportReader, draft: SlackDraft, wanted: string | undefined): Promise<Converted> {
  const users = [
    ...(await reader.read("users.json", userRecord)),
    ...(await reader.read("org_users.json", userRecord)),
  ];
  addWorkspace(draft, users);
  const people = new People(draft, users);
  const messages = new Messages(draft, people);
  const seen = new Set<string>();
  const open: string[] = [];
  for (const kind of KINDS) {
    for (const record of await reader.read(`${kind}.json`, conversationRecord)) {
      if (seen.has(record.id)) continue;
      seen.add(record.id);
      addConversation(draft, people, kind, record);
      if (kind === "channels" && !record.is_private) open.push(record.id);
      messages.gather(record, []);
      for (const day of reader.dayFilesOf(record)) messages.gather(record, await reader.read(day, messageRecord));
    }
  }
  messages.addRows();
  reader.noteUnread();
  const description = "Imported from a Slack export";
  if (wanted !== undefined) return draft.finish(description, people.choose(wanted));

  const agent = people.addAgent();
  for (const channel_id of open) draft.add("channel_members", { channel_id, user_id: agent });
  draft.note("invented", "a bot for the agent, in every public channel; --as picks one of your users instead");
  return draft.finish(description, agent);
}

export async function convertSlackExport(file: string, options: ImportOptions): Promise<Converted> {
  const draft: SlackDraft = new Draft(file, options);
  const archive = await Archive.open(file, draft.limits);
  try {
    return await convert(new ExportReader(archive, draft), draft, options.as);
  } finally {
    archive.close();
  }
}
