import { z } from "zod";
import { describeCapture } from "../capture/describe.js";
import { captureDocument } from "../protocol/capture.js";
import { captureScript } from "../capture/shell.js";
import { parseEnvironmentId } from "../environments/environment.js";
import { proxyUrlOf } from "./environment-views.js";
import { jsonResponse, type Route } from "./route.js";

const query = z.object({
  format: z.enum(["json", "sh"]).default("json").meta({ description: "With `sh`, a POSIX script to source" }),
});

const captureRoute: Route<undefined, z.output<typeof query>> = {
  method: "get",
  path: "/api/platform/env/{id}/capture",
  summary: "The variables and files that point an unmodified process at an environment",
  query,
  reply: captureDocument,
  async respond({ platform, params, query: { format }, base }) {
    const environment = await platform.environments.get(parseEnvironmentId(params.id!));
    const summaries = await platform.environments.summariesOf(environment);
    const document = describeCapture({
      proxyUrl: proxyUrlOf(environment, platform, base),
      certificate: platform.authority.certificate(),
      services: platform.registry.all,
      held: environment.leases.map(({ service }) => platform.registry.get(service).name),
      seedTokens: [...summaries.values()].flatMap(({ tokens }) => tokens),
    });
    if (format === "json") return jsonResponse(200, document);
    return {
      status: 200,
      headers: { "content-type": "text/x-shellscript; charset=utf-8" },
      body: captureScript(document),
    };
  },
};

export const captureRoutes: readonly Route[] = [captureRoute];
