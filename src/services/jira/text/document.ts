// The Atlassian Document Format (ADF), which is also what wiki markup is read into.
import type { Json } from "../../../store/tables.js";

export type Attributes = Record<string, Json>;
export type Mark = { type: string; attrs?: Attributes };
export type Node = {
  type: string;
  version?: number;
  attrs?: Attributes;
  content?: Node[];
  text?: string;
  marks?: Mark[];
};

/** Gives the name of the user with an account id, if there is one. */
export type NameOf = (accountId: string) => string | undefined;

export function attribute({ attrs }: Node | Mark, name: string): string {
  const value = attrs?.[name];
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

export const linkOf = (node: Node): string | undefined => {
  const link = node.marks?.find(({ type }) => type === "link");
  return link && attribute(link, "href");
};

export function mentionedIn(node: Node): string[] {
  return node.type === "mention" ? [attribute(node, "id")] : (node.content ?? []).flatMap(mentionedIn);
}

/** What is shown for an inline node that is not text. A mention shows its user's name, whatever its own text says. */
export function labelOf(node: Node, nameOf: NameOf): string {
  switch (node.type) {
    case "hardBreak":
      return "\n";
    case "mention":
      return `@${nameOf(attribute(node, "id")) ?? "Unknown user"}`;
    case "emoji":
      return attribute(node, "text") || attribute(node, "shortName");
    case "status":
      return attribute(node, "text");
    case "date":
      return new Date(Number(attribute(node, "timestamp"))).toJSON()?.slice(0, 10) ?? "";
    case "inlineCard":
    case "blockCard":
    case "embedCard":
      return attribute(node, "url");
    default:
      return "";
  }
}

/** The HTML element for a node or a mark. */
export const TAGS = new Map(
  Object.entries({
    ...{ paragraph: "p", bulletList: "ul", orderedList: "ol", taskList: "ul", decisionList: "ul", listItem: "li" },
    ...{ taskItem: "li", decisionItem: "li", blockquote: "blockquote", codeBlock: "pre", panel: "div" },
    ...{ table: "table", tableRow: "tr", tableHeader: "th", tableCell: "td" },
    ...{ strong: "b", em: "em", strike: "del", underline: "ins", code: "tt" },
  }),
);

// The blocks that a list's item, a quotation and a panel may hold.
export const LISTED = ["paragraph", "bulletList", "orderedList", "codeBlock", "mediaSingle", "extension"];
export const QUOTED = [...LISTED, "mediaGroup"];
export const PANELLED = [...QUOTED, "heading", "blockCard", "taskList", "decisionList", "rule"];
