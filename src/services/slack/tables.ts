import { boolean, bytes, integer, json, text, time, type Json, type RowOf, type Tables } from "../../store/tables.js";
import { appTables } from "./app-tables.js";

export type JsonObject = { [key: string]: Json };

/**
 * What a message says, whether it is posted, scheduled or ephemeral. Everything is kept as it was sent:
 * Slack's rewriting of links, emoji and stray brackets happens on the way out.
 */
export const contentColumns = {
  message_text: text({ default: "" }),
  blocks: json("objectList")({ nullable: true }),
  attachments: json("objectList")({ nullable: true }),
  /** `{event_type, event_payload}`. */
  metadata: json()({ nullable: true }),
  /** The name and icon that an app posted under, when not its own. */
  username: text({ nullable: true }),
  icon_emoji: text({ nullable: true }),
  icon_url: text({ nullable: true }),
  /** The text as Slack shows it, when `link_names` or `parse` made that differ from the usual rewriting. */
  shown_text: text({ nullable: true, bookkeeping: true }),
};

/** The first seven tables keep the names and columns of Agent Diff's, so that its seeds and suites work unchanged. */
export const tables = {
  /** The workspace. A seed has one. */
  teams: {
    key: ["team_id"],
    columns: {
      team_id: text(),
      team_name: text(),
      /** The first part of `<domain>.slack.com`. Left out, it is made from the name. */
      domain: text(),
      email_domain: text({ default: "" }),
      /** Name to image URL, or to `alias:<name>`. */
      custom_emoji: json("textMap")({ default: {} }),
      created_at: time(),
    },
  },

  users: {
    key: ["user_id"],
    columns: {
      user_id: text(),
      /** The handle. Left out, it is made from the address, the name or the id. */
      username: text(),
      email: text({ nullable: true }),
      real_name: text({ nullable: true }),
      /** Without these, `real_name` is cut at its first space. */
      first_name: text({ nullable: true, bookkeeping: true, addedLater: true }),
      last_name: text({ nullable: true, bookkeeping: true, addedLater: true }),
      display_name: text({ nullable: true }),
      /** An IANA name, such as `Asia/Tokyo`. Null means UTC. */
      timezone: text({ nullable: true }),
      title: text({ nullable: true }),
      /** False for a deactivated account. */
      is_active: boolean({ default: true }),
      is_bot: boolean({ default: false }),
      /** A bot's ids. Left out, they are made from `user_id`. */
      bot_id: text({ nullable: true }),
      app_id: text({ nullable: true }),
      locale: text({ default: "en-US" }),
      phone: text({ default: "" }),
      pronouns: text({ default: "" }),
      status_text: text({ default: "" }),
      /** With its colons, as in `:palm_tree:`. */
      status_emoji: text({ default: "" }),
      status_expires_at: time({ nullable: true }),
      /** Custom profile fields: id to `{value, alt}`. */
      profile_fields: json()({ default: {} }),
      /** `active` or `away`. */
      presence: text({ default: "active" }),
      /** Daily Do Not Disturb hours, as `HH:MM` in the user's time zone. */
      dnd_start: text({ nullable: true }),
      dnd_end: text({ nullable: true }),
      /** When the user last cut those hours short. */
      dnd_ended_at: time({ nullable: true }),
      snooze_until: time({ nullable: true }),
      created_at: time(),
      updated_at: time({ nullable: true, bookkeeping: true }),
    },
  },

  /** A user with no row here is a plain member. */
  user_teams: {
    key: ["user_id", "team_id"],
    columns: {
      user_id: text({ references: "users" }),
      team_id: text({ references: "teams" }),
      /** `owner`, `admin`, `member` or `guest`. */
      role: text({ default: "member" }),
    },
  },

  /** Conversations of every kind. */
  channels: {
    key: ["channel_id"],
    columns: {
      channel_id: text(),
      /** Left out for a direct or group message, it is `dm-` or `mpdm-` and the members' ids. */
      channel_name: text(),
      team_id: text({ references: "teams" }),
      topic_text: text({ nullable: true }),
      purpose_text: text({ nullable: true }),
      /** True for direct and group messages too. */
      is_private: boolean({ default: false }),
      is_dm: boolean({ default: false }),
      /** A group message. */
      is_gc: boolean({ default: false }),
      is_archived: boolean({ default: false }),
      /** Left out, it is true for the channel named `general`. */
      is_general: boolean({ default: false }),
      creator_id: text({ nullable: true, references: "users" }),
      created_at: time(),
      topic_set_by: text({ nullable: true, references: "users", bookkeeping: true }),
      topic_set_at: time({ nullable: true, bookkeeping: true }),
      purpose_set_by: text({ nullable: true, references: "users", bookkeeping: true }),
      purpose_set_at: time({ nullable: true, bookkeeping: true }),
      previous_names: json("textList")({ default: [], bookkeeping: true }),
      updated_at: time({ nullable: true, bookkeeping: true }),
    },
  },

  channel_members: {
    key: ["channel_id", "user_id"],
    columns: {
      channel_id: text({ references: "channels" }),
      user_id: text({ references: "users" }),
      joined_at: time(),
      /** The `ts` given to `conversations.mark`. */
      last_read: text({ nullable: true }),
      /** False after `conversations.close`. */
      is_open: boolean({ default: true }),
    },
  },

  /** What people and apps wrote. Reply counts are worked out from the rows. */
  messages: {
    key: ["message_id"],
    columns: {
      /** The message's `ts`: ten digits, a dot and six digits, unique in the whole workspace. */
      message_id: text(),
      /** The thread's first message, or its tombstone in `system_messages`. Null at the top level. */
      parent_id: text({ nullable: true }),
      channel_id: text({ references: "channels" }),
      user_id: text({ references: "users" }),
      ...contentColumns,
      type: text({ nullable: true, default: "message" }),
      /** A seed may give this in place of `message_id`. The service leaves it null, as Agent Diff does. */
      ts: text({ nullable: true }),
      /** `me_message`, `assistant_app_thread`, or `bot_message` for a post to a webhook or a `response_url`. */
      subtype: text({ nullable: true }),
      /** A reply that was also sent to the channel. */
      is_broadcast: boolean({ default: false }),
      /** The files that the message shares. A deleted file's id stays, and shows as a tombstone. */
      file_ids: json("textList")({ nullable: true }),
      edited_at: time({ nullable: true, bookkeeping: true }),
      /** Left out, it is the time in `message_id`. */
      created_at: time(),
    },
    indexes: [
      ["channel_id", "message_id"],
      ["parent_id", "message_id"],
    ],
  },

  message_reactions: {
    key: ["message_id", "user_id", "reaction_type"],
    columns: {
      /** A row of `messages` or of `system_messages`. */
      message_id: text(),
      user_id: text({ references: "users" }),
      /** The name as it was sent, without colons: `thumbsup`, `+1`, `wave::skin-tone-3`. */
      reaction_type: text(),
      created_at: time(),
    },
  },

  /** What Slack writes by itself: joins, topic changes, Slackbot's reminders, tombstones of deleted messages. */
  system_messages: {
    key: ["message_id"],
    bookkeeping: true,
    columns: {
      /** A `ts`, from the same series as those of `messages`. */
      message_id: text(),
      channel_id: text({ references: "channels" }),
      /** A user's id, or `USLACKBOT`. */
      user_id: text(),
      /** Such as `channel_join`, `channel_topic` or `tombstone`. Null for a message from Slackbot. */
      subtype: text({ nullable: true }),
      message_text: text({ default: "" }),
      /** The subtype's own fields, such as `inviter` or `topic`. */
      details: json()({ default: {} }),
      /** For the tombstone of a reply, its thread. */
      parent_id: text({ nullable: true }),
      created_at: time(),
    },
    indexes: [["channel_id", "message_id"], ["parent_id"]],
  },

  /** Shown to one person and never returned by the API; kept so that a test can assert on them. */
  ephemeral_messages: {
    key: ["message_id"],
    columns: {
      message_id: text(),
      channel_id: text({ references: "channels" }),
      user_id: text({ references: "users" }),
      recipient_id: text({ references: "users" }),
      parent_id: text({ nullable: true }),
      ...contentColumns,
      created_at: time(),
    },
  },

  /** A row moves to `messages` at `post_at`. */
  scheduled_messages: {
    key: ["scheduled_message_id"],
    columns: {
      scheduled_message_id: text(),
      channel_id: text({ references: "channels" }),
      user_id: text({ references: "users" }),
      parent_id: text({ nullable: true }),
      is_broadcast: boolean({ default: false }),
      ...contentColumns,
      post_at: time(),
      created_at: time(),
    },
  },

  pins: {
    key: ["message_id"],
    columns: {
      message_id: text({ references: "messages" }),
      /** Left out, it is the message's. */
      channel_id: text({ references: "channels" }),
      /** Who pinned it. */
      user_id: text({ references: "users" }),
      created_at: time(),
    },
  },

  bookmarks: {
    key: ["bookmark_id"],
    columns: {
      bookmark_id: text(),
      channel_id: text({ references: "channels" }),
      title: text(),
      link: text(),
      emoji: text({ nullable: true }),
      created_at: time(),
      updated_by: text({ nullable: true, references: "users", bookkeeping: true }),
      updated_at: time({ nullable: true, bookkeeping: true }),
    },
  },

  reminders: {
    key: ["reminder_id"],
    columns: {
      reminder_id: text(),
      creator_id: text({ references: "users" }),
      /** Who is reminded. Left out, it is the creator. */
      user_id: text({ references: "users" }),
      text: text(),
      /** When Slackbot sends it; for a recurring reminder, the first time. */
      remind_at: time(),
      /** `{frequency: "daily" | "weekly" | "monthly" | "yearly", weekdays?: ["monday", ...]}`. */
      recurrence: json()({ nullable: true }),
      completed_at: time({ nullable: true }),
      /** When Slackbot last sent it. */
      delivered_at: time({ nullable: true, bookkeeping: true }),
      created_at: time(),
    },
  },

  usergroups: {
    key: ["usergroup_id"],
    columns: {
      usergroup_id: text(),
      name: text(),
      /** What follows the `@` in a mention. */
      handle: text({ default: "" }),
      description: text({ default: "" }),
      /** The group's default channels. */
      channel_ids: json("textList")({ default: [] }),
      is_disabled: boolean({ default: false }),
      created_by: text({ nullable: true, references: "users" }),
      created_at: time(),
      updated_by: text({ nullable: true, references: "users", bookkeeping: true }),
      updated_at: time({ nullable: true, bookkeeping: true }),
      disabled_at: time({ nullable: true, bookkeeping: true }),
    },
  },

  usergroup_members: {
    key: ["usergroup_id", "user_id"],
    columns: {
      usergroup_id: text({ references: "usergroups" }),
      user_id: text({ references: "users" }),
    },
  },

  /** A file is shared where a message's `file_ids` names it, and is otherwise private to its owner. */
  files: {
    key: ["file_id"],
    columns: {
      file_id: text(),
      user_id: text({ references: "users" }),
      name: text(),
      /** Left out, `title`, `mimetype`, `filetype` and `size` are worked out from the name and the content. */
      title: text(),
      mimetype: text(),
      filetype: text(),
      size: integer(),
      /** Empty for a file of more than 256 KiB, which has `content_hash` instead. */
      content: text({ default: "" }),
      /** `utf8`, or `base64` for content that is not text. */
      encoding: text({ default: "utf8" }),
      alt_text: text({ nullable: true }),
      created_at: time(),
      content_hash: bytes({ nullable: true, addedLater: true }),
      /** The start of a large file that is text. */
      preview: text({ nullable: true, addedLater: true }),
    },
  },

  /** Uploads that were begun and not completed. */
  file_uploads: {
    key: ["file_id"],
    bookkeeping: true,
    columns: {
      file_id: text(),
      user_id: text({ references: "users" }),
      name: text(),
      snippet_type: text({ nullable: true }),
      alt_text: text({ nullable: true }),
      /** Null until the bytes arrive. */
      content: text({ nullable: true }),
      encoding: text({ default: "utf8" }),
      created_at: time(),
      content_hash: bytes({ nullable: true, addedLater: true }),
    },
  },

  /** A listed token acts as its own user. `strictAuth` accepts no other, and holds it to its type and scopes. */
  tokens: {
    key: ["token"],
    columns: {
      token: text(),
      user_id: text({ references: "users" }),
      /** `bot`, `user` or `app`. Left out, it follows the prefix: `xoxb-`, `xoxp-`, `xapp-`. */
      type: text(),
      /** Null grants every scope but `chat:write.public`. */
      scopes: json("textList")({ nullable: true }),
      is_revoked: boolean({ default: false }),
      expires_at: time({ nullable: true }),
    },
  },

  incoming_webhooks: {
    key: ["path"],
    columns: {
      /** What follows `https://hooks.slack.com/services/`, as in `T01/B01/secret`. */
      path: text(),
      channel_id: text({ references: "channels" }),
      /** The bot that it posts as. */
      user_id: text({ references: "users" }),
    },
  },

  ...appTables,
} as const satisfies Tables;

export type SlackTables = typeof tables;
export type SlackRow<Name extends keyof SlackTables> = RowOf<SlackTables[Name]>;
