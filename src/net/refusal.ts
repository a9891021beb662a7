import { STATUS_CODES } from "node:http";
import { Http2ServerResponse } from "node:http2";
import type { Socket } from "node:net";
import { codeOf, messageOf } from "../errors.js";
import { formatTarget, type Target } from "./target.js";
import { type NodeResponse, writeResponse } from "./wire.js";

/** The proxy's own "no", as against a vendor's. */
export class ProxyRefusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
    this.name = "ProxyRefusal";
  }
}

export function unreachable(target: Target, error: unknown): ProxyRefusal {
  if (error instanceof ProxyRefusal) return error;
  return new ProxyRefusal(502, `Cannot reach ${formatTarget(target)}: ${codeOf(error) ?? messageOf(error)}.`);
}

/** How long a refused client has to read the reason. */
const LINGER_MS = 5_000;
const CHALLENGE = 'Basic realm="Soundstage"';

function render({ status, message }: ProxyRefusal): { status: number; headers: Record<string, string>; body: string } {
  const headers: Record<string, string> = { "content-type": "text/plain; charset=utf-8" };
  // git and Java send their credential only after a challenge.
  if (status === 407) headers["proxy-authenticate"] = CHALLENGE;
  if (status === 503) headers["retry-after"] = "1";
  return { status, headers, body: `Soundstage: ${message}\n` };
}

/** Answers a connection that no HTTP server is reading, and closes it. */
export function refuseSocket(socket: Socket, refusal: ProxyRefusal): void {
  const { status, headers, body } = render(refusal);
  const fields = Object.entries({ ...headers, "content-length": Buffer.byteLength(body), connection: "close" });
  // Some clients match these names by case.
  const lines = fields.map(([name, value]) => `${name.replace(/\b\w/g, (first) => first.toUpperCase())}: ${value}\r\n`);
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join("")}\r\n${body}`).resume();
  setTimeout(() => socket.destroy(), LINGER_MS).unref();
}

export function refuseRequest(response: NodeResponse, refusal: ProxyRefusal): void {
  if (response.headersSent) return void response.destroy();
  // `writeResponse` drops this header, as it must from a vendor's reply.
  if (refusal.status === 407) response.setHeader("proxy-authenticate", CHALLENGE);
  writeResponse(response, render(refusal));
}

/** Has the connection end once `response` is sent. */
export function closeAfter(response: NodeResponse): void {
  if (response instanceof Http2ServerResponse) {
    const { session } = response.stream;
    response.once("close", () => session?.close());
  } else if (!response.headersSent) response.setHeader("connection", "close");
}
