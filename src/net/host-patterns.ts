import { isIPv6 } from "node:net";
import { StartupError } from "../errors.js";
import { canonicalHost, parseTarget, type Target } from "./target.js";

/** The usual names of this machine. */
export const LOCAL_HOSTS: readonly string[] = ["localhost", "127.0.0.1", "::1"];

/** A value of `--allow-host`: `host`, `host:port` or `*.domain`. */
export interface HostPattern {
  readonly host: string;
  /** Stands for the hosts below `host`, and not for `host` itself. */
  readonly wildcard: boolean;
  /** Any port if left out. */
  readonly port?: number;
}

export function parseHostPattern(text: string): HostPattern {
  const wildcard = text.startsWith("*.");
  const rest = wildcard ? text.slice(2) : text;
  const bare = isIPv6(rest) ? canonicalHost(rest) : parseTarget(`${rest}:1`)?.host;
  const target = bare === undefined ? parseTarget(rest) : { host: bare };
  if (!target) {
    throw new StartupError(
      `${JSON.stringify(text)} is not a host to allow. Write it like api.example.com, *.example.com or localhost:11434.`,
    );
  }
  return { ...target, wildcard };
}

export function matchesHost(pattern: HostPattern, { host, port }: Target): boolean {
  if (pattern.port !== undefined && pattern.port !== port) return false;
  return pattern.wildcard ? host.endsWith(`.${pattern.host}`) : host === pattern.host;
}
