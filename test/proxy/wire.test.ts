import { once } from "node:events";
import { constants } from "node:http2";
import { PassThrough } from "node:stream";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { afterEach, expect, test, vi } from "vitest";
import { BODY_PAUSE_TIMEOUT_MS, BODY_TIMEOUT_MS, MAX_BODIES_PER_ENVIRONMENT } from "../../src/net/limits.js";
import { readBody } from "../../src/net/wire.js";
import { MAX_BODY_BYTES, readAll, reply, testProxy } from "./harness.js";

afterEach(() => void vi.useRealTimers());

async function post(body: Buffer, encoding: string) {
  const proxy = await testProxy();
  return proxy.fetch("https://slack.com/", { method: "POST", body, headers: { "content-encoding": encoding } });
}

test.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["deflate", deflateRawSync],
  ["br", brotliCompressSync],
])("%s is decompressed, up to the limit and no further", async (encoding, compress) => {
  const seen: any = await (await post(compress("a".repeat(MAX_BODY_BYTES)), encoding)).json();
  expect(seen.body).toHaveLength(MAX_BODY_BYTES);
  expect(seen.headers["content-length"]).toBe(String(MAX_BODY_BYTES));
  expect(seen.headers).not.toHaveProperty("content-encoding");
  expect((await post(compress("a".repeat(MAX_BODY_BYTES + 1)), encoding)).status).toBe(413);
});

test.each([
  ["gzip", 400],
  ["rot13", 415],
  ["constructor", 415],
])("text sent as %s gets %d", async (encoding, status) => {
  expect((await post(Buffer.from("plain"), encoding)).status).toBe(status);
});

test("a sender of too much gets to read the refusal, with or without a length", async () => {
  const proxy = await testProxy();
  const body = Buffer.alloc(30 * MAX_BODY_BYTES);
  expect((await proxy.fetch("https://slack.com/", { method: "POST", body })).status).toBe(413);
  const stream = (await proxy.http2()).request({ ":method": "POST", ":path": "/" }).end(body);
  expect((await once(stream, "response"))[0][":status"]).toBe(413);
  expect(proxy.served).toEqual([]);
});

test("one environment's waiting bodies are bounded, and others are not held back", async () => {
  let release!: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  const proxy = await testProxy({ serve: async (id) => (id === "a" && (await held), reply("ok")) });
  const send = async (password?: string) =>
    (await proxy.fetch("https://slack.com/", { method: "POST", body: Buffer.alloc(MAX_BODY_BYTES) }, password)).status;
  const waiting = Array.from({ length: MAX_BODIES_PER_ENVIRONMENT }, () => send());
  await vi.waitFor(() => expect(proxy.served).toHaveLength(waiting.length), { timeout: 60_000 });
  expect([await send(), await send("key-b")]).toEqual([429, 200]);
  release();
  expect(new Set([...(await Promise.all(waiting)), await send()])).toEqual(new Set([200]));
});

test("half a body never reaches a service", async () => {
  const proxy = await testProxy();
  const socket = await proxy.tls();
  socket.end("POST /cut HTTP/1.1\r\nHost: slack.com\r\nContent-Length: 10\r\n\r\nhalf");
  await once(socket.resume(), "close");

  const session = await proxy.http2();
  const stream = session.request({ ":method": "POST", ":path": "/cut" }).on("error", () => {});
  await new Promise((resolve) => stream.write("half", resolve));
  stream.destroy(new Error("changed my mind"));
  await readAll(session.request({ ":path": "/whole" }));
  expect(stream.rstCode).toBe(constants.NGHTTP2_INTERNAL_ERROR);
  expect(proxy.served.map(({ url }) => url.pathname)).toEqual(["/whole"]);
});

test.each([
  ["stops", BODY_PAUSE_TIMEOUT_MS, BODY_PAUSE_TIMEOUT_MS],
  ["drips", BODY_PAUSE_TIMEOUT_MS / 2, BODY_TIMEOUT_MS + BODY_PAUSE_TIMEOUT_MS / 2],
])("a sender that %s is cut off", async (_, pause, allowed) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  const started = Date.now();
  const request: any = Object.assign(new PassThrough(), { headers: { "content-length": "999" }, httpVersionMajor: 1 });
  let failure: any;
  readBody(request, 1000).catch((error) => (failure = { status: error.status, after: Date.now() - started }));
  while (!failure && Date.now() - started < 2 * BODY_TIMEOUT_MS) {
    request.write("a");
    await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(pause);
  }
  expect(failure).toEqual({ status: 408, after: allowed });
});
