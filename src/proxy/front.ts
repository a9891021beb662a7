import { createServer, type Server } from "node:http";
import { Proxy } from "http-mitm-proxy";
import type { Logger } from "pino";
import { BODY_TIMEOUT_MS, HANDSHAKE_TIMEOUT_MS, IDLE_TIMEOUT_MS, MAX_HEADER_BYTES } from "../net/limits.js";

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
  }

  // The library prints these to the console.
  override _onSocketError(_description: string, error: Error): void {
    this.#logger.debug({ err: error }, "A client's connection failed");
  }
}
