import { SLACKBOT_ID } from "../names.js";
import { timeOfTs, tsAfter } from "../timestamps.js";
import type { People } from "./people.js";
import type { ConversationRecord, MessageRecord, SlackDraft } from "./records.js";

/** Any other subtype is something that Slack wrote by itself. */
const WRITTEN = [
  undefined,
  "bot_message",
  "me_message",
  "thread_broadcast",
  "reply_broadcast",
  "file_share",
  "file_comment",
];
const REVISIONS = ["message_changed", "message_deleted", "message_replied"];
const DETAILS = ["inviter", "topic", "purpose", "name", "old_name", "item_type", "bot_id"] as const;

interface Message {
  readonly record: MessageRecord;
  readonly history: History;
  /** The ts that it has here. */
  id: string;
}

interface History {
  readonly channelId: string;
  /** By the ts that the export gives. */
  readonly messages: Map<string, Message>;
  readonly pins: Map<string | undefined, NonNullable<ConversationRecord["pins"]>[number]>;
}

const threadOf = ({ ts, thread_ts }: MessageRecord): string | undefined => (thread_ts === ts ? undefined : thread_ts);
const filesOf = ({ files, file }: MessageRecord): NonNullable<MessageRecord["files"]> => files ?? (file ? [file] : []);
const isSystem = ({ subtype, user }: MessageRecord): boolean => !WRITTEN.includes(subtype) || user === SLACKBOT_ID;

/** Gathers every conversation's messages, since a ts can be settled only when all are known. */
export class Messages {
  private readonly histories = new Map<string, History>();
  private readonly fileIds = new Set<string>();
  private count = 0;

  constructor(
    private readonly draft: SlackDraft,
    private readonly people: People,
  ) {}

  gather({ id: channelId, pins = [] }: ConversationRecord, records: readonly MessageRecord[]): void {
    if (!this.histories.has(channelId)) {
      this.histories.set(channelId, {
        channelId,
        messages: new Map(),
        pins: new Map(pins.map((pin) => [pin.id, pin])),
      });
    }
    const history = this.histories.get(channelId)!;
    this.draft.checkRoomFor((this.count += records.length));
    for (const record of records) {
      if (REVISIONS.includes(record.subtype ?? "")) {
        this.draft.note("left out", "records of deleted messages and of earlier versions");
      } else if (isSystem(record) && threadOf(record)) {
        this.draft.note("left out", "messages from Slack itself inside threads");
      } else {
        if (history.messages.has(record.ts)) this.draft.note("left out", "second copies of messages");
        history.messages.set(record.ts, { record, history, id: record.ts });
      }
    }
  }

  addRows(): void {
    const histories = [...this.histories.values()];
    for (const history of histories) this.addMissingRoots(history);
    const order = (message: Message): string => message.id + message.history.channelId;
    const all = histories
      .flatMap(({ messages }) => [...messages.values()])
      .sort((a, b) => (order(a) < order(b) ? -1 : 1));
    // Slack's ts is unique in a conversation, and ours in the workspace. Moving later ones on keeps every order.
    let last = "";
    for (const message of all) {
      if (message.id <= last) {
        message.id = tsAfter(last);
        this.draft.note("changed", "ts moved on by microseconds, to be unique in the workspace");
      }
      last = message.id;
    }
    for (const message of all) {
      if (isSystem(message.record)) this.addSystem(message);
      else this.addWritten(message);
      this.addReactions(message);
    }
    for (const { pins } of histories)
      this.draft.note("left out", "pins of files and of absent or system messages", pins.size);
  }

  private addMissingRoots(history: History): void {
    for (const { record } of [...history.messages.values()]) {
      const ts = threadOf(record);
      if (ts === undefined || history.messages.has(ts)) continue;
      const tombstone = { ts, subtype: "tombstone", user: SLACKBOT_ID, text: "This message was deleted." };
      history.messages.set(ts, { record: tombstone, history, id: ts });
      this.draft.note("invented", "tombstones, for threads whose first message is not in the export");
    }
  }

