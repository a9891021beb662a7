import { z } from "zod";
import { parseTime } from "../../files/times.js";

/** As Box writes a time: to the second, with an offset. */
export const boxTime = (time: string | null | undefined): string | null => (time ? `${time.slice(0, 19)}+00:00` : null);

export const later = (time: Date, milliseconds: number): string =>
  new Date(time.getTime() + milliseconds).toISOString();

/** A time in a request, read into the form in which it is stored. */
export const sentTime = z
  .string()
  .refine((text) => /^\d{4}-\d\d-\d\d/.test(text) && parseTime(text) !== undefined)
  .transform((text) => parseTime(text)!.toISOString());

/** An event's position follows the clock, so that seeded events and later ones fall into one order. */
export const positionAt = (time: string): number => Date.parse(time) * 10;
