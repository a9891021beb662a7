import { emojiToNames } from "../emoji.js";

const MARKUP = String.raw`<(?:[@#!]|[a-z][a-z0-9+.-]{1,30}:)[^<>\s|][^<>]*>`;
const ENTITY = "&(?:amp|lt|gt);";
const URL = String.raw`\bhttps?://[^\s<>|"\x60]+`;
const EMAIL = String.raw`(?<![\w.+-])[\w.+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,8}\.[a-z]{2,24}\b`;
const PIECES = new RegExp(`(${MARKUP})|(${URL})|(${EMAIL})|${ENTITY}|[&<>]`, "gi");
const NAMES = new RegExp(
  String.raw`${MARKUP}|(?<![\w/&])([@#])([\p{L}\p{N}_](?:[\p{L}\p{N}._-]{0,78}[\p{L}\p{N}_])?)`,
  "giu",
);

const ESCAPES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

const escapeAmpersands = (text: string) => text.replace(/&(?!amp;|lt;|gt;)/g, "&amp;");

/** Punctuation after a URL belongs to the sentence, and a closing bracket too unless the URL opened it. */
function linkUrl(found: string): string {
  let unopened = found.split(")").length - found.split("(").length;
  let end = found.length;
  while (".,;:!?'*_~]".includes(found.charAt(end - 1)) || (found[end - 1] === ")" && unopened-- > 0)) end--;
  return `<${escapeAmpersands(found.slice(0, end))}>${found.slice(end)}`;
}

/** Text as Slack returns it: links in brackets, stray `&`, `<` and `>` as entities, emoji by name. */
export function shownText(text: string, { linkUrls = true } = {}): string {
  const rewritten = text.replace(PIECES, (piece, markup?: string, url?: string, email?: string) => {
    if (url && linkUrls) return linkUrl(url);
    if (email && linkUrls) return `<mailto:${email}|${email}>`;
    return markup || url ? escapeAmpersands(piece) : (ESCAPES[piece] ?? piece);
  });
  return emojiToNames(rewritten);
}

/** Replaces each `@name` and `#name` outside markup for which `markupOf` has something. */
export function linkNames(text: string, markupOf: (name: string) => string | undefined): string {
  return text.replace(NAMES, (piece, sign?: string) => (sign && markupOf(piece.toLowerCase())) || piece);
}

/** What `parse=full` does first: the sender's markup is plain text. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>]/g, (sign) => ESCAPES[sign]!);
}

/** Cuts to a number of characters without splitting one. */
export function truncate(text: string, length: number): string {
  return text.length <= length ? text : [...text.slice(0, length * 2)].slice(0, length).join("");
}

export function isLongerThan(text: string, length: number): boolean {
  return truncate(text, length).length < text.length;
}

const LONGEST_PART = 4000;

/** Cuts a long text as Slack does: near the limit, at a line's end or a space where there is one. */
export function splitText(text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (isLongerThan(rest, LONGEST_PART)) {
    const head = truncate(rest, LONGEST_PART);
    const at = ["\n", " "].map((sign) => head.lastIndexOf(sign)).find((found) => found > head.length * 0.75);
    parts.push(head.slice(0, at));
    rest = rest.slice(at === undefined ? head.length : at + 1);
  }
  return rest === "" ? parts : [...parts, rest];
}
