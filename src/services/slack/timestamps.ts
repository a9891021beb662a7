/** A `ts` always has this width, so text order is time order. */
const TS = /^\d{10}\.\d{6}$/;
const LAST_MICROSECOND = 9_999_999_999_999_999n;

export function isTs(value: string): boolean {
  return TS.test(value);
}

function format(microseconds: bigint): string {
  const held = microseconds < 0n ? 0n : microseconds > LAST_MICROSECOND ? LAST_MICROSECOND : microseconds;
  const digits = held.toString().padStart(16, "0");
  return `${digits.slice(0, 10)}.${digits.slice(10)}`;
}

export function tsAt(time: Date | string): string {
  return format(BigInt(new Date(time).getTime()) * 1000n);
}

export function tsAfter(ts: string): string {
  return format(BigInt(ts.replace(".", "")) + 1n);
}

/** Reads seconds with or without a fraction, as `oldest` and `latest` take them. */
export function parseTs(value: string): string | undefined {
  const [, seconds, fraction = ""] = /^(\d{1,20})(?:\.(\d{0,20}))?$/.exec(value.trim()) ?? [];
  return seconds === undefined ? undefined : format(BigInt(seconds + fraction.padEnd(6, "0").slice(0, 6)));
}

export function timeOfTs(ts: string): string {
  return new Date(Number(ts.slice(0, 10) + ts.slice(11, 14))).toISOString();
}

/** Whole seconds since 1970, and 0 for no time, as Slack has it. */
export function secondsOf(time: Date | string | null): number {
  return time === null ? 0 : Math.floor(new Date(time).getTime() / 1000);
}

export function timeOfSeconds(seconds: number): string {
  return new Date(seconds * 1000).toISOString();
}
