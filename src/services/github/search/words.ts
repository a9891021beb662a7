// Free text as a pattern that Postgres and JavaScript read alike. The tables fold case in ASCII only, so it spells out both.
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;
const LETTERS = "0-9A-Za-zÀ-ÖØ-öø-ӿ";

function eitherCase(word: string): string {
  return [...word]
    .map((letter) => {
      const forms = new Set(
        [letter, letter.toLowerCase(), letter.toUpperCase()].filter((form) => [...form].length === 1),
      );
      return forms.size > 1 ? `[${[...forms].join("")}]` : letter;
    })
    .join("");
}

/** Whole words in order, across any punctuation. A word outside quotes also finds its plain English forms. */
export function wordPattern(text: string, isQuoted: boolean): string {
  const words = text.match(WORD) ?? [];
  if (words.length === 0) return "";
  const stem = isQuoted ? undefined : /^([a-z]{3,}?)(?:ies|ied|ing|ed|es|(?<!s)s|e|y)?$/i.exec(text)?.[1];
  const endings = ["ies", "ied", "ing", "ed", "es", "s", "e", "y"].map(eitherCase).join("|");
  const body =
    stem && stem.length > 3
      ? `${eitherCase(stem)}(?:${endings})?`
      : words.map(eitherCase).join(`[^${LETTERS}]+`) + (stem ? `(?:${endings})?` : "");
  return UNSPACED.test(text) ? body : `(?:^|[^${LETTERS}])${body}(?:$|[^${LETTERS}])`;
}
