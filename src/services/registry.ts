import { Refusal } from "../errors.js";
import type { Service } from "./contract.js";
import { linear } from "./linear/manifest.js";
import { Routes } from "./routing.js";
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

/** The service that answers `url` for an environment that holds it. */
export function serviceAt(url: URL): Service | undefined {
  return new Routes(services).serviceAt(url);
}
