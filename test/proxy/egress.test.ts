// No test here dials the address that it names: the network is injected, and leads to a server of the test's own.
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer, type Server } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { describe, expect, test } from "vitest";
import type { EgressOptions } from "../../src/proxy/egress.js";
import { systemNetwork } from "../../src/net/network.js";
import { basic, listen, readAll, testProxy } from "./harness.js";

const PUBLIC = "93.184.216.34";
const NAMES: Record<string, string[]> = {
  "model.example": [PUBLIC],
  "eu.model.example": [PUBLIC],
  "mixed.example": ["10.0.0.1", PUBLIC],
  "inside.example": ["10.0.0.1"],
  "home.example": ["127.0.0.1"],
  "corporate.example": ["10.0.0.9"],
  localhost: ["::1", "127.0.0.1"],
};

const echoServer = () => createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket));

async function outside(egress: Partial<EgressOptions> = {}, server: Server = echoServer()) {
  const port = await listen(server);
  const dialled: string[] = [];
  const network = {
    resolve: async (host: string) => NAMES[host] ?? Promise.reject(Object.assign(new Error(), { code: "ENOTFOUND" })),
    dial(addresses: readonly string[], wanted: number) {
      dialled.push(`${addresses} ${wanted}`);
      return systemNetwork.dial(["127.0.0.1"], port);
    },
  };
  return { ...(await testProxy({ egress: { network, ...egress } })), dialled };
}

const absolute = (url: string, more = "\r\n", method = "GET") =>
  `${method} ${url} HTTP/1.1\r\nHost: x\r\nProxy-Authorization: ${basic("key-a")}\r\nConnection: close\r\n${more}`;

describe("tunnels", () => {
  test("a public host is passed through untouched, and logged", async () => {
    const proxy = await outside();
    const { socket } = await proxy.tunnel("model.example:443");
    const text = "token ".repeat(500_000);
    socket.end(text);
    expect((await readAll(socket)) === text).toBe(true);
    expect(proxy.dialled).toEqual([`${PUBLIC} 443`]);
    expect(proxy.logs).toMatchObject([{ environment: "a", target: "model.example:443" }]);
  });

  test("the other host may speak first", async () => {
    const proxy = await outside(
      {},
      createServer((socket) => socket.end("220 ready")),
    );
    expect(await readAll((await proxy.tunnel("model.example:25")).socket)).toBe("220 ready");
  });

  test("a vendor asked for by address is still intercepted", async () => {
    const received: Buffer[] = [];
    const proxy = await outside(
      {},
      createServer((socket) => socket.on("data", (chunk) => received.push(chunk))),
    );
    const socket = await proxy.tls("slack.com", { target: `${PUBLIC}:443` });
    socket.write("GET / HTTP/1.1\r\nHost: slack.com\r\nConnection: close\r\n\r\n");
    expect(await readAll(socket)).toContain('"environmentId":"a"');
    expect(received).toEqual([]);
  });

  test("an unknown name is a 502 that says so", async () => {
    const { text } = await (await outside()).tunnel("nowhere.example:443");
    expect(text).toMatch(/502 .*Cannot reach nowhere.example:443: ENOTFOUND/s);
  });
});

