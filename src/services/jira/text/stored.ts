// Rich text is stored as what a reader sees, with what was sent beside it wherever the two differ.
import type { Json } from "../../../store/tables.js";
import type { NameOf, Node } from "./document.js";
import { fromWiki } from "./from-wiki.js";
import { visibleText } from "./visible.js";

/** Wiki markup, or a document. */
export type Source = string | Node;
export type Markup = Record<string, Json>;

const MAY_BE_MARKUP = /[*_+^~|[{\\#!\r\n]|\?\?|(?<![\p{L}\p{N}])-|^h\d\.|^bq\.|^\s|\s$/u;

export const documentOf = (source: Source): Node => (typeof source === "string" ? fromWiki(source) : source);

export function textOf(source: Source, nameOf: NameOf): string {
  return typeof source === "string" && !MAY_BE_MARKUP.test(source) ? source : visibleText(documentOf(source), nameOf);
}

export const sourceOf = (markup: Markup, field: string, text: string | null): Source | null =>
  (markup[field] as Source | undefined) ?? text;

/** `markup` with a field's source, which is left out if it says no more than the text. */
export function withSource(markup: Markup, field: string, source: Source | null, text: string | null): Markup {
  const others = Object.fromEntries(Object.entries(markup).filter(([name]) => name !== field));
  return source === null || text === null || source === text ? others : { ...others, [field]: source };
}
