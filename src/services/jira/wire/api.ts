import type { WireRequest } from "../../contract.js";
import { contentTypeOf } from "../../kit/bodies.js";
import { credentialOf } from "../../kit/credentials.js";
import { ApiError } from "../../kit/errors.js";
import { jsonReply } from "../../kit/replies.js";
import { RestApi, type Invalid } from "../../kit/rest/api.js";
import type { RestOperation } from "../../kit/rest/operation.js";
import { envelopeOf, fail, jiraError } from "../errors.js";
import { operations } from "../operations/index.js";
import { openSession, type Context, type Session } from "../session.js";
import type { JiraTables } from "../tables.js";
import { sameName } from "../vocabulary.js";
import { described } from "./described.js";
import { addressOf } from "./urls.js";

function scopesOf({ scopes, route }: RestOperation<Session>): readonly string[] {
  return scopes ?? [route.startsWith("GET") ? "read:jira-work" : "write:jira-work"];
}

async function open(request: WireRequest, context: Context, operation: RestOperation<Session>): Promise<Session> {
  const credential = credentialOf(request);
  const { base, version, cloudId } = addressOf(request);
  const session = await openSession(context, { token: credential?.token, base, version });
  const { token, user, site } = session;
  const isStrict = context.strictAuth && !operation.name.startsWith("public.");
  const isAnothers = credential?.user !== undefined && !sameName(credential.user, user.email ?? "");
  const hasExpired = token?.expires_at && new Date(token.expires_at) <= context.now;
  if (!user.is_active || hasExpired || (isStrict && (!token || isAnothers))) {
    const headers = { "x-seraph-loginreason": "AUTHENTICATED_FAILED" };
    throw new ApiError(401, "unauthorized", "Client must be authenticated to access this resource.", { headers });
  }
  if (isStrict && cloudId !== undefined && cloudId !== site.cloud_id) fail(404, "Site temporarily unavailable");
  const needed = scopesOf(operation);
  if (isStrict && token?.scopes && needed.length > 0 && !needed.some((scope) => token.scopes!.includes(scope))) {
    fail(401, "Unauthorized; scope does not match", "missing_scope");
  }
  return session;
}

function invalid(problem: Invalid): ApiError {
  if (problem.part === "json")
    return jiraError(400, "There was an error parsing JSON. Check that your request body is valid.");
  if (problem.part === "body")
    return jiraError(400, "Invalid request payload. Refer to the REST API documentation and try again.");
  return jiraError(400, `The query parameter '${String(problem.issues[0]!.path[0])}' has an invalid value.`);
}

export const api = new RestApi<JiraTables, Session>({
  operations,
  described,
  tokenFields: ["client_secret", "refresh_token", "code", "secret"],
  pathOf: (request) => addressOf(request).route,
  open,
  invalid,
  async readBody(request, { name }) {
    const { type } = contentTypeOf(request);
    if (name === "public.getToken" && type.includes("urlencoded")) {
      return Object.fromEntries(new URLSearchParams(request.body.toString()));
    }
    if (request.body.length === 0 || type === "" || type.includes("json")) return undefined;
    return fail(415, `Content-Type '${type}' is not supported.`);
  },
  noSuchRoute: ({ method, url }, methods) =>
    methods.length > 0
      ? new ApiError(405, "method_not_allowed", `Method '${method}' is not supported.`, {
          headers: { allow: methods.join(", ") },
        })
      : jiraError(404, `No endpoint ${method} ${url.pathname}.`),
  refuse: (error) => jsonReply(envelopeOf(error), error.status, error.extras.headers),
});
