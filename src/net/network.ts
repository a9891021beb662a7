import { lookup } from "node:dns/promises";
import { request } from "node:http";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { proxyAuthorization } from "./credential.js";
import { DIAL_TIMEOUT_MS } from "./limits.js";
import { ProxyRefusal } from "./refusal.js";
import { formatTarget, type Target, targetOfUrl } from "./target.js";

/** All that egress does to the outside world. */
export interface Network {
  resolve(host: string): Promise<string[]>;
  /** Connects to one of `addresses`, and looks nothing up. */
  dial(addresses: readonly string[], port: number): Promise<Socket>;
}

/** Where one HTTP request goes. With `proxyHeaders`, that is a proxy, which wants them and a whole URL. */
export interface NextHop {
  readonly socket: Socket;
  readonly proxyHeaders?: Record<string, string>;
}

/** Rejects, and destroys the socket, if `event` does not come in time. */
function ready(socket: Socket, event: "connect" | "secureConnect"): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const limit = setTimeout(() => socket.destroy(new Error("timed out")), DIAL_TIMEOUT_MS);
    socket.on("error", reject).once("close", () => clearTimeout(limit));
    socket.once(event, () => {
      clearTimeout(limit);
      resolve(socket);
    });
  });
}

export const systemNetwork: Network = {
  resolve: async (host) => (await lookup(host, { all: true })).map(({ address }) => address),
  dial(addresses, port) {
    const known = addresses.map((address) => ({ address, family: isIP(address) }));
    const answer: LookupFunction = (_host, _options, done) => process.nextTick(done, null, known);
    // With a name to look up, Node races the address families.
    const options = { host: "resolved.invalid", lookup: answer, autoSelectFamily: true };
    return ready(connect({ ...options, port, allowHalfOpen: true, noDelay: true, keepAlive: true }), "connect");
  },
};

/** Starts TLS on `socket`, verifying that the other end is `host`. */
export function secure(socket: Socket, host: string): Promise<Socket> {
  return ready(connectTls({ socket, host, ...(isIP(host) ? {} : { servername: host }) }), "secureConnect");
}

export async function dialProxy(proxy: URL, network: Network): Promise<Socket> {
  const { host, port } = targetOfUrl(proxy)!;
  const socket = await network.dial(isIP(host) ? [host] : await network.resolve(host), port);
  return proxy.protocol === "https:" ? secure(socket, host) : socket;
}

export function proxyHeaders(proxy: URL): Record<string, string> {
  return proxy.username || proxy.password ? { "proxy-authorization": proxyAuthorization(proxy) } : {};
}

/** Asks the proxy at the other end of `socket` for a tunnel. */
export function requestTunnel(socket: Socket, target: Target, headers: Record<string, string>): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const path = formatTarget(target);
    const limit = setTimeout(() => socket.destroy(new Error("timed out")), DIAL_TIMEOUT_MS);
    request({ method: "CONNECT", path, headers: { host: path, ...headers }, createConnection: () => socket })
      .on("connect", ({ statusCode }, _socket, head) => {
        clearTimeout(limit);
        if (statusCode !== 200) {
          socket.destroy();
          return reject(new ProxyRefusal(502, `The next proxy answered ${statusCode} for ${path}.`));
        }
        if (head.length > 0) socket.unshift(head);
        resolve(socket);
      })
      .on("error", (error) => {
        clearTimeout(limit);
        reject(error);
      })
      .end();
  });
}

/** Copies one way, passing on an end. A failure or a close of `from` ends `to` once it has been written out. */
export function relay(from: Socket, to: Socket): void {
  if (from.destroyed) return to.destroySoon();
  from.on("error", () => to.destroy()).once("close", () => to.destroySoon());
  from.pipe(to);
}

export function splice(one: Socket, other: Socket): void {
  relay(one, other);
  relay(other, one);
}
