import { createServer, type Server } from "node:http";
import type { Socket } from "node:net";
import { Proxy } from "http-mitm-proxy";
import type { Logger } from "pino";
import { BODY_TIMEOUT_MS, HANDSHAKE_TIMEOUT_MS, IDLE_TIMEOUT_MS, MAX_HEADER_BYTES } from "../net/limits.js";
import { ProxyRefusal, refuseSocket } from "../net/refusal.js";

const UNREADABLE: Readonly<Record<string, ProxyRefusal>> = {
  HPE_HEADER_OVERFLOW: new ProxyRefusal(431, `The request's headers are larger than ${MAX_HEADER_BYTES} bytes.`),
  ERR_HTTP_REQUEST_TIMEOUT: new ProxyRefusal(408, "The request arrived too slowly."),
};

/** Node's own way is to write and close at once, which loses the reply behind a handshake's last records. */
function refuseUnreadable({ code = "" }: NodeJS.ErrnoException, socket: Socket): void {
  // The rest of a request that was refused fails to parse too.
  if (socket.writableEnded) return;
  const { _httpMessage: reply } = socket as { _httpMessage?: { headersSent: boolean } };
  if (!socket.writable || reply?.headersSent) return void socket.destroy();
  refuseSocket(socket, UNREADABLE[code] ?? new ProxyRefusal(400, "The request is not valid HTTP."));
  // The parser is still sound, and would serve the request if the rest of it came.
  if (!code.startsWith("HPE_")) socket.destroySoon();
}

/**
 * http-mitm-proxy, cut down to its CONNECT hooks. Its own `listen` is not used: that writes a second CA to disk,
 * relays WebSockets to any host without running a hook, and never reports a busy port.
 */
export class Front extends Proxy {
  override readonly httpServer: Server = createServer({
    maxHeaderSize: MAX_HEADER_BYTES,
    headersTimeout: HANDSHAKE_TIMEOUT_MS,
    requestTimeout: HANDSHAKE_TIMEOUT_MS + BODY_TIMEOUT_MS,
    // By default those two are checked only every 30 seconds.
    connectionsCheckingInterval: HANDSHAKE_TIMEOUT_MS / 10,
    keepAliveTimeout: IDLE_TIMEOUT_MS,
  });
  readonly #logger: Logger;

  constructor(logger: Logger) {
    super();
    this.#logger = logger;
    this.httpServer.on("connect", (request, socket, head) => this._onHttpServerConnect(request, socket, head));
    this.httpServer.on("clientError", (error, socket) => refuseUnreadable(error, socket as Socket));
  }

  // The library prints these to the console.
  override _onSocketError(_description: string, error: Error): void {
    this.#logger.debug({ err: error }, "A client's connection failed");
  }
}
