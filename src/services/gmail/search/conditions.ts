// Turns a query into SQL over `gmail_messages`.
import { sql, type RawBuilder } from "kysely";
import { notImplemented } from "../../kit/errors.js";
import { hasItem, hasWords, isTrue } from "../../kit/inverted.js";
import { DAY, fromWallClock } from "../../kit/zones.js";
import { CATEGORIES, labelKey } from "../labels.js";
import type { Query, Term } from "./query.js";
import { HAS_ATTACHMENT, MARKS, messageIdWord, wordsOf } from "./words.js";

type Sql = RawBuilder<boolean>;

export interface Condition {
  readonly holds: Sql;
  /** What every match meets, in a form that the inverted index answers. */
  readonly indexed?: Sql | undefined;
  /** The parts of `holds` that bound the date. */
  readonly dates?: readonly Sql[];
  /** Whether it asks for spam or the trash, which are otherwise left out. */
  readonly reachesHidden?: boolean;
}

export interface Searcher {
  readonly email: string;
  readonly now: Date;
  readonly labels: readonly { readonly id: string; readonly name: string }[];
}

const ANY: Condition = { holds: sql`true` };
const NONE: Condition = { holds: sql`false`, indexed: sql`false` };
const FARTHEST = 50;
const PLACES = new Map([
  ...["inbox", "sent", "draft", "trash", "spam", "starred", "important", "unread", "chat"].map(
    (name) => [name, name.toUpperCase()] as const,
  ),
  ...Object.entries({ drafts: "DRAFT", chats: "CHAT", bin: "TRASH" }),
  ...CATEGORIES.map((id) => [id.toLowerCase(), id] as const),
]);
const LACKING =
  /^(has:(drive|document|spreadsheet|presentation|youtube|\w+-(star|bang|guillemet|check|info|question))|(in|is|label):(snoozed|muted?|scheduled|encrypted|encryptedmail)|category:(reservations|purchases)|header:.*)$/s;

const joined = (parts: readonly Sql[], word: "and" | "or"): Sql => sql`(${sql.join(parts, sql.raw(` ${word} `))})`;

export function every(parts: readonly Condition[]): Condition {
  if (parts.length <= 1) return parts[0] ?? ANY;
  const indexed = parts.flatMap((part) => part.indexed ?? []);
  return {
    holds: joined(
      parts.map(({ holds }) => holds),
      "and",
    ),
    indexed: indexed.length > 0 ? joined(indexed, "and") : undefined,
    dates: parts.flatMap(({ dates = [] }) => dates),
    reachesHidden: parts.some((part) => part.reachesHidden),
  };
}

function some(parts: readonly Condition[]): Condition {
  if (parts.length <= 1) return parts[0] ?? NONE;
  const indexed = parts.flatMap((part) => part.indexed ?? []);
  return {
    holds: joined(
      parts.map(({ holds }) => holds),
      "or",
    ),
    indexed: indexed.length === parts.length ? joined(indexed, "or") : undefined,
    reachesHidden: parts.some((part) => part.reachesHidden),
  };
}

const not = ({ holds }: Condition): Condition => ({ holds: sql`(not ${holds})` });

export function labelled(id: string): Condition {
  if (id === "UNREAD") return { holds: sql`is_unread`, indexed: isTrue("is_unread") };
  return {
    holds: sql`jsonb_exists(label_ids, ${id})`,
    indexed: hasItem("label_ids", id),
    reachesHidden: id === "SPAM" || id === "TRASH",
  };
}

export const NOT_HIDDEN: Condition = { holds: sql`(not label_ids ?| '{SPAM,TRASH}')` };

function phrase(words: readonly string[]): Condition {
  return { holds: sql`(strpos(search_text, ${` ${words.join(" ")} `}) > 0)`, indexed: hasWords("search_text", words) };
}

function inFields(text: string, ...marks: string[]): Condition {
  const words = wordsOf(text);
  return words.length === 0 ? ANY : some(marks.map((mark) => phrase(words.map((word) => mark + word))));
}

/** A date means midnight on the Pacific coast. */
function timeOf(text: string): number | undefined {
  if (/^\d{5,11}$/.test(text)) return Number(text) * 1000;
  const parts = /^(\d{1,4})(?:[/.-](\d\d?)(?:[/.-](\d{1,4}))?)?$/
    .exec(text)
    ?.slice(1)
    .map((part) => Number(part ?? 1));
  const [year = 0, month = 0, day = 0] = !parts ? [] : parts[0]! > 31 ? parts : [parts[2]!, parts[0]!, parts[1]!];
  if (year < 1000 || month < 1 || month > 12 || day < 1 || day > 31) return undefined;
  return fromWallClock("America/Los_Angeles", Date.UTC(year, month - 1, day));
}

function timeAgo(text: string, now: Date): number | undefined {
  const [, count, unit] = /^(\d{1,5})([hdmy])$/.exec(text) ?? [];
  if (!unit) return undefined;
  if (unit === "h" || unit === "d") return now.getTime() - Number(count) * (unit === "d" ? DAY : DAY / 24);
  return new Date(now).setUTCMonth(now.getUTCMonth() - Number(count) * (unit === "y" ? 12 : 1));
}

