// One of Google's APIs: a service's operations, with all that Google's front end adds to them.
import type { Tables } from "../../store/tables.js";
import type { ServiceContext, WireRequest, WireResponse } from "../contract.js";
import { isObject } from "../kit/bodies.js";
import { ApiError, notImplemented } from "../kit/errors.js";
import { readGeneratedJson } from "../kit/generated.js";
import { emptyReply, Reply } from "../kit/replies.js";
import { type Invalid, RestApi } from "../kit/rest/api.js";
import { restCoverage } from "../kit/rest/coverage.js";
import type { RestOperation } from "../kit/rest/operation.js";
import { callsIn, runBatch } from "./batch.js";
import { describedOperations, type Discovery, methodsOf } from "./discovery.js";
import { type Envelope, errorReply, googleJson, invalidParameter, invalidRequest, notFound } from "./errors.js";
import { applyFields, parseFields } from "./fields.js";
import { type Accounts, authenticate, type Caller } from "./identity.js";
import { handleOauth, OAUTH_OPERATIONS, oauthOperationAt } from "./oauth.js";
import { namesEtag } from "./resources.js";
import { type GoogleRequest, UPLOAD_PREFIX, uploadIdOf, uploadStep } from "./uploads.js";

const DISCOVERY = "discovery.getRest";

export interface GoogleDefinition<T extends Tables, Session, User> extends Envelope {
  /** The service's name, under which its build step left the discovery document. */
  readonly name: string;
  /** Named by the method's id less the API's name, with the whole path as the route. Scopes default to Google's. */
  readonly operations: readonly RestOperation<Session>[];
  readonly accounts: Accounts;
  /** The name of its `uploadsTable`, if any method takes media. */
  readonly uploads?: string;
  /** The most calls in one batch. */
  readonly batchLimit: number;
  open(caller: Caller<User>, context: ServiceContext<T>, request: WireRequest): Session | Promise<Session>;
  invalid?(problem: Invalid): ApiError;
}

export interface GoogleApi<T extends Tables> {
  handle(request: WireRequest, context: ServiceContext<T>): Promise<WireResponse>;
  operationsOf(request: WireRequest): string[];
  hasOperation(name: string): boolean;
  coverage(): string;
}

/** Clients send a long GET as a POST of a form, and some send PATCH as a POST. */
function withRealMethod(request: WireRequest): WireRequest {
  const method = request.method === "POST" && request.headers["x-http-method-override"]?.toUpperCase();
  if (method !== "GET") return method ? { ...request, method } : request;
  const url = new URL(request.url);
  url.search = [url.search.slice(1), request.body.toString()].filter(Boolean).join("&");
  return { ...request, method, url, body: Buffer.alloc(0) };
}

