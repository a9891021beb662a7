// Compiles a comparator, such as `{ gte: 2, lt: 4 }`, to SQL.
import type { ColumnKind, Json } from "../../../store/tables.js";
import { isTimeZone } from "../../kit/zones.js";
import { invalidArgument, notImplemented } from "../errors.js";
import { addDays, fromWallTime, localDate, resolveTime } from "../rules/time.js";
import { own } from "./catalogue.js";
import type { Args } from "./entity.js";
import { allOf, anyOf, not, type Statement } from "./statement.js";
import { lowerCase, lowerCaseSql, withoutAccents, withoutAccentsSql } from "./text.js";

const OPERATORS: Record<string, string> = { eq: "=", lt: "<", lte: "<=", gt: ">", gte: ">=" };

const LONGEST_PLAIN_SEARCH = 200;

const TEXT_TESTS: Record<string, (text: string, sought: string) => string> = {
  eq: (text, sought) => `${text} = ${sought}`,
  contains: (text, sought) => `strpos(${text}, ${sought}) > 0`,
  startsWith: (text, sought) => `starts_with(${text}, ${sought})`,
  endsWith: (text, sought) => `right(${text}, length(${sought})) = ${sought}`,
};

/** The comparisons that exclude, and what each is the opposite of. They all keep rows that have no value. */
export const EXCLUSIONS: Readonly<Record<string, string>> = {
  neq: "eq",
  nin: "in",
  neqIgnoreCase: "eqIgnoreCase",
  notContains: "contains",
  notContainsIgnoreCase: "containsIgnoreCase",
  notStartsWith: "startsWith",
  notEndsWith: "endsWith",
};

function compareText(text: string, name: string, sought: string, statement: Statement): string {
  const [, test = "", ignoreCase, ignoreAccents] = /^(.*?)(IgnoreCase(AndAccent)?)?$/.exec(name) ?? [];
  const sql = own(TEXT_TESTS, test);
  if (!sql) throw notImplemented(`the comparator ${name}`);
  if (ignoreAccents) [text, sought] = [withoutAccentsSql(text), withoutAccents(sought)];
  if (ignoreCase) [text, sought] = [lowerCaseSql(text, sought, statement), lowerCase(sought)];
  // `strpos` may take the product of the two lengths, and cannot be stopped. A pattern can.
  if (test === "contains" && sought.length > LONGEST_PLAIN_SEARCH)
    return `${text} ~ ${statement.value(`***=${sought}`)}`;
  // The time limit is looked at as each subquery begins, and not within an expression, however long.
  return statement.isLong ? `(SELECT ${sql(text, statement.value(sought))})` : sql(text, statement.value(sought));
}

function isToday(value: string, kind: ColumnKind, zone: string, statement: Statement): string {
  if (!isTimeZone(zone)) throw invalidArgument("timezone", "must be a valid IANA time zone");
  const today = localDate(statement.viewpoint.now, zone);
  if (kind === "date") return `${value} = ${statement.value(today, kind)}`;
  const [start, end] = [today, addDays(today, 1)].map((day) => statement.value(fromWallTime(day, zone), kind));
  return `(${value} >= ${start} AND ${value} < ${end})`;
}

/** `value` is SQL of this kind. */
export function compare(value: string, kind: ColumnKind, comparator: Args, statement: Statement): string {
  // Only an estimate's comparator has these, and each replaces what stands beside it.
  const compareAll = (list: Json): string[] => (list as Args[]).map((item) => compare(value, kind, item, statement));
  if (comparator.and) return allOf(...compareAll(comparator.and));
  if (comparator.or) return anyOf(...compareAll(comparator.or));

  function resolve(name: string, operand: Json): Json {
    if (kind !== "time" && kind !== "date") return operand;
    const time = resolveTime(name, operand as string, statement.viewpoint.now);
    return kind === "date" ? time.slice(0, 10) : time;
  }

  function condition(name: string, operand: Json): string {
    const opposite = own(EXCLUSIONS, name);
    if (opposite) return not(condition(opposite, operand));
    if (name === "null") return `${value} IS ${operand ? "" : "NOT "}NULL`;
    if (name === "in")
      return `${value} = ANY(${statement.array(
        (operand as Json[]).map((item) => resolve(name, item)),
        kind,
      )})`;
    if (name === "today") {
      const today = isToday(value, kind, (comparator.timezone as string | null) ?? "UTC", statement);
      return operand ? today : `NOT (${today})`;
    }
    const operator = own(OPERATORS, name);
    if (operator) return `${value} ${operator} ${statement.value(resolve(name, operand), kind)}`;
    return compareText(value, name, operand as string, statement);
  }

  return allOf(
    ...Object.entries(comparator).map(([name, operand]) => {
      if (name === "timezone") return undefined;
      // Nothing equals null. Any other comparison with null is as good as left out.
      return operand == null ? name === "eq" && "FALSE" : condition(name, operand);
    }),
  );
}
