import { isIP, type Socket } from "node:net";
import { isLoopback, isPublic, isThisMachine } from "./addresses.js";
import { LOCAL_HOSTS, matchesHost, parseHostPattern } from "../net/host-patterns.js";
import {
  dialProxy,
  type Network,
  type NextHop,
  proxyHeaders,
  requestTunnel,
  secure,
  systemNetwork,
} from "../net/network.js";
import { ProxyRefusal, unreachable } from "../net/refusal.js";
import { formatTarget, type Target } from "../net/target.js";
import { upstreamFrom } from "./upstream.js";

export interface EgressOptions {
  /** Whether public hosts that are not listed can be reached. */
  readonly mode: "allow" | "deny";
  /** Each is `host`, `host:port` or `*.domain`. These may also be private or loopback addresses. */
  readonly allowHosts: readonly string[];
  /** Never reachable on any address of this machine. */
  readonly managementPort: number;
  readonly network?: Network;
  /** Where an upstream proxy is named. The process's environment by default. */
  readonly variables?: Readonly<Record<string, string | undefined>>;
}

/** Connections to hosts that are not simulated. Both methods reject with a `ProxyRefusal`. */
export interface Egress {
  /** A socket whose other end is `target`. */
  connect(target: Target): Promise<Socket>;
  /** For one HTTP request. With `https:`, the socket has verified the host's certificate. */
  connectForRequest(target: Target, protocol: string): Promise<NextHop>;
}

/** Marks what we send upstream, so that a server whose HTTPS_PROXY names itself does not go round for ever. */
export const VIA = "1.1 soundstage";

const isLocalName = (host: string): boolean => host === "localhost" || host.endsWith(".localhost");

export function createEgress(options: EgressOptions): Egress {
  const { network = systemNetwork } = options;
  const patterns = options.allowHosts.map(parseHostPattern);
  const upstreamFor = upstreamFrom(options.variables ?? process.env);
  const isListed = (target: Target): boolean => patterns.some((pattern) => matchesHost(pattern, target));

  /** Whoever allows `localhost` or `127.0.0.1` means both. */
  const isLoopbackListed = (port: number): boolean => LOCAL_HOSTS.some((host) => isListed({ host, port }));
  const isAllowed = (target: Target): boolean =>
    isListed(target) || (LOCAL_HOSTS.includes(target.host) && isLoopbackListed(target.port));

  /** Those of `addresses` that may be dialled. Throws if there is none. */
  function permitted(target: Target, addresses: string[]): string[] {
    const { port } = target;
    if (port === options.managementPort && addresses.some(isThisMachine)) {
      throw new ProxyRefusal(403, "The management API cannot be reached through the proxy.");
    }
    const open = isAllowed(target) ? addresses : addresses.filter((host) => isPublic(host) || isListed({ host, port }));
    if (open.length > 0) return open;
    const name = formatTarget(target);
    throw new ProxyRefusal(
      403,
      `${name} is not a public address. To reach it, start the server with --allow-host ${name}.`,
    );
  }

  async function route(target: Target, scheme: "http" | "https"): Promise<URL | string[]> {
    const { host } = target;
    if (options.mode === "deny" && !isAllowed(target)) {
      throw new ProxyRefusal(403, `Egress is denied. To reach ${host}, start the server with --allow-host ${host}.`);
    }
    const upstream = isLocalName(host) ? undefined : upstreamFor(target, scheme);
    let addresses: string[];
    try {
      addresses = isIP(host) ? [host] : await network.resolve(host);
    } catch (error) {
      // Behind a proxy, outside names often do not resolve.
      if (upstream) return upstream;
      throw error;
    }
    const open = permitted(target, addresses);
    return upstream && !open.some(isLoopback) ? upstream : open;
  }

  async function open(target: Target, scheme: "http" | "https"): Promise<NextHop> {
    try {
      const way = await route(target, scheme);
      if (Array.isArray(way)) return { socket: await network.dial(way, target.port) };
      const headers = { ...proxyHeaders(way), via: VIA };
      const socket = await dialProxy(way, network);
      if (scheme === "http") return { socket, proxyHeaders: headers };
      return { socket: await requestTunnel(socket, target, headers) };
    } catch (error) {
      throw unreachable(target, error);
    }
  }

  return {
    connect: async (target) => (await open(target, "https")).socket,
    async connectForRequest(target, protocol) {
      if (protocol === "http:") return open(target, "http");
      const { socket } = await open(target, "https");
      return { socket: await secure(socket, target.host).catch((error) => Promise.reject(unreachable(target, error))) };
    },
  };
}
