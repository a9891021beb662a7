import { z } from "zod";
import { DAY, fromWallClock, wallClock, wallMidnight } from "../../kit/zones.js";

/** In the order of `Date.getUTCDay`. */
export const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"] as const;

export const recurrenceSchema = z.object({
  frequency: z.enum(["daily", "weekly", "monthly", "yearly"]),
  weekdays: z.array(z.enum(WEEKDAYS)).min(1).optional(),
});

export type Recurrence = z.output<typeof recurrenceSchema>;

function fallsOn({ frequency, weekdays }: Recurrence, first: Date, day: Date): boolean {
  if (frequency === "daily") return true;
  if (frequency === "weekly")
    return weekdays?.includes(WEEKDAYS[day.getUTCDay()]!) ?? day.getUTCDay() === first.getUTCDay();
  return (
    day.getUTCDate() === first.getUTCDate() && (frequency === "monthly" || day.getUTCMonth() === first.getUTCMonth())
  );
}

/** The first time after `after` at which a reminder recurs, keeping the time of day that `first` has in the zone. */
export function nextOccurrence(recurrence: Recurrence, zone: string | null, first: number, after: number): number {
  const firstWall = wallClock(zone, first);
  const timeOfDay = firstWall.getTime() - wallMidnight(zone, first);
  for (let day = wallMidnight(zone, after); ; day += DAY) {
    if (!fallsOn(recurrence, firstWall, new Date(day))) continue;
    const time = fromWallClock(zone, day + timeOfDay);
    if (time > after) return time;
  }
}
