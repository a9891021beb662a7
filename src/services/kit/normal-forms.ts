// Normalising sorts each run of marks, in quadratic time that nothing interrupts. So long runs, which no language has,
// are first cut up with a joiner, as in Unicode's stream-safe form.
const LONGEST_RUN = 30;
const JOINER = "\u034f";
/** The last two become marks in the compatibility forms. */
const LONG_RUN = new RegExp(String.raw`[\p{M}\uff9e\uff9f]{${LONGEST_RUN}}`, "gu");

/** `normalize`, for text that an agent wrote. */
export const normalized = (text: string, form: "NFC" | "NFD" | "NFKC" | "NFKD" = "NFC"): string =>
  text.replace(LONG_RUN, `$&${JOINER}`).normalize(form);

let markRanges: string | undefined;

/** SQL for `normalized(text, "NFD")`. */
export function decomposedSql(text: string): string {
  markRanges ??= Array.from({ length: 0x1f000 }, (_, code) => String.fromCodePoint(code))
    .join("")
    .match(/\p{M}+/gu)!
    .map((run) => `${[...run][0]}-${[...run].at(-1)}`)
    .join("");
  return String.raw`normalize(regexp_replace(${text}, '[${markRanges}]{${LONGEST_RUN}}', '\&${JOINER}', 'g'), NFD)`;
}
