// A message's `search_text`: its words in order, so that a phrase is a substring and the inverted index knows each word.
import { createHash } from "node:crypto";
import { normalized } from "../../kit/normal-forms.js";
import { attachmentsOf, type Content } from "../tables.js";

/** Of the body, and of the text of attachments. */
const SEARCHED_CHARACTERS = 32_000;
const LONGEST_WORD = 64;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{Extended_Pictographic}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, "gu");

/** A word of one of these fields is stored a second time, behind the field's mark. */
export const MARKS = { from: "f:", to: "t:", cc: "c:", bcc: "b:", subject: "s:", filename: "n:", list: "l:" } as const;
export const HAS_ATTACHMENT = "has:attachment";
export const AUTOMATIC = "is:automatic";

/** Without case or accents. In scripts that have no spaces, each character is a word. */
export function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  const words = /^[\t-~]*$/.test(lower)
    ? lower.match(/[a-z0-9]+/g)
    : normalized(lower, "NFKD")
        .replace(/[\u0300-\u036f]|\ufe0f|\p{Cf}/gu, "")
        .toLowerCase()
        .match(WORD);
  return (words ?? []).map((word) => (word.length > LONGEST_WORD ? [...word].slice(0, LONGEST_WORD).join("") : word));
}

/** Stands for a Message-ID, with or without its angle brackets. */
export const messageIdWord = (id: string): string =>
  `m:${createHash("sha1")
    .update(id.replace(/[<>\s]/g, ""))
    .digest("base64url")
    .slice(0, 14)}`;

/** `htmlText` is what the HTML says, where that is not `body_text`. */
export function searchTextOf(content: Omit<Content, "search_text" | "size_estimate">, htmlText = ""): string {
  const files = attachmentsOf(content);
  const people = (addresses: readonly string[]): string[] =>
    addresses.flatMap((address) => [address, Object.hasOwn(content.names, address) ? content.names[address]! : ""]);
  const fields: [string, string[]][] = [
    [MARKS.from, people([content.from])],
    [MARKS.to, people(content.to)],
    [MARKS.cc, people(content.cc)],
    [MARKS.bcc, people(content.bcc)],
    [MARKS.subject, [content.subject]],
    [MARKS.filename, files.map(({ filename }) => filename)],
    [MARKS.list, [content.headers["List-Id"] ?? ""]],
  ];
  const runs = [messageIdWord(content.message_id)];
  if (files.length > 0) runs.push(HAS_ATTACHMENT);
  if (content.headers["Auto-Submitted"]) runs.push(AUTOMATIC);
  for (const [mark, texts] of fields) {
    for (const words of texts.map((text) => wordsOf(text.slice(0, 1000)))) {
      if (words.length > 0) runs.push(`${mark}${words.join(` ${mark}`)} ${words.join(" ")}`);
    }
  }
  for (const text of new Set([content.body_text, htmlText, files.map(({ text = "" }) => text).join("\n")])) {
    const words = wordsOf(text.slice(0, SEARCHED_CHARACTERS));
    if (words.length > 0) runs.push(words.join(" "));
  }
  return ` ${runs.join(" | ")} `;
}
