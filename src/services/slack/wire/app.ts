import type { WireRequest, WireResponse } from "../../contract.js";
import { Router } from "../../kit/rest/router.js";
import { NotImplemented, type SlackError } from "../errors.js";
import type { Context } from "../session.js";
import { download, upload } from "./file-transfer.js";
import { runOperation } from "../../kit/operation.js";
import { jsonReply, textReply } from "../../kit/replies.js";
import { operationAt } from "./urls.js";
import { callMethod } from "./web-api.js";
import { authorizePage } from "../oauth/authorize.js";
import { postResponse, postWebhook } from "./webhooks.js";

type Answer = (request: WireRequest, context: Context, params: Record<string, string>) => Promise<WireResponse>;

/** Slack's other APIs, which are not methods. */
function otherApi(request: WireRequest, context: Context, name: string): Promise<WireResponse> {
  return runOperation(context, {
    name,
    run: () => Promise.reject(new NotImplemented(`${request.url.hostname}/${name}`)),
    refuse: ({ code, fields }: SlackError) => jsonReply({ ok: false, error: code, ...fields }, 404),
  });
}

const router = new Router<Answer>();

/** A path, and all below it. */
function addFamily(path: string, answer: Answer): void {
  router.add(`ALL ${path}`, answer);
  router.add(`ALL ${path}/{+rest}`, answer);
}

addFamily("/api", (request, context) => callMethod(operationAt(request.url) ?? "", request, context));
addFamily("/files-pri/{teamAndFile}", (request, context, params) => download(params.teamAndFile!, request, context));
router.add("ALL /upload/v1/{file}", (request, context, params) => upload(params.file!, request, context));
router.add("ALL /services/{+path}", (request, context, params) => postWebhook(params.path!, request, context));
for (const family of ["commands", "actions", "app"]) addFamily(`/${family}`, postResponse);
router.add("GET /oauth/v2/authorize", authorizePage);
router.add("GET /oauth/v2_user/authorize", authorizePage);
router.add("GET /oauth/authorize", (request, context) => otherApi(request, context, "oauth/authorize"));
for (const name of ["triggers", "workflows", "openid", "scim", "audit"]) {
  addFamily(`/${name}`, (request, context) => otherApi(request, context, name));
}

export async function handle(request: WireRequest, context: Context): Promise<WireResponse> {
  const match = router.find(request.method, request.url.pathname);
  return match ? match.target(request, context, match.params) : textReply("Not Found", 404);
}
