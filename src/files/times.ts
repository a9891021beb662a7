const YEAR_FIRST =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[Tt ]\s*(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;
const YEAR_LAST = /^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b/;

function offsetMinutes(zone: string | undefined): number {
  const parts = /^([+-])(\d\d):?(\d\d)?$/.exec(zone ?? "");
  if (!parts) return 0;
  const [hours, minutes] = [Number(parts[2]), Number(parts[3] ?? 0)];
  return hours > 23 || minutes > 59 ? NaN : (parts[1] === "-" ? -1 : 1) * (hours * 60 + minutes);
}

/** Reads an ISO time, one with a space for the T, or a bare date. No zone means UTC. */
export function parseTime(text: string): Date | undefined {
  const parts = YEAR_FIRST.exec(text.trim());
  if (!parts) return undefined;
  const [month, day, hour, minute, second] = parts.slice(2, 7).map((part = "00") => part.padStart(2, "0"));
  const written = `${parts[1]}-${month}-${day}T${hour}:${minute}:${second}.${(parts[7] ?? "").padEnd(3, "0").slice(0, 3)}Z`;
  const local = new Date(written);
  // JavaScript would take 30 February for 2 March.
  if (Number.isNaN(local.getTime()) || local.toISOString() !== written) return undefined;
  const time = new Date(local.getTime() - offsetMinutes(parts[8]) * 60_000);
  return time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999 ? time : undefined;
}

/** Why `parseTime` would not read `text`. */
export function timeProblem(text: string): string {
  const shown = JSON.stringify(text.slice(0, 60));
  return YEAR_LAST.test(text.trim())
    ? `${shown} is an ambiguous date, as day and month may come in either order; write it as YYYY-MM-DD`
    : `${shown} is not a time; write it as 2025-01-31T09:00:00Z or 2025-01-31`;
}
