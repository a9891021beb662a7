import type { IncomingMessage } from "node:http";
import type { Logger } from "pino";
import type { Gateway } from "../environments/gateway.js";
import type { WireResponse } from "../services/contract.js";
import type { Claims, Routes } from "../services/routing.js";
import type { Connections } from "./connections.js";
import { NO_FORWARDING, proxyPassword } from "../net/credential.js";
import { type Egress, VIA } from "./egress.js";
import type { Intercept } from "./intercept.js";
import type { Caller } from "./tunnel.js";
import { ProxyRefusal } from "../net/refusal.js";
import type { MemoryBudgets } from "./memory-budgets.js";
import { formatTarget, type Target } from "../net/target.js";
import { BodyError } from "../net/wire.js";

/** What the proxy's handlers share. */
export interface ProxyContext {
  readonly gateway: Gateway;
  readonly routesFor: (services: readonly string[]) => Routes<Claims>;
  readonly egress: Egress;
  readonly intercept: Intercept;
  readonly connections: Connections;
  readonly memoryBudgets: MemoryBudgets;
  readonly maxBodyBytes: number;
  readonly logger: Logger;
  /** Answers `GET /capture`. `url` is as the caller wrote it. */
  readonly ownCapture?: (environmentId: string, url: URL) => Promise<WireResponse>;
}

export const badCredential = (): ProxyRefusal =>
  new ProxyRefusal(407, "The proxy credential is missing, wrong or expired. Use a live environment's proxyUrl.");

/** The environment that the request's proxy credential opens. */
export async function admit(
  context: ProxyContext,
  request: IncomingMessage,
  credential = request.headers["proxy-authorization"],
): Promise<Caller> {
  const { connections, gateway, logger } = context;
  connections.checkRoom();
  const password = proxyPassword(credential);
  if (password === undefined) throw badCredential();
  const admission = await gateway.authenticate(password).catch((error: unknown) => {
    logger.warn({ err: error }, "Could not check a proxy credential");
    throw new ProxyRefusal(503, "The database is out of reach. Try again shortly.");
  });
  if (!admission) throw badCredential();
  const { environmentId, services } = admission;
  const routes = context.routesFor(services);
  // Its hosts are unknown here, and would be passed on to the real vendor.
  const absent = services.find((name) => !routes.services.some((service) => service.name === name));
  if (absent !== undefined) throw new ProxyRefusal(409, `This environment needs the plug-in ${absent}.`);
  return { environmentId, routes, mayLeave: !(NO_FORWARDING in request.headers) };
}

/** Runs `leave`, which reaches for a host that is not simulated, and logs how that went. */
export async function logEgress<Result>(
  { logger }: ProxyContext,
  { request, caller, target }: { request: IncomingMessage; caller: Caller; target: Target },
  leave: () => Promise<Result>,
): Promise<Result> {
  const fields = { environment: caller.environmentId, target: formatTarget(target) };
  try {
    if (request.headers.via?.includes(VIA))
      throw new ProxyRefusal(508, "The server's own HTTPS_PROXY leads to Soundstage.");
    if (!caller.mayLeave) {
      throw new ProxyRefusal(403, `This is not simulated. To reach it, add --allow-host ${target.host}.`);
    }
    const result = await leave();
    logger.info(fields, "Passed through to another host");
    return result;
  } catch (error) {
    logger.warn(fields, (error as Error).message);
    throw error;
  }
}

/** What to tell the client about `error`. */
export function refusalFor({ logger }: ProxyContext, error: unknown): ProxyRefusal {
  if (error instanceof ProxyRefusal) return error;
  if (error instanceof BodyError) return new ProxyRefusal(error.status, error.message);
  logger.error({ err: error }, "The proxy failed to handle a request");
  return new ProxyRefusal(500, "The proxy failed. The server's log has the cause.");
}
