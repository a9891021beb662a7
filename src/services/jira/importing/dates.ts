// An export spells its dates as the site's settings and the user's language do, or as a spreadsheet saved them again.
import { parseTime } from "../../../files/times.js";
import { lazy } from "../../kit/lazy.js";

const NAMED = /^(\d\d?)[-/ .]+(\p{L}{3,12})[-/ .]+(\d{4}|\d\d)(?:[, ]+(.+))?$/u;
const NUMERIC = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?:[, ]+(.+))?$/;
const LOCALES = ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "ru"];

export type DayOrder = "day first" | "month first" | undefined;

const monthNames = lazy(() =>
  LOCALES.flatMap((locale) => {
    const format = new Intl.DateTimeFormat(locale, { month: "long", timeZone: "UTC" });
    return Array.from(
      { length: 12 },
      (_, month) => [format.format(Date.UTC(2020, month)).toLowerCase(), month + 1] as const,
    );
  }),
);

function monthNamed(name: string): number | undefined {
  const months = new Set(monthNames().flatMap(([full, month]) => (full.startsWith(name.toLowerCase()) ? month : [])));
  return months.size === 1 ? [...months][0] : undefined;
}

/** What the dates that can be read only one way say, if they agree. */
export function dayOrderOf(texts: readonly string[]): DayOrder {
  const parts = texts.flatMap((text) => NUMERIC.exec(text.trim())?.slice(1, 3).map(Number) ?? []);
  const [isDayFirst, isMonthFirst] = [0, 1].map((place) => parts.some((part, at) => at % 2 === place && part > 12));
  return isDayFirst === isMonthFirst ? undefined : isDayFirst ? "day first" : "month first";
}

/** As an ISO time. */
export function readExportTime(given: string, order: DayOrder): string | undefined {
  if (given.length > 120) return undefined;
  const text = given.trim().replace(/\s+/g, " ");
  const [named, numeric] = [NAMED.exec(text), NUMERIC.exec(text)];
  const [, first, second, year, time = ""] = named ?? numeric ?? [];
  if (!year) return parseTime(text)?.toISOString();
  if (numeric && !order && Number(first) !== Number(second)) return undefined;
  const [day, month] = named ? [first, monthNamed(second!)] : order === "day first" ? [first, second] : [second, first];
  const century = year.length > 2 ? "" : year < "70" ? "20" : "19";
  return parseTime(`${century}${year}-${month}-${day} ${time.replace(/([ap])\. ?m\./i, "$1m")}`)?.toISOString();
}
