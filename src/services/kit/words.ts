// What searches take for a word.
export const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** Scripts that put no spaces between words. */
export const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;

/** How to find an English word's stem, and the endings that it then takes. The first that fits counts. */
const FORMS: readonly (readonly [RegExp, string])[] = [
  [/^(.{2,}[^aeiou])(?:y|ies|ied|ying)$/, "(?:y|ies|ied|ying)"],
  [/^(.{4,})(?:ing|ed)$/, "(?:e|s|es|ed|ing)?"],
  [/^(.{2,}[sxz]|.+[cs]h)es$/, "(?:e|es|ed|ing)?"],
  // Without its e, "note" is another word.
  [/^(.{3,})es?$/, "(?:e|es|ed|e?ing)"],
  [/^(.{3,}?)(?:(?<!s)s)?$/, "(?:s|ed|ing|(?<=[sxzho])es|(?<=e)d)?"],
];

/** The stem that all forms of an English word in lower case begin with, and a pattern for what follows it. */
export function formsOf(word: string): { stem: string; endings: string } | undefined {
  if (!/^[a-z]{3,}$/.test(word)) return undefined;
  const [form, endings] = FORMS.find(([pattern]) => pattern.test(word))!;
  return { stem: form.exec(word)![1]!, endings };
}
