import { attribute, labelOf, TAGS, type Mark, type NameOf, type Node } from "./document.js";

const escapeHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
const wrapped = (tag: string | undefined, html: string): string => (tag ? `<${tag}>${html}</${tag}>` : html);

function withMark(html: string, mark: Mark): string {
  const href = attribute(mark, "href");
  if (mark.type === "link" && /^(https?:|mailto:)/i.test(href)) return `<a href="${escapeHtml(href)}">${html}</a>`;
  return wrapped(mark.type === "subsup" ? attribute(mark, "type") : TAGS.get(mark.type), html);
}

/** For `renderedFields` and `renderedBody`. */
export function toHtml(node: Node, nameOf: NameOf): string {
  if (node.type === "hardBreak") return "<br/>";
  if (node.type === "rule") return "<hr/>";
  if (!node.content) return (node.marks ?? []).reduce(withMark, escapeHtml(node.text ?? labelOf(node, nameOf)));
  const inner = node.content.map((child) => toHtml(child, nameOf)).join(node.type === "doc" ? "\n" : "");
  return wrapped(node.type === "heading" ? `h${attribute(node, "level")}` : TAGS.get(node.type), inner);
}