export function googleApi<T extends Tables, Session, User>(
  definition: GoogleDefinition<T, Session, User>,
): GoogleApi<T> {
  const { accounts, batchLimit, uploads } = definition;
  const discovery = readGeneratedJson<Discovery>(definition.name, "discovery.json");
  const methods = methodsOf(discovery);
  const apiPath = `${discovery.name}/${discovery.version}`;
  const refuse = (error: ApiError): WireResponse => errorReply(error, definition);
  const scopesOf = (name: string): readonly string[] => methods.get(name)?.scopes ?? [];
  const untyped = (context: ServiceContext<T>): ServiceContext => context as unknown as ServiceContext;

  function withCommonParameters(operation: RestOperation<Session>): RestOperation<Session> {
    const response = methods.get(operation.name)?.response;
    return {
      ...operation,
      async run(input, session) {
        const { url, method, headers } = input.request;
        const [alt, fields] = [url.searchParams.get("alt") || "json", url.searchParams.get("fields")?.trim()];
        if (alt === "proto" || url.searchParams.get("callback")) throw notImplemented("replies other than JSON");
        if (alt !== "json") throw invalidParameter("alt", `Invalid value for parameter alt: ${alt}`);
        const mask = fields && response ? parseFields(fields, response, discovery.schemas) : true;
        const result = await operation.run(input, session);
        if (result === undefined || result instanceof Reply) return result;
        const tag =
          isObject(result) && typeof result.etag === "string"
            ? { etag: result.etag.replace(/[^ -~]/g, "") }
            : undefined;
        const known = headers["if-none-match"];
        if (tag && method === "GET" && known && namesEtag(known, tag.etag)) return emptyReply(304, tag);
        const isPretty = !/^(false|0)$/i.test(url.searchParams.get("prettyPrint") ?? "");
        return googleJson(applyFields(result, mask), operation.status, tag, isPretty);
      },
    };
  }

  const rest = new RestApi<T, Session>({
    operations: definition.operations.map(withCommonParameters),
    described: describedOperations(discovery),
    tokenFields: ["access_token", "oauth_token", "key"],
    pathOf: ({ url }) => url.pathname.replace(UPLOAD_PREFIX, ""),
    async open(request: GoogleRequest, context, { name, scopes = scopesOf(name) }) {
      const caller = request.caller ?? (await authenticate(request, untyped(context), accounts, scopes));
      return definition.open(caller as Caller<User>, context, request);
    },
    invalid: (problem) => definition.invalid?.(problem) ?? invalidRequest(problem),
    noSuchRoute: () => notFound(),
    refuse,
  });

  const isBatch = ({ method, url }: WireRequest): boolean =>
    method === "POST" && ["/batch", `/batch/${apiPath}`].includes(url.pathname.replace(/\/$/, ""));
  const isDiscovery = ({ url }: WireRequest): boolean =>
    [`/discovery/v1/apis/${apiPath}/rest`, "/$discovery/rest", "/%24discovery/rest"].includes(url.pathname);

  /** The chunks of a resumable upload are PUT or POSTed, whatever the method that began it. */
  function operationsAt(request: WireRequest): string[] {
    const tried = uploadIdOf(request) === undefined ? [request.method] : ["POST", "PUT"];
    return tried.flatMap((method) => rest.operationsOf({ ...request, method })).slice(0, 1);
  }

  async function upload(request: WireRequest, context: ServiceContext<T>): Promise<WireResponse> {
    const [name = ""] = operationsAt(request);
    const limits = methods.get(name)?.mediaUpload;
    if (!limits || !uploads) return refuse(notFound());
    try {
      const step = await uploadStep({
        request,
        context: untyped(context),
        table: uploads,
        limits,
        authenticate: () => authenticate(request, untyped(context), accounts, scopesOf(name)),
      });
      if ("reply" in step) return step.reply;
      const reply = await rest.handle(step.call, context);
      await step.keep?.(reply);
      return reply;
    } catch (error) {
      if (error instanceof ApiError) context.recordCall({ operation: name, arguments: {}, error: error.code });
      throw error;
    }
  }

  async function route(request: WireRequest, context: ServiceContext<T>): Promise<WireResponse> {
    const oauth = oauthOperationAt(request.url);
    if (oauth)
      return handleOauth(oauth, {
        request,
        context: untyped(context),
        accounts,
        allScopes: Object.keys(discovery.auth.oauth2.scopes),
      });
    if (UPLOAD_PREFIX.test(request.url.pathname)) return upload(request, context);
    if (isBatch(request)) {
      const inner = async (call: WireRequest): Promise<WireResponse> =>
        UPLOAD_PREFIX.test(call.url.pathname) ? refuse(notFound()) : rest.handle(withRealMethod(call), context);
      return runBatch(callsIn(request, batchLimit), inner, refuse);
    }
    if (!isDiscovery(request)) return rest.handle(request, context);
    context.recordCall({ operation: DISCOVERY, arguments: {} });
    const rootUrl = request.directBase ? `${request.directBase}/` : discovery.rootUrl;
    return googleJson({ ...discovery, rootUrl, baseUrl: rootUrl + discovery.servicePath }, 200, {}, false);
  }

  return {
    async handle(request, context) {
      try {
        return await route(withRealMethod(request), context);
      } catch (error) {
        if (error instanceof ApiError) return refuse(error);
        throw error;
      }
    },
    operationsOf(request) {
      const own = isDiscovery(request) ? DISCOVERY : oauthOperationAt(request.url);
      if (own) return [own];
      try {
        const requests = isBatch(request)
          ? callsIn(request, batchLimit).flatMap((call) => call.request ?? [])
          : [request];
        return requests.map(withRealMethod).flatMap(operationsAt);
      } catch (error) {
        if (error instanceof ApiError) return [];
        throw error;
      }
    },
    hasOperation: (name) => rest.hasOperation(name) || [DISCOVERY, ...OAUTH_OPERATIONS].includes(name),
    coverage: () => restCoverage(rest),
  };
}
