// How a text names issues.
export const MAX_MENTIONS = 50;
const REPO = String.raw`[\w.-]{1,39}/[\w.-]{1,100}`;
const REFERENCE = String.raw`(?:https://github\.com/(${REPO})/(?:issues|pull)/|(?<![\w/&])(${REPO})?#)(\d{1,9})\b`;
export const ANY_REFERENCE = new RegExp(REFERENCE, "gi");
export const CLOSING_REFERENCE = new RegExp(
  String.raw`\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]{1,5}${REFERENCE}`,
  "gi",
);

/** Nothing in code or in an HTML comment counts. */
export const prose = (text: string | null): string =>
  (text ?? "").slice(0, 65_536).replace(/```[^]*?(?:```|$)|<!--[^]*?(?:-->|$)|`[^`\n]*`/g, " ");

/** Each as `owner/name#1`, in lower case. `home` is the repository in which the text stands. */
export function referencesIn(text: string | null, home: string, pattern: RegExp): string[] {
  const names = [...prose(text).matchAll(pattern)].map(([, linked, named, number]) =>
    `${linked ?? named ?? home}#${Number(number)}`.toLowerCase(),
  );
  return [...new Set(names)].slice(0, MAX_MENTIONS);
}
