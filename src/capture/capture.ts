import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatTarget, type Target } from "../net/target.js";
import { applyCapture, type Variables } from "./apply.js";
import type { CaptureDocument } from "../protocol/capture.js";
import { isolate } from "./isolation/isolate.js";
import { type IsolationOptions, planNetwork, RELAY } from "./isolation/plan.js";
import { Listeners } from "./listeners.js";
import { createRelay } from "./relay.js";

export interface CaptureOptions {
  /** The variables to start from, less secrets. This process's by default. */
  readonly inherit?: Variables | undefined;
  /** Further variables, passed on whatever their names and values. */
  readonly variables?: Variables | undefined;
  /** Gives commands a private network. Linux only. */
  readonly isolate?: IsolationOptions | boolean | undefined;
}

/** What captured commands need on this machine. Any number may use it until it is closed. */
export interface Capture {
  /** The folder of files that `variables` name. */
  readonly dir: string;
  /** A command's whole environment. */
  readonly variables: Readonly<Record<string, string>>;
  /** Adds the proxy's credential for clients that cannot. */
  readonly relay: Target;
  /** The command line to spawn for `command`. */
  wrap(command: readonly string[], cwd: string): readonly string[];
  close(): Promise<void>;
}

async function openShared(document: CaptureDocument, dir: string, options: CaptureOptions): Promise<Capture> {
  const { proxyUrl } = document;
  const server = createServer();
  const listeners = new Listeners();
  listeners.serve(server, createRelay({ proxyUrl, permits: () => true }).accept);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const relay = { host: "127.0.0.1", port: (server.address() as AddressInfo).port };
  try {
    const variables = await applyCapture(document, { dir, proxyUrl, relay, ...sources(options) });
    return { dir, variables, relay, wrap: (command) => command, close: async () => listeners.close() };
  } catch (error) {
    listeners.close();
    throw error;
  }
}

async function openIsolated(document: CaptureDocument, dir: string, options: CaptureOptions): Promise<Capture> {
  const isolation = typeof options.isolate === "object" ? options.isolate : {};
  const plan = planNetwork(document, isolation);
  // The relay adds the real credential, so the command never learns it.
  const proxyUrl = `http://agent:isolated@${formatTarget(RELAY)}`;
  const variables = await applyCapture(document, { dir, proxyUrl, relay: RELAY, ...sources(options) });
  return {
    dir,
    variables,
    relay: RELAY,
    ...(await isolate({ plan, dir, proxyUrl: document.proxyUrl, publish: isolation.publish ?? [] })),
  };
}

function sources({ inherit = process.env, variables }: CaptureOptions): { inherited: Variables; added?: Variables } {
  return { inherited: inherit, added: variables };
}

/** Writes an environment's files and opens its relay, or its private network. */
export async function openCapture(document: CaptureDocument, options: CaptureOptions = {}): Promise<Capture> {
  const dir = await mkdtemp(join(tmpdir(), "soundstage-capture-"));
  const removeFiles = (): Promise<void> => rm(dir, { recursive: true, force: true, maxRetries: 3 });
  try {
    const capture = await (options.isolate ? openIsolated : openShared)(document, dir, options);
    let closing: Promise<void> | undefined;
    return { ...capture, close: () => (closing ??= capture.close().then(removeFiles)) };
  } catch (error) {
    await removeFiles();
    throw error;
  }
}
