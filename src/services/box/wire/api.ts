import type { Json } from "../../../store/tables.js";
import type { WireRequest } from "../../contract.js";
import { formFields, isObject } from "../../kit/bodies.js";
import type { ApiError } from "../../kit/errors.js";
import { readGeneratedJson } from "../../kit/generated.js";
import { jsonReply } from "../../kit/replies.js";
import { type DescribedOperation, type Invalid, RestApi } from "../../kit/rest/api.js";
import type { RestOperation } from "../../kit/rest/operation.js";
import { uploadIn } from "../content/multipart.js";
import { badParameter, boxError, denied, missingParameter } from "../errors.js";
import { LOWER_ALPHANUMERIC } from "../ids.js";
import { followHeader } from "../items/shared-links.js";
import { PUBLIC } from "../operation.js";
import { operations } from "../operations/index.js";
import { openSession, type Session, sessionFor } from "../session.js";
import type { BoxTables } from "../tables.js";
import { errorReply } from "./replies.js";
import { pathOf, TOKEN_FIELDS } from "./urls.js";

const HUBS_VERSION = "2025.0";

const isOAuth = (request: WireRequest): boolean => pathOf(request).startsWith("/oauth2/");
const isUpload = ({ route }: RestOperation<Session>): boolean => /^POST .*\/content$/.test(route);
const isRead = ({ route }: RestOperation<Session>): boolean => /^GET |execute_read$/.test(route);

function requireVersion({ headers }: WireRequest, { route }: RestOperation<Session>): void {
  const version = headers["box-version"];
  if (!/ \/2\.0\/(enterprise_)?hub/.test(route) || version === HUBS_VERSION) return;
  const supported = `Supported API versions: [${HUBS_VERSION}].`;
  throw version
    ? boxError(400, "invalid_api_version", `Invalid API version specified in 'box-version' header. ${supported}`)
    : boxError(400, "missing_api_version", `Missing required box-version header. ${supported}`);
}

function invalid(problem: Invalid): ApiError {
  if (problem.part === "json") return badParameter("entity-body", problem.cause ?? "Entity body should be valid JSON.");
  const { path } = problem.issues[0]!;
  const name = path.filter((step) => typeof step === "string").join(".") || "entity-body";
  const value = path.reduce<Json | undefined>(
    (within, step) =>
      isObject(within) || Array.isArray(within) ? (within as Record<string, Json>)[step as string] : undefined,
    problem.sent,
  );
  if (value === undefined) return missingParameter(name);
  return badParameter(
    name,
    `Invalid value '${(typeof value === "string" ? value : JSON.stringify(value)).slice(0, 300)}'.`,
  );
}

export const api = new RestApi<BoxTables, Session>({
  operations,
  described: readGeneratedJson<{ operations: DescribedOperation[] }>("box", "operations.json").operations,
  commonParameters: ["access_token"],
  tokenFields: TOKEN_FIELDS,
  pathOf,
  async open(request, context, operation) {
    if (operation.scopes === PUBLIC) return sessionFor(request, context);
    const usual = isRead(operation) ? ["root_readonly", "root_readwrite"] : ["root_readwrite"];
    const session = await openSession(request, context, operation.scopes ?? usual);
    requireVersion(request, operation);
    const { status } = session.user;
    if (status.startsWith("cannot_delete_edit") && !isRead(operation)) {
      const adds = /^(POST|OPTIONS) |upload_sessions/.test(operation.route);
      if (!adds || status === "cannot_delete_edit_upload") throw denied();
    }
    if (!operation.route.endsWith("/shared_items")) await followHeader(session);
    return session;
  },
  async readBody(request, operation) {
    if (isUpload(operation)) return (await uploadIn(request)).attributes;
    const isForm = isOAuth(request) && request.body.toString("latin1", 0, 1) !== "{";
    return isForm ? Object.fromEntries(formFields(new URLSearchParams(request.body.toString()))) : undefined;
  },
  invalid,
  noSuchRoute: (_, methods) =>
    methods.length > 0
      ? boxError(405, "method_not_allowed", "Method Not Allowed")
      : boxError(404, "not_found", "Not Found"),
  refuse(error, request, context) {
    if (!isOAuth(request)) return errorReply(error, context.ids.characters(LOWER_ALPHANUMERIC, 16));
    const code = error.code === "bad_request" ? "invalid_request" : error.code;
    return jsonReply({ error: code, error_description: error.message }, error.status);
  },
});
