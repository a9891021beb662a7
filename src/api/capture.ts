import { z } from "zod";
import { describeCapture } from "../capture/describe.js";
import { captureDocument } from "../protocol/capture.js";
import { captureScript } from "../capture/shell.js";
import { type Environment, parseEnvironmentId } from "../environments/environment.js";
import { proxyUrlOf } from "./environment-views.js";
import type { WireResponse } from "../services/contract.js";
import type { Platform } from "./platform.js";
import { jsonResponse, type Route } from "./route.js";

const query = z.object({
  format: z.enum(["json", "sh"]).default("json").meta({ description: "With `sh`, a POSIX script to source" }),
});

function captureReply(
  platform: Platform,
  environment: Environment,
  { base, format, seedTokens }: { base: URL; format: string | null; seedTokens: readonly string[] },
): WireResponse {
  const document = describeCapture({
    proxyUrl: proxyUrlOf(environment, platform, base),
    certificate: platform.authority.certificate(),
    services: platform.registry.all,
    held: environment.leases.map(({ service }) => platform.registry.get(service).name),
    seedTokens,
  });
  if (format !== "sh") return jsonResponse(200, document);
  return {
    status: 200,
    headers: { "content-type": "text/x-shellscript; charset=utf-8" },
    body: captureScript(document),
  };
}

/** For the holder of an environment's credential, who may be the agent and so is told none of the seed's tokens. */
export async function ownCapture(platform: Platform, environmentId: string, url: URL): Promise<WireResponse> {
  const environment = await platform.environments.get(parseEnvironmentId(environmentId));
  return captureReply(platform, environment, { base: url, format: url.searchParams.get("format"), seedTokens: [] });
}

const captureRoute: Route<undefined, z.output<typeof query>> = {
  method: "get",
  path: "/api/platform/env/{id}/capture",
  summary: "The variables and files that point an unmodified process at an environment",
  query,
  reply: captureDocument,
  async respond({ platform, params, query: { format }, base }) {
    const environment = await platform.environments.get(parseEnvironmentId(params.id!));
    const summaries = await platform.environments.summariesOf(environment);
    const seedTokens = [...summaries.values()].flatMap(({ tokens }) => tokens);
    return captureReply(platform, environment, { base, format, seedTokens });
  },
};

export const captureRoutes: readonly Route[] = [captureRoute];
