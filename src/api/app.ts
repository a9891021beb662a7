import type { IncomingMessage, RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono } from "hono";
import { LIMITS } from "../environments/limits.js";
import { Refusal } from "../errors.js";
import { BodyError, readBody, writeResponse } from "../net/wire.js";
import type { WireResponse } from "../services/contract.js";
import { DatabaseUnavailable } from "../store/database.js";
import { requireKey, requireLocalCaller } from "./access.js";
import { serveDirect } from "./direct.js";
import { inspectorFile } from "./inspector.js";
import type { Platform } from "./platform.js";
import { jsonResponse, type Route } from "./route.js";
import { routes } from "./routes.js";
import { parseBody, validate } from "./validation.js";

type NodeContext = Context<{ Bindings: HttpBindings }>;
type Responder = (context: NodeContext, base: URL) => Promise<WireResponse | undefined>;

const NO_BYTES = Buffer.alloc(0);

function baseOf({ headers }: IncomingMessage): URL {
  const base = `${headers["x-forwarded-proto"] === "https" ? "https" : "http"}://${headers.host ?? ""}`;
  if (!URL.canParse(base)) throw new Refusal(400, "invalid Host header");
  return new URL(base);
}

function errorResponse(error: unknown, { logger }: Platform): WireResponse {
  if (error instanceof Refusal || error instanceof BodyError)
    return jsonResponse(error.status, { detail: error.message });
  if (error instanceof DatabaseUnavailable) {
    logger.warn(`The database is out of reach: ${error.message}`);
    const response = jsonResponse(503, { detail: "the database is out of reach; try again shortly" });
    return { ...response, headers: { ...response.headers, "retry-after": "1" } };
  }
  logger.error({ err: error }, "A management request failed");
  return jsonResponse(500, { detail: "internal server error" });
}

function responderOf(route: Route, platform: Platform): Responder {
  return async ({ req, env }, base) => {
    const bytes = route.body ? await readBody(env.incoming, LIMITS.managementBodyBytes) : NO_BYTES;
    const body = route.body && !route.readsOwnBody ? parseBody(route.body, bytes) : undefined;
    const query = route.query && validate(route.query, req.query());
    return route.respond({ platform, params: req.param(), body, query, bytes, base });
  };
}

/** The management API, the direct service URLs and the inspector. */
export function createApi(platform: Platform): RequestListener {
  // Replies go straight to Node's response: building a web Response costs more than most routes do.
  const handler = (open: boolean, respond: Responder) => async (context: NodeContext) => {
    const { incoming, outgoing } = context.env;
    let response: WireResponse | undefined;
    try {
      const base = baseOf(incoming);
      if (platform.apiKey === undefined) requireLocalCaller(incoming, base);
      else if (!open) requireKey(incoming, platform.apiKey);
      response = await respond(context, base);
    } catch (error) {
      response = errorResponse(error, platform);
    }
    if (platform.draining()) outgoing.shouldKeepAlive = false;
    if (response) writeResponse(outgoing, response);
    else outgoing.destroy();
    return RESPONSE_ALREADY_SENT;
  };

  const app = new Hono<{ Bindings: HttpBindings }>({ strict: false });
  for (const route of routes) {
    const path = route.path.replace(/\{(\w+)\}/g, ":$1");
    app.on(route.method, path, handler(route.open ?? false, responderOf(route, platform)));
  }
  app.all(
    "/api/env/:id/services/*",
    handler(false, ({ env }, base) => serveDirect(platform, env.incoming, base)),
  );
  app.notFound(
    handler(true, async ({ req }) => {
      const file = req.method === "GET" || req.method === "HEAD" ? await inspectorFile(req.path) : undefined;
      return file ?? jsonResponse(404, { detail: "route not found; see /openapi.json" });
    }),
  );
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}
