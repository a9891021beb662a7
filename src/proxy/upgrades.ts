import { createServer, type IncomingMessage, type Server } from "node:http";
import type { Socket } from "node:net";
import type { Logger } from "pino";
import type { WebSocketServer } from "ws";
import { EnvironmentMissing } from "../environments/environment.js";
import type { SocketGateway } from "../environments/gateway.js";
import { Refusal } from "../errors.js";
import { DatabaseUnavailable } from "../store/database.js";
import { tunnelOf } from "./tunnel.js";
import { HANDSHAKE_TIMEOUT_MS, MAX_HEADER_BYTES } from "../net/limits.js";
import { ProxyRefusal, refuseRequest, refuseSocket } from "../net/refusal.js";

/** An app sends nothing but receipts. */
const MAX_FRAME_BYTES = 1024 * 1024;

/**
 * The hosts that serve WebSockets have a server of their own. With an `upgrade` listener on the main one, Node would
 * also hand over the ordinary requests that merely offer an upgrade, as Java's client does.
 */
export interface Upgrades {
  serves(host: string): boolean;
  readonly server: Server;
}

export function createUpgrades(gateway: SocketGateway, logger: Logger): Upgrades {
  let loading: Promise<WebSocketServer> | undefined;
  const webSockets = (): Promise<WebSocketServer> =>
    (loading ??= import("ws").then(
      ({ WebSocketServer }) =>
        new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: MAX_FRAME_BYTES }),
    ));

  function refusalOf(error: unknown): ProxyRefusal {
    if (error instanceof EnvironmentMissing)
      return new ProxyRefusal(410, "This environment was deleted or has expired.");
    if (error instanceof Refusal) return new ProxyRefusal(error.status, error.message);
    if (error instanceof DatabaseUnavailable) return new ProxyRefusal(503, "The database is out of reach.");
    logger.error({ err: error }, "Could not open a WebSocket");
    return new ProxyRefusal(500, "The proxy failed. The server's log has the cause.");
  }

  async function upgrade(request: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
    try {
      // The environment and the host are the tunnel's, whatever the request says.
      const { environmentId, host } = tunnelOf(socket)!;
      const asked = URL.parse(request.url ?? "", `https://${host}`);
      if (!asked?.pathname.startsWith("/")) throw new Refusal(400, "The request needs a path.");
      const attach = await gateway.admitSocket(
        environmentId,
        new URL(`https://${host}${asked.pathname}${asked.search}`),
      );
      (await webSockets()).handleUpgrade(request, socket, head, (webSocket) => attach(webSocket.on("error", () => {})));
    } catch (error) {
      refuseSocket(socket, refusalOf(error));
    }
  }

  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES }, (_request, response) =>
    refuseRequest(response, new ProxyRefusal(426, "This host serves WebSockets only.")),
  );
  server.setTimeout(HANDSHAKE_TIMEOUT_MS).on("upgrade", (request, socket, head) => {
    void upgrade(request, socket.on("error", () => {}) as Socket, head);
  });
  return { server, serves: (host) => gateway.servesSockets(host) };
}
