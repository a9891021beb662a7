import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { peek, serverName, startsTls } from "../net/client-hello.js";
import { NO_FORWARDING } from "../net/credential.js";
import { forwardRequest } from "../net/forward.js";
import { MAX_HEADER_BYTES } from "../net/limits.js";
import { dialProxy, proxyHeaders, requestTunnel, splice, systemNetwork } from "../net/network.js";
import { ProxyRefusal, refuseRequest, refuseSocket, unreachable } from "../net/refusal.js";
import { formatTarget, parseTarget, type Target, targetOfUrl } from "../net/target.js";

export interface RelayOptions {
  readonly proxyUrl: string;
  /** Asked before anything is passed to the proxy, which has its own rules too. */
  readonly permits: (target: Target) => boolean;
  /** Where this says no, the proxy answers what it simulates of the host, and passes nothing on. */
  readonly mayLeave?: (target: Target) => boolean;
}

/** Carries connections to an environment's proxy, adding its credential. */
export interface Relay {
  /** Serves a client that takes us for a proxy, or for the host that its TLS hello or Host header names. */
  accept(socket: Socket): void;
  /** Joins `socket` to `target`, through the proxy. */
  carry(socket: Socket, target: Target): void;
}

export function createRelay({ proxyUrl, permits, mayLeave = permits }: RelayOptions): Relay {
  const proxy = new URL(proxyUrl);
  const headersFor = (target: Target): Record<string, string> => ({
    ...proxyHeaders(proxy),
    ...(!mayLeave(target) && { [NO_FORWARDING]: "1" }),
  });

  async function dial(target: Target | null | undefined): Promise<Socket> {
    if (!target) throw new ProxyRefusal(400, "The request names no host.");
    if (!permits(target)) throw new ProxyRefusal(403, `To reach ${target.host}, add --allow-host ${target.host}.`);
    return dialProxy(proxy, systemNetwork);
  }

  const refusalFor = (error: unknown): ProxyRefusal => unreachable(targetOfUrl(proxy)!, error);

  async function onConnect(request: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
    const target = parseTarget(request.url ?? "");
    if (head.length > 0) socket.unshift(head);
    try {
      const remote = await dial(target);
      const fields = Object.entries({ host: formatTarget(target!), ...headersFor(target!) }).map((pair) =>
        pair.join(": "),
      );
      // The proxy's answer goes back as it is.
      remote.write([`CONNECT ${formatTarget(target!)} HTTP/1.1`, ...fields, "\r\n"].join("\r\n"));
      splice(socket, remote);
    } catch (error) {
      refuseSocket(socket, refusalFor(error));
    }
  }

  async function onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url: path = "", headers } = request;
    const url = URL.parse(path.startsWith("/") ? `http://${headers.host}${path}` : path);
    const target = url && targetOfUrl(url);
    try {
      const socket = await dial(target);
      const nextHop = async () => ({ socket, proxyHeaders: headersFor(target!) });
      await forwardRequest(nextHop, { url: url!, target: target! }, request, response);
    } catch (error) {
      refuseRequest(response, refusalFor(error));
    }
  }

  const http = createServer({ maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: 0 }, onRequest);
  http.on("connect", onConnect);

  function carry(socket: Socket, target: Target): void {
    dial(target)
      .then((remote) => requestTunnel(remote, target, headersFor(target)))
      .then((remote) => splice(socket, remote))
      .catch(() => socket.destroy());
  }

  async function accept(socket: Socket): Promise<void> {
    const first = await peek(socket);
    const host = serverName(first);
    if (host !== undefined) carry(socket, { host, port: 443 });
    else if (first.length === 0 || startsTls(first)) socket.destroy();
    else {
      http.emit("connection", socket);
      socket.resume();
    }
  }

  return { accept: (socket) => void accept(socket), carry };
}
