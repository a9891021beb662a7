// `>5`, `<=2026-03-01`, `1..10` and `2026-01-01..*`.
import { type RawBuilder, sql } from "kysely";
import { parseTime } from "../../../files/times.js";
import { DAY } from "../../kit/zones.js";
import { badQuery } from "./query.js";

/** From the first value that fits, to the first beyond it. */
type Span = readonly [from: number, to: number];

const FAR = 1e15;

function spanOf(text: string, point: (text: string) => Span): Span {
  const [low, high] = text.split("..");
  if (high !== undefined) return [low === "*" ? -FAR : point(low!)[0], high === "*" ? FAR : point(high)[1]];
  const [, operator, value] = /^([<>]=?)?(.*)$/s.exec(text)!;
  const [from, to] = point(value!);
  return (
    ({ ">": [to, FAR], ">=": [from, FAR], "<": [-FAR, from], "<=": [-FAR, to] }[operator!] as Span | undefined) ?? [
      from,
      to,
    ]
  );
}

export function numberSpan(text: string): Span {
  return spanOf(text, (value) => {
    if (!/^\d{1,12}$/.test(value))
      throw badQuery(`"${value}" is not a numeric value. Please provide an integer value.`);
    return [Number(value), Number(value) + 1];
  });
}

/** In milliseconds. A bare date stands for its whole day. */
export function timeSpan(text: string): Span {
  return spanOf(text, (value) => {
    const time = parseTime(value)?.getTime();
    if (time === undefined)
      throw badQuery(
        `"${value}" is not a recognized date/time format. Please provide an ISO 8601 date/time value, such as YYYY-MM-DD.`,
      );
    return [time, time + (value.includes(":") ? 1000 : DAY)];
  });
}

export const isWithin = ([from, to]: Span, value: number): boolean => value >= from && value < to;

const within = (value: RawBuilder<unknown>, [from, to]: Span): RawBuilder<boolean> =>
  sql`(${value} >= ${from}::bigint and ${value} < ${to}::bigint)`;

export const numberRange = (value: RawBuilder<unknown>, text: string): RawBuilder<boolean> =>
  within(value, numberSpan(text));
export const timeRange = (time: RawBuilder<unknown>, text: string): RawBuilder<boolean> =>
  within(sql`extract(epoch from ${time}) * 1000`, timeSpan(text));
