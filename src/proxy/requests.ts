import type { IncomingMessage, ServerResponse } from "node:http";
import { constants, Http2ServerResponse } from "node:http2";
import type { Outcome } from "../environments/gateway.js";
import { admit, badCredential, logEgress, type ProxyContext, refusalFor } from "./context.js";
import { forwardRequest } from "./forward.js";
import { type Tunnel, tunnelOf } from "./intercept.js";
import { SILENCE_TIMEOUT_MS } from "./limits.js";
import { closeAfter, ProxyRefusal, refuseRequest } from "./refusal.js";
import { targetOfUrl } from "./target.js";
import { type NodeRequest, type NodeResponse, readBody, wireHeaders, writeResponse } from "./wire.js";

/** After these the connection is of no more use. */
const FINAL_STATUSES = new Set([407, 408, 410, 501, 503]);

/** The kernel takes a reply of this size at once, whether or not the client reads. */
const SMALL_REPLY_BYTES = 16 * 1024;

/** Holds until the reply is sent. It is not set for every request, since timers are costly. */
function limitSilence(request: NodeRequest): void {
  if (request.httpVersionMajor === 1) request.socket.setTimeout(SILENCE_TIMEOUT_MS);
}

function refuseWebSocket(request: NodeRequest): void {
  if (request.headers.upgrade?.toLowerCase() === "websocket") {
    throw new ProxyRefusal(501, "WebSocket connections are not supported here.");
  }
}

/** The host is the tunnel's, whatever the request says. */
function vendorUrl(host: string, requestTarget = ""): URL {
  if (requestTarget.startsWith("/")) return new URL(`https://${host}${requestTarget}`);
  const url = URL.parse(requestTarget);
  if (!url?.pathname.startsWith("/")) throw new ProxyRefusal(400, "The request needs a path.");
  return new URL(`https://${host}${url.pathname}${url.search}`);
}

async function callGateway(
  { gateway, memoryBudgets, maxBodyBytes }: ProxyContext,
  { environmentId, host }: Tunnel,
  request: NodeRequest,
): Promise<Outcome> {
  const url = vendorUrl(host, request.url);
  const claim = memoryBudgets.claim(environmentId);
  try {
    const body = await readBody(request, maxBodyBytes, claim.charge);
    const headers = wireHeaders(request, body);
    headers.host = host;
    return await gateway.serve(environmentId, { method: request.method!, url, headers, body });
  } finally {
    claim.release();
  }
}

async function simulate(
  context: ProxyContext,
  tunnel: Tunnel,
  request: NodeRequest,
  response: NodeResponse,
): Promise<void> {
  refuseWebSocket(request);
  const outcome = await callGateway(context, tunnel, request);
  if (outcome.type === "reply") {
    if (context.connections.draining) closeAfter(response);
    if (outcome.response.body.length > SMALL_REPLY_BYTES) limitSilence(request);
    writeResponse(response, outcome.response);
  } else if (outcome.type === "gone") {
    // Inside a tunnel, a 407 would seem to come from the vendor, and fetch hides it.
    throw tunnelOf(request.socket)
      ? new ProxyRefusal(410, "This environment was deleted or has expired.")
      : badCredential();
  } else if (response instanceof Http2ServerResponse) {
    // The fault is meant for this request, not for those that share its connection.
    response.stream.close(constants.NGHTTP2_INTERNAL_ERROR);
  } else request.socket.destroy();
}

/** A request with a whole URL and a credential of its own, sent in place of a CONNECT. */
async function answerAbsolute(
  context: ProxyContext,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const url = URL.parse(request.url ?? "");
  const target = url && targetOfUrl(url);
  if (!url || !target)
    throw new ProxyRefusal(400, "This is the proxy's port. Set HTTPS_PROXY to an environment's proxyUrl.");
  const environmentId = await admit(context, request);
  if (context.isSimulated(target.host))
    return simulate(context, { environmentId, host: target.host }, request, response);
  refuseWebSocket(request);
  limitSilence(request);
  await logEgress(context, { request, environmentId, target }, () =>
    forwardRequest(() => context.egress.connectForRequest(target, url.protocol), { url, target }, request, response),
  );
}

/** Answers a request, in a tunnel or outside one. Never rejects. */
export function answerRequest(context: ProxyContext, request: NodeRequest, response: NodeResponse): Promise<void> {
  return context.connections.during(response, async () => {
    try {
      const tunnel = tunnelOf(request.socket);
      if (context.connections.draining) context.connections.checkRoom();
      if (tunnel) await simulate(context, tunnel, request, response);
      else if (response instanceof Http2ServerResponse) response.destroy();
      else await answerAbsolute(context, request as IncomingMessage, response);
    } catch (error) {
      const refusal = refusalFor(context, error);
      if (FINAL_STATUSES.has(refusal.status)) closeAfter(response);
      refuseRequest(response, refusal);
    }
  });
}
