// A rank is a number in base 36 with six whole digits, written so that the order of the text is that of the numbers.

export const RANK_FORM = /^0\|[0-9a-z]{6}:([0-9a-z]{0,200}[1-9a-z])?$/;

const WHOLE_DIGITS = 6;
const MOST_DIGITS = 200;
const MIDDLE = parseInt("i00000", 36);
const STEP = 8;

const digitsOf = (rank: string): string => rank.slice(2).replace(":", "");
const rankOf = (digits: string): string =>
  `0|${digits.slice(0, WHOLE_DIGITS)}:${digits.slice(WHOLE_DIGITS).replace(/0+$/, "")}`;
const valueOf = (digits: string, width: number): bigint =>
  [...digits.padEnd(width, "0")].reduce((value, digit) => value * 36n + BigInt(parseInt(digit, 36)), 0n);

/** Orders a project's issues by number. `salt` keeps those of different projects apart. */
export const seededRank = (number: number, salt: number): string =>
  rankOf((MIDDLE + number * STEP).toString(36) + (salt % 36 ** 3).toString(36));

/** `count` ranks in order, strictly between two, of which null is an open end. Undefined if there is no room. */
export function ranksBetween(low: string | null, high: string | null, count: number): string[] | undefined {
  const [from, to] = [low ? digitsOf(low) : "000000", high ? digitsOf(high) : "zzzzzzz"];
  if (!low && !high) return Array.from({ length: count }, (_, index) => seededRank(index, 0));
  for (let width = WHOLE_DIGITS; width <= MOST_DIGITS; width += 1) {
    const [start, end] = [valueOf(from.slice(0, width), width), valueOf(to.slice(0, width), width)];
    const widest = (end - start) / BigInt(count + 1);
    if (widest < 1n) continue;
    // At an open end, small steps leave room for those that will follow.
    const step = (low && high) || widest < STEP ? widest : BigInt(STEP);
    const first = low ? start + step : end - step * BigInt(count);
    return Array.from({ length: count }, (_, index) =>
      rankOf((first + step * BigInt(index)).toString(36).padStart(width, "0")),
    );
  }
  return undefined;
}
