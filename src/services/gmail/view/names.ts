import { isObject, textOf } from "../../../inspector/model/format.js";
import type { Path } from "../../../inspector/model/route.js";
import type { World } from "../../../inspector/model/world.js";
import type { Json, Row } from "../../../store/tables.js";

export const ALL_MAIL = "all";
export const FOLDERS = {
  INBOX: "Inbox",
  STARRED: "Starred",
  SENT: "Sent",
  DRAFT: "Drafts",
  [ALL_MAIL]: "All mail",
  SPAM: "Spam",
  TRASH: "Trash",
};

export const listOf = (value: Json | undefined): string[] => (Array.isArray(value) ? value.map(textOf) : []);

export function isIn(message: Row, folder: string): boolean {
  const labels = listOf(message.label_ids);
  const hidden = labels.find((id) => id === "SPAM" || id === "TRASH");
  return hidden ? folder === hidden : folder === ALL_MAIL || labels.includes(folder);
}

export const folderOf = (message: Row): string => Object.keys(FOLDERS).find((folder) => isIn(message, folder))!;

export const personIn = ({ names }: Row, address: string): string =>
  isObject(names) && Object.hasOwn(names, address) ? textOf(names[address]) : address;

export function nameOf(table: string, row: Row): string | undefined {
  if (table === "gmail_messages") return textOf(row.subject) || "(no subject)";
  if (table === "gmail_users") return textOf(row.display_name || row.email);
  return table === "gmail_send_as" ? textOf(row.email) : undefined;
}

export function pathOf(table: string, row: Row): Path | undefined {
  if (table === "gmail_messages") return [textOf(row.user_id), folderOf(row), textOf(row.thread_id)];
  return table === "gmail_labels" ? [textOf(row.user_id), textOf(row.id)] : undefined;
}

export function missingAt([user, folder, thread]: readonly string[], world: World): string | undefined {
  if (!world.find("gmail_users", user) && world.where("gmail_messages", "user_id", user).length === 0) return "mailbox";
  const labels = world.where("gmail_labels", "user_id", user).map(({ id }) => id);
  if (folder !== undefined && !Object.hasOwn(FOLDERS, folder) && !labels.includes(folder)) return "label";
  return thread !== undefined && world.where("gmail_messages", "thread_id", thread).length === 0
    ? "conversation"
    : undefined;
}
