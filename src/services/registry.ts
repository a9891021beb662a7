import { Refusal } from "../errors.js";
import type { Service } from "./contract.js";
import { linear } from "./linear/manifest.js";
import { slack } from "./slack/manifest.js";

// A service only ever meets a context over its own tables, so the core can forget their types.
export const services = [slack, linear] as unknown as readonly Service[];

export function findService(name: string): Service | undefined {
  return services.find((service) => service.name === name);
}

/** As `findService`, for a name that a caller gave. */
export function requireService(name: string): Service {
  const service = findService(name);
  if (service) return service;
  throw new Refusal(
    400,
    `unknown service ${JSON.stringify(name)}; there are ${services.map((s) => s.name).join(", ")}`,
  );
}

/** The service that simulates `hostname`, which may be in any case and end in a dot. */
export function serviceForHost(hostname: string): Service | undefined {
  const host = hostname.toLowerCase().replace(/\.+$/, "");
  return services.find(
    ({ domains, hosts }) =>
      hosts.includes(host) || domains.some((domain) => host === domain || host.endsWith(`.${domain}`)),
  );
}
