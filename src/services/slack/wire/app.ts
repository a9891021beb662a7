import { Hono, type Handler } from "hono";
import type { WireRequest, WireResponse } from "../../contract.js";
import { NotImplemented } from "../errors.js";
import type { Context } from "../session.js";
import { download, upload } from "./file-transfer.js";
import { runOperation } from "./operation.js";
import { jsonReply, textReply } from "./replies.js";
import { operationAt } from "./urls.js";
import { callMethod } from "./web-api.js";
import { postWebhook } from "./webhooks.js";

interface Exchange {
  readonly request: WireRequest;
  readonly context: Context;
  response: WireResponse;
}

type Answer = (request: WireRequest, context: Context, parameter: (name: string) => string) => Promise<WireResponse>;

/** Bodies travel beside Hono's Request and Response, whose streams would cost as much as a query. */
function route(answer: Answer): Handler<{ Bindings: Exchange }> {
  return async (c) => {
    c.env.response = await answer(c.env.request, c.env.context, (name) => c.req.param(name) ?? "");
    return c.body(null);
  };
}

/** Slack's other APIs, which are not methods. */
function otherApi(request: WireRequest, context: Context, name: string): Promise<WireResponse> {
  return runOperation(context, {
    name,
    run: () => Promise.reject(new NotImplemented(`${request.url.hostname}/${name}`)),
    refuse: ({ code, fields }) => jsonReply({ ok: false, error: code, ...fields }, 404),
  });
}

const app = new Hono<{ Bindings: Exchange }>()
  .all(
    "/api/*",
    route((request, context) => callMethod(operationAt(request.url) ?? "", request, context)),
  )
  .all(
    "/upload/v1/:file",
    route((request, context, parameter) => upload(parameter("file"), request, context)),
  )
  .all(
    "/files-pri/:teamAndFile/*",
    route((request, context, parameter) => download(parameter("teamAndFile"), request, context)),
  )
  .all(
    "/services/:path{.+}",
    route((request, context, parameter) => postWebhook(parameter("path"), request, context)),
  )
  .onError((error) => {
    throw error;
  });

for (const name of ["triggers", "workflows", "scim", "audit", "mcp"]) {
  app.all(
    `/${name}/*`,
    route((request, context) => otherApi(request, context, name)),
  );
}

export async function handle(request: WireRequest, context: Context): Promise<WireResponse> {
  const exchange: Exchange = { request, context, response: textReply("Not Found", 404) };
  await app.fetch(new Request(`https://slack.com${request.url.pathname}`), exchange);
  return exchange.response;
}
