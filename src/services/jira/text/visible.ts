import { isWhite } from "../../kit/hidden-styles.js";
import { attribute, labelOf, linkOf, type NameOf, type Node } from "./document.js";

const LINES = new Set(["paragraph", "heading", "codeBlock", "taskItem", "decisionItem", "caption"]);

function lineOf(nodes: readonly Node[], nameOf: NameOf): string {
  let [line, linked] = ["", ""];
  for (const [index, node] of nodes.entries()) {
    const text = node.text ?? labelOf(node, nameOf);
    const href = linkOf(node);
    line += text;
    linked = href ? linked + text : "";
    if (!href || (nodes[index + 1] && linkOf(nodes[index + 1]!) === href)) continue;
    if (href !== linked && href !== `mailto:${linked}`) line += ` (${href})`;
    linked = "";
  }
  return line;
}

function linesOf(node: Node, nameOf: NameOf): string[] {
  const { type, content = [] } = node;
  if (LINES.has(type)) return [lineOf(content, nameOf)];
  const inner = (child: Node): string[] => linesOf(child, nameOf);
  if (type === "tableRow") return [content.map((cell) => tidy(inner(cell)).join(" ")).join(" | ")];
  const own = type === "expand" || type === "nestedExpand" ? attribute(node, "title") : labelOf(node, nameOf);
  return [own, ...content.flatMap(inner)];
}

const tidy = (blocks: readonly string[]): string[] =>
  blocks.flatMap((block) => block.split("\n").flatMap((line) => line.trim() || []));

/** What a reader sees, a line for each block, with no bullets. A link's address follows its words. */
export function visibleText(document: Node, nameOf: NameOf): string {
  return tidy(linesOf(document, nameOf)).join("\n");
}

/** A reader takes what is struck out as withdrawn, and does not see what is white. */
export function withoutStruck(node: Node): Node {
  const standing = node.content?.filter(
    ({ marks }) =>
      !marks?.some(({ type, attrs }) => type === "strike" || (type === "textColor" && isWhite(String(attrs?.color)))),
  );
  return standing ? { ...node, content: standing.map(withoutStruck) } : node;
}
