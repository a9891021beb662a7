import { h, type ComponentChild, type JSX } from "preact";
import { textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { ExternalLink } from "../../../inspector/ui/basics.js";
import type { Json, Row } from "../../../store/tables.js";
import { attribute, labelOf, linkOf, TAGS, type Node } from "../text/document.js";
import { documentOf, sourceOf, type Markup } from "../text/stored.js";

export const categoryOf = (world: World, status: Json | undefined): string =>
  textOf(world.find("statuses", status)?.category);

export function Status({ name, world }: { name: Json | undefined; world: World }): JSX.Element {
  return (
    <span class="jira-status" data-category={categoryOf(world, name)}>
      {textOf(name)}
    </span>
  );
}

export function TypeMark({ issue }: { issue: Row | undefined }): JSX.Element {
  const type = textOf(issue?.type);
  return (
    <span class="jira-type" data-type={type} title={type}>
      {type.slice(0, 1)}
    </span>
  );
}

function shown(node: Node, world: World): ComponentChild {
  if (node.type === "hardBreak" || node.type === "rule") return h(node.type === "rule" ? "hr" : "br", {});
  if (node.content) {
    const tag = node.type === "heading" ? "h4" : (TAGS.get(node.type) ?? "div");
    return h(tag, {}, ...node.content.map((child) => shown(child, world)));
  }
  if (node.text === undefined) {
    const label = labelOf(node, (id) => (world.find("users", id) ? world.name("users", id) : undefined));
    return label ? <span class="chip">{label}</span> : null;
  }
  const marked = (node.marks ?? []).reduce<ComponentChild>(
    (inner, mark) =>
      h(
        TAGS.get(mark.type) ?? (mark.type === "subsup" && attribute(mark, "type") === "sup" ? "sup" : "span"),
        {},
        inner,
      ),
    node.text,
  );
  const url = linkOf(node);
  return url ? <ExternalLink url={url}>{marked}</ExternalLink> : marked;
}

export function RichText({ row, column, world }: { row: Row; column: string; world: World }): JSX.Element {
  const source = sourceOf((row.markup ?? {}) as Markup, column, textOf(row[column]));
  return <div class="jira-text wrap">{shown(documentOf(source ?? ""), world)}</div>;
}
