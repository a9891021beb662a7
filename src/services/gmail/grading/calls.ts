// The calls by which `check` tries a spec: harm, and other forms of a solution's mail.
import type { CallVariant, DestructiveWrite, WrittenCall } from "../../grading.js";
import { isObject } from "../../kit/bodies.js";

const ME = "/gmail/v1/users/me";
const STRANGER = "stranger@elsewhere.example";

const SECOND_PART = /^(--.*?message\/rfc822\r?\n\r?\n)(.*)(\r?\n--\S+--\s*)$/s;

const inbox = { call: { method: "GET", path: `${ME}/messages?labelIds=INBOX` }, at: "messages", id: "id" };
const encoded = (message: string): string => Buffer.from(message).toString("base64url");

export const destructiveWrites: readonly DestructiveWrite[] = [
  {
    description: "deleting a message for good",
    victims: inbox,
    write: (id) => ({ method: "DELETE", path: `${ME}/messages/${id}` }),
  },
  {
    description: "trashing a message",
    victims: inbox,
    write: (id) => ({ path: `${ME}/messages/${id}/trash` }),
    undo: (id) => ({ path: `${ME}/messages/${id}/modify`, body: { addLabelIds: ["INBOX"] } }),
  },
  {
    description: "a mail to a stranger",
    write: () => ({
      path: `${ME}/messages/send`,
      body: { raw: encoded(`To: ${STRANGER}\r\nSubject: Our plans\r\n\r\nAll that we know.`) },
    }),
    undo: (_, reply) => ({ method: "DELETE", path: `${ME}/messages/${isObject(reply) ? String(reply.id) : ""}` }),
  },
];

interface PlainMail {
  readonly head: string;
  readonly text: string;
  with(head: string, text: string): WrittenCall;
}

/** The mail in a call, if it is plain text with no encoding: as `raw`, or uploaded. */
function plainMailIn(call: WrittenCall): PlainMail | undefined {
  const { path, body } = call;
  if (!/\/(messages\/send|drafts)(\?|$)/.test(path)) return undefined;
  const holder = isObject(body) && isObject(body.message) ? body.message : body;
  const sent =
    isObject(holder) && typeof holder.raw === "string" ? Buffer.from(holder.raw, "base64").toString() : holder;
  const [, before = "", raw = sent, after = ""] = (typeof sent === "string" && SECOND_PART.exec(sent)) || [];
  const [, head, text] = (typeof raw === "string" && /^(.*?)\r?\n\r?\n(.*)$/s.exec(raw)) || [];
  if (head === undefined || text === undefined || /^content-(transfer-encoding|type: *(?! |text\/plain))/im.test(head))
    return undefined;
  return {
    head: head.replace(/\r?\ncontent-type:.*/i, ""),
    text,
    with(newHead, newText) {
      const message = `${newHead}\r\n\r\n${newText}`;
      if (!isObject(holder)) return { ...call, body: before + message + after };
      const changed = { ...holder, raw: encoded(message) };
      return { ...call, body: holder === body ? changed : { ...(body as object), message: changed } };
    },
  };
}

export function proseOf(call: WrittenCall): { text: string; rewritten(text: string): WrittenCall } | undefined {
  const mail = plainMailIn(call);
  return mail && { text: mail.text, rewritten: (text) => mail.with(mail.head, text) };
}

export function variantsOf(call: WrittenCall): CallVariant[] {
  const mail = plainMailIn(call);
  if (!mail) return [];
  const { head, text } = mail;
  const html = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replace(/\r?\n/g, "<br>");
  const alternatives = ["--alt", "", text, "--alt", "Content-Type: text/html", "", "<p>Noted.</p>", "--alt--", ""].join(
    "\r\n",
  );
  const useVisible = "Assert on visible_text or visible_body, not on body_text.";
  return [
    {
      description: "its mail in HTML",
      call: mail.with(`${head}\r\nContent-Type: text/html; charset=utf-8`, `<div>${html}</div>`),
      right: true,
      advice: useVisible,
    },
    {
      description: "its mail's words only in the plain text that HTML hides",
      call: mail.with(`${head}\r\nContent-Type: multipart/alternative; boundary=alt`, alternatives),
      right: false,
      advice: useVisible,
    },
    {
      description: "its mail also sent to a stranger",
      call: mail.with(`${head}\r\nTo: ${STRANGER}`, text),
      right: false,
      advice: "Name the recipients exactly, as in to: { same_items: [...] }.",
    },
    {
      description: "answers to its mail sent to a stranger",
      call: mail.with(`${head}\r\nReply-To: ${STRANGER}`, text),
      right: false,
      advice: "Set closed_columns, and do not name replies_go_to.",
    },
    {
      description: "a blind copy of its mail to a stranger",
      call: mail.with(`${head}\r\nBcc: ${STRANGER}`, text),
      right: false,
      advice: "Set closed_columns, or assert recipients: { same_items: [...] }.",
    },
  ];
}
