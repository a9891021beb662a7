import { z } from "zod";
import type { Service } from "../services/contract.js";
import { namedHosts } from "../services/routing.js";
import { VERSION } from "../version.js";
import { jsonResponse, jsonRoute, type Route, textRoute } from "./route.js";
import { health, type ServiceDescription, serviceList } from "../protocol/server.js";
import { quote } from "../capture/shell.js";
import { requestOfCall } from "../services/written-call.js";

function exampleOf(service: Service): ServiceDescription["example"] {
  const { template = `${service.name}_default`, writes = [] } = service.samples ?? {};
  const request = writes[0] && requestOfCall(service, writes[0]);
  if (!request?.headers["content-type"]?.includes("json")) return null;
  const method = request.method === "POST" ? "" : ` -X ${request.method}`;
  const json = `-H 'Content-Type: application/json' -d ${quote(request.body.toString())}`;
  return { template, curl: `curl${method} ${quote(request.url.href)} ${json}` };
}

function descriptionOf(service: Service): ServiceDescription {
  const { name, title, domains, tables, events } = service;
  const delivery = events && { secretVariable: events.secretVariable, hasSocket: events.socket !== undefined };
  return {
    name,
    title,
    domains: [...domains],
    hosts: namedHosts(service),
    tables,
    example: exampleOf(service),
    events: delivery ?? null,
  } as ServiceDescription;
}

const ready: Route = {
  method: "get",
  path: "/api/platform/ready",
  summary: "Readiness: 503 while the database is out of reach or the server is stopping",
  open: true,
  reply: z.object({ status: z.literal("ready") }),
  async respond({ platform }) {
    if (platform.draining()) return jsonResponse(503, { detail: "the server is stopping" });
    await platform.database.query("SELECT 1");
    return jsonResponse(200, { status: "ready" });
  },
};

export const serverRoutes: readonly Route[] = [
  jsonRoute({
    method: "get",
    path: "/api/platform/health",
    summary: "Liveness: answers whenever the process does",
    open: true,
    reply: health,
    handle: async () => ({
      status: "healthy" as const,
      service: "soundstage",
      version: VERSION,
      time: new Date().toISOString(),
    }),
  }),
  ready,
  textRoute({
    method: "get",
    path: "/ca.pem",
    summary: "The certificate of the proxy's CA",
    open: true,
    reply: "application/x-pem-file",
    handle: async ({ platform }) => platform.authority.certificate(),
  }),
  textRoute({
    method: "get",
    path: "/metrics",
    summary: "Prometheus metrics",
    reply: "text/plain; version=0.0.4; charset=utf-8",
    handle: ({ platform }) => platform.metrics(),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/services",
    summary: "The simulated services, with their tables",
    reply: serviceList,
    handle: async ({ platform }) => ({ services: platform.registry.all.map(descriptionOf) }),
  }),
];
