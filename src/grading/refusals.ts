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
