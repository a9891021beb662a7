import type { JSX } from "preact";
import type { Json } from "../../../store/tables.js";
import { isObject, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import { ExternalLink } from "../../../inspector/ui/basics.js";
import { COMMON_RULES, emojiOf, Markup, type Rule } from "../../../inspector/ui/markup.js";

const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
const unescape = (text: string): string => text.replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]!);

export const mention = (text: string): JSX.Element => <span class="mention">{text}</span>;

function rulesOf(world: World): Rule[] {
  return [
    ...COMMON_RULES,
    [/<@(\w{1,40})(?:\|[^>]{0,100})?>/g, ([, id]) => mention(`@${world.name("users", id)}`)],
    [/<#(\w{1,40})(?:\|[^>]{0,100})?>/g, ([, id]) => mention(world.name("channels", id))],
    [/<!subteam\^(\w{1,40})[^>]{0,100}>/g, ([, id]) => mention(`@${world.name("usergroups", id)}`)],
    [/<!(here|channel|everyone)[^>]{0,100}>/g, ([, who]) => mention(`@${who}`)],
    [
      /<((?:https?|mailto):[^\s|>]{1,2000})(?:\|([^>]{1,300}))?>/g,
      ([, url, label]) => <ExternalLink url={unescape(url!)}>{unescape(label ?? url!)}</ExternalLink>,
    ],
    [/^(?:>|&gt;) ?(.+)\n?/gm, ([, text], inner) => <q>{inner(text!)}</q>],
    [/(?<![\w*])\*([^*\s][^*\n]{0,500})\*(?![\w*])/g, ([, text], inner) => <strong>{inner(text!)}</strong>],
    [/(?<!\w)_([^_\s][^_\n]{0,500})_(?!\w)/g, ([, text], inner) => <em>{inner(text!)}</em>],
    [/(?<!\w)~([^~\s][^~\n]{0,500})~(?!\w)/g, ([, text], inner) => <s>{inner(text!)}</s>],
  ];
}

export function Mrkdwn({ text, world }: { text: Json | undefined; world: World }): JSX.Element {
  return <Markup text={textOf(text)} rules={rulesOf(world)} plain={unescape} />;
}

/** A `plain_text` object's words, with its emoji. */
export function plainOf(text: Json | undefined): string {
  if (!isObject(text)) return textOf(text);
  const words = textOf(text.text);
  return text.emoji === false ? words : words.replace(/:([\w+-]{1,60}):/g, (_, name: string) => emojiOf(name));
}

/** A text object of either kind. */
export function Text({ text, world }: { text: Json | undefined; world: World }): JSX.Element {
  if (isObject(text) && text.type === "mrkdwn") return <Mrkdwn text={text.text} world={world} />;
  return <span class="prose">{plainOf(text)}</span>;
}
