import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { connect } from "node:tls";
import { onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";

export const until = <T>(check: () => T | Promise<T>) => vi.waitUntil(check, { timeout: 120_000, interval: 20 });

export interface Post {
  headers: IncomingHttpHeaders;
  raw: string;
  body: any;
}

const accept = ({ body }: Post, response: ServerResponse) => void response.end(body.challenge);

/** A URL on loopback that keeps what is posted to it, until the test ends. */
export async function receiver(answer = accept) {
  const posts: Post[] = [];
  const server = createServer(async (incoming, response) => {
    const raw = Buffer.concat(await incoming.toArray()).toString();
    posts.push({ headers: incoming.headers, raw, body: JSON.parse(raw) });
    answer(posts.at(-1)!, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/events`;
  // A slow machine may miss the vendor's time limit, and so get an event twice.
  const bodies = () => [
    ...new Map(posts.map(({ headers, body }) => [headers["linear-delivery"] ?? body.event_id, body])).values(),
  ];
  return { url, server, posts, bodies, texts: () => bodies().flatMap(({ event }) => event?.text ?? []) };
}

/** Opens a `wss://` URL inside a tunnel that is made here, so that it can go nowhere but to the proxy. */
export async function openSocket(url: string, proxyUrl: string, caFile: string, { acknowledge = true } = {}) {
  const { hostname: host, port, username, password } = new URL(proxyUrl);
  const servername = new URL(url).hostname;
  const headers = { "proxy-authorization": `Basic ${btoa(`${username}:${password}`)}` };
  const asking = request({ host, port, method: "CONNECT", path: `${servername}:443`, headers }).end();
  const [, tunnel] = await once(asking, "connect");
  const createConnection: any = () => connect({ socket: tunnel, servername, ca: readFileSync(caFile) });
  const socket = new WebSocket(url, { createConnection });
  onTestFinished(() => socket.terminate());
  const frames: any[] = [];
  socket.on("message", (data) => {
    const frame = JSON.parse(String(data));
    frames.push(frame);
    if (acknowledge && frame.envelope_id) socket.send(JSON.stringify({ envelope_id: frame.envelope_id }));
  });
  const closed = new Promise((resolve) => socket.once("close", resolve));
  await once(socket, "message");
  const texts = () => frames.filter((frame) => frame.retry_attempt === 0).map(({ payload }) => payload.event.text);
  return { socket, frames, texts, closed };
}
