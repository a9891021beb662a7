import { boolean, bytes, integer, json, text, time, type RowOf, type Tables } from "../../store/tables.js";
import { tokensTable, uploadsTable } from "../google/tables.js";

const owner = text({ references: "gmail_users" });
const list = json("textList")({ default: [] });

export const tables = {
  gmail_users: {
    key: ["id"],
    unique: [["email"]],
    columns: {
      id: text(),
      email: text(),
      display_name: text({ default: "" }),
      /** Further addresses that reach this mailbox. One that several users have is a group's. */
      aliases: list,
      is_active: boolean({ default: true }),
      vacation_enabled: boolean({ default: false }),
      vacation_subject: text({ default: "" }),
      vacation_text: text({ default: "" }),
      vacation_html: text({ default: "" }),
      vacation_start: time({ nullable: true }),
      vacation_end: time({ nullable: true }),
      vacation_contacts_only: boolean({ default: false }),
      vacation_domain_only: boolean({ default: false }),
      /** The verification status of each address that mail may be forwarded to. */
      forwarding_addresses: json("textMap")({ default: {} }),
      forward_to: text({ nullable: true }),
      forward_disposition: text({ nullable: true }),
      /** The settings for `imap`, `pop` and `language`, as the API gives them. */
      preferences: json()({ default: {} }),
    },
  },
  /** One mailbox's copy of a message. */
  gmail_messages: {
    key: ["id"],
    indexes: [["user_id", "date", "id"], ["thread_id"]],
    invertedIndex: ["search_text", "label_ids", "is_unread"],
    columns: {
      id: text(),
      user_id: owner,
      thread_id: text(),
      /** How it got here: `sent`, `received`, `draft` or `inserted`. */
      origin: text({ default: "received" }),
      draft_id: text({ nullable: true }),
      date: time(),
      /** Bare addresses, in lower case. */
      from: text({ default: "" }),
      to: list,
      cc: list,
      bcc: list,
      subject: text({ default: "" }),
      /** The plain text or, where there is none, the text of the HTML. */
      body_text: text({ default: "" }),
      body_html: text({ nullable: true }),
      attachments: json("objectList")({ default: [] }),
      /** Sorted. UNREAD is kept apart, so that a spec can allow reading a message without allowing anything else. */
      label_ids: list,
      is_unread: boolean({ default: false }),
      /** The Message-ID header, which all copies share. */
      message_id: text(),
      in_reply_to: text({ nullable: true }),
      references: list,
      /** Display names, by address. */
      names: json("textMap")({ default: {}, bookkeeping: true }),
      /** Other headers that matter here, such as Reply-To and List-Id. */
      headers: json("textMap")({ default: {} }),
      /** The message as it was sent. Where it is null, the message is composed from the columns when it is read. */
      raw: bytes({ nullable: true, bookkeeping: true }),
      /** What follows `raw` in a large message, so that copies which differ in their headers alone share it. */
      raw_body: bytes({ nullable: true, bookkeeping: true }),
      size_estimate: integer({ bookkeeping: true }),
      search_text: text({ bookkeeping: true }),
    },
  },
  /** Users' own labels. The system's have no rows. */
  gmail_labels: {
    key: ["user_id", "id"],
    columns: {
      user_id: owner,
      id: text(),
      name: text(),
      message_list_visibility: text({ default: "show" }),
      label_list_visibility: text({ default: "labelShow" }),
      text_color: text({ nullable: true }),
      background_color: text({ nullable: true }),
    },
  },
  gmail_filters: {
    key: ["id"],
    columns: {
      id: text(),
      user_id: owner,
      /** As the API gives them. */
      criteria: json()(),
      add_label_ids: list,
      remove_label_ids: list,
      forward: text({ nullable: true }),
    },
  },
  gmail_send_as: {
    key: ["user_id", "email"],
    columns: {
      user_id: owner,
      email: text(),
      display_name: text({ default: "" }),
      reply_to: text({ default: "" }),
      signature: text({ default: "" }),
      is_default: boolean({ default: false }),
      treat_as_alias: boolean({ default: true }),
      is_verified: boolean({ default: true }),
    },
  },
  gmail_history: {
    key: ["user_id", "id"],
    indexes: [["message_id"]],
    bookkeeping: true,
    columns: {
      user_id: owner,
      id: integer(),
      /** As `historyTypes` names it. */
      type: text(),
      message_id: text(),
      thread_id: text(),
      /** The message's labels afterwards, and those that were added or removed. */
      label_ids: list,
      changed_label_ids: list,
    },
  },
  gmail_tokens: tokensTable("gmail_users"),
  gmail_uploads: uploadsTable,
} as const satisfies Tables;

export type GmailTables = typeof tables;
export type GmailRow<Name extends keyof GmailTables> = RowOf<GmailTables[Name]>;
export type User = GmailRow<"gmail_users">;
export type Message = GmailRow<"gmail_messages">;

/** An item of a message's `attachments`. */
export type Attachment = {
  filename: string;
  mime_type: string;
  size: number;
  sha256: string;
  /** Of a text file. It is the content itself where the message has no `raw`. */
  text?: string;
  /** The content of any other file, where the message has no `raw`. */
  base64?: string;
};

/** What all copies of a message have in common. */
export type Content = Omit<Message, "id" | "user_id" | "thread_id" | "origin" | "draft_id" | "label_ids" | "is_unread">;

export const attachmentsOf = ({ attachments }: Pick<Message, "attachments">): Attachment[] =>
  attachments as Attachment[];
