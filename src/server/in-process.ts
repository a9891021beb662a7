import type { ServerOptions } from "./options.js";
import type { RunningServer } from "./start.js";
import { Soundstage } from "../sdk/soundstage.js";

export interface InProcessServer extends RunningServer {
  /** Set up for this server and its key. */
  readonly client: Soundstage;
}

/**
 * Starts the management API and the proxy in this process. Unless it is given a `dataDir`, the server is a throwaway
 * one: it listens on free ports and leaves nothing on disk. It reads no settings from variables.
 */
export async function startServer(options: ServerOptions = {}): Promise<InProcessServer> {
  // Loaded late, so that those who only want the client do not pay for the server.
  const { startServer: start } = await import("./start.js");
  const server = await start({ ...options, throwaway: options.throwaway ?? options.dataDir === undefined });
  return { ...server, client: new Soundstage({ baseUrl: server.url, apiKey: server.apiKey }) };
}
