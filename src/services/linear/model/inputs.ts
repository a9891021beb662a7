// Turns a mutation's input into column values: checked, with times resolved and references found.
import { z } from "zod";
import type { Json, Row } from "../../../store/tables.js";
import { UUID } from "../../../uuid.js";
import { isTimeZone } from "../../kit/zones.js";
import { invalidArgument, notFound, refused } from "../errors.js";
import { resolveTime } from "../rules/time.js";
import type { Session } from "../session.js";
import type { EntityTable, Stored } from "../tables/index.js";
import { columnOf, entityOf, own } from "./catalogue.js";
import type { Args } from "./entity.js";
import type { Match } from "./statement.js";
import type { Values } from "./writer.js";

/** What the values of input fields must be, beyond their GraphQL types. A message follows the field's name. */
export type Rules = Readonly<Record<string, z.ZodType>>;

export const upTo = (length: number): z.ZodString =>
  z.string().max(length, `must be shorter than or equal to ${length} characters`);
export const filled = (length: number): z.ZodString => upTo(length).regex(/\S/, "should not be empty");
export const between = (least: number, most: number): z.ZodNumber =>
  z.number().min(least, `must not be less than ${least}`).max(most, `must not be greater than ${most}`);
export const oneOf = (...choices: (string | number)[]): z.ZodType =>
  z.literal(choices, `must be one of the following values: ${choices.join(", ")}`);
export const hexColor = z.string().regex(/^#([0-9a-f]{3}|[0-9a-f]{6})$/i, "must be a hexadecimal color");
export const timeZone = z.string().refine(isTimeZone, "must be a valid IANA time zone");
export const webAddress = upTo(2048).refine((text) => URL.canParse(text), "must be a URL address");
export const markdown = upTo(250_000);
export const priority = between(0, 4);

export function check(property: string, value: unknown, rule: z.ZodType | undefined): void {
  const problem = rule?.safeParse(value).error?.issues[0];
  if (problem) throw invalidArgument(property, problem.message);
}

/** An input may name these by identifier or slug. Anything else it must give by id. */
const NAMEABLE = new Set<EntityTable>(["issues", "projects", "initiatives"]);

/** The row that the input field `property` refers to. Only an issue may be an archived one. */
export async function referred<Name extends EntityTable>(
  session: Session,
  table: Name,
  property: string,
  key: string,
): Promise<Stored<Name>> {
  const anyKey = NAMEABLE.has(table) || UUID.test(key);
  const row = await (anyKey ? session.read.lookUp(table, key) : session.read.load(table, key));
  const { type } = entityOf(table);
  // A seed's ids need not be UUIDs, so the form matters only when nothing is found.
  if (!row) throw anyKey ? notFound(type) : invalidArgument(property, "must be a UUID");
  if (!anyKey) session.requireUuid(property, key);
  if ((row as Row).archivedAt && table !== "issues") throw refused(`The referenced ${type} is archived.`);
  return row;
}

const MAX_IDS = 250;

/** As `referred`, for a list. Repeats are dropped. */
export async function allReferred<Name extends EntityTable>(
  session: Session,
  table: Name,
  property: string,
  keys: Json | undefined,
): Promise<Stored<Name>[]> {
  const list = (keys ?? []) as string[];
  if (list.length > MAX_IDS) throw invalidArgument(property, `must contain no more than ${MAX_IDS} elements`);
  const rows = await Promise.all(list.map((key) => referred(session, table, property, key)));
  return [...new Map(rows.map((row) => [(row as Row).id, row])).values()];
}

async function newId(session: Session, table: EntityTable, given: string): Promise<string> {
  if (!UUID.test(given)) throw invalidArgument("id", "must be a UUID");
  const id = given.toLowerCase();
  const taken = await session.read.where(table, { id } as Match<Stored<EntityTable>>, { archivedToo: true });
  if (taken.length > 0) throw refused(`Entity ${entityOf(table).type} with id ${id} already exists.`);
  return id;
}

/** The fields of `input` that are columns of `table`. `current` is the row, if this is an update. */
export async function valuesOf<Name extends EntityTable>(
  session: Session,
  table: Name,
  input: Args,
  rules: Rules = {},
  current?: Stored<Name>,
): Promise<Values<Name>> {
  async function valueOf(name: string, value: Json): Promise<Json | undefined> {
    const column = columnOf(table, name);
    if (value === null) {
      if (!column || column.nullable) return column && null;
      if (current) throw invalidArgument(name, "should not be null");
      return undefined;
    }
    if (typeof value === "number" && !Number.isFinite(value)) throw invalidArgument(name, "must be a finite number");
    check(name, value, own(rules, name));
    if (!column) return undefined;
    if (name === "id") return newId(session, table, value as string);
    if (column.references && value !== (current as Row | undefined)?.[name]) {
      return (await referred(session, column.references as EntityTable, name, value as string)).id;
    }
    if (column.kind !== "time" && column.kind !== "date") return value;
    const time = resolveTime(name, value as string, session.now);
    if (name === "createdAt" && time > session.now) throw invalidArgument(name, "must be in the past");
    return column.kind === "date" ? time.slice(0, 10) : time;
  }

  const entries = await Promise.all(
    Object.entries(input).map(async ([name, value]) => [name, await valueOf(name, value ?? null)]),
  );
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Values<Name>;
}
