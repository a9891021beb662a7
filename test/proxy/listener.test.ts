import { once } from "node:events";
import { constants } from "node:http2";
import { createServer } from "node:net";
import { Duplex } from "node:stream";
import { connect as connectTls } from "node:tls";
import { describe, expect, test, vi } from "vitest";
import { Connections } from "../../src/proxy/connections.js";
import { MAX_TUNNELS_PER_ENVIRONMENT } from "../../src/net/limits.js";
import { startProxy } from "../../src/proxy/listener.js";
import { basic, listen, readAll, reply, testProxy } from "./harness.js";

const GET = "GET /api/auth.test HTTP/1.1\r\nHost: slack.com\r\n\r\n";
const LAST_GET = GET.replace("\r\n\r\n", "\r\nConnection: close\r\n\r\n");
const WAIT = { timeout: 60_000 };

describe("simulated hosts", () => {
  test.each(["slack.com", "www.slack.com", "api.slack.com", "files.slack.com", "api.linear.app"])(
    "%s is answered for the credential's environment",
    async (host) => {
      const proxy = await testProxy();
      const response = await proxy.fetch(`https://${host}/api/x?q=1`, { method: "POST", body: "é" }, "key-b");
      expect(await response.json()).toMatchObject({
        environmentId: "b",
        method: "POST",
        url: `https://${host}/api/x?q=1`,
        body: "é",
      });
    },
  );

  test("HTTP/2 gives a service the same request", async () => {
    const session = await (await testProxy()).http2();
    const stream = session.request({ ":method": "POST", ":path": "/api/x", "x-one": "1" }).end("hi");
    const seen = JSON.parse(await readAll(stream));
    expect(seen).toMatchObject({ environmentId: "a", url: "https://slack.com/api/x", body: "hi" });
    expect(seen.headers).toEqual({ host: "slack.com", "x-one": "1", "content-length": "2" });
  });

  test.each(["SLACK.com.:443", "slack.com:8443", "slack.com:80"])("TLS to %s is intercepted", async (target) => {
    const socket = await (await testProxy()).tls("slack.com", { target });
    socket.write(LAST_GET);
    expect(await readAll(socket)).toContain('"url":"https://slack.com/api/auth.test"');
  });

  test("plain HTTP in a tunnel is intercepted", async () => {
    const { socket } = await (await testProxy()).tunnel("slack.com:80");
    socket.write(LAST_GET);
    expect(await readAll(socket)).toContain('"environmentId":"a"');
  });

  test("a hello in the same packet as the CONNECT is not lost", async () => {
    const proxy = await testProxy();
    const socket = proxy.dial();
    let prefix = `CONNECT slack.com:443 HTTP/1.1\r\nProxy-Authorization: ${basic("key-a")}\r\n\r\n`;
    const eager = new Duplex({
      read() {},
      write(chunk, _encoding, done) {
        socket.write(Buffer.concat([Buffer.from(prefix), chunk]), done);
        prefix = "";
      },
    });
    socket.once("data", (first) => {
      eager.push(first.subarray(first.indexOf("\r\n\r\n") + 4));
      socket.on("data", (chunk) => eager.push(chunk));
    });
    const secure = connectTls({ socket: eager, servername: "slack.com", ca: proxy.ca });
    secure.write(GET);
    expect(String(await once(secure, "data"))).toContain("200 OK");
    secure.destroy();
  });

  test("neither the Host header nor the path changes the host", async () => {
    const proxy = await testProxy();
    const socket = await proxy.tls();
    socket.write("GET //example.com/x HTTP/1.1\r\nHost: example.com\r\n\r\n");
    socket.write("GET https://example.com/y HTTP/1.1\r\nHost: example.com\r\nConnection: close\r\n\r\n");
    await readAll(socket);
    expect(proxy.served.map(({ url }) => url.href)).toEqual([
      "https://slack.com//example.com/x",
      "https://slack.com/y",
    ]);
  });

  test("each absolute-form request on a connection has its own credential, which no service sees", async () => {
    const proxy = await testProxy();
    const get = (password: string) =>
      GET.replace("/api", "https://slack.com/api").replace("\r\n", `\r\nProxy-Authorization: ${basic(password)}\r\n`);
    const text = await proxy.raw(get("key-a") + get("key-b") + get("wrong"));
    expect(text.match(/"environmentId":"\w"|407/g)).toEqual(['"environmentId":"a"', '"environmentId":"b"', "407"]);
    expect(text).not.toContain("proxy-authorization");
    expect(text).toContain('proxy-authenticate: Basic realm="Soundstage"');
  });

  test("50 environments at once are never mixed up", async () => {
    const proxy = await testProxy();
    const ids = Array.from({ length: 150 }, (_, index) => `e${index % 50}`);
    const seen = ids.map(async (id) => (await proxy.fetch("https://slack.com/", {}, `key-${id}`)).json());
    expect((await Promise.all(seen)).map((body: any) => body.environmentId)).toEqual(ids);
  });
});

