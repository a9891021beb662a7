import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, messageOf, StartupError } from "../errors.js";

export interface Listener {
  readonly port: number;
  close(): Promise<void>;
}

const BACKLOG = 4096;
const MAX_CONNECTIONS = 10_000;
const DRAIN_MS = 10_000;
/** Longer than clients keep an idle connection, so that it is never closed under a request just sent. */
const KEEP_ALIVE_MS = 120_000;

export const hostInUrl = (host: string): string => (host.includes(":") ? `[${host}]` : host);

export function listenFailure(error: unknown, host: string, port: number, flag: string): unknown {
  const code = codeOf(error);
  const place = `${hostInUrl(host)}:${port}`;
  if (code === "EADDRINUSE") {
    return new StartupError(`The port ${place} is already in use. Stop what uses it, or choose another with ${flag}.`);
  }
  if (code === undefined) return error;
  const cure = code === "EACCES" ? `a port above 1023 with ${flag}` : "an address of this machine with --host";
  return new StartupError(`Cannot listen on ${place} (${messageOf(error)}). Choose ${cure}.`);
}

export async function listenHttp(host: string, port: number, listener: RequestListener): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, headersTimeout: 30_000 }, listener);
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen({ host, port, backlog: BACKLOG }), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const impatience = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((resolve) => server.close(resolve));
      clearTimeout(impatience);
    },
  };
}
