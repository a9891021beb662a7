// Google knows IANA zones alone. Outlook names Windows's, and other programs make up their own.
import { findIana, WINDOWS_TO_IANA_MAP } from "windows-iana";
import { isTimeZone, zoneOffset } from "../../kit/zones.js";
import type { Component } from "./components.js";

const POPULOUS = /\/(London|Berlin|Moscow|New_York|Chicago|Denver|Los_Angeles|Sao_Paulo|Shanghai|Tokyo|Sydney)$/;

const isRegional = (name: string): boolean => /^(UTC$|[A-Za-z]+\/)/.test(name) && isTimeZone(name);

function offsetOf(part: Component | undefined): number | undefined {
  const [, sign, hours, minutes] = /^([+-])(\d\d)(\d\d)/.exec(part?.word("tzoffsetto") ?? "") ?? [];
  return sign ? (sign === "-" ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes)) : undefined;
}

/** A well-known zone with the same winter and summer offsets in `year`; one whose city is named, if there is one. */
function lookAlike(definition: Component, name: string, year: number): string | undefined {
  const latest = (kind: string): Component | undefined =>
    definition
      .within(kind)
      .sort((a, b) => (a.word("dtstart")! < b.word("dtstart")! ? -1 : 1))
      .at(-1);
  const standard = offsetOf(latest("STANDARD")) ?? offsetOf(latest("DAYLIGHT"));
  const daylight = offsetOf(latest("DAYLIGHT")) ?? standard;
  const month =
    /BYMONTH=(\d+)/.exec(latest("DAYLIGHT")?.word("rrule") ?? "")?.[1] ??
    latest("DAYLIGHT")?.word("dtstart")?.slice(4, 6);
  const [january, july] = Number(month) > 6 ? [daylight, standard] : [standard, daylight];
  const alike = WINDOWS_TO_IANA_MAP.flatMap(({ territory, iana }) => (territory === "001" ? iana : [])).filter(
    (zone) =>
      isTimeZone(zone) &&
      zoneOffset(zone, Date.UTC(year, 0, 15)) === january &&
      zoneOffset(zone, Date.UTC(year, 6, 15)) === july,
  );
  const isNamed = (zone: string): boolean => name.includes(zone.split("/").at(-1)!.replaceAll("_", " "));
  return alike.find(isNamed) ?? alike.find((zone) => POPULOUS.test(zone)) ?? alike[0];
}

/** Gives the IANA zone for a TZID of this calendar, or undefined. `onGuess` is told of each that goes by its offsets. */
export function zoneFinder(
  calendar: Component,
  onGuess: (name: string, zone: string) => void,
): (name: string, year: number) => string | undefined {
  const known = new Map<string, string | undefined>();
  const definitions = new Map(calendar.within("VTIMEZONE").map((zone) => [zone.text("tzid")?.trim(), zone]));

  function find(name: string, year: number): string | undefined {
    const definition = definitions.get(name);
    // As in /mozilla.org/20050126_1/Europe/London.
    const tails = [3, 2].map((count) => name.split("/").slice(-count).join("/"));
    const named = [name, ...tails, definition?.text("x-lic-location") ?? "", ...findIana(name, "001")].find(isRegional);
    const guess = !named && definition ? lookAlike(definition, name, year) : undefined;
    if (guess) onGuess(name, guess);
    return named ?? guess ?? (isTimeZone(name) ? name : undefined);
  }

  return (written, year) => {
    const name = written.replace(/^"|"$/g, "").trim();
    if (!known.has(name)) known.set(name, find(name, year));
    return known.get(name);
  };
}
