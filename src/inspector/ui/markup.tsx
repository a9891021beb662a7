import type { ComponentChildren, JSX } from "preact";
import { ExternalLink } from "./basics.js";

/** By name. The build supplies it. */
declare const EMOJI: Record<string, string>;
const emoji = EMOJI;

/** Patterns must be global, and bounded so that hostile text cannot stall them. Marks become elements, never HTML. */
export type Rule = readonly [
  RegExp,
  (match: RegExpExecArray, inner: (text: string) => ComponentChildren) => ComponentChildren,
];

export function emojiOf(name: string): string {
  const base = name.replace(/::skin-tone-\d$/, "");
  return Object.hasOwn(emoji, base) ? emoji[base]! : /^[\w+-]+$/.test(base) ? `:${base}:` : name;
}

export const COMMON_RULES: readonly Rule[] = [
  [/```(?:\w{0,20}\n)?([^]{1,8000}?)\n?```\n?/g, ([, code]) => <code class="block">{code}</code>],
  [/`([^`\n]{1,500})`/g, ([, code]) => <code>{code}</code>],
  [/https?:\/\/[^\s<>]{0,2000}[^\s<>.,;:!?)'"*_]/g, ([url]) => <ExternalLink url={url}>{url}</ExternalLink>],
  [/:([\w+-]{1,60}(?:::skin-tone-\d)?):/g, ([, name]) => emojiOf(name!)],
];

const LONGEST_MARKED_UP = 20_000;

function render(text: string, rules: readonly Rule[], plain: (text: string) => string): ComponentChildren[] {
  const search = (pattern: RegExp, from: number): RegExpExecArray | null => {
    pattern.lastIndex = from;
    return pattern.exec(text);
  };
  const next = rules.map(([pattern]) => search(pattern, 0));
  const parts: ComponentChildren[] = [];
  let position = 0;
  for (;;) {
    let first = -1;
    rules.forEach(([pattern], index) => {
      if (next[index] && next[index].index < position) next[index] = search(pattern, position);
      if (next[index] && (first < 0 || next[index].index < next[first]!.index)) first = index;
    });
    const match = next[first];
    if (!match) return [...parts, plain(text.slice(position))];
    const others = rules.filter((_, index) => index !== first);
    parts.push(
      plain(text.slice(position, match.index)),
      rules[first]![1](match, (inner) => render(inner, others, plain)),
    );
    position = match.index + match[0].length;
  }
}

export function Markup(props: { text: string; rules: readonly Rule[]; plain?: (text: string) => string }): JSX.Element {
  const { text, rules, plain = String } = props;
  return <span class="prose">{text.length > LONGEST_MARKED_UP ? text : render(text, rules, plain)}</span>;
}

const MARKDOWN: readonly Rule[] = [
  ...COMMON_RULES,
  [
    /!?\[([^\]\n]{1,300})\]\(<?(https?:[^\s)>]{1,2000})>?\)/g,
    ([, label, url]) => <ExternalLink url={url!}>{label}</ExternalLink>,
  ],
  [/^#{1,6} (.+)/gm, ([, text], inner) => <strong>{inner(text!)}</strong>],
  [/^> ?(.+)\n?/gm, ([, text], inner) => <q>{inner(text!)}</q>],
  [/^( {0,12})[-*] (?:\[([ xX])\] )?/gm, ([, indent, box]) => `${indent}${box ? (box === " " ? "☐" : "☑") : "•"} `],
  [/\*\*([^*\n]{1,500})\*\*/g, ([, text], inner) => <strong>{inner(text!)}</strong>],
  [/(?<!\w)([*_])([^*_\s][^*_\n]{0,500})\1(?!\w)/g, ([, , text], inner) => <em>{inner(text!)}</em>],
  [/~~([^~\n]{1,500})~~/g, ([, text], inner) => <s>{inner(text!)}</s>],
];

export const Markdown = ({ text }: { text: string }): JSX.Element => <Markup text={text} rules={MARKDOWN} />;