  private addSystem({ record, history, id }: Message): void {
    const details = Object.fromEntries(DETAILS.flatMap((name) => (record[name] ? [[name, record[name]]] : [])));
    if (record.attachments?.length || record.files?.length) {
      this.draft.note("left out", "attachments and files of messages from Slack itself");
    }
    this.draft.add("system_messages", {
      message_id: id,
      channel_id: history.channelId,
      user_id: this.people.idOf(record.user, record) ?? SLACKBOT_ID,
      subtype: record.subtype,
      message_text: record.text,
      details: record.subtype === "tombstone" ? { hidden: true } : details,
    });
  }

  private addWritten({ record, history, id }: Message): void {
    const { subtype, icons, pinned_info } = record;
    const author = this.people.authorOf(record) ?? this.people.authorOf({ ts: id })!;
    const thread = threadOf(record);
    const parent = thread === undefined ? undefined : history.messages.get(thread)!;
    // A reply to a reply belongs to the same thread.
    const root = parent && (history.messages.get(threadOf(parent.record) ?? "") ?? parent);
    this.draft.add("messages", {
      message_id: id,
      parent_id: root?.id,
      channel_id: history.channelId,
      user_id: author,
      message_text: record.text,
      blocks: record.blocks,
      attachments: record.attachments,
      metadata: record.metadata,
      username: record.bot_id || subtype === "bot_message" ? record.username : undefined,
      icon_emoji: icons?.emoji,
      icon_url: icons?.image_48 ?? icons?.image_64,
      subtype: subtype === "bot_message" || subtype === "me_message" ? subtype : undefined,
      is_broadcast: (root && subtype?.endsWith("_broadcast")) || undefined,
      file_ids: this.addFiles(record, author),
      edited_at: record.edited && (record.edited.ts ?? timeOfTs(id)),
    });
    const pin = history.pins.get(record.ts);
    if (!history.pins.delete(record.ts) && !record.pinned_to?.includes(history.channelId)) return;
    const user_id = this.people.idOf(pinned_info?.pinned_by ?? pin?.user) ?? author;
    this.draft.add("pins", { message_id: id, user_id, created_at: pinned_info?.pinned_ts ?? pin?.created });
  }

  private addFiles(record: MessageRecord, author: string): string[] | undefined {
    const files = filesOf(record);
    for (const { id, user, alt_txt, created, reactions: _, ...file } of files) {
      // A deleted or hidden file has only an id, which shows as a tombstone.
      const name = file.name ?? file.title;
      if (id === undefined || name === undefined || this.fileIds.has(id)) continue;
      this.fileIds.add(id);
      const user_id = this.people.idOf(user) ?? author;
      const created_at = created ?? timeOfTs(record.ts);
      this.draft.add("files", { file_id: id, ...file, name, user_id, alt_text: alt_txt, created_at });
      this.draft.note("left out", "contents of files, which an export does not hold");
    }
    return files.length > 0 ? files.flatMap(({ id }) => id ?? []) : undefined;
  }

  private addReactions({ record, id }: Message): void {
    const seen = new Set<string>();
    // Older exports have them on the file, and repeat the file in each comment on it.
    const ofFiles = record.subtype === "file_comment" ? [] : filesOf(record).flatMap(({ reactions = [] }) => reactions);
    for (const { name, users = [], count = users.length } of [...(record.reactions ?? []), ...ofFiles]) {
      for (const user of users) {
        const user_id = this.people.idOf(user);
        if (user_id === undefined || seen.has(`${name} ${user_id}`)) continue;
        seen.add(`${name} ${user_id}`);
        this.draft.add("message_reactions", { message_id: id, user_id, reaction_type: name });
      }
      this.draft.note(
        "left out",
        "reactions for which no user is named",
        count - users.filter((user) => seen.has(`${name} ${user}`)).length,
      );
    }
  }
}
