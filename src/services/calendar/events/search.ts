// Free-text search. It runs on what the reader may see of an event, so a hidden detail cannot be found out by asking.
import { sql } from "kysely";
import { isObject } from "../../kit/bodies.js";
import { normalized } from "../../kit/normal-forms.js";
import { fail, invalid } from "../errors.js";
import { type Copy, visibleAttendees } from "./copy.js";
import { organizerOf } from "./render.js";
import type { Condition } from "./stored.js";

const LONGEST_QUERY = 2000;
/** Scripts that put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const TYPE_WORDS: Readonly<Record<string, string>> = {
  outOfOffice: "Out of office",
  focusTime: "Focus time",
  homeOffice: "Home",
  officeLocation: "Office",
};

const wordsOf = (text: string): string[] =>
  normalized(text)
    .toLowerCase()
    .replace(UNSPACED, " $& ")
    .match(/[\p{L}\p{M}\p{N}]+|\p{Extended_Pictographic}/gu) ?? [];

export interface Search {
  /** Spares reading most rows that cannot match. */
  readonly sieve: Condition;
  matches(copy: Copy): boolean;
}

function textsOf(copy: Copy): unknown[] {
  const { event } = copy;
  const place = event.working_location_properties ?? {};
  return [
    event.summary,
    event.description,
    event.location,
    ...Object.values(organizerOf(event)),
    ...visibleAttendees(copy).flatMap(({ email, display_name }) => [email, display_name]),
    ...[event.event_type, place.type].map((type) => TYPE_WORDS[type as string]),
    ...[place.officeLocation, place.customLocation].filter(isObject).flatMap((part) => Object.values(part)),
  ];
}

/** Every term, or phrase in quotes, must begin at the start of a word. A term after `-` must not. */
export function parseSearch(query: string): Search {
  if (query.length > LONGEST_QUERY) fail(invalid(`The query is longer than ${LONGEST_QUERY} characters.`));
  const terms = [...query.matchAll(/(-?)(?:"([^"]*)"|(\S+))/g)]
    .map(([, minus, phrase, term]) => ({ isWanted: !minus, words: wordsOf(phrase ?? term!) }))
    .filter(({ words }) => words.length > 0);
  // Postgres folds the case of ASCII alone.
  const [longest = ""] = terms
    .flatMap(({ isWanted, words }) => (isWanted ? words.filter((word) => /^[a-z\d]+$/.test(word)) : []))
    .sort((a, b) => b.length - a.length);
  return {
    sieve: sql`(e.event_type <> 'default' or strpos(lower(concat_ws(' ',
      e.summary, e.description, e.location, e.calendar_id, e.organizer_email, e.organizer_display_name,
      (select summary from calendars where id = e.calendar_id),
      (select string_agg(concat(email, ' ', display_name), ' ') from calendar_event_attendees where event_id = e.id)
    )), ${longest}) > 0)`,
    matches(copy) {
      const text = textsOf(copy)
        .map((part) => (typeof part === "string" ? ` ${wordsOf(part).join(" ")}` : ""))
        .join(" |");
      return terms.every(({ isWanted, words }) => text.includes(` ${words.join(" ")}`) === isWanted);
    },
  };
}
