import { readGeneratedJson } from "../kit/generated.js";

interface Emoji {
  /** The first is the one that Slack shows. */
  readonly names: readonly [string, ...string[]];
  readonly character: string;
  readonly category: string;
  readonly hasSkinTones: boolean;
}

const PICTURE = String.raw`\p{Extended_Pictographic}[\p{Emoji_Modifier}\uFE0F\u{E0020}-\u{E007F}]{0,8}`;
const SEQUENCE = new RegExp(
  String.raw`\p{Regional_Indicator}{2}|[#*0-9]\uFE0F?\u20E3|${PICTURE}(?:\u200D${PICTURE}){0,4}`,
  "gu",
);
const SKIN_TONE = /\p{Emoji_Modifier}/gu;
const FIRST_SKIN_TONE = 0x1f3fb;

const bare = (characters: string) => characters.replace(SKIN_TONE, "").replaceAll("\uFE0F", "");

function load() {
  const all = readGeneratedJson<{ items: Emoji[] }>("slack", "emoji.json").items;
  return {
    all,
    byName: new Map(all.flatMap((emoji) => emoji.names.map((name) => [name, emoji] as const))),
    byCharacter: new Map(all.map((emoji) => [bare(emoji.character), emoji])),
  };
}

let loaded: ReturnType<typeof load> | undefined;
const standard = () => (loaded ??= load());

function splitTone(reaction: string): [name: string, tone: string] {
  const tone = /::skin-tone-[2-6]$/.exec(reaction)?.[0] ?? "";
  return [reaction.slice(0, reaction.length - tone.length), tone];
}

/** Whether `reaction`, with or without a skin tone, names a standard emoji or one of the workspace's own. */
export function isEmoji(reaction: string, custom: Readonly<Record<string, string>>): boolean {
  const [name] = splitTone(reaction);
  return standard().byName.has(name) || Object.hasOwn(custom, name);
}

/** The name that Slack shows: `+1` for `thumbsup`, and no skin tone on what has no skin. */
export function shownEmoji(reaction: string): string {
  const [name, tone] = splitTone(reaction);
  const emoji = standard().byName.get(name);
  return emoji ? emoji.names[0] + (emoji.hasSkinTones ? tone : "") : reaction;
}

/** Writes Unicode emoji as `:name:`. Signs that are text unless marked, such as ©, stay. */
export function emojiToNames(text: string): string {
  if (!/[\u00A9-\uFFFF]/.test(text)) return text;
  return text.replace(SEQUENCE, (sequence) => {
    const emoji = standard().byCharacter.get(bare(sequence));
    if (!emoji || !/\p{Emoji_Presentation}|\uFE0F|\u20E3/u.test(sequence)) return sequence;
    const tone = sequence.match(SKIN_TONE)?.[0].codePointAt(0);
    return `:${emoji.names[0]}:${tone ? `:skin-tone-${tone - FIRST_SKIN_TONE + 2}:` : ""}`;
  });
}

export function emojiCategories(): { name: string; emoji_names: string[] }[] {
  const { all } = standard();
  return [...new Set(all.map((emoji) => emoji.category))].map((category) => ({
    name: category.toLowerCase().replace(" & ", "_"),
    emoji_names: all.filter((emoji) => emoji.category === category).map((emoji) => emoji.names[0]),
  }));
}

/** Every name of the emoji that has this one, whatever the skin tone. */
export function namesOfEmoji(reaction: string): readonly string[] {
  const [name] = splitTone(reaction);
  return standard().byName.get(name)?.names ?? [name];
}

/** The standard emoji of this name, in a form that is found with or without a variation selector. */
export function characterOf(name: string): string | undefined {
  const character = standard().byName.get(name)?.character;
  return character?.replace(/(?<=^.)\uFE0F$/u, "");
}