describe("refusals", () => {
  test.each(["", `Proxy-Authorization: ${basic("wrong")}\r\n`, "Proxy-Authorization: Bearer key-a\r\n"])(
    "the credential %j gets a challenge that git accepts",
    async (header) => {
      const text = await (await testProxy()).raw(`CONNECT slack.com:443 HTTP/1.1\r\n${header}\r\n`);
      expect(text).toMatch(/^HTTP\/1.1 407 /);
      expect(text).toContain('Proxy-Authenticate: Basic realm="Soundstage"');
      expect(text).toContain("Connection: close");
    },
  );

  test("an outage is not blamed on the credential", async () => {
    const proxy = await testProxy({ authenticate: () => Promise.reject(new Error("down")) });
    expect((await proxy.tunnel("slack.com:443")).status).toBe(503);
  });

  test.each(["slack.com", "slack.com:0", "slack.com:70000", "a@slack.com:443", "a..slack.com:443"])(
    "CONNECT %s is a bad request",
    async (target) => expect((await (await testProxy()).tunnel(target)).status).toBe(400),
  );

  test("a WebSocket upgrade is not relayed", async () => {
    const dial = vi.fn();
    const proxy = await testProxy({ egress: { network: { dial, resolve: dial } } });
    const upgrade = "Host: example.com\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n";
    expect(await proxy.raw(`GET http://example.com/ HTTP/1.1\r\n${upgrade}`)).toMatch(/^HTTP\/1.1 407 /);
    expect(dial).not.toHaveBeenCalled();
  });

  test("a tunnel cannot be opened inside a tunnel", async () => {
    const socket = await (await testProxy()).tls();
    socket.write(`CONNECT slack.com:443 HTTP/1.1\r\nProxy-Authorization: ${basic("key-b")}\r\n\r\n`);
    expect(await readAll(socket)).toMatch(/^HTTP\/1.1 405 /);
  });

  test("a client that distrusts the CA gets a log line with the cause", async () => {
    const proxy = await testProxy();
    const { socket } = await proxy.tunnel("slack.com:443");
    await once(connectTls({ socket, servername: "slack.com" }), "error");
    await vi.waitFor(() => expect(proxy.logs[0]?.msg).toContain("does not trust the CA"), WAIT);
    expect(proxy.logs[0]).toMatchObject({ environment: "a", host: "slack.com" });
  });

  test("one environment's tunnels are bounded, and come back as they close", () => {
    const connections = new Connections();
    const sockets: any[] = Array.from({ length: MAX_TUNNELS_PER_ENVIRONMENT }, () => new Duplex());
    for (const socket of sockets) connections.addTunnel("a", socket);
    expect(() => connections.addTunnel("a", new Duplex() as any)).toThrow("limit");
    connections.addTunnel("b", new Duplex() as any);
    sockets[0].emit("close");
    connections.addTunnel("a", new Duplex() as any);
  });
});

describe("outcomes", () => {
  test("a deleted environment ends its tunnels", async () => {
    const proxy = await testProxy({ serve: async () => ({ type: "gone" }) });
    const socket = await proxy.tls();
    socket.write(GET);
    expect(await readAll(socket)).toMatch(/^HTTP\/1.1 410 .*deleted or has expired/s);

    const session = await proxy.http2();
    const closed = once(session, "close");
    expect(await readAll(session.request({ ":path": "/" }))).toContain("deleted or has expired");
    await closed;
  });

  test("a drop sends no reply", async () => {
    const proxy = await testProxy({ serve: async () => ({ type: "drop" }) });
    await expect(proxy.fetch("https://slack.com/")).rejects.toThrow("fetch failed");
    const stream = (await proxy.http2()).request({ ":path": "/" });
    await once(stream, "error");
    expect(stream.rstCode).toBe(constants.NGHTTP2_INTERNAL_ERROR);
  });

  test("a reply that cannot be written is a 500, and the proxy lives", async () => {
    const response = { status: 200, headers: { bad: "a\nb" }, body: "" };
    const proxy = await testProxy({
      serve: async (_, { url }) => (url.search ? { type: "reply", response } : reply("ok")),
    });
    expect((await proxy.fetch("https://slack.com/?bad")).status).toBe(500);
    expect(await (await proxy.fetch("https://slack.com/")).text()).toBe("ok");
  });
});

describe("the listener", () => {
  test("a busy port rejects with Node's error", async () => {
    const { authority, logger } = await testProxy();
    const port = await listen(createServer());
    const egress = { mode: "deny", allowHosts: [], managementPort: 1 } as const;
    const started = startProxy({
      host: "127.0.0.1",
      port,
      authority,
      logger,
      egress,
      gateway: {} as any,
      maxBodyBytes: 1,
    });
    await expect(started).rejects.toMatchObject({ code: "EADDRINUSE" });
  });

  test("closing lets requests in progress finish, and ends idle tunnels", async () => {
    const body = "x".repeat(3_000_000);
    let release!: () => void;
    const held = new Promise<void>((resolve) => (release = resolve));
    const proxy = await testProxy({ serve: () => held.then(() => reply(body)) });
    const idle = (await proxy.tls()).resume();
    const replies = [
      proxy.fetch("https://slack.com/").then((response) => response.text()),
      readAll((await proxy.http2()).request({ ":path": "/" })),
    ];
    await vi.waitFor(() => expect(proxy.served).toHaveLength(2), WAIT);
    const closed = [proxy.close(), once(idle, "close")];
    release();
    expect((await Promise.all(replies)).map((text) => text.length)).toEqual([body.length, body.length]);
    await Promise.all(closed);
  });
});
