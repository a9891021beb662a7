import type { Json } from "../store/tables.js";
import { ANY_VALUE } from "./conditions.js";
import type { Entry } from "./log.js";

const MINUTE = 60_000;
/** How much longer than the episode another attempt may take. */
const GRACE_MINUTES = 15;

const iso = (time: number): string => new Date(time).toISOString();

/** Conditions on times, which an agent may have been told, or may have counted from the moment. */
export class Times {
  /** `service.table.column` of those that a trial at another time showed to follow from the clock. */
  readonly loose = new Set<string>();
  private readonly noted = new Map<string, string>();

  constructor(private readonly start: string) {}

  /** `requests` are those that wrote the row. */
  conditionOn(place: string, value: string, requests: readonly Entry[]): Json {
    if (requests.some(({ at }) => at === value)) return ANY_VALUE;
    if (this.loose.has(place)) {
      this.noted.set(place, "depends on when the task is done, so any time is accepted.");
      return ANY_VALUE;
    }
    const [time, now] = [Date.parse(value), Date.parse(requests.at(-1)?.at ?? this.start)];
    if (time <= now) return value;
    // People name whole minutes, or the last second of one.
    if ([0, 59].includes(new Date(time).getUTCSeconds())) {
      this.noted.set(place, "must be just the time that the agent gave. If the prompt counts from now, allow a span.");
      return value;
    }
    const minutes = Math.round((time - now) / MINUTE);
    this.noted.set(
      place,
      `was ${minutes} minutes ahead, so a time about that long after the test's clock is accepted.`,
    );
    return { gte: iso(Date.parse(this.start) + (minutes - 1) * MINUTE), lte: iso(time + GRACE_MINUTES * MINUTE) };
  }

  notes(): string[] {
    return [...this.noted].map(([place, note]) => `${place} ${note}`);
  }
}
