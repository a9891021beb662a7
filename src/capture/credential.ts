// What an environment's own credential, its proxy URL, is enough for.
import { type IncomingMessage, request as httpRequest, type RequestOptions } from "node:http";
import { buffer } from "node:stream/consumers";
import { messageOf, StartupError } from "../errors.js";
import { NO_FORWARDING, proxyAuthorization } from "../net/credential.js";

const TIMEOUT_MS = 120_000;
const MOST_REDIRECTS = 10;
const BODILESS = new Set([204, 205, 304]);

/** Wherever an environment is named to run code or serve tools, its `proxyUrl` may stand for its id. */
export const isCredential = (environment: string): boolean => /^http:\/\//i.test(environment);

function proxyOf(proxyUrl: string): URL {
  const proxy = URL.parse(proxyUrl);
  if (proxy?.password) return proxy;
  throw new StartupError("An environment's credential is its whole proxyUrl, as in http://agent:PASSWORD@host:8080.");
}

async function exchange(proxy: URL, options: RequestOptions, body?: Uint8Array): Promise<Response> {
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    httpRequest(proxy.origin, options, resolve).on("error", reject).end(body);
  });
  const { statusCode: status = 502, statusMessage: statusText, headersDistinct } = reply;
  const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
  const bytes = new Uint8Array(await buffer(reply));
  return new Response(BODILESS.has(status) ? null : bytes, { status, statusText, headers });
}

/** The environment's capture settings, unchecked. */
export async function ownCapture(proxyUrl: string): Promise<unknown> {
  const proxy = proxyOf(proxyUrl);
  const headers = { authorization: proxyAuthorization(proxy) };
  const reply = await exchange(proxy, { path: "/capture", headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: unknown) => {
      throw new StartupError(`Cannot reach Soundstage's proxy at ${proxy.host} (${messageOf(error)}).`);
    },
  );
  if (reply.ok) return reply.json();
  throw new StartupError((await reply.text()).trim().slice(0, 200));
}

/**
 * A `fetch` for vendors' URLs that reaches one environment. It connects to the proxy alone and forbids forwarding, so
 * nothing that it sends can reach a real host.
 */
export function fetchThrough(proxyUrl: string): typeof fetch {
  const proxy = proxyOf(proxyUrl);
  const ours = { "proxy-authorization": proxyAuthorization(proxy), [NO_FORWARDING]: "1" };
  return async (input, init) => {
    const request = new Request(input, init);
    const given = Object.fromEntries(request.headers);
    let [url, method] = [new URL(request.url), request.method];
    let body = request.body ? new Uint8Array(await request.arrayBuffer()) : undefined;
    for (let redirects = 0; ; redirects += 1) {
      url.hash = "";
      const headers = { ...given, ...ours, host: url.host, "content-length": body?.length ?? 0 };
      const reply = await exchange(proxy, { method, path: url.href, headers, signal: request.signal }, body);
      const location = [301, 302, 303, 307, 308].includes(reply.status) && reply.headers.get("location");
      if (!location || request.redirect === "manual") return Object.defineProperty(reply, "url", { value: url.href });
      if (request.redirect === "error" || redirects === MOST_REDIRECTS) throw new TypeError("Unexpected redirect");
      if (reply.status === 303 || (reply.status < 303 && method === "POST")) [method, body] = ["GET", undefined];
      const next = new URL(location, url);
      if (next.origin !== url.origin) delete given.authorization;
      url = next;
    }
  };
}
