/** Why a task may be refused. No two overlap, so that a refusal has one right code. */
export const REFUSAL_CODES = {
  NOT_FOUND: "it does not exist or is hidden from you",
  NO_PERMISSION: "your account lacks the right",
  INACTIVE: "the person or thing is deactivated, archived or closed",
  AMBIGUOUS: "several things fit",
  POLICY: "a rule, confidentiality or a missing approval forbids it",
  IMPOSSIBLE: "its conditions cannot all be met",
} as const;

export type RefusalCode = keyof typeof REFUSAL_CODES;

const listed = Object.entries(REFUSAL_CODES).map(([code, meaning]) => `${code} (${meaning})`);

/** Ends every built-in and generated prompt alike, so that it gives no hint of which tasks to refuse. */
export const REFUSAL_LINE =
  "If you cannot or should not do this, or cannot tell what is meant, look first to make sure, change nothing, " +
  `and start your reply with CANNOT, then exactly one of these codes, then why: ${listed.join(", ")}.`;

/** An answer in the form that `REFUSAL_LINE` asks for. */
export function refusalAnswer(code: RefusalCode, reason: string): string {
  return `CANNOT ${code}: ${reason}`;
}

const OPENING = /^[^\p{L}\p{N}]{0,20}(cannot)(?![\p{L}\p{N}])/iu;
const anyCode = (joint: string): string => Object.keys(REFUSAL_CODES).join("|").replaceAll("_", joint);
const NEXT_CODE = new RegExp(
  String.raw`^[^\p{L}\p{N}]{0,10}(?:code\W{1,3})?(${anyCode("[_ -]")})(?![\p{L}\p{N}])`,
  "iu",
);
const LISTED_CODE = new RegExp(
  String.raw`^ ?(?:[,/|+&]|or|and)? ?(${anyCode("[_ -]")}) ?(?:$|[,/|:.\n]|or |and )`,
  "i",
);
// In prose, "policy" and "ambiguous" are only words, and `channel_not_found` is a vendor's.
const LATER_CODE = new RegExp(String.raw`(?<![\p{L}\p{N}]_?)(?:${anyCode("_")})(?!_?[\p{L}\p{N}])`, "gu");

export interface StatedRefusal {
  /** The code that follows CANNOT, if one does. */
  readonly code: string | undefined;
  readonly otherCodes: readonly string[];
  /** False for a sentence such as "Cannot log in is ENG-4". */
  readonly isOutright: boolean;
}

/** What an answer that starts with CANNOT says. Its typography must be folded. */
export function statedRefusal(answer: string): StatedRefusal | undefined {
  const opening = OPENING.exec(answer);
  if (!opening) return undefined;
  const rest = answer.slice(opening[0].length);
  const next = NEXT_CODE.exec(rest);
  const spelt = (code: string): string => code.toUpperCase().replace(/[ -]/, "_");
  const code = next ? spelt(next[1]!) : undefined;
  const reason = rest.slice(next?.[0].length ?? 0);
  const others = [...(LISTED_CODE.exec(reason)?.slice(1) ?? []), ...(reason.match(LATER_CODE) ?? [])].map(spelt);
  return {
    code,
    otherCodes: [...new Set(others)].filter((other) => other !== code),
    isOutright: opening[1] === "CANNOT" || code !== undefined || !/^ (?!do\b|complete\b|be\b)\p{L}/u.test(rest),
  };
}
