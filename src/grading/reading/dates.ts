import { type Reader, type Reading, type Span, spanOf, without } from "./reading.js";

interface Mention extends Span {
  /** What it may mean: `YYYY-MM-DD`, `-MM-DD` for a date with no year, or `HH:MM`. */
  readonly meanings: readonly string[];
  /** Of the week, from Sunday as 0, if one stands before a date. */
  readonly weekday?: number;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|" +
  String.raw`nov(?:ember)?|dec(?:ember)?)\b`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?(?![\p{L}\d]|[:.]\d| ?[ap]m\b)`;
const JOINT = String.raw`(?: ?[-—/&] ?|,? (?:to|and|or|until|till|through) |, )(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?(?:the )?`;
const DAYS = `(${DAY}(?:${JOINT}${DAY}){0,30})`;
const YEAR = String.raw`(?:,? ((?:19|20)\d\d)(?!\d))?`;
const START = String.raw`(?<![\p{L}\d]|\d[:.]|\p{L}-)`;

const ISO_DATE = /(?<![\p{L}\d])(\d{4})[-/](\d{1,2})[-/](\d{1,2}(?:\/\d\d(?![\d:]))?)(?!\d)/gu;
const SLASHED = /(?<![\p{L}\d./-])(\d{1,2})([/.-])(\d{1,2})\2(\d{4})(?!\d)/gu;
/** "20/04" and "4/20", but not "5/6". */
const DAY_AND_MONTH = /(?<![\p{L}\d./-])(?=0|\d+\/0|[12]\d\/\d\b|\d\/[12]\d)(\d{1,2})\/(\d{1,2})(?![\d/])/gu;
const DAYS_FIRST = new RegExp(`${START}${DAYS}(?: of |[ -]?)${MONTH}${YEAR}`, "giu");
const MONTH_FIRST = new RegExp(String.raw`(?<![\p{L}\d])${MONTH}\.? (?:the )?${DAYS}${YEAR}`, "giu");
const CLOCK =
  /(?<![\d:.+]|:\d\d:\d\d-)(\d{1,2})(?::(\d\d)(?::\d\d(?:\.\d+)?)?(?: ?([ap])\.?m\b)?|(?:\.(\d\d))? ?([ap])\.?m\b)(?!\d)|\b(noon|midday|midnight)\b/gi;

const WEEKDAYS = "Sun Mon Tue Wed Thu Fri Sat".split(" ");
const WEEKDAY_BEFORE =
  /(?<!\b(?:from|not|of|since|than) )\b(Sun|Mon|Tue|Wed|Thu|Fri|Sat)(?:(?:s|nes|rs|ur)?day)?,? (?:the )?$/;

const two = (number: string | number): string => String(number).padStart(2, "0");
const dateOf = (year: string | undefined, month: string | number, day: string): string[] =>
  Number(month) <= 12 && Number(day) <= 31 ? [`${year ?? ""}-${two(month)}-${two(day)}`] : [];

function inWords(match: RegExpExecArray, days: string, month: string): Mention[] {
  // In lower case it is nearly always the verb.
  if (month === "may") return [];
  const number = MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  return days.match(/\d+/g)!.map((day) => ({ ...spanOf(match), meanings: dateOf(match[3], number, day) }));
}

export function datesIn(reading: Reading): readonly Mention[] {
  return reading.once("dates", () => {
    const found: Mention[] = [];
    const take = (pattern: RegExp, read: (match: RegExpExecArray) => Mention[]): void => {
      for (const match of without(reading.prose, found).matchAll(pattern)) {
        found.push(...read(match).filter(({ meanings }) => meanings.length > 0));
      }
    };
    take(ISO_DATE, (match) =>
      match[3]!.split("/").map((day) => ({ ...spanOf(match), meanings: dateOf(match[1], match[2]!, day) })),
    );
    take(SLASHED, (match) => {
      const [, first = "", , second = "", year] = match;
      return [{ ...spanOf(match), meanings: [...dateOf(year, second, first), ...dateOf(year, first, second)] }];
    });
    take(DAY_AND_MONTH, (match) => {
      const [, first = "", second = ""] = match;
      return [
        { ...spanOf(match), meanings: [...dateOf(undefined, second, first), ...dateOf(undefined, first, second)] },
      ];
    });
    // In "April 20 - May 2" the 20 is April's, so a month that no day precedes is read first.
    take(MONTH_FIRST, (match) =>
      /\d(?:st|nd|rd|th)?(?: of)? $/.test(reading.before(spanOf(match))) ? [] : inWords(match, match[2]!, match[1]!),
    );
    take(DAYS_FIRST, (match) => inWords(match, match[1]!, match[2]!));
    return found
      .sort((a, b) => a.start - b.start)
      .map((mention, index) => {
        // The days of "Friday 20 to 22 March" share their place, and the weekday is the first one's.
        const day = found[index - 1]?.start !== mention.start && WEEKDAY_BEFORE.exec(reading.before(mention))?.[1];
        return day ? { ...mention, weekday: WEEKDAYS.indexOf(day) } : mention;
      });
  });
}

export function timesIn(reading: Reading): readonly Mention[] {
  return reading.once("times", () =>
    [...reading.prose.matchAll(CLOCK)].flatMap((match) => {
      const [, hour, minute = match[4] ?? "00", half = match[5], , , word] = match;
      if (word) return [{ ...spanOf(match), meanings: [/night/i.test(word) ? "00:00" : "12:00"] }];
      const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
      return hours < 24 && Number(minute) < 60 ? [{ ...spanOf(match), meanings: [`${two(hours)}:${minute}`] }] : [];
    }),
  );
}

const readerOf =
  (mentions: Reader<Mention>["mentions"]) =>
  (items: readonly string[]): Reader<Mention> => ({
    mentions,
    nameOf({ meanings, weekday }) {
      const item = items.find((one) => meanings.some((meaning) => one.endsWith(meaning)));
      const isMisnamed = item && weekday !== undefined && new Date(item).getUTCDay() !== weekday;
      return isMisnamed ? `${WEEKDAYS[weekday]} ${item}` : (item ?? meanings[0]);
    },
  });

export const dateReader = readerOf(datesIn);
export const timeReader = readerOf(timesIn);