function dated(comparison: "<" | ">=", time: number | undefined): Condition {
  if (time === undefined) return NONE;
  const bound = new Date(Math.min(Math.max(time, Date.UTC(1000, 0)), Date.UTC(9999, 0))).toISOString();
  const holds: Sql = sql`(date ${sql.raw(comparison)} ${bound})`;
  return { holds, dates: [holds] };
}

function sized(comparison: "<" | ">", text: string): Condition {
  const [, count, unit = ""] = /^(\d{1,12}(?:\.\d+)?)([km]?)b?$/.exec(text) ?? [];
  const size = Math.min(Math.round(Number(count) * 1024 ** ["", "k", "m"].indexOf(unit)), 2 ** 40);
  return count ? { holds: sql`(size_estimate ${sql.raw(comparison)} ${size})` } : NONE;
}

function placed(name: string, { labels }: Searcher): Condition {
  if (name === "anywhere") return { ...ANY, reachesHidden: true };
  if (name === "all") return ANY;
  if (name === "read") return not(labelled("UNREAD"));
  if (name === "archive" || name === "archived") return not(some(["INBOX", "DRAFT", "SPAM", "TRASH"].map(labelled)));
  const flat = (text: string): string => labelKey(text).replaceAll("/", "-");
  const ids = PLACES.has(name)
    ? [PLACES.get(name)!]
    : labels.filter((label) => flat(label.name) === flat(name)).map(({ id }) => id);
  return some(ids.map(labelled));
}

function termCondition({ operator, text }: Term, searcher: Searcher): Condition {
  const value = text.toLowerCase();
  const person = value === "me" ? searcher.email : text;
  const isOwnLabel = operator === "label" && searcher.labels.some(({ name }) => labelKey(name) === value);
  if (LACKING.test(`${operator}:${value}`) && !isOwnLabel)
    throw notImplemented(`the search operator ${operator}:${operator === "header" ? "" : value}`);
  switch (operator) {
    case "from":
    case "cc":
    case "bcc":
      return inFields(person, MARKS[operator]);
    case "to":
    case "deliveredto":
      return inFields(person, MARKS.to, MARKS.cc, MARKS.bcc);
    case "subject":
    case "filename":
    case "list":
      return inFields(text, MARKS[operator]);
    case "rfc822msgid":
      return phrase([messageIdWord(text)]);
    case "label":
    case "in":
    case "is":
      return placed(value, searcher);
    case "category":
      if (value !== "primary" && value !== "personal") return labelled(`CATEGORY_${value.toUpperCase()}`);
      return not(some(CATEGORIES.slice(1).map(labelled)));
    case "has": {
      if (value === "attachment") return phrase([HAS_ATTACHMENT]);
      const own: Condition = {
        holds: sql`(label_ids ?| array(select jsonb_array_elements_text(${searcher.labels.map(({ id }) => id)}::jsonb)))`,
      };
      return value === "userlabels" ? own : value === "nouserlabels" ? not(own) : NONE;
    }
    case "after":
    case "newer":
      return dated(">=", timeOf(value));
    case "before":
    case "older":
      return dated("<", timeOf(value));
    case "newer_than":
      return dated(">=", timeAgo(value, searcher.now));
    case "older_than":
      return dated("<", timeAgo(value, searcher.now));
    case "size":
    case "larger":
      return sized(">", value);
    case "smaller":
      return sized("<", value);
    default:
      return inFields(text, "");
  }
}

export function conditionOf(query: Query, searcher: Searcher): Condition {
  switch (query.kind) {
    case "term":
      return termCondition(query, searcher);
    case "not":
      return not(conditionOf(query.part, searcher));
    case "around": {
      if (query.distance > FARTHEST) throw notImplemented(`AROUND with more than ${FARTHEST} words`);
      const [a = "", b = ""] = query.texts.map((text) => wordsOf(text).slice(0, 20).join(" "));
      const both = every(query.texts.map((text) => inFields(text, "")));
      const gap = `(?: [^ |]+){0,${query.distance}}`;
      return a && b ? every([both, { holds: sql`(search_text ~ ${` (?:${a}${gap} ${b}|${b}${gap} ${a}) `})` }]) : both;
    }
    default:
      return (query.kind === "and" ? every : some)(query.parts.map((part) => conditionOf(part, searcher)));
  }
}

/** Whether `conditionOf` needs the user's own labels, which cost a query. */
export function namesOwnLabels(query: Query): boolean {
  if (query.kind === "not") return namesOwnLabels(query.part);
  if (query.kind !== "term") return query.kind !== "around" && query.parts.some(namesOwnLabels);
  const value = query.text.toLowerCase();
  return query.operator === "has"
    ? value !== "attachment"
    : ["label", "in", "is"].includes(query.operator ?? "") && !PLACES.has(value);
}
