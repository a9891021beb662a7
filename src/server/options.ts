import { homedir } from "node:os";
import { join } from "node:path";
import type { Logger } from "pino";
import { DEFAULT_IDLE_SECONDS, DEFAULT_MAX_ENVIRONMENTS, DEFAULT_MAX_IDLE_COPIES } from "../environments/limits.js";
import { parseHostPattern } from "../net/host-patterns.js";

export interface ServerOptions {
  /** Any address but loopback needs `apiKey`. */
  readonly host?: string;
  /** Of the management API. 0 for any free port. */
  readonly port?: number;
  readonly proxyPort?: number;
  /** The `host:port` to put in proxy URLs. By default, the host by which the API was reached and `proxyPort`. */
  readonly advertiseProxy?: string;
  readonly apiKey?: string;
  readonly databaseUrl?: string;
  /** `auto` takes `databaseUrl`, then installed Postgres programs, then PGlite. */
  readonly store?: "auto" | "postgres" | "pglite";
  /** To the database, from each process. */
  readonly connections?: number;
  readonly dataDir?: string;
  /** By default `ca` in the data folder. */
  readonly caDir?: string;
  /** Keeps nothing: a temporary data folder, and no flushing to disk. Ports default to any that are free. */
  readonly throwaway?: boolean;
  /** Folders of seed files, and of suite files. */
  readonly seeds?: readonly string[];
  readonly testsuites?: readonly string[];
  /** Folders of plug-ins, whose code runs with this process's rights. */
  readonly plugins?: readonly string[];
  /** What the proxy does with public hosts that are not simulated. */
  readonly egress?: "allow" | "deny";
  readonly allowHosts?: readonly string[];
  /** An environment that goes unused for this long is deleted. */
  readonly idleSeconds?: number;
  readonly maxEnvironments?: number;
  /** Of templates, kept ready for the next environments. */
  readonly maxIdleCopies?: number;
  /** False sends every query to the database, even one whose result is known from another environment. */
  readonly sharedReads?: boolean;
  /** Runs and their results are deleted after this long. */
  readonly retentionDays?: number;
  /** By default warnings and errors go to standard error. */
  readonly logger?: Logger;
}

export const SERVER_DEFAULTS = {
  host: "127.0.0.1",
  port: 8000,
  proxyPort: 8080,
  store: "auto",
  connections: 8,
  throwaway: false,
  seeds: [],
  testsuites: [],
  plugins: [],
  egress: "allow",
  allowHosts: [],
  idleSeconds: DEFAULT_IDLE_SECONDS,
  maxEnvironments: DEFAULT_MAX_ENVIRONMENTS,
  maxIdleCopies: DEFAULT_MAX_IDLE_COPIES,
  sharedReads: true,
  retentionDays: 30,
} as const satisfies ServerOptions;

export type Settings = ServerOptions & Required<Pick<ServerOptions, keyof typeof SERVER_DEFAULTS>>;

export function settle(options: ServerOptions): Settings {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined && value !== ""));
  // Before anything is started.
  options.allowHosts?.forEach(parseHostPattern);
  return { ...SERVER_DEFAULTS, ...(options.throwaway && { port: 0, proxyPort: 0 }), ...given };
}

export function defaultDataDir(): string {
  if (process.getuid?.() === 0) return "/var/lib/soundstage";
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "soundstage");
}
