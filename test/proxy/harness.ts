import { once } from "node:events";
import { connect as connectHttp2 } from "node:http2";
import { type AddressInfo, connect, type Server, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { pino } from "pino";
import { fetch, ProxyAgent, type RequestInit } from "undici";
import { onTestFinished } from "vitest";
import type { Gateway, Outcome } from "../../src/environments/gateway.js";
import { loadAuthority } from "../../src/proxy/authority.js";
import type { EgressOptions } from "../../src/proxy/egress.js";
import { startProxy } from "../../src/proxy/listener.js";
import type { WireRequest } from "../../src/services/contract.js";
import { services as builtIn } from "../../src/services/registry.js";
import { type Claims, coveringDomains } from "../../src/services/routing.js";

export const MAX_BODY_BYTES = 100_000;

export function recordingLogger() {
  const logs: any[] = [];
  return { logs, logger: pino({}, { write: (line: string) => void logs.push(JSON.parse(line)) }) };
}

export const basic = (password: string) => `Basic ${Buffer.from(`agent:${password}`).toString("base64")}`;

export const reply = (body: string | Buffer): Outcome => ({
  type: "reply",
  response: { status: 200, headers: {}, body },
});

const echo: Gateway["serve"] = async (environmentId, { method, url, headers, body }) =>
  reply(JSON.stringify({ environmentId, method, url, headers, body: body.toString() }));

/** Everything that arrives until the other side closes. */
export async function readAll(socket: NodeJS.ReadableStream) {
  let text = "";
  for await (const chunk of socket) text += chunk;
  return text;
}

/** Listens on loopback until the test ends. */
export async function listen(server: Server) {
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as AddressInfo).port;
}

const noNetwork = {
  resolve: () => Promise.reject(new Error("no network in tests")),
  dial: () => Promise.reject(new Error("no network in tests")),
};

/** A proxy for one test. The password `key-x` opens the environment `x`. By default it echoes, and has no network. */
export async function testProxy(
  overrides: Partial<Gateway> & { egress?: Partial<EgressOptions>; services?: readonly Claims[]; held?: string[] } = {},
) {
  const { services = builtIn, held = [] } = overrides;
  const { logs, logger } = recordingLogger();
  const authority = await loadAuthority({ domains: coveringDomains(services), logger });
  const served: WireRequest[] = [];
  const proxy = await startProxy({
    host: "127.0.0.1",
    port: 0,
    authority,
    logger,
    services,
    maxBodyBytes: MAX_BODY_BYTES,
    gateway: {
      authenticate:
        overrides.authenticate ??
        (async (password) =>
          password.startsWith("key-") ? { environmentId: password.slice(4), services: held } : undefined),
      serve: (id, request, service) => (served.push(request), (overrides.serve ?? echo)(id, request, service)),
    },
    egress: {
      mode: "allow",
      allowHosts: [],
      managementPort: 8000,
      network: noNetwork,
      variables: {},
      ...overrides.egress,
    },
  });
  onTestFinished(() => proxy.close());
  const ca = authority.certificate();

  const dial = () => connect(proxy.port, "127.0.0.1").on("error", () => {});

  async function tunnel(target: string, password = "key-a") {
    const socket = dial();
    socket.write(`CONNECT ${target} HTTP/1.1\r\nHost: x\r\nProxy-Authorization: ${basic(password)}\r\n\r\n`);
    await once(socket, "readable");
    const received = String(socket.read());
    const rest = received.slice(received.indexOf("\r\n\r\n") + 4);
    if (rest) socket.unshift(Buffer.from(rest));
    return { socket, status: Number(received.split(" ")[1]), text: received };
  }

  async function tls(host = "slack.com", { target = `${host}:443`, protocol = "http/1.1" } = {}) {
    const { socket } = await tunnel(target);
    const secure = connectTls({ socket, servername: host, ca, ALPNProtocols: [protocol] });
    await once(secure, "secureConnect");
    return secure.on("error", () => {});
  }

  async function http2(host = "slack.com") {
    const socket = await tls(host, { protocol: "h2" });
    return connectHttp2(`https://${host}`, { createConnection: () => socket }).on("error", () => {});
  }

  const agents = new Map<string, ProxyAgent>();
  function proxied(url: string, init: RequestInit = {}, password = "key-a") {
    const uri = `http://agent:${password}@127.0.0.1:${proxy.port}`;
    if (!agents.has(uri)) agents.set(uri, new ProxyAgent({ uri, requestTls: { ca } }));
    return fetch(url, { ...init, dispatcher: agents.get(uri) });
  }

  /** Sends text to the proxy's port, and returns all that comes back. */
  function raw(text: string) {
    const socket = dial();
    socket.write(text);
    return readAll(socket);
  }

  return { ...proxy, ca, authority, logger, logs, served, dial, tunnel, tls, http2, fetch: proxied, raw };
}
