import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { EnvironmentDetails } from "../protocol/environments.js";
import { fetchThrough, ownCapture } from "../capture/credential.js";
import { type CaptureSettings, settingsOf } from "../capture/files.js";
import { captureDocument } from "../protocol/capture.js";
import type { Soundstage } from "../client/soundstage.js";
import { restTool } from "../services/kit/rest/tool.js";
import { Routes } from "../services/routing.js";
import type { ServiceTool } from "../services/tool.js";
import type { Registry } from "../services/registry.js";

/** A way to one service of an environment. */
export interface Entrance {
  readonly service: string;
  readonly tool: ServiceTool;
  send(path: string, init: RequestInit): Promise<{ status: number; headers: Headers; text: string }>;
}

/** A service that has no tool of its own, or that only the server knows, is offered as plain HTTP. */
function toolOf(registry: Registry, service: string): ServiceTool {
  return registry.find(service)?.tool ?? restTool(`${service}_api`, `Sends a request to the API of ${service}.`);
}

export function directEntrances(
  registry: Registry,
  { transport }: Soundstage,
  { services }: EnvironmentDetails,
): Entrance[] {
  return services.map(({ service, environmentUrl }) => ({
    service,
    tool: toolOf(registry, service),
    send: (path, init) => transport.send(environmentUrl + path, init),
  }));
}

function proxiedEntrances(registry: Registry, { services }: CaptureSettings, send: typeof fetch): Entrance[] {
  return services.map(({ name, url: root }) => ({
    service: name,
    tool: toolOf(registry, name),
    async send(path, init) {
      const service = registry.find(name);
      const url = service?.vendorUrl(path) ?? new URL(root + path.slice(1));
      // The proxy would pass another's path on to the real host.
      if (service && !new Routes([service]).serviceAt(url)) {
        return { status: 404, headers: new Headers(), text: `${path} is no path of ${service.title}` };
      }
      const response = await send(url, init);
      return { status: response.status, headers: response.headers, text: await response.text() };
    },
  }));
}

/** For the holder of an environment's proxy URL, who needs no key. */
export async function credentialEntrances(registry: Registry, proxyUrl: string): Promise<Entrance[]> {
  const document = captureDocument.parse(await ownCapture(proxyUrl));
  return proxiedEntrances(registry, settingsOf(document), fetchThrough(proxyUrl));
}

/**
 * For an agent under `run` or `eval`, which knows neither the environment's id nor the key. Only the capture's
 * preload shows that the vendors' names lead to Soundstage: HTTPS_PROXY might be any proxy.
 */
export function capturedEntrances(registry: Registry): Entrance[] | undefined {
  const loaded = Object.keys(createRequire(import.meta.url).cache);
  const preload = loaded.find((path) => /soundstage-capture-\w+[/\\]node-preload\.cjs$/.test(path));
  if (preload === undefined) return undefined;
  const settings = JSON.parse(readFileSync(join(dirname(preload), "settings.json"), "utf8")) as CaptureSettings;
  return proxiedEntrances(registry, settings, fetch);
}
