import type { Json } from "../../store/tables.js";

export const count = (number: number): string => number.toLocaleString("en");

export const plural = (number: number, noun: string, nouns = `${noun}s`): string =>
  `${count(number)} ${number === 1 ? noun : nouns}`;

export const percent = (fraction: number): string => `${Number((fraction * 100).toFixed(1))}%`;

export const shortId = (id: string): string => id.slice(0, 8);

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;

export function duration(ms: number): string {
  if (ms < 1) return "<1 ms";
  if (ms < 1000) return `${Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function inUtc(options: Intl.DateTimeFormatOptions): (time: Json | undefined) => string {
  const format = new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });
  return (time) => {
    const date = new Date(String(time));
    return Number.isNaN(date.getTime()) ? String(time ?? "") : format.format(date);
  };
}

// Always UTC, as in rows and assertions, so that a shared link reads the same for everyone.
export const timeOfDay = inUtc({ timeStyle: "short" });
export const day = inUtc({ dateStyle: "medium" });
export const longDay = inUtc({ dateStyle: "full" });
const dayAndTime = inUtc({ dateStyle: "medium", timeStyle: "medium" });
export const moment = (time: Json | undefined): string => `${dayAndTime(time)} UTC`;

const RELATIVE = new Intl.RelativeTimeFormat("en");
const UNITS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

export function fromNow(time: string): string {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const unit = UNITS.find(([, size]) => Math.abs(seconds) >= size);
  if (unit) return RELATIVE.format(Math.round(seconds / unit[1]), unit[0]);
  return seconds > 5 ? "in under a minute" : "just now";
}

export const textOf = (value: Json | undefined): string =>
  typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);

export const isObject = (value: unknown): value is Record<string, Json> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The objects of what should be a list of them. A seed may have put anything there. */
export const objectsIn = (value: Json | undefined): Record<string, Json>[] =>
  Array.isArray(value) ? value.filter(isObject) : [];

export { groupBy } from "../../group-by.js";
