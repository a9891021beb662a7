import type { LOG_FORMATS, LOG_LEVELS } from "./logger.js";
import type { ServerOptions } from "./options.js";

export interface LogSettings {
  readonly level: (typeof LOG_LEVELS)[number];
  readonly format: (typeof LOG_FORMATS)[number];
}

export type ToWorker =
  /** Only the worker that `announces` logs the start-up notices, which are the same for all. */
  | { type: "start"; options: ServerOptions; log: LogSettings; announces: boolean }
  | { type: "metrics"; id: number; text?: string; error?: string };

export type FromWorker =
  | { type: "waiting" }
  | { type: "listening"; url: string; proxyPort: number }
  | { type: "failed"; message: string }
  | { type: "metrics"; id: number };
