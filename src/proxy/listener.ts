import { once } from "node:events";
import type { AddressInfo, Socket } from "node:net";
import type { Logger } from "pino";
import type { Gateway, SocketGateway } from "../environments/gateway.js";
import { type Claims, Routes } from "../services/routing.js";
import type { Authority } from "./authority.js";
import { Connections } from "./connections.js";
import type { ProxyContext } from "./context.js";
import { createEgress, type EgressOptions } from "./egress.js";
import { Front } from "./front.js";
import { matchesHost, parseHostPattern } from "../net/host-patterns.js";
import { createInterceptor } from "./intercept.js";
import { tunnelOf } from "./tunnel.js";
import { answerRequest } from "./requests.js";
import { MemoryBudgets } from "./memory-budgets.js";
import { openTunnel } from "./tunnels.js";
import { createUpgrades } from "./upgrades.js";
import type { NodeRequest, NodeResponse } from "../net/wire.js";

export interface ProxyOptions {
  readonly host: string;
  /** 0 for any free port. */
  readonly port: number;
  readonly authority: Authority;
  readonly gateway: Gateway;
  readonly services: readonly Claims[];
  readonly sockets?: SocketGateway;
  readonly ownCapture?: ProxyContext["ownCapture"];
  readonly maxBodyBytes: number;
  readonly egress: EgressOptions;
  readonly logger: Logger;
}

export interface RunningProxy {
  readonly port: number;
  /** Stops listening, lets the requests in progress finish, then ends every connection. */
  close(): Promise<void>;
}

/** Many agents start at the same moment. The kernel lowers this to its own limit. */
const BACKLOG = 4096;

/** Rejects with Node's error if the port cannot be had. */
export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const { host, port, authority, gateway, maxBodyBytes, logger } = options;
  const front = new Front(logger);
  const server = front.httpServer;
  const onRequest = (request: NodeRequest, response: NodeResponse): void =>
    void answerRequest(context, request, response);
  const upgrades = options.sockets && createUpgrades(options.sockets, logger);
  const allowed = options.egress.allowHosts.map(parseHostPattern);
  const isReleased = (name: string): boolean =>
    allowed.some((pattern) => matchesHost(pattern, { host: name, port: 443 }));
  const context: ProxyContext = {
    gateway,
    maxBodyBytes,
    logger,
    ownCapture: options.ownCapture,
    routesFor: (held) => new Routes(options.services, held, isReleased),
    connections: new Connections(),
    memoryBudgets: new MemoryBudgets(maxBodyBytes),
    egress: createEgress(options.egress),
    // Decrypted HTTP/1 goes back to the listening server, since only one that listens enforces its time limits.
    intercept: createInterceptor({ authority, http1: server, onHttp2Request: onRequest, upgrades, logger }),
  };

  // The hook's continuation is never called: it leads to the library's own interception, which forwards.
  front.onConnect((request, socket, head) => void openTunnel(context, request, socket as Socket, head));
  server.on("request", onRequest);
  server.on("connection", (socket) => {
    if (!tunnelOf(socket)) context.connections.add(socket);
  });

  await once(server.listen({ host, port, backlog: BACKLOG }), "listening");
  server.on("error", (error) => logger.error({ err: error }, "The proxy could not accept a connection"));

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    await context.connections.drain();
    await closed;
  }
  let closing: Promise<void> | undefined;
  return { port: (server.address() as AddressInfo).port, close: () => (closing ??= close()) };
}
