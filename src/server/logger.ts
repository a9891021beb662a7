import { type Logger, pino } from "pino";
import { build as prettyStream } from "pino-pretty";
import { printable } from "../printable.js";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export const LOG_FORMATS = ["auto", "pretty", "json"] as const;

const STDERR = 2;

/** Logs to standard error: readable lines on a terminal, and otherwise JSON. */
export function createLogger(
  level: (typeof LOG_LEVELS)[number],
  format: (typeof LOG_FORMATS)[number] = "auto",
): Logger {
  if (format === "json" || (format === "auto" && !process.stderr.isTTY)) {
    return pino({ level }, pino.destination({ dest: STDERR, sync: true }));
  }
  const stream = prettyStream({
    destination: STDERR,
    sync: true,
    colorize: process.stderr.isTTY && !process.env.NO_COLOR,
    singleLine: true,
    ignore: "pid,hostname",
    translateTime: "SYS:HH:MM:ss",
    messageFormat: (line, key) => printable(String(line[key] ?? "")),
    customPrettifiers: { err: (error) => printable(String((error as { stack?: string }).stack ?? error)) },
  });
  return pino({ level }, stream);
}
