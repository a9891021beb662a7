import { boolean, integer, json, text } from "../../../store/tables.js";
import type { SeedRows } from "../../contract.js";
import type { CalendarTables } from "../tables.js";

/** What a seed may write in place of whole rows. docs/services/calendar.md describes each. */
export const seedShorthand = {
  calendar_users: { time_zone: text(), shares: text() },
  calendars: { shared_with: json("textMap")(), subscribers: json("textList")() },
  calendar_events: {
    starts: text(),
    ends: text(),
    minutes: integer(),
    time_zone: text(),
    guests: json("textList")(),
    optional_guests: json("textList")(),
    responses: json("textMap")(),
    meet: boolean(),
    cancelled_on: json("textList")(),
    replaces: text(),
  },
};

type Shorthand = typeof seedShorthand;
type Plain = SeedRows<CalendarTables>;
type Short<Name> = Name extends keyof Shorthand
  ? { [Column in keyof Shorthand[Name]]?: Shorthand[Name][Column] extends { valueType?: infer Value } ? Value : never }
  : unknown;

export type Rows = { [Name in keyof Plain]: (Plain[Name][number] & Short<Name>)[] };
export type SeedEvent = Rows["calendar_events"][number];

/** Says what is wrong with a row, in the form that the loader places in the file. */
export type Report = (table: keyof Rows, index: number, column: string, problem: string) => void;
