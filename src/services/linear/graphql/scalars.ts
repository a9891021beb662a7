// Checks the values of Linear's custom scalars. A relative time stays as written, since only a resolver has the clock.
import { GraphQLError, valueFromASTUntyped, type GraphQLScalarType, type GraphQLSchema } from "graphql/index.js";
import { MAX_NESTING, nestsDeeperThan } from "../../kit/graphql/documents.js";
import { DAY_MS, parseDuration, parseTime } from "../rules/time.js";

/** Returns undefined for a value that is not of the type. */
type Parser = (value: unknown) => unknown;

const time: Parser = (value) =>
  typeof value !== "string" ? undefined : parseDuration(value) ? value : parseTime(value);

/** Of a whole time, the day as written is what counts. */
const date: Parser = (value) => {
  if (typeof value !== "string" || time(value) === undefined) return undefined;
  return parseDuration(value) ? value : parseTime(value.slice(0, 10));
};

const duration: Parser = (value) => {
  if (typeof value !== "string") return Number.isFinite(value) ? value : undefined;
  const parts = parseDuration(value);
  return parts && parts.months * 30 * DAY_MS + parts.milliseconds;
};

const jsonObject: Parser = (value) => {
  try {
    const parsed: unknown = JSON.parse(typeof value === "string" ? value : JSON.stringify(value));
    return typeof parsed === "object" && parsed !== null && !nestsDeeperThan(MAX_NESTING, parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
};

const PARSERS: Record<string, Parser> = {
  DateTime: (value) => (typeof value === "number" ? time(new Date(value).toJSON()) : time(value)),
  DateTimeOrDuration: time,
  TimelessDate: date,
  TimelessDateOrDuration: date,
  Duration: duration,
  JSONObject: jsonObject,
  // A seed's ids need not be UUIDs, so the form is checked where nothing is found.
  UUID: (value) => (typeof value === "string" ? value : undefined),
};

export function bindScalars(schema: GraphQLSchema): void {
  for (const [name, parse] of Object.entries(PARSERS)) {
    const type = schema.getType(name) as GraphQLScalarType;
    type.parseValue = (value) => {
      const parsed = parse(value);
      if (parsed === undefined)
        throw new GraphQLError(`Unable to parse value ${JSON.stringify(value).slice(0, 100)} as ${name}`);
      return parsed;
    };
    type.parseLiteral = (node, variables) => type.parseValue(valueFromASTUntyped(node, variables));
  }
}
