// Values cross to and from every store as text, through these functions, so that all stores agree.

const UNSTORABLE_IN_JSON = /\\u(0000|d[89a-f])/;
const ESCAPE_IN_JSON = /\\(u0000|ud[89a-f]..|.)/g;

/** Postgres can hold neither NUL nor half a surrogate pair; each becomes U+FFFD. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

export function storableJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!UNSTORABLE_IN_JSON.test(json)) return json;
  return json.replace(ESCAPE_IN_JSON, (escape, name: string) => (name.length > 1 ? "\uFFFD" : escape));
}

/** A parameter that is `storableJson` already. */
export class WrittenJson {
  constructor(readonly json: string | Buffer) {}
}

export function encodeParameter(value: unknown): string | Buffer | null {
  if (value === null || value === undefined) return null;
  if (value instanceof WrittenJson) return value.json;
  if (typeof value === "string") return storableText(value);
  if (value instanceof Date) return value.toISOString();
  return typeof value === "object" ? storableJson(value) : String(value);
}

const UTC_TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.(\d+))?\+00(?::00)?$/;

/** Turns Postgres's text or JSON form of a UTC time into the one that JavaScript writes. */
export function isoTime(text: string): string {
  const parts = UTC_TIME.exec(text);
  return parts ? `${parts[1]}T${parts[2]}.${(parts[3] ?? "").padEnd(3, "0").slice(0, 3)}Z` : text;
}

const INT8 = 20;
const DATE = 1082;
const TIMESTAMPTZ = 1184;
const NUMERIC = 1700;

/** By type id; other types are left to the driver. */
export const PARSERS: Readonly<Record<number, (text: string) => unknown>> = {
  [INT8]: Number,
  [NUMERIC]: Number,
  [DATE]: String,
  [TIMESTAMPTZ]: isoTime,
};

/**
 * Run on each new connection. Compiling or planning a query afresh costs more than running it. A plan is kept while
 * the core's tables swing from empty to large, so it must use their keys whatever their size was at the time. Pages
 * are in memory, where an index beats reading even a one-page table for each row of another.
 */
export const SESSION_SETTINGS = `
  SET TimeZone = 'UTC'; SET DateStyle = 'ISO, YMD'; SET extra_float_digits = 1;
  SET jit = off; SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET random_page_cost = 0.1;
  SET default_transaction_isolation = 'read committed'; SET client_min_messages = error`;
