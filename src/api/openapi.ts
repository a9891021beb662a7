import type { RouteConfig } from "@asteasolutions/zod-to-openapi";
import { z } from "zod";
import { VERSION } from "../version.js";
import { jsonRoute, type Route } from "./route.js";

const errorReply = z.object({ detail: z.string() }).meta({ id: "Error" });

function pathParameters(path: string): z.ZodObject {
  return z.object(Object.fromEntries(Array.from(path.matchAll(/\{(\w+)\}/g), ([, name]) => [name, z.string()])));
}

function describe({ method, path, summary, status = 200, open, body, query, reply }: Route): RouteConfig {
  const content =
    typeof reply === "string" ? { [reply]: { schema: z.string() } } : { "application/json": { schema: reply } };
  return {
    method,
    path,
    summary,
    ...(open && { security: [] }),
    request: {
      params: pathParameters(path),
      query: query as z.ZodObject | undefined,
      body: body && { content: { "application/json": { schema: body } } },
    },
    responses: {
      [status]: { description: "Success", content },
      default: { description: "Failure", content: { "application/json": { schema: errorReply } } },
    },
  };
}

const DIRECT_CALL: RouteConfig = {
  method: "post",
  path: "/api/env/{id}/services/{service}/{path}",
  summary: "Call a service without the proxy, by any HTTP method",
  request: { params: pathParameters("{id}{service}{path}") },
  responses: { default: { description: "What the vendor would answer" } },
};

async function openApiDocument(routes: readonly Route[]): Promise<Record<string, unknown>> {
  const { OpenAPIRegistry, OpenApiGeneratorV31 } = await import("@asteasolutions/zod-to-openapi");
  const registry = new OpenAPIRegistry();
  registry.registerComponent("securitySchemes", "apiKey", { type: "apiKey", in: "header", name: "X-API-Key" });
  registry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  for (const route of [...routes.map(describe), DIRECT_CALL]) registry.registerPath(route);
  return {
    ...new OpenApiGeneratorV31(registry.definitions).generateDocument({
      openapi: "3.1.0",
      info: { title: "Soundstage management API", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
      security: [{ apiKey: [] }, { bearer: [] }],
    }),
  };
}

export function openApiRoute(routes: () => readonly Route[]): Route {
  let document: Promise<Record<string, unknown>> | undefined;
  return jsonRoute({
    method: "get",
    path: "/openapi.json",
    summary: "This description",
    reply: z.record(z.string(), z.unknown()),
    handle: () => (document ??= openApiDocument(routes())),
  });
}