describe("rules", () => {
  test("addresses that are not public are refused, however they are written", async () => {
    const proxy = await outside();
    const hosts = `127.0.0.1 0.0.0.0 0x7f.1 2130706433 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
      [::1] [::] [fe80::1] [fd00::1] [::ffff:127.0.0.1] [::ffff:a00:1] [::127.0.0.1] [64:ff9b::a00:1] [2002:a00:1::]
      localhost inside.example home.example`.split(/\s+/);
    for (const host of hosts) expect([host, (await proxy.tunnel(`${host}:80`)).status]).toEqual([host, 403]);
    expect(await proxy.raw(absolute("http://inside.example/"))).toMatch(/403 .*--allow-host inside.example:80/s);
    expect(proxy.dialled).toEqual([]);
  });

  test.each([
    ["allow", [], "mixed.example:443", `${PUBLIC} 443`],
    ["allow", [], "[2606:4700::1]:443", "2606:4700::1 443"],
    ["allow", ["inside.example"], "inside.example:1", "10.0.0.1 1"],
    ["allow", ["10.0.0.1"], "inside.example:1", "10.0.0.1 1"],
    ["allow", ["localhost:11434"], "127.0.0.1:11434", "127.0.0.1 11434"],
    ["allow", ["localhost:11434"], "localhost:11435", undefined],
    ["deny", [], "model.example:443", undefined],
    ["deny", ["MODEL.example"], "model.example:443", `${PUBLIC} 443`],
    ["deny", ["model.example"], "eu.model.example:443", undefined],
    ["deny", ["*.model.example"], "eu.model.example:443", `${PUBLIC} 443`],
    ["deny", ["*.odel.example"], "model.example:443", undefined],
    ["allow", ["localhost"], "localhost:8000", undefined],
    ["allow", ["home.example:8000"], "home.example:8000", undefined],
    ["allow", ["0.0.0.0"], "0.0.0.0:8000", undefined],
    ["allow", ["::ffff:127.0.0.1"], "[::ffff:127.0.0.1]:8000", undefined],
    ["allow", [], "model.example:8000", `${PUBLIC} 8000`],
  ] as const)("%s with %j: %s dials %s", async (mode, allowHosts, target, dialled) => {
    const proxy = await outside({ mode, allowHosts });
    expect((await proxy.tunnel(target)).status).toBe(dialled ? 200 : 403);
    expect(proxy.dialled).toEqual(dialled ? [dialled] : []);
  });

  test("listing a simulated host does not forward it", async () => {
    const proxy = await outside({ allowHosts: ["slack.com"] });
    expect((await proxy.fetch("https://slack.com/")).status).toBe(200);
    expect(proxy.dialled).toEqual([]);
  });
});

describe("plain requests", () => {
  test("are forwarded without our credential, and their replies stream", async () => {
    let finish!: () => void;
    const server = createHttpServer(async (request, response) => {
      response.write(JSON.stringify([request.url, request.headers, await readAll(request)]));
      finish = () => response.end("done");
    });
    const socket = (await outside({}, server)).dial();
    socket.write(absolute("http://model.example/v1?q", "Content-Length: 2\r\n\r\nhi", "POST"));
    let text = "";
    while (!text.includes("]")) text += await once(socket, "data");
    expect(text).toContain('["/v1?q",{"host":"model.example","connection":"close","content-length":"2"},"hi"]');
    finish();
    expect(await readAll(socket)).toContain("done");
  });
});

test("a whole https:// URL is forwarded only to a host that proves its name", async () => {
  const { authority } = await testProxy();
  const proxy = await outside({}, createTlsServer(authority.leaf("slack.com")));
  expect(await proxy.raw(absolute("https://model.example/v1"))).toMatch(/502 .*UNABLE_TO_VERIFY/s);
});

describe("an upstream proxy", () => {
  const address = "http://me:pw@corporate.example:3128";
  const variables = { HTTPS_PROXY: address, http_proxy: address, NO_PROXY: "x, .eu.model.example" };
  const upstream = () =>
    createHttpServer((request, response) => response.end(`got ${request.url}`)).on("connect", (request, socket) => {
      const known = request.headers["proxy-authorization"] === `Basic ${btoa("me:pw")}`;
      socket.end(`HTTP/1.1 ${known ? 200 : 407} X\r\n\r\nto ${request.url}`);
    });

  test("carries tunnels, also to names that do not resolve here, and plain requests", async () => {
    const proxy = await outside({ variables }, upstream());
    expect(await readAll((await proxy.tunnel("far.example:443")).socket)).toBe("to far.example:443");
    expect(await proxy.raw(absolute("http://model.example/v1"))).toContain("got http://model.example/v1");
    expect(proxy.dialled).toEqual(["10.0.0.9 3128", "10.0.0.9 3128"]);
  });

  test("is no way round the rules, and is skipped for NO_PROXY and loopback", async () => {
    const proxy = await outside({ variables, allowHosts: ["localhost:11434"] }, upstream());
    expect((await proxy.tunnel("inside.example:443")).status).toBe(403);
    await proxy.tunnel("eu.model.example:443");
    await proxy.tunnel("127.0.0.1:11434");
    expect(proxy.dialled).toEqual([`${PUBLIC} 443`, "127.0.0.1 11434"]);
  });

  test("that refuses is named as the cause", async () => {
    const proxy = await outside({ variables: { HTTPS_PROXY: "corporate.example:3128" } }, upstream());
    expect((await proxy.tunnel("model.example:443")).text).toMatch(/502 .*next proxy answered 407/s);
  });
});
