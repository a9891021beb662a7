import { once } from "node:events";
import { describe, expect, test, vi } from "vitest";
import { MAX_CONNECTIONS, MAX_HEADER_BYTES } from "../../src/net/limits.js";
import { readAll, testProxy } from "./harness.js";

// The real proxy with small limits. A limit that is not enforced shows as a test that hangs.
vi.mock(import("../../src/net/limits.js"), async (original) => ({
  ...(await original<any>()),
  MAX_CONNECTIONS: 8,
  HANDSHAKE_TIMEOUT_MS: 3_000,
  BODY_PAUSE_TIMEOUT_MS: 500,
  IDLE_TIMEOUT_MS: 1_000,
}));

const GET = "GET / HTTP/1.1\r\nHost: slack.com\r\n";

test("past the limit of connections a client is told why, and is served once there is room", async () => {
  const proxy = await testProxy();
  const held = await Promise.all(Array.from({ length: MAX_CONNECTIONS }, () => proxy.tunnel("slack.com:443")));
  expect(held.map(({ status }) => status)).toEqual(held.map(() => 200));
  const refused = await proxy.tunnel("slack.com:443", "key-b");
  expect([refused.status, refused.text]).toEqual([503, expect.stringContaining("limit of 8 connections")]);
  for (const { socket } of [...held, refused]) socket.destroy();
  await vi.waitFor(async () => expect((await proxy.fetch("https://slack.com/")).status).toBe(200), 30_000);
});

test("headers that are too large get a 431, also right behind the handshake", async () => {
  const proxy = await testProxy();
  for (let round = 0; round < 50; round += 1) {
    const socket = await proxy.tls();
    socket.write(`${GET}X-Filler: ${"a".repeat(MAX_HEADER_BYTES)}\r\n\r\n`);
    expect(await readAll(socket)).toMatch(/^HTTP\/1.1 431[^]*headers are larger than/);
  }
  expect(proxy.served).toEqual([]);
});

describe("a client is cut off", () => {
  test.each(["", "CONNECT slack.com:443 HTTP/1.1\r\n"])("when it sends %j and no more", async (start) => {
    expect(await (await testProxy()).raw(start)).toMatch(/^HTTP\/1.1 408/);
  });

  test.each([443, 80])("when it says nothing in a tunnel to port %d", async (port) => {
    const { socket, status } = await (await testProxy()).tunnel(`slack.com:${port}`);
    expect([status, await readAll(socket)]).toEqual([200, ""]);
  });

  test.each([
    ["before a request", ""],
    ["within the headers", GET],
    ["within the body", `${GET}Content-Length: 10\r\n\r\nhalf`],
  ])("when it stops %s, after the handshake", async (_, start) => {
    const proxy = await testProxy();
    const socket = await proxy.tls();
    socket.write(start);
    expect(await readAll(socket)).toMatch(/^HTTP\/1.1 408/);
    expect(proxy.served).toEqual([]);
  });

  test("when it is idle after a reply on HTTP/1.1", async () => {
    const socket = await (await testProxy()).tls();
    socket.write(`${GET}\r\n`);
    expect(await readAll(socket)).toMatch(/^HTTP\/1.1 200/);
  });

  test("when it is idle on HTTP/2", async () => {
    const session = await (await testProxy()).http2();
    const [[code]] = await Promise.all([once(session, "goaway"), once(session, "close")]);
    expect(code).toBe(0);
  });
});
