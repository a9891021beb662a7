import { z } from "zod";
import type { Service } from "../services/contract.js";
import { namedHosts } from "../services/routing.js";
import { VERSION } from "../version.js";
import { jsonResponse, jsonRoute, type Route, textRoute } from "./route.js";
import { health, type ServiceDescription, serviceList } from "../protocol/server.js";

function descriptionOf(service: Service): ServiceDescription {
  const { name, title, domains, tables, events } = service;
  const delivery = events && { secretVariable: events.secretVariable, hasSocket: events.socket !== undefined };
  return {
    name,
    title,
    domains: [...domains],
    hosts: namedHosts(service),
    tables,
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
