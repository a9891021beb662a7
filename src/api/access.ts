import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Refusal } from "../errors.js";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

const isKey = (given: string, key: string): boolean => timingSafeEqual(digest(given), digest(key));

const isBearerOf = (value: string, key: string): boolean => isKey(value.replace(/^bearer\s+/i, ""), key);

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1)$/i.test(hostname);
}

/** Every Authorization value. Node keeps only the first of several headers, and some clients join them instead. */
function authorizations({ rawHeaders }: IncomingMessage): string[] {
  return rawHeaders.flatMap((value, index) =>
    index % 2 === 1 && rawHeaders[index - 1]!.toLowerCase() === "authorization" ? value.split(/\s*,\s*/) : [],
  );
}

/** The Authorization value that is meant for the service: the first that is not the management key. */
export function serviceAuthorization(request: IncomingMessage, key: string | undefined): string | undefined {
  return authorizations(request).find((value) => key === undefined || !isBearerOf(value, key));
}

export function requireKey(request: IncomingMessage, key: string): void {
  if (isKey(String(request.headers["x-api-key"] ?? ""), key)) return;
  if (authorizations(request).some((value) => isBearerOf(value, key))) return;
  throw new Refusal(401, "a valid API key is required, in X-API-Key or as a Bearer token");
}

/** With no key, these checks are what keeps a web page, or a name rebound to loopback, from using the API. */
export function requireLocalCaller(request: IncomingMessage, base: URL): void {
  const { origin } = request.headers;
  if (!isLoopback(base.hostname)) {
    throw new Refusal(403, "without SOUNDSTAGE_API_KEY the server answers only to localhost");
  }
  if (origin !== undefined && origin !== base.origin) {
    throw new Refusal(403, "without SOUNDSTAGE_API_KEY the server refuses requests from other origins");
  }
}
