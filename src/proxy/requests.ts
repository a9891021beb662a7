import type { IncomingMessage, ServerResponse } from "node:http";
import { constants, Http2ServerResponse } from "node:http2";
import type { Outcome } from "../environments/gateway.js";
import { admit, badCredential, logEgress, type ProxyContext, refusalFor } from "./context.js";
import { forwardRequest } from "../net/forward.js";
import { type Tunnel, tunnelOf } from "./tunnel.js";
import { SILENCE_TIMEOUT_MS } from "../net/limits.js";
import type { NextHop } from "../net/network.js";
import { closeAfter, ProxyRefusal, refuseRequest } from "../net/refusal.js";
import { formatTarget, targetOfUrl } from "../net/target.js";
import { isAbandoned, type NodeRequest, type NodeResponse, readBody, wireHeaders, writeResponse } from "../net/wire.js";

/** After these the connection is of no more use. */
const FINAL_STATUSES = new Set([407, 408, 410, 501, 503]);
const BUILT_ON_URLLIB3 = /python-(requests|urllib3)|PyGithub|box-python/i;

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

/**
 * Through a proxy, Python's urllib3 holds a body back until its headers are acknowledged, which the kernel puts off for
 * 40 ms unless it has something to send. So they get an interim reply, which every Python client skips.
 */
function promptBody(request: NodeRequest, response: NodeResponse): void {
  const { "user-agent": agent = "", "content-length": length = "0", expect } = request.headers;
  if (request.httpVersion !== "1.1" || length === "0" || expect !== undefined || !BUILT_ON_URLLIB3.test(agent)) return;
  response.writeContinue();
}

/** The host is the tunnel's, whatever the request says. */
function vendorUrl(host: string, requestTarget = ""): URL {
  const origin = `https://${host.includes(":") ? `[${host}]` : host}`;
  if (requestTarget.startsWith("/")) return new URL(origin + requestTarget);
  const url = URL.parse(requestTarget);
  if (!url?.pathname.startsWith("/")) throw new ProxyRefusal(400, "The request needs a path.");
  return new URL(origin + url.pathname + url.search);
}

interface Call {
  readonly environmentId: string;
  readonly url: URL;
  readonly service: string;
}

async function callGateway(
  { gateway, memoryBudgets, maxBodyBytes }: ProxyContext,
  { environmentId, url, service }: Call,
  request: NodeRequest,
): Promise<Outcome> {
  const claim = memoryBudgets.claim(environmentId);
  try {
    const body = await readBody(request, maxBodyBytes, claim.charge);
    const headers = wireHeaders(request, body);
    headers.host = url.host;
    const wire = { method: request.method!, url, headers, body };
    return await gateway.serve(environmentId, wire, service, () => isAbandoned(request));
  } finally {
    claim.release();
  }
}

async function simulate(
  context: ProxyContext,
  call: Call,
  request: NodeRequest,
  response: NodeResponse,
): Promise<void> {
  promptBody(request, response);
  const outcome = await callGateway(context, call, request);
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

/** Has the service that claims the request's path answer it, or passes it on. `protocol` is the one that it came by. */
async function route(
  context: ProxyContext,
  tunnel: Tunnel,
  protocol: string,
  request: NodeRequest,
  response: NodeResponse,
): Promise<void> {
  refuseWebSocket(request);
  const { environmentId, routes, host, port } = tunnel;
  const url = vendorUrl(host, request.url);
  const service = routes.serviceAt(url)?.name;
  if (service !== undefined) return simulate(context, { environmentId, url, service }, request, response);
  const [incoming, target] = [request as IncomingMessage, { host, port }];
  const onward = new URL(`${protocol}//${formatTarget(target)}${url.pathname}${url.search}`);
  const connect = (): Promise<NextHop> => context.egress.connectForRequest(target, protocol);
  limitSilence(request);
  await logEgress(context, { request: incoming, caller: tunnel, target }, () =>
    forwardRequest(connect, { url: onward, target }, incoming, response as ServerResponse),
  );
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
  await route(context, { ...(await admit(context, request)), ...target }, url.protocol, request, response);
}

const asksForCapture = ({ method, url = "" }: NodeRequest): boolean => method === "GET" && /^\/capture(\?|$)/.test(url);

/** `GET <proxyUrl>/capture`, in which clients send the URL's password as an ordinary credential. */
async function answerCapture(context: ProxyContext, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const url = URL.parse(`http://${request.headers.host}${request.url}`);
  if (!url || !context.ownCapture) throw new ProxyRefusal(400, "The request needs a valid Host header.");
  const { environmentId } = await admit(context, request, request.headers.authorization).catch((error: unknown) => {
    // Fetch hides a 407.
    throw error instanceof ProxyRefusal && error.status === 407 ? new ProxyRefusal(401, error.message) : error;
  });
  writeResponse(response, await context.ownCapture(environmentId, url));
}

/** Answers a request, in a tunnel or outside one. Never rejects. */
export function answerRequest(context: ProxyContext, request: NodeRequest, response: NodeResponse): Promise<void> {
  return context.connections.during(response, async () => {
    try {
      const tunnel = tunnelOf(request.socket);
      if (context.connections.draining) context.connections.checkRoom();
      if (tunnel) await route(context, tunnel, "encrypted" in request.socket ? "https:" : "http:", request, response);
      else if (response instanceof Http2ServerResponse) response.destroy();
      else if (asksForCapture(request)) await answerCapture(context, request as IncomingMessage, response);
      else await answerAbsolute(context, request as IncomingMessage, response);
    } catch (error) {
      const refusal = refusalFor(context, error);
      if (FINAL_STATUSES.has(refusal.status)) closeAfter(response);
      refuseRequest(response, refusal);
    }
  });
}
