import type { Server as HttpServer } from "node:http";
import { createServer as createHttp2Server, type Http2ServerRequest, type Http2ServerResponse } from "node:http2";
import type { Socket } from "node:net";
import { createServer as createTlsServer, type Server as TlsServer, type TLSSocket } from "node:tls";
import type { Logger } from "pino";
import type { Authority, Leaf } from "./authority.js";
import {
  HANDSHAKE_TIMEOUT_MS,
  IDLE_TIMEOUT_MS,
  MAX_HEADER_BYTES,
  MAX_STREAMS,
  SILENCE_TIMEOUT_MS,
} from "../net/limits.js";
import { markTunnel, type Tunnel, tunnelOf } from "./tunnel.js";
import type { Upgrades } from "./upgrades.js";

/** Node has no public way from a TLS socket to the one that it wraps. Were this one to go, no tunnel would open. */
function tunnelUnder(socket: TLSSocket): Tunnel | undefined {
  const { _parent: parent } = socket as { _parent?: Socket };
  return parent ? tunnelOf(parent) : undefined;
}

function likelyCause({ code = "" }: NodeJS.ErrnoException): string {
  const untrusted = "does not trust the CA; start it with `soundstage run`, or install /ca.pem with trust-ca.sh";
  if (code.includes("CERTIFICATE_EXPIRED")) return "has a wrong clock, or an expired copy of the CA";
  if (/UNKNOWN_CA|CERTIFICATE|DECRYPT_ERROR|BAD_RECORD_MAC/.test(code)) return untrusted;
  // Node and some others hang up without an alert.
  if (code === "ECONNRESET") return `hung up, most likely because it ${untrusted}`;
  if (code === "ERR_TLS_HANDSHAKE_TIMEOUT") return "stopped sending";
  if (/HTTP_REQUEST|WRONG_VERSION_NUMBER/.test(code)) return "sent something other than TLS";
  return "may not support TLS 1.2 or later with a P-256 certificate";
}

export interface InterceptorOptions {
  readonly authority: Authority;
  /** Is given the connections that speak HTTP/1. */
  readonly http1: HttpServer;
  readonly onHttp2Request: (request: Http2ServerRequest, response: Http2ServerResponse) => void;
  readonly upgrades?: Upgrades;
  readonly logger: Logger;
}

/** Takes over a tunnel's socket and plays the simulated host on it. No port is opened for this. */
export type Intercept = (socket: Socket, tunnel: Tunnel, protocol: "tls" | "plain") => void;

export function createInterceptor(options: InterceptorOptions): Intercept {
  const { authority, http1, onHttp2Request, upgrades, logger } = options;
  const http2 = createHttp2Server(
    {
      settings: { maxConcurrentStreams: MAX_STREAMS, maxHeaderListSize: MAX_HEADER_BYTES },
      // In megabytes. Replies waiting to be sent count, and the default of 10 would refuse streams beside a download.
      maxSessionMemory: 256,
    },
    onHttp2Request,
  );
  http2.on("session", (session) => {
    session.setTimeout(IDLE_TIMEOUT_MS, () => {
      session.close();
      const limit = setTimeout(() => session.destroy(), SILENCE_TIMEOUT_MS).unref();
      session.once("close", () => clearTimeout(limit));
    });
  });

  function onSecure(socket: TLSSocket): void {
    const tunnel = tunnelUnder(socket);
    if (!tunnel) return void socket.destroy();
    markTunnel(socket, tunnel);
    if (upgrades?.serves(tunnel.host)) upgrades.server.emit("connection", socket);
    else (socket.alpnProtocol === "h2" ? http2 : http1).emit("connection", socket);
  }

  function onFailure(error: NodeJS.ErrnoException, socket: TLSSocket): void {
    const tunnel = tunnelUnder(socket);
    const fields = { environment: tunnel?.environmentId, host: tunnel?.host, code: error.code };
    logger.warn(fields, `TLS handshake failed: the client ${likelyCause(error)}`);
    socket.destroy();
  }

  // A server for each host spares every handshake a callback, and serves clients that send no server name.
  const [modernServers, http1Servers] = [new WeakMap<Leaf, TlsServer>(), new WeakMap<Leaf, TlsServer>()];

  function serverFor({ host, routes }: Tunnel): TlsServer {
    // An upgrade cannot come by HTTP/2.
    const servers = upgrades?.serves(host) || !routes.offersHttp2(host) ? http1Servers : modernServers;
    const leaf = authority.leaf(host);
    let server = servers.get(leaf);
    if (!server) {
      const ALPNProtocols = servers === http1Servers ? ["http/1.1"] : ["h2", "http/1.1"];
      const tls = { ALPNProtocols, handshakeTimeout: HANDSHAKE_TIMEOUT_MS };
      server = createTlsServer({ key: leaf.key, cert: leaf.cert, ...tls }, onSecure);
      servers.set(leaf, server.on("tlsClientError", onFailure));
    }
    return server;
  }

  return (socket, tunnel, protocol) => {
    if (socket.destroyed || socket.readableEnded) return void socket.destroy();
    markTunnel(socket, tunnel);
    // Otherwise an HTTP/2 session outlives its client.
    socket.allowHalfOpen = false;
    if (protocol === "tls") serverFor(tunnel).emit("connection", socket);
    else {
      http1.emit("connection", socket);
      socket.resume();
    }
  };
}
