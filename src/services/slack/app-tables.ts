// What apps have beyond messages.
import { boolean, integer, json, text, time, type Tables } from "../../store/tables.js";

export const appTables = {
  /** An app's settings. A bot with no row here takes any command, shortcut, client id and secret. */
  apps: {
    key: ["user_id"],
    columns: {
      /** Its bot. */
      user_id: text({ references: "users" }),
      client_id: text({ nullable: true }),
      client_secret: text({ nullable: true }),
      /** For these three, null means any. */
      redirect_urls: json("textList")({ nullable: true }),
      /** With their slashes. */
      commands: json("textList")({ nullable: true }),
      /** Callback ids. */
      shortcuts: json("textList")({ nullable: true }),
      has_home_tab: boolean({ default: true }),
      rotates_tokens: boolean({ default: false }),
    },
  },

  /** Modals and Home tabs. A modal that was closed stays, so that a test can assert on it. */
  views: {
    key: ["view_id"],
    columns: {
      view_id: text(),
      /** `modal` or `home`. */
      type: text(),
      /** Who sees it. */
      user_id: text({ references: "users" }),
      /** The bot of the app that made it. */
      app_user_id: text({ references: "users" }),
      callback_id: text({ default: "" }),
      external_id: text({ default: "" }),
      private_metadata: text({ default: "" }),
      title: text({ nullable: true }),
      /** The labels of a modal's buttons. */
      submit: text({ nullable: true }),
      close: text({ nullable: true }),
      /** With the ids that Slack adds. */
      blocks: json("objectList")({ default: [] }),
      clear_on_close: boolean({ default: false }),
      notify_on_close: boolean({ default: false }),
      /** By block id, what the app said was wrong with the latest submission. */
      errors: json("textMap")({ default: {} }),
      /** What the person has entered, by block id and action id. */
      entered: json()({ default: {}, bookkeeping: true }),
      /** The modal below it in its stack. */
      previous_view_id: text({ nullable: true }),
      root_view_id: text({ nullable: true, bookkeeping: true }),
      is_open: boolean({ default: true, bookkeeping: true }),
      hash: text({ default: "", bookkeeping: true }),
      created_at: time(),
    },
  },

  /** What an assistant has set on a thread. */
  assistant_threads: {
    key: ["thread_ts"],
    columns: {
      thread_ts: text(),
      channel_id: text({ references: "channels" }),
      title: text({ nullable: true }),
      /** Empty once the app replies, or after two minutes. */
      status: text({ default: "" }),
      loading_messages: json("textList")({ default: [] }),
      prompts_title: text({ nullable: true }),
      /** Each has `title` and `message`. */
      prompts: json("objectList")({ default: [] }),
      status_set_at: time({ nullable: true, bookkeeping: true }),
    },
  },

  canvases: {
    key: ["canvas_id"],
    columns: {
      canvas_id: text(),
      user_id: text({ references: "users" }),
      title: text({ default: "" }),
      markdown: text({ default: "" }),
      /** The channel whose members may edit it, as a tab of theirs. */
      channel_id: text({ nullable: true, references: "channels" }),
      /** `read` or `write`, by the id of a user or a channel. */
      access: json("textMap")({ default: {} }),
      created_at: time(),
      updated_at: time({ nullable: true, bookkeeping: true }),
    },
  },

  /** Unsent messages, which the hosted MCP server makes. A person has one for each conversation or thread. */
  message_drafts: {
    key: ["draft_id"],
    columns: {
      draft_id: text(),
      user_id: text({ references: "users" }),
      channel_id: text({ references: "channels" }),
      parent_id: text({ nullable: true }),
      markdown: text(),
      created_at: time(),
    },
  },

  /** What a person did that an app is told of. */
  interactions: {
    key: ["trigger_id"],
    bookkeeping: true,
    columns: {
      trigger_id: text(),
      /** `slash_command`, or the payload's `type`. */
      type: text(),
      user_id: text({ references: "users" }),
      app_user_id: text({ references: "users" }),
      channel_id: text({ nullable: true, references: "channels" }),
      /** The message, perhaps ephemeral, that `replace_original` stands for. */
      message_id: text({ nullable: true }),
      view_id: text({ nullable: true }),
      payload: json()({ default: {} }),
      /** `fresh`, `used` or `lapsed`. */
      trigger_state: text({ default: "fresh" }),
      /** Of its `response_url`, and the number of posts that it has taken. */
      response_path: text({ nullable: true }),
      responses: integer({ default: 0 }),
      /** What the app answered to a `block_suggestion`. */
      options: json("objectList")({ default: [] }),
      stopwatch: integer({ default: 0 }),
      created_at: time(),
    },
  },

  /** Messages that are being streamed. */
  message_streams: {
    key: ["message_id"],
    bookkeeping: true,
    columns: { message_id: text(), stopwatch: integer({ default: 0 }) },
  },

  /** Authorization codes and refresh tokens that have not been used. */
  oauth_grants: {
    key: ["code"],
    bookkeeping: true,
    columns: {
      code: text(),
      /** `authorization_code` or `refresh_token`. */
      grant_type: text(),
      client_id: text(),
      redirect_uri: text({ nullable: true }),
      app_user_id: text({ references: "users" }),
      /** Who installed the app. */
      user_id: text({ references: "users" }),
      scopes: json("textList")({ default: [] }),
      user_scopes: json("textList")({ default: [] }),
      created_at: time(),
    },
  },

  deleted_files: { key: ["file_id"], bookkeeping: true, columns: { file_id: text() } },
} as const satisfies Tables;
