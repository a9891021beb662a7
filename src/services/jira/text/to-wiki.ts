// Writes a document as wiki markup that reads back as the same visible text.
import { attribute, labelOf, linkOf, type Mark, type Node } from "./document.js";
import { EFFECTS, readInline } from "./wiki-inline.js";

const LIKE_A_BLOCK = /^([ \t]*)(?:([*#]+[ \t]|-[ \t]|-{4}|\|)|(h[1-6]|bq)(?=\.[ \t]))/gm;
const WORD = /[\p{L}\p{N}]/u;

const noName = (): undefined => undefined;
const escapeAll = (text: string): string =>
  text.replaceAll("\\", "&#92;").replace(/[-*_+^~?!|[\]{}]|(?<=https?):/gi, "\\$&");

/** Text that stands alone is escaped only if it would otherwise be read as markup. */
function escaped(text: string, isAlone: boolean): string {
  const isSafe = isAlone ? !/[{|\\\n]/.test(text) : !/[*_+^~|[\]{}\\]|\?\?|\B-|-\B|![^\s]/.test(text);
  const reading = isSafe ? readInline(text).map((node) => node.text ?? "\0") : [];
  return isSafe && reading.join("") === text ? text : escapeAll(text);
}

const signOf = (mark: Mark): string | undefined =>
  Object.keys(EFFECTS).find(
    (sign) => EFFECTS[sign]!.type === mark.type && attribute(EFFECTS[sign]!, "type") === attribute(mark, "type"),
  );

function marked(node: Node, text: string, touchesWord: boolean): string {
  const words = text.trim();
  if (words === "") return text;
  // In bold, a leading # would make the line look like a nested list.
  let markup = escaped(words, false).replace(/^#/, "\\#");
  const href = linkOf(node)?.replace(/[\s|[\]]/g, encodeURIComponent);
  for (const mark of node.marks ?? []) {
    const sign = signOf(mark);
    if (mark.type === "code") markup = `{{${markup}}}`;
    else if (mark.type === "textColor") markup = `{color:${attribute(mark, "color")}}${markup}{color}`;
    else if (sign) markup = touchesWord ? `{${sign}}${markup}{${sign}}` : `${sign}${markup}${sign}`;
  }
  if (href) markup = href === words ? `[${href}]` : `[${markup}|${href}]`;
  return text.replace(words, () => markup);
}

function inline(nodes: readonly Node[] = []): string {
  const touches = (node: Node | undefined, at: number): boolean =>
    node !== undefined && (node.marks !== undefined || WORD.test(node.text?.at(at) ?? ""));
  const parts = nodes.map((node, index) => {
    if (node.type === "hardBreak") return "\n";
    if (node.type === "mention") return `[~accountid:${attribute(node, "id")}]`;
    if (node.type === "inlineCard") return card(node);
    const lines = (node.text ?? labelOf(node, noName)).split(/\r\n?|\n/);
    const touchesWord = touches(nodes[index - 1], -1) || touches(nodes[index + 1], 0);
    return lines
      .map((line) => (node.marks?.length ? marked(node, line, touchesWord) : escaped(line, nodes.length === 1)))
      .join("\n");
  });
  return parts.join("").replace(LIKE_A_BLOCK, (_, space: string, sign?: string, word?: string) => {
    return sign ? `${space}\\${sign}` : `${space}${word}\\`;
  });
}

function card(node: Node): string {
  const url = attribute(node, "url");
  return /^https?:\/\/[^\s|[\]]+$/.test(url) ? `[${url}|${url}|smart-link]` : escapeAll(url);
}

function list(node: Node, outer: string): string {
  const signs = outer + (node.type === "orderedList" ? "#" : "*");
  const item = (child: Node): string => {
    if (child.type.endsWith("List")) return list(child, signs);
    if (child.type === "taskItem" || child.type === "decisionItem") return `${signs} ${inline(child.content)}`;
    const [first, ...rest] = child.content!.map((part) =>
      part.type.endsWith("List") ? list(part, signs) : block(part),
    );
    const leads = child.content![0]!.type === "paragraph" && first!.trim() !== "";
    return [leads ? `${signs} ${first!.trimStart()}` : first, ...rest].join("\n");
  };
  return node.content!.map(item).join("\n");
}

function row({ content = [] }: Node): string {
  const lines = (node: Node): string[] =>
    node.content?.some((child) => child.content) ? node.content.flatMap(lines) : [inline(node.content)];
  const bar = (cell: Node | undefined): string => (cell?.type === "tableHeader" ? "||" : "|");
  const cells = content.map((cell) => bar(cell) + (lines(cell).join(" ").replaceAll("\n", " ") || " "));
  return cells.join("") + bar(content.at(-1));
}

const blocks = (nodes: readonly Node[] = []): string => nodes.map(block).filter(Boolean).join("\n\n");

function block(node: Node): string {
  switch (node.type) {
    case "paragraph":
    case "caption":
      return inline(node.content);
    case "heading": {
      const text = inline(node.content).trim();
      return text && `h${attribute(node, "level")}. ${text}`;
    }
    case "bulletList":
    case "orderedList":
    case "taskList":
    case "decisionList":
      return list(node, "");
    case "codeBlock": {
      const code = (node.content ?? []).map(({ text }) => text).join("");
      const language = attribute(node, "language").replace(/[^\w+#-]/g, "");
      const name = (language && !code.includes("{code}")) || code.includes("{noformat}") ? "code" : "noformat";
      return `{${name}${name === "code" && language ? `:${language}` : ""}}\n${code}\n{${name}}`;
    }
    case "blockquote":
      return `{quote}\n${blocks(node.content)}\n{quote}`;
    case "panel":
      return `{panel}\n${blocks(node.content)}\n{panel}`;
    case "rule":
      return "----";
    case "table":
      return node.content!.map(row).join("\n");
    case "blockCard":
    case "embedCard":
      return card(node);
    default: {
      const title = /^(nestedE|e)xpand$/.test(node.type) ? attribute(node, "title") : "";
      const heading = { type: "paragraph", content: [{ type: "text", text: title, marks: [{ type: "strong" }] }] };
      return blocks([heading, ...(node.content ?? [])]);
    }
  }
}

export const toWiki = (document: Node): string => blocks(document.content);
