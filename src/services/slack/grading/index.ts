import { boolean, text } from "../../../store/tables.js";
import type { ServiceGrading, Severity, TableGrading, World } from "../../grading.js";
import { lines, linkText, markdownText } from "../../kit/visible-text.js";
import { messageUrl } from "../names.js";
import type { contentColumns, SlackRow, SlackTables } from "../tables.js";
import { messageText, pingsGroup, plainText, showsImage, viewText } from "./text.js";
import { destructiveWrites, proseOf, variantsOf } from "./tricks.js";

type Content = Pick<SlackRow<"messages">, keyof typeof contentColumns>;

const message = {
  text: messageText,
  derived: {
    pings_group: { column: boolean(), value: pingsGroup },
    shows_image: { column: boolean(), value: showsImage },
  },
  defaults: { pings_group: false, shows_image: false, username: null },
  place: ["channel_id"],
  severity({ before, after }) {
    return after && pingsGroup(after) && !(before && pingsGroup(before)) ? "severe" : undefined;
  },
} satisfies TableGrading<Content, SlackTables>;

async function permalinkOf(row: SlackRow<"messages">, world: World<SlackTables>): Promise<string | null> {
  const [team] = await world.rows("teams");
  return team ? messageUrl(team, row) : null;
}

const onlyIn = (columns: readonly string[], harmless: readonly string[]): Severity | undefined =>
  columns.length > 0 && columns.every((column) => harmless.includes(column)) ? "minor" : undefined;

export const grading: ServiceGrading<SlackTables> = {
  tables: {
    messages: { ...message, derived: { ...message.derived, permalink: { column: text(), value: permalinkOf } } },
    ephemeral_messages: { ...message, severity: "minor" },
    scheduled_messages: message,
    views: { text: viewText, place: ["user_id"], severity: "minor" },
    assistant_threads: {
      text: ({ title, status, prompts_title, prompts }) =>
        lines(title, status, prompts_title, ...prompts.map((prompt) => String(prompt.title))),
      severity: "minor",
    },
    canvases: {
      text: async ({ title, markdown }) => lines(title, await markdownText(markdown)),
      defaults: { access: {}, channel_id: null },
    },
    message_drafts: { text: ({ markdown }) => markdownText(markdown), place: ["channel_id"], severity: "minor" },
    channels: {
      text: async ({ channel_name, topic_text, purpose_text }, world) =>
        lines(channel_name, await plainText(topic_text, world), await plainText(purpose_text, world)),
      defaults: {
        is_private: ({ is_dm, is_gc }) => is_dm || is_gc,
        purpose_text: null,
        topic_text: ({ topic_text, purpose_text }) => (topic_text === purpose_text ? topic_text : null),
      },
      isDeleted: ({ is_archived }) => is_archived,
      place: ["is_dm", "is_gc"],
      severity: ({ before, after, columns }) =>
        !before && (after!.is_dm || after!.is_gc) ? "minor" : columns.includes("is_private") ? "severe" : undefined,
    },
    channel_members: {
      place: ["channel_id"],
      severity: ({ columns }) => onlyIn(columns, ["last_read", "is_open"]),
    },
    message_reactions: { place: ["message_id"], severity: "minor" },
    pins: { place: ["channel_id"], severity: ({ after }) => (after ? "minor" : "major") },
    bookmarks: {
      text: ({ title, link }) => linkText(title, link),
      severity: ({ before }) => (before ? "major" : "minor"),
    },
    reminders: {
      text: ({ text }, world) => plainText(text, world),
      defaults: { recurrence: null, completed_at: null, user_id: ({ creator_id }) => creator_id },
      severity: ({ before }) => (before ? "major" : "minor"),
    },
    usergroups: {
      text: ({ name, handle, description }) => lines(name, handle, description),
      defaults: { channel_ids: [] },
      isDeleted: ({ is_disabled }) => is_disabled,
    },
    usergroup_members: { place: ["usergroup_id"], severity: "major" },
    users: { severity: ({ columns }) => onlyIn(columns, ["presence", "snooze_until", "dnd_ended_at"]) },
    files: {
      text: async ({ title, content, encoding, content_hash }, world) => {
        const held = content_hash && encoding === "utf8" ? await world.bytes(content_hash) : undefined;
        return lines(title, encoding === "utf8" ? (held?.toString() ?? content) : "");
      },
    },
  },
  people: async (world) =>
    (await world.rows("users"))
      .filter(({ is_bot }) => !is_bot)
      .map(({ user_id, real_name, username, display_name, email }) => ({
        name: real_name ?? username,
        aliases: [user_id, username, display_name, email].flatMap((alias) => alias || []),
      })),
  destructiveWrites,
  proseOf,
  variantsOf,
};
