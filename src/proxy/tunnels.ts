import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { peek, serverName, startsTls } from "../net/client-hello.js";
import { admit, logEgress, type ProxyContext, refusalFor } from "./context.js";
import { type Caller, type Tunnel, tunnelOf } from "./tunnel.js";
import { HANDSHAKE_TIMEOUT_MS, SILENCE_TIMEOUT_MS } from "../net/limits.js";
import { relay } from "../net/network.js";
import { ProxyRefusal, refuseSocket } from "../net/refusal.js";
import { parseTarget } from "../net/target.js";

const ESTABLISHED = "HTTP/1.1 200 Connection established\r\n\r\n";

async function simulate({ intercept }: ProxyContext, socket: Socket, tunnel: Tunnel): Promise<void> {
  socket.write(ESTABLISHED);
  if (tunnel.port === 443) return intercept(socket, tunnel, "tls");
  // Some clients tunnel http:// URLs too.
  const limit = setTimeout(() => socket.destroy(), HANDSHAKE_TIMEOUT_MS);
  const first = await peek(socket);
  clearTimeout(limit);
  intercept(socket, tunnel, startsTls(first) ? "tls" : "plain");
}

async function passThrough(context: ProxyContext, socket: Socket, remote: Socket, caller: Caller): Promise<void> {
  const giveUp = (): void => void socket.destroy();
  remote.setTimeout(SILENCE_TIMEOUT_MS, giveUp);
  socket.once("close", () => remote.destroySoon());
  socket.write(ESTABLISHED);

  // The other host may speak first, so its side flows at once. Ours waits for a look at the server name: a client
  // that resolves names itself asks for a vendor by address, and must not get through to the real one.
  const hangUp = (): void => socket.destroySoon();
  remote.on("error", giveUp).once("close", hangUp).pipe(socket);
  const host = serverName(await peek(socket));
  if (host === undefined || caller.routes.share(host) === "none") {
    if (socket.readableEnded) remote.end();
    return relay(socket, remote);
  }
  remote.off("close", hangUp).unpipe(socket).destroy();
  context.intercept(socket, { ...caller, host, port: 443 }, "tls");
}

/** Answers a CONNECT. Never rejects. */
export async function openTunnel(
  context: ProxyContext,
  request: IncomingMessage,
  socket: Socket,
  head: Buffer,
): Promise<void> {
  try {
    if (head.length > 0) socket.unshift(head);
    if (tunnelOf(socket)) throw new ProxyRefusal(405, "A tunnel cannot be opened inside another.");
    const caller = await admit(context, request);
    const target = parseTarget(request.url ?? "");
    if (!target) throw new ProxyRefusal(400, "CONNECT needs a host and a port.");
    if (socket.destroyed) return;
    context.connections.addTunnel(caller.environmentId, socket);

    if (caller.routes.share(target.host) !== "none")
      return await simulate(context, socket, { host: target.host, port: target.port, ...caller });
    const remote = await logEgress(context, { request, caller, target }, () => context.egress.connect(target));
    if (socket.destroyed) remote.destroy();
    else await passThrough(context, socket, remote, caller);
  } catch (error) {
    refuseSocket(socket, refusalFor(context, error));
  }
}
