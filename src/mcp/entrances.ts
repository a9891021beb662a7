import { createRequire } from "node:module";
import type { EnvironmentDetails } from "../api/schemas/environments.js";
import type { Soundstage } from "../client/soundstage.js";
import { type ServiceTool, serviceTools } from "./tools.js";

/** A way to one environment. */
export interface Entrance {
  readonly tools: readonly ServiceTool[];
  send(tool: ServiceTool, path: string, init: RequestInit): Promise<{ status: number; headers: Headers; text: string }>;
}

export function directEntrance({ transport }: Soundstage, { services }: EnvironmentDetails): Entrance {
  const urls = new Map(services.map(({ service, environmentUrl }) => [service, environmentUrl]));
  return {
    tools: serviceTools.filter(({ service }) => urls.has(service)),
    send: ({ service }, path, init) => transport.send(urls.get(service) + path, init),
  };
}

/**
 * For an agent under `run` or `eval`, which knows neither the environment's id nor the key. Only the capture's
 * preload shows that the vendors' names lead to Soundstage: HTTPS_PROXY might be any proxy.
 */
export function capturedEntrance(): Entrance | undefined {
  const loaded = Object.keys(createRequire(import.meta.url).cache);
  if (!loaded.some((path) => /soundstage-capture-\w+[/\\]node-preload\.cjs$/.test(path))) return undefined;
  return {
    tools: serviceTools,
    async send({ base }, path, init) {
      const response = await fetch(base + path, init);
      return { status: response.status, headers: response.headers, text: await response.text() };
    },
  };
}
