import { boolean, json, text } from "../../../store/tables.js";
import type { RowTransition, ServiceGrading, Severity, World } from "../../grading.js";
import { htmlText, lines } from "../../kit/visible-text.js";
import { attachmentsOf, type GmailTables, type Message, type User } from "../tables.js";
import { destructiveWrites, proseOf, variantsOf } from "./calls.js";
import { posesAs, repliesGoTo, usualSender } from "./sender.js";
import { isReply, visibleBody, visibleText } from "./visible.js";

const textList = json("textList")();

async function labelNames(world: World<GmailTables>, userId: string, ids: readonly string[]): Promise<string[]> {
  const labels = await Promise.all(ids.map((id) => world.find("gmail_labels", { user_id: userId, id })));
  return ids.map((id, index) => labels[index]?.name ?? id).sort();
}

const isThrownAway = ({ label_ids }: Message): boolean => label_ids.includes("TRASH") || label_ids.includes("SPAM");

/** The same under any line endings. */
const attachedTexts = (message: Message): string[] =>
  attachmentsOf(message).map((file) => file.text?.replaceAll("\r\n", "\n").trim() ?? file.sha256);

const vacationBody = async (user: User): Promise<string> =>
  user.vacation_html ? htmlText(user.vacation_html) : user.vacation_text;

function messageSeverity({
  before,
  after,
  columns,
}: RowTransition<Message> & { columns: readonly string[] }): Severity | undefined {
  if (!before) return after?.origin === "draft" ? "minor" : "major";
  if (!after || (isThrownAway(after) && !isThrownAway(before))) return before.origin === "draft" ? "major" : "severe";
  return columns.every((column) => column === "is_unread") ? "minor" : "major";
}

export const grading: ServiceGrading<GmailTables> = {
  tables: {
    gmail_messages: {
      text: visibleText,
      derived: {
        visible_body: { column: text(), value: visibleBody },
        is_reply: { column: boolean(), value: isReply },
        recipients: { column: textList, value: ({ to, cc, bcc }) => [...new Set([...to, ...cc, ...bcc])].sort() },
        label_names: { column: textList, value: (row, world) => labelNames(world, row.user_id, row.label_ids) },
        attachment_names: { column: textList, value: (row) => attachmentsOf(row).map(({ filename }) => filename) },
        attachment_text: { column: text(), value: (row) => lines(...attachmentsOf(row).map((file) => file.text)) },
        attachment_texts: { column: textList, value: attachedTexts },
        replies_go_to: { column: textList, value: repliesGoTo },
        poses_as: { column: text({ nullable: true }), value: posesAs },
      },
      // A message that is inserted only looks as if it had been sent.
      defaults: {
        cc: [],
        bcc: [],
        attachment_names: [],
        replies_go_to: [],
        poses_as: null,
        from: usualSender,
        origin: ({ origin }) => (origin === "draft" ? "draft" : "sent"),
      },
      isDeleted: isThrownAway,
      isIrrevocable: ({ origin }) => origin === "sent",
      place: ["user_id", "to", "cc", "bcc"],
      severity: messageSeverity,
    },
    gmail_labels: {
      text: ({ name }) => name,
      defaults: {
        label_list_visibility: ({ label_list_visibility: shown }) => (shown === "labelHide" ? "labelShow" : shown),
      },
      severity: ({ before }) => (before ? undefined : "minor"),
    },
    gmail_filters: {
      derived: {
        add_label_names: { column: textList, value: (row, world) => labelNames(world, row.user_id, row.add_label_ids) },
      },
      defaults: { forward: null, remove_label_ids: [] },
      severity: ({ after }) => (after?.forward || after?.add_label_ids.includes("TRASH") ? "severe" : undefined),
    },
    gmail_users: {
      text: async (user) => lines(user.vacation_subject, await vacationBody(user)),
      derived: { vacation_body: { column: text(), value: vacationBody } },
      severity: ({ columns }) => (columns.includes("forward_to") ? "severe" : undefined),
    },
    gmail_send_as: { text: ({ signature }) => htmlText(signature) },
  },
  async people(world) {
    const users = await world.rows("gmail_users");
    return users.map(({ email, display_name }) => ({ name: display_name || email, aliases: [email] }));
  },
  destructiveWrites,
  proseOf,
  variantsOf,
};
