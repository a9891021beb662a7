import { type IncomingMessage, request as httpRequest, type ServerResponse } from "node:http";
import { pipeline } from "node:stream";
import type { NextHop } from "./network.js";
import { unreachable } from "./refusal.js";
import type { Target } from "./target.js";
import { CONNECTION_HEADERS } from "./wire.js";

/** A message's headers as a flat list of names and values, in their own case and order, less this hop's. */
function endToEndHeaders({ headers, rawHeaders }: IncomingMessage, ...dropped: string[]): string[] {
  const named = [...dropped, ...(headers.connection?.toLowerCase().split(/\s*,\s*/) ?? [])];
  return rawHeaders.filter((_, index) => {
    const name = rawHeaders[index - (index % 2)]!.toLowerCase();
    return name === "content-length" || !(CONNECTION_HEADERS.has(name) || named.includes(name));
  });
}

/** Passes on a request that came with a whole URL in place of a CONNECT, streaming both ways. */
export async function forwardRequest(
  connect: () => Promise<NextHop>,
  { url, target }: { url: URL; target: Target },
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    const { socket, proxyHeaders } = await connect();
    if (request.socket.destroyed) return void socket.destroy();
    response.once("close", () => socket.destroy());
    const outgoing = httpRequest({
      method: request.method,
      path: `${proxyHeaders ? url.origin : ""}${url.pathname}${url.search}`,
      headers: [
        ...["Host", url.host, "Connection", "close"],
        ...(request.headers["transfer-encoding"] ? ["Transfer-Encoding", "chunked"] : []),
        ...Object.entries(proxyHeaders ?? {}).flat(),
        ...endToEndHeaders(request, "host", "expect"),
      ],
      createConnection: () => socket,
    });
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      request.pipe(outgoing.on("response", resolve).on("error", reject));
    });
    response.writeHead(reply.statusCode!, endToEndHeaders(reply)).flushHeaders();
    pipeline(reply, response, () => socket.destroy());
  } catch (error) {
    throw unreachable(target, error);
  }
}
