import { isIP } from "node:net";
import { StartupError } from "../../errors.js";
import { type HostPattern, LOCAL_HOSTS, matchesHost, parseHostPattern } from "../../net/host-patterns.js";
import type { Target } from "../../net/target.js";
import type { CaptureDocument } from "../../protocol/capture.js";

export interface IsolationOptions {
  /** What stays reachable: `host`, `host:port` or `*.domain`. `localhost:port` is a port of this machine. */
  readonly allowHosts?: readonly string[];
  /** With "allow", every host that the server's proxy will reach is reachable. "deny" by default. */
  readonly egress?: "allow" | "deny";
  /** Loopback ports inside that are also opened on this machine's loopback, as for webhooks. */
  readonly publish?: readonly number[];
  /** The management API's port, if it is on this machine. It cannot be allowed. */
  readonly managementPort?: number;
  /** Told of each host that was asked for and is not reachable. */
  readonly onBlocked?: (host: string) => void;
}

/** Inside, simulated and allowed names lead here. Its ports are privileged, so they take none that an agent could use. */
const GATEWAY = "127.77.0.1";
export const RELAY: Target = { host: GATEWAY, port: 443 };
const WEB_PORTS = [443, 80];

/** A listener inside. Without a target, each connection names its own. */
export interface Door extends Target {
  readonly target?: Target;
  /** The target is on this machine, and is dialled from here, since the proxy may be on another. */
  readonly local?: boolean;
}

export interface Plan {
  readonly doors: readonly Door[];
  /** Addresses of other machines that are played inside. */
  readonly foreignAddresses: readonly string[];
  readonly hostsFile: string;
  permits(target: Target): boolean;
  /** Whether more of a host may be reached than is simulated. */
  mayLeave(target: Target): boolean;
  addressOf(name: string): string | undefined;
}

function localDoor({ host, port }: HostPattern, { managementPort, publish }: IsolationOptions): Door {
  if (port === undefined)
    throw new StartupError(`Under --isolate, give ${host} a port, as in --allow-host localhost:11434.`);
  if (port === managementPort) throw new StartupError(`Port ${port} is the management API's, and cannot be allowed.`);
  if (publish?.includes(port)) throw new StartupError(`Port ${port} cannot be both allowed and published.`);
  return { host: host === "localhost" ? "127.0.0.1" : host, port, target: { host, port }, local: true };
}

/** Works out the private network: which names resolve, to what, and what listens there. */
export function planNetwork({ domains, hosts }: CaptureDocument, options: IsolationOptions): Plan {
  const patterns = (options.allowHosts ?? []).map(parseHostPattern);
  const isLocal = ({ host }: HostPattern): boolean => LOCAL_HOSTS.includes(host);
  const remote = patterns.filter((pattern) => !isLocal(pattern));
  const isSimulated = (host: string): boolean =>
    hosts.includes(host) || domains.some((domain) => `.${host}`.endsWith(`.${domain}`));

  // A host with a port of its own may speak any protocol, so only an address of its own can tell it apart.
  const addresses = new Map(hosts.map((host) => [host, GATEWAY]));
  const doors: Door[] = WEB_PORTS.map((port) => ({ host: GATEWAY, port }));
  for (const [index, { host, port, wildcard }] of remote.entries()) {
    if (wildcard || isSimulated(host)) continue;
    const address = addresses.get(host) ?? (isIP(host) ? host : `127.77.${1 + (index >> 7)}.${1 + (index & 127)}`);
    addresses.set(host, address);
    for (const open of port ? [port] : WEB_PORTS)
      doors.push({ host: address, port: open, target: { host, port: open } });
  }
  doors.push(...patterns.filter(isLocal).map((pattern) => localDoor(pattern, options)));

  const isAllowed = (host: string, port?: number): boolean =>
    options.egress === "allow" ||
    remote.some((pattern) => matchesHost(pattern, { host, port: port ?? pattern.port ?? 0 }));

  function isOpen(host: string, port?: number): boolean {
    const open = isAllowed(host, port) || isSimulated(host);
    if (!open) options.onBlocked?.(port === undefined || WEB_PORTS.includes(port) ? host : `${host}:${port}`);
    return open;
  }

  const named = [...addresses].filter(([host]) => !isIP(host));
  return {
    doors: [...new Map(doors.map((door) => [`${door.host} ${door.port}`, door])).values()],
    foreignAddresses: [...addresses.keys()].filter((host) => isIP(host) && !host.startsWith("127.")),
    hostsFile: named.map(([host, address]) => `${address} ${host}\n`).join(""),
    permits: ({ host, port }) => isOpen(host, port),
    mayLeave: ({ host, port }) => isAllowed(host, port),
    addressOf: (name) => (isOpen(name) ? (named.find(([host]) => host === name)?.[1] ?? GATEWAY) : undefined),
  };
}
