// Which service answers a URL, and which hosts an environment keeps from the real vendors.
import type { Service } from "./contract.js";

/** The part of a manifest that says where a service is found. */
export type Claims = Pick<
  Service,
  "name" | "vendor" | "neverForwarded" | "domains" | "hosts" | "http1Hosts" | "sharedHosts" | "tokenEndpoints"
>;

export const isAtOrBelow = (host: string, domain: string): boolean => host === domain || host.endsWith(`.${domain}`);

const canonical = (hostname: string): string => hostname.toLowerCase().replace(/\.+$/, "");

export function claimsWholeHost({ domains, hosts }: Claims, host: string): boolean {
  return hosts.includes(host) || domains.some((domain) => isAtOrBelow(host, domain));
}

function prefixesIn(paths: Claims["sharedHosts"], host: string): readonly string[] {
  return paths && Object.hasOwn(paths, host) ? paths[host]! : [];
}

/** A vendor may read a path more loosely than we do, and no spelling of a claimed one may be forwarded. */
function looseReading(path: string): string {
  const decoded = path.replace(/%([0-7][0-9a-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  const kept: string[] = [];
  for (const segment of decoded.toLowerCase().split(/[/\\]+/)) {
    if (segment === "..") kept.splice(Math.max(1, kept.length - 1));
    else if (segment !== ".") kept.push(segment.replace(/;.*/s, ""));
  }
  return kept.join("/");
}

/** Every host that a service names. Those of its domains stand for all below them too. */
export function namedHosts({ hosts, sharedHosts = {}, tokenEndpoints = {} }: Claims): string[] {
  return [...new Set([...hosts, ...Object.keys(sharedHosts), ...Object.keys(tokenEndpoints)])];
}

/** The fewest domains that cover every host of `services`. */
export function coveringDomains(services: readonly Claims[]): string[] {
  const names = [...new Set(services.flatMap((service) => [...service.domains, ...namedHosts(service)]))];
  return names.filter((name) => !names.some((other) => other !== name && isAtOrBelow(name, other)));
}

/** What is simulated for one environment. */
export class Routes<One extends Claims = Service> {
  /** Those that the environment holds, then those whose calls it refuses. */
  readonly services: readonly One[];

  constructor(
    all: readonly One[],
    held: readonly string[] = all.map(({ name }) => name),
    /** Whether the operator has released the token endpoints on a host. */
    private readonly isReleased: (host: string) => boolean = () => false,
  ) {
    const own = all.filter(({ name }) => held.includes(name));
    const isKept = ({ neverForwarded, vendor }: One): boolean =>
      neverForwarded === true || (vendor !== undefined && own.some((service) => service.vendor === vendor));
    this.services = [...own, ...all.filter((service) => !own.includes(service) && isKept(service))];
  }

  /** How much of a host is simulated. */
  share(hostname: string): "whole" | "some paths" | "none" {
    const host = canonical(hostname);
    if (this.services.some((service) => claimsWholeHost(service, host))) return "whole";
    return this.services.some((service) => this.prefixes(service, host).length > 0) ? "some paths" : "none";
  }

  /** A request that is passed on cannot come by HTTP/2. */
  offersHttp2(hostname: string): boolean {
    const host = canonical(hostname);
    return this.share(host) === "whole" && !this.services.some(({ http1Hosts }) => http1Hosts?.includes(host));
  }

  /** The longest claim wins, and of equal ones, that of a service which the environment holds. */
  serviceAt({ hostname, pathname }: URL): One | undefined {
    const host = canonical(hostname);
    let best: { service: One; length: number } | undefined;
    for (const service of this.services) {
      const lengths = this.prefixes(service, host)
        .filter((prefix) => looseReading(pathname).startsWith(prefix.toLowerCase()))
        .map((prefix) => prefix.length);
      const length = Math.max(claimsWholeHost(service, host) ? 0 : -1, ...lengths);
      if (length > (best?.length ?? -1)) best = { service, length };
    }
    return best?.service;
  }

  private prefixes({ sharedHosts, tokenEndpoints }: One, host: string): readonly string[] {
    const endpoints = prefixesIn(tokenEndpoints, host);
    const shared = prefixesIn(sharedHosts, host);
    return endpoints.length === 0 || this.isReleased(host) ? shared : [...shared, ...endpoints];
  }
}
