// Slack keeps a message that came as text as a `rich_text` block too.
import { shortId } from "../blocks/ids.js";
import { isEmoji } from "../emoji.js";
import type { JsonObject } from "../tables.js";

type Style = Readonly<Record<string, boolean>>;

const STYLES: Readonly<Record<string, string>> = { "*": "bold", _: "italic", "~": "strike", "`": "code" };
const ENTITIES: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const PIECE =
  /<([^<>|]+)(?:\|([^<>]*))?>|:([\w+-]{1,60}):|(?<![\p{L}\p{N}])([*_~`])(?!\s)((?:(?!\4).){1,2000})\4(?![\p{L}\p{N}])/gu;

const unescaped = (text: string): string => text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity]!);

function markup(target: string, label: string | undefined): JsonObject {
  const rest = target.slice(1);
  if (target[0] === "@") return { type: "user", user_id: rest };
  if (target[0] === "#") return { type: "channel", channel_id: rest };
  if (target.startsWith("!subteam^")) return { type: "usergroup", usergroup_id: target.slice("!subteam^".length) };
  if (/^!(here|channel|everyone)$/.test(target)) return { type: "broadcast", range: rest };
  if (target[0] === "!") return { type: "text", text: unescaped(label || rest) || "!" };
  return { type: "link", url: unescaped(target), ...(label && { text: unescaped(label) }) };
}

function inline(text: string, style?: Style): JsonObject[] {
  const elements: JsonObject[] = [];
  let start = 0;
  const flush = (end: number): void => {
    if (end > start) elements.push({ type: "text", text: unescaped(text.slice(start, end)), ...(style && { style }) });
  };
  for (const found of /[<:*_~`]/.test(text) ? text.matchAll(PIECE) : []) {
    const [whole, target, label, emoji, sign, inner] = found;
    if (emoji !== undefined && !isEmoji(emoji, {})) continue;
    if (sign !== undefined && (style?.code || style?.[STYLES[sign]!])) continue;
    flush(found.index);
    start = found.index + whole.length;
    if (target !== undefined) elements.push(markup(target, label));
    else if (emoji !== undefined) elements.push({ type: "emoji", name: emoji });
    else elements.push(...inline(inner!, { ...style, [STYLES[sign!]!]: true }));
  }
  flush(text.length);
  return elements;
}

/** `text` is as Slack shows it. */
export function richTextOf(text: string, salt: string): JsonObject {
  const elements = text.split(/```\n?(.+?)\n?```\n?/s).flatMap((part, index): JsonObject[] => {
    if (index % 2 === 1)
      return [{ type: "rich_text_preformatted", elements: [{ type: "text", text: unescaped(part) }] }];
    return part.split(/((?:^&gt; ?.+\n?)+)/m).flatMap((piece, at) => {
      const quoted = at % 2 === 1;
      const inner = inline(quoted ? piece.replace(/^&gt; ?/gm, "").trimEnd() : piece);
      return inner.length === 0 ? [] : { type: quoted ? "rich_text_quote" : "rich_text_section", elements: inner };
    });
  });
  return { type: "rich_text", block_id: shortId(salt), elements };
}
