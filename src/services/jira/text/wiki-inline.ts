// Reads the wiki markup within one line. Whatever is not well formed is text, as in Jira.
import type { Mark, Node } from "./document.js";

export const EFFECTS: Readonly<Record<string, Mark>> = {
  "*": { type: "strong" },
  _: { type: "em" },
  "-": { type: "strike" },
  "+": { type: "underline" },
  "^": { type: "subsup", attrs: { type: "sup" } },
  "~": { type: "subsup", attrs: { type: "sub" } },
  "??": { type: "em" },
};

const COLOURS = new Map(
  Object.entries({
    red: "#ff0000",
    green: "#008000",
    blue: "#0000ff",
    orange: "#ffa500",
    gray: "#808080",
    white: "#ffffff",
  }),
);
const MOST_MARKS = 8;
const WORD = /[\p{L}\p{N}]/u;
const ADDRESS = /^(https?:\/\/|ftp:\/\/|mailto:)\S+$/i;
const TOKEN = new RegExp(
  [
    String.raw`(?<lineBreak>\\\\(?![^\s]*\\) ?)`,
    String.raw`\\(?<escaped>[-*_+^~?!#|[\]{}.:])`,
    String.raw`(?<backslash>&#92;)`,
    String.raw`\[(?<bracket>(?:\\[[\]]|[^[\]])+)\]`,
    String.raw`!(?<image>[^\s!|][^!|]{0,255}\.(?:png|jpe?g|gif|svg|webp))(?:\|[^!]{0,255})?!`,
    String.raw`(?<url>\bhttps?:\/\/[^\s[\]{}|<>"\\]*[^\s[\]{}|<>"\\.,;:!?)*_'])`,
    String.raw`(?<anchor>\{anchor:[^{}]*\})`,
    String.raw`(?<opener>\{\{|\{color(?::[^{}]*)?\}|\{[-*_+^~]\}|\?\?|[-*_+^~])`,
  ].join("|"),
  "gi",
);

const link = (href: string): Mark => ({ type: "link", attrs: { href } });
const withMark = (marks: readonly Mark[], mark: Mark | undefined): readonly Mark[] =>
  mark ? [...marks.filter(({ type }) => type !== mark.type), mark] : marks;

function addText(nodes: Node[], text: string, marks: readonly Mark[]): void {
  if (text === "") return;
  const isCode = marks.some(({ type }) => type === "code");
  const kept = marks.filter(({ type }) => !isCode || type === "code" || type === "link");
  const last = nodes.at(-1);
  if (last?.text !== undefined && JSON.stringify(last.marks ?? []) === JSON.stringify(kept)) last.text += text;
  else nodes.push({ type: "text", text, ...(kept.length > 0 && { marks: kept }) });
}

function markOf(opener: string): Mark | undefined {
  if (opener === "{{") return { type: "code" };
  if (!/^\{color/i.test(opener)) return EFFECTS[opener.replace(/[{}]/g, "")];
  const name = opener.slice(7, -1).toLowerCase();
  const color = /^#[0-9a-f]{6}$/.test(name) ? name : COLOURS.get(name);
  return color === undefined ? undefined : { type: "textColor", attrs: { color } };
}

/** Where the effect that opens before `from` closes, or -1. A bare sign closes only at the end of a word. */
function closing(line: string, closer: string, from: number): number {
  const isBare = !/[{}]/.test(closer);
  for (let at = line.indexOf(closer, from + +isBare); at !== -1; at = line.indexOf(closer, at + 1)) {
    if (line[at - 1] === "\\") continue;
    if (!isBare || (/\S/.test(line[at - 1]!) && !WORD.test(line[at + closer.length] ?? ""))) return at;
  }
  return -1;
}

function addBracket(nodes: Node[], inside: string, marks: readonly Mark[], depth: number): boolean {
  const mentioned = /^~accountid:(\S+)$/i.exec(inside)?.[1];
  const [first = "", second, style] = inside.split(/(?<!\\)\|/);
  const href = (second ?? first).trim();
  if (mentioned) nodes.push({ type: "mention", attrs: { id: mentioned } });
  else if (inside.startsWith("^")) addText(nodes, inside.slice(1), marks);
  else if (!ADDRESS.test(href) && !(second && /^[/#]\S*$/.test(href))) return false;
  else if (style?.startsWith("smart-")) nodes.push({ type: "inlineCard", attrs: { url: href } });
  else if (second && first) read(nodes, first, withMark(marks, link(href)), depth + 1);
  else addText(nodes, href.replace(/^mailto:/i, ""), withMark(marks, link(href)));
  return true;
}

function read(nodes: Node[], line: string, marks: readonly Mark[], depth: number): void {
  if (depth > MOST_MARKS) return addText(nodes, line, marks);
  const tokens = new RegExp(TOKEN);
  const inCode = marks.some(({ type }) => type === "code");
  // A closer that was not found once is not looked for again, which keeps the reading linear.
  const missing = new Set<string>();
  let done = 0;
  for (let token = tokens.exec(line); token; token = tokens.exec(line)) {
    const { lineBreak, escaped, backslash, bracket, image, url, opener } = token.groups!;
    addText(nodes, line.slice(done, token.index), marks);
    done = tokens.lastIndex;
    if (escaped ?? backslash) addText(nodes, escaped ?? "\\", marks);
    else if (inCode) addText(nodes, token[0], marks);
    else if (lineBreak) nodes.push({ type: "hardBreak" });
    else if (image) addText(nodes, image, marks);
    else if (url) addText(nodes, url, marks.some(({ type }) => type === "link") ? marks : [...marks, link(url)]);
    else if (bracket && !addBracket(nodes, bracket, marks, depth)) {
      addText(nodes, "[", marks);
      done = tokens.lastIndex = token.index + 1;
    } else if (opener) {
      const closer = opener === "{{" ? "}}" : /^\{color/i.test(opener) ? "{color}" : opener;
      const next = line[done] ?? " ";
      const opens =
        opener[0] === "{" || (!WORD.test(line[token.index - 1] ?? "") && /\S/.test(next) && next !== opener);
      const end = opens && !missing.has(closer) ? closing(line, closer, done) : -1;
      if (end === -1) {
        if (opens) missing.add(closer);
        addText(nodes, opener, marks);
      } else {
        read(nodes, line.slice(done, end), withMark(marks, markOf(opener)), depth + 1);
        done = tokens.lastIndex = end + closer.length;
      }
    }
  }
  addText(nodes, line.slice(done), marks);
}

export function readInline(line: string): Node[] {
  const nodes: Node[] = [];
  read(nodes, line, [], 0);
  return nodes;
}
