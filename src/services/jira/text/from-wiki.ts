// Reads Jira's wiki markup into a document.
import { PANELLED, QUOTED, type Node } from "./document.js";
import { readInline } from "./wiki-inline.js";

const MACRO = /(?<![\\{])\{(code|noformat|quote|panel|info|note|tip|warning)(?::([^{}\n]*))?\}/g;
const LIST_ITEM = /^([*#]{1,8}|-)[ \t]+(.*)$/s;
const HEADING = /^h([1-6])\.[ \t]+(.*)$/s;
/** A cell runs to the next bar that is outside a link's brackets. */
const CELL = /(\|\|?)((?:\\.|\[[^[\]]*\]|[^|])*)/gs;

const paragraph = (line: string): Node => ({ type: "paragraph", content: readInline(line) });

function addListItem(blocks: Node[], signs: string, line: string): void {
  let siblings = blocks;
  for (const [depth, sign] of [...signs].entries()) {
    const type = sign === "#" ? "orderedList" : "bulletList";
    const isLast = depth === signs.length - 1;
    const open = siblings.at(-1)?.type;
    if (isLast ? open !== type : !open?.endsWith("List")) siblings.push({ type, content: [] });
    const items = siblings.at(-1)!.content!;
    if (isLast || items.length === 0) items.push({ type: "listItem", content: [paragraph(isLast ? line : "")] });
    siblings = items.at(-1)!.content!;
  }
}

function rowOf(line: string): Node {
  const cells = [...line.matchAll(CELL)].filter(([, , text], index, all) => text || index < all.length - 1);
  const content = cells.map(([, bars, text]) => ({
    type: bars === "||" ? "tableHeader" : "tableCell",
    content: [paragraph(text!.trim())],
  }));
  return { type: "tableRow", content };
}

function lastParagraph(node: Node | undefined): Node | undefined {
  if (!node || node.type === "paragraph") return node;
  return /List$|^listItem$/.test(node.type) ? lastParagraph(node.content!.at(-1)) : undefined;
}

/** The blocks of lines that no blank line parts. */
function readRun(lines: readonly string[]): Node[] {
  const blocks: Node[] = [];
  for (const line of lines) {
    const [heading, item, last] = [HEADING.exec(line), LIST_ITEM.exec(line), blocks.at(-1)];
    if (heading) blocks.push({ ...paragraph(heading[2]!), type: "heading", attrs: { level: Number(heading[1]) } });
    else if (item) addListItem(blocks, item[1]!, item[2]!);
    else if (line.startsWith("bq. ")) blocks.push({ type: "blockquote", content: [paragraph(line.slice(4))] });
    else if (/^-{4,5}$/.test(line)) blocks.push({ type: "rule" });
    else if (line.startsWith("|") && last?.type === "table") last.content!.push(rowOf(line));
    else if (line.startsWith("|")) blocks.push({ type: "table", content: [rowOf(line)] });
    else if (lastParagraph(last)) lastParagraph(last)!.content!.push({ type: "hardBreak" }, ...readInline(line));
    else blocks.push(paragraph(line));
  }
  return blocks;
}

function readLines(text: string): Node[] {
  const lines = text.split("\n").map((line) => line.trim());
  const runs = lines.join("\n").split(/\n{2,}/);
  return runs.flatMap((run) => readRun(run.split("\n").filter(Boolean)));
}

/** Markup nests more freely than a document does, so what a box cannot hold is unwrapped. */
function fitted(parent: string, node: Node): Node[] {
  if ((parent === "panel" ? PANELLED : QUOTED).includes(node.type)) return [node];
  if (node.type === "heading") return [{ type: "paragraph", content: node.content }];
  if (node.type !== "tableRow") return (node.content ?? []).flatMap((child) => fitted(parent, child));
  const bar = { type: "text", text: " | " };
  return [
    { type: "paragraph", content: node.content!.flatMap((cell) => [bar, ...cell.content![0]!.content!]).slice(1) },
  ];
}

function readMacro(name: string, parameters: string, body: string): Node {
  if (name === "code" || name === "noformat") {
    const text = body.replace(/^\n|\n$/g, "");
    const language = /^(?:language=)?([\w+#-]+)(\||$)/.exec(parameters)?.[1];
    return { type: "codeBlock", attrs: language ? { language } : {}, content: text ? [{ type: "text", text }] : [] };
  }
  const type = name === "quote" ? "blockquote" : "panel";
  const title = /(?:^|\|)title=([^|]+)/.exec(parameters)?.[1];
  const blocks = [...(title ? [paragraph(title)] : []), ...readBlocks(body)].flatMap((node) => fitted(type, node));
  const content = blocks.length > 0 ? blocks : [paragraph("")];
  return type === "panel"
    ? { type, attrs: { panelType: name === "panel" ? "info" : name }, content }
    : { type, content };
}

// A macro ends at the next of its name, so macros nest no deeper than there are names.
function readBlocks(text: string): Node[] {
  const parts: Node[][] = [];
  const macros = new RegExp(MACRO);
  const unclosed = new Set<string>();
  let done = 0;
  for (let macro = macros.exec(text); macro; macro = macros.exec(text)) {
    const [, name = "", parameters = ""] = macro;
    const end = unclosed.has(name) ? -1 : text.indexOf(`{${name}}`, macros.lastIndex);
    if (end === -1) {
      unclosed.add(name);
      continue;
    }
    parts.push(readLines(text.slice(done, macro.index)), [
      readMacro(name, parameters, text.slice(macros.lastIndex, end)),
    ]);
    done = macros.lastIndex = end + name.length + 2;
  }
  return [...parts, readLines(text.slice(done))].flat();
}

export function fromWiki(markup: string): Node {
  return { type: "doc", version: 1, content: readBlocks(markup.replace(/\r\n?/g, "\n")) };
}
