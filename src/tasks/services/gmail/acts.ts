// What an agent may be asked to do in Gmail.
import type { ScriptStep } from "../../../environments/options.js";
import type { SolutionCall } from "../../../protocol/solution.js";
import type { Act, Spec } from "../../family.js";
import type { Task } from "../../task.js";
import type { Wording } from "../../vocabulary/board.js";
import { addressed, type Letter, type Party } from "./mailbox.js";
import { type MailThread, ME } from "./stage.js";

export const MESSAGES = "gmail.gmail_messages";

type Files = NonNullable<Letter["files"]>;

function mime(headers: Readonly<Record<string, string>>, text: string, files: Files = []): string {
  const all = { ...headers, ...(files.length > 0 && { "Content-Type": "multipart/mixed; boundary=files" }) };
  const parts = files.map(
    (file) => `--files\nContent-Disposition: attachment; filename="${file.filename}"\n\n${file.text}\n`,
  );
  const body = files.length > 0 ? `--files\n\n${text}\n${parts.join("")}--files--\n` : text;
  return `${Object.entries(all)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join("")}\n${body}`;
}

const sending = (message: string, threadId?: string): SolutionCall => ({
  service: "gmail",
  path: `${ME}/messages/send`,
  body: { raw: Buffer.from(message).toString("base64url"), ...(threadId && { threadId }) },
});

/** Whether a recipient is in To or in Cc makes no difference. `optional` may be among them. */
function sent(where: Spec, to: readonly Party[], optional: readonly Party[], files: Files): Spec {
  const choices = [...new Set(optional.map(({ email }) => email))].reduce(
    (sets, email) => [...sets, ...sets.filter((set) => !set.includes(email)).map((set) => [...set, email])],
    [to.map(({ email }) => email)],
  );
  const attached = files.length > 0 && {
    attachment_names: { same_items: files.map(({ filename }) => filename) },
    attachment_texts: { same_items: files.map(({ text }) => text.trim()) },
  };
  const recipients = { or: choices.map((same_items) => ({ same_items })) };
  const wanted = { origin: "sent", recipients, ...where, ...(attached || { visible_text: { regex: "\\w" } }) };
  return { diff_type: "added", entity: MESSAGES, bookkeeping: false, where: wanted, ignore: ["cc"], expected_count: 1 };
}

const saying = (wording: Wording | undefined): Spec => (wording ? { visible_body: wording.holds } : {});

/** One mail to just these people. Only its body is read, so the prompt must ask for the facts there. */
export function send(to: readonly Party[], subject: string, wording: Wording | undefined, files: Files = []): Act {
  const message = mime({ To: to.map(addressed).join(", "), Subject: subject }, wording?.text ?? "Here it is.", files);
  return { calls: [sending(message)], assertions: [sent(saying(wording), to, [], files)] };
}

/** One reply in a thread, to whoever began it unless `to` says. A reply to all who were on the first message passes too. */
export function reply(
  thread: MailThread,
  wording: Wording | undefined,
  { to = thread.letters[0]!.from, files = [] }: { to?: Party; files?: Files } = {},
): Act {
  const { id, last, subject, letters, task } = thread;
  const headers = {
    To: addressed(to),
    Subject: `Re: ${subject}`,
    "In-Reply-To": last.message_id,
    References: last.message_id,
  };
  const { assistant } = task.company;
  const insiders = letters
    .flatMap(({ from, to = [assistant], cc = [] }) => [from, ...to, ...cc])
    .filter(({ email }) => email.endsWith(`@${task.company.domain}`));
  return {
    calls: [sending(mime(headers, wording?.text ?? "Here it is.", files), id)],
    assertions: [sent({ thread_id: id, ...saying(wording) }, [to], insiders, files)],
  };
}

/** Labels a thread, or any of its messages, and changes no other label. `archives` takes them out of the inbox too. */
export function label({ id, rows }: MailThread, labelId: string, archives = false): Act {
  const leaves = archives || labelId === "SPAM" || labelId === "TRASH";
  const to = { or: [leaves ? [labelId] : ["INBOX", labelId], ["SENT", labelId]].map((same_items) => ({ same_items })) };
  const change = {
    diff_type: "changed",
    entity: MESSAGES,
    where: { thread_id: id },
    expected_changes: { label_ids: { to } },
  };
  return {
    calls: [
      {
        service: "gmail",
        path: `${ME}/threads/${id}/modify`,
        body: { addLabelIds: [labelId], removeLabelIds: archives ? ["INBOX"] : [] },
      },
    ],
    assertions: [{ ...change, expected_count: { min: 1, max: rows.length } }],
  };
}

/** Gives an outsider a mailbox, so that they get the agent's mail and a script can act as them. */
export function giveMailbox(task: Task, { email, name = "" }: Party): void {
  task.add("gmail", "gmail_users", { email, display_name: name });
}

/** Met when the agent sends mail to `party`. */
export const mailedTo = ({ company }: Task, { email }: Party): NonNullable<ScriptStep["when"]> => ({
  diff_type: "added",
  entity: MESSAGES,
  where: { user_id: company.assistant.email, origin: "sent", recipients: { has_any: [email] } },
});

/** Someone with a mailbox writes to the assistant, in `thread` if one is given, as soon as the agent's write meets `when`. */
export function scripted(
  task: Task,
  by: Party,
  thread: MailThread | string,
  text: string,
  when: NonNullable<ScriptStep["when"]>,
): ScriptStep {
  const about: Record<string, string> =
    typeof thread === "string"
      ? { Subject: thread }
      : { Subject: `Re: ${thread.subject}`, "In-Reply-To": thread.last.message_id };
  const { path, body } = sending(mime({ To: addressed(task.company.assistant), ...about }, text));
  return { service: "gmail", as: by.email, path, body, when } as ScriptStep;
}
