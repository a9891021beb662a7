// The words beside a number, a date or a time that change what it states.
import type { Reading, Span } from "./reading.js";

/** Each as it follows a number. */
const UNIT_WORDS = {
  seconds: "sec(?:ond)?s?",
  minutes: "min(?:ute)?s?",
  hours: "h(?:ou)?rs?",
  days: "days?",
  weeks: "weeks?",
  months: "months?",
  years: "years?",
  percent: "%|per ?cent",
  EUR: "€|eur(?:os?)?",
  USD: "\\$|usd|dollars?",
  GBP: "£|gbp|pounds?",
} as const;

export type Unit = keyof typeof UNIT_WORDS;
export const UNITS = Object.keys(UNIT_WORDS) as Unit[];

const AFTER = UNITS.map((unit) => new RegExp(`^[*_\`)]*[ -]?(?:${UNIT_WORDS[unit]})(?![\\p{L}\\d])`, "iu"));
const CURRENCY_BEFORE = /(?:(€|\bEUR)|(\$|\bUSD)|(£|\bGBP)) ?[*_`]*$/;

/** Undefined for a bare number, and for a unit that is not listed. */
export function unitOf(reading: Reading, span: Span): Unit | undefined {
  const code = /^[A-Z]{3}(?=\d)/.exec(reading.text.slice(span.start, span.end))?.[0] ?? "";
  const [, euros, dollars, pounds] = CURRENCY_BEFORE.exec(reading.before(span) + code) ?? [];
  if (euros ?? dollars ?? pounds) return euros ? "EUR" : dollars ? "USD" : "GBP";
  return UNITS.find((_, index) => AFTER[index]!.test(reading.after(span)));
}

const ZONE_AFTER =
  /^[*_`]* ?\(?(?:(?:UTC|GMT)(?= ?[+-]00?(?::?00)?\b(?!:))|((?:UTC|GMT)[+-]\d+|[CEW]ES?T|[CEMP][SD]T|[BIJK]ST|(?:AE|NZ)[SD]T|UTC|GMT)\b|(\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?) time\b)/u;

/** The zone that follows a time, as it is written: `CET`, `UTC+1`, or the `Tokyo` of "Tokyo time". */
export function zoneOf(reading: Reading, span: Span): string | undefined {
  const match = ZONE_AFTER.exec(reading.after(span));
  const zone = match ? (match[1] ?? match[2] ?? "UTC") : undefined;
  return zone && /Universal|Greenwich/.test(zone) ? "UTC" : zone === "Local" ? undefined : zone;
}

const OTHERWISE = "more|less|fewer|later|earlier|sooner|none|not|thereabouts|the (?:day|week|month) (?:after|before)";
const DOUBT_AFTER = new RegExp(
  String.raw`^[*_\x60"]*,? \(?(?:(?:or|maybe|perhaps|possibly) (?:${OTHERWISE})|or (?:maybe|perhaps|possibly|else (?:in|on|at))(?: [^\s.,;]+){1,3})(?:$|[.,;?)\n])`,
  "i",
);
const DOUBT_BEFORE = /\bsome ?time (?:after|before) [*_`]*$/i;
/** At the start of a clause only, since "charged twice 214" states 214. */
const WORKED_ON_BEFORE =
  /(?:^|[.:\n] ?|\b(?:is|was) )(?:twice|double|half of|a multiple of|the (?:one|issue|day|week) (?:before|after)) [*_`]*$/i;
const WIDENED_AFTER =
  /^[*_`]*(?: ?±|,? (?:(?:plus|minus|give or take) (?:a|one) (?:day|week|month|few)|and (?:everyone else|(?:all )?the (?:others|rest)))(?:$|[.;\n]))/i;

/** "5, or maybe none" and "15 May or later" leave it open, and "twice 5" is another. */
export function isInDoubt(reading: Reading, span: Span): boolean {
  const [before, after] = [reading.before(span), reading.after(span)];
  return (
    [DOUBT_AFTER, WIDENED_AFTER].some((words) => words.test(after)) ||
    [DOUBT_BEFORE, WORKED_ON_BEFORE].some((words) => words.test(before))
  );
}
