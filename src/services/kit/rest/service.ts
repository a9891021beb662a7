// A whole service from tables and operations, for an API that speaks plain JSON and has no habits of its own.
import type { Kysely } from "kysely";
import { type DatabaseOf, type Json, type RowOf, type Tables, text } from "../../../store/tables.js";
import { storableText } from "../../../store/values.js";
import type { Ids, Service, ServiceContext, VendorReplies, WireRequest } from "../../contract.js";
import { credentialOf } from "../credentials.js";
import { ApiError } from "../errors.js";
import { lazy } from "../lazy.js";
import { jsonReply, type Reply } from "../replies.js";
import { type DescribedOperation, type Invalid, RestApi } from "./api.js";
import { restCoverage } from "./coverage.js";
import type { RestOperation } from "./operation.js";
import { restTool } from "./tool.js";

/** Whom an agent or a script can act as. A `token` acts as its user, and any other as the impersonated one. */
const CALLERS = {
  api_users: {
    key: ["id"],
    columns: { id: text(), name: text(), email: text({ nullable: true }), token: text({ nullable: true }) },
  },
} as const;

/** What an operation is given to work with. */
export interface RestSession<T extends Tables = Tables> {
  readonly db: Kysely<DatabaseOf<T>>;
  readonly user: RowOf<typeof CALLERS.api_users>;
  /** The environment's time, as an ISO string. */
  readonly now: string;
  readonly ids: Ids;
  readonly context: ServiceContext<T>;
}

export interface RestServiceDefinition<T extends Tables> extends Partial<Omit<Service<T>, "name" | "tables">> {
  readonly name: string;
  /** The table `api_users` is added to these. */
  readonly tables: T;
  readonly operations: readonly RestOperation<RestSession<T>>[];
  /** All that the real API has. What `operations` lacks of it is reported as a gap. */
  readonly described?: readonly DescribedOperation[];
  /** A header that carries the token in place of Authorization. */
  readonly tokenHeader?: string;
  /** The body of a refusal. `{"error": {"code", "message"}}` by default. */
  errorBody?(error: ApiError): Json;
}

const REQUESTS_PER_MINUTE = 600;

function invalid(problem: Invalid): ApiError {
  if (problem.part === "json") return new ApiError(400, "invalid_json", problem.cause ?? "The body is not JSON");
  const causes = problem.issues.map(({ path, message }) => `${path.join(".") || problem.part}: ${message}`);
  return new ApiError(400, "invalid_request", causes.slice(0, 10).join("; "));
}

function repliesBy(refuse: (error: ApiError) => Reply): VendorReplies {
  return {
    internalError: () => refuse(new ApiError(500, "internal_error", "Something went wrong")),
    serverError: (status) => refuse(new ApiError(status, "unavailable", "The service is unavailable")),
    rateLimited: ({ retryAfterSeconds }) =>
      refuse(
        new ApiError(429, "rate_limited", "Too many requests", { headers: { "retry-after": `${retryAfterSeconds}` } }),
      ),
    expiredToken: () => refuse(new ApiError(401, "token_expired", "The token has expired")),
    refused: (reason) => refuse(new ApiError(403, "soundstage_refused", reason)),
  };
}

export function restService<T extends Tables>(definition: RestServiceDefinition<T>): Service<T> {
  const { operations, described, tokenHeader, errorBody, ...manifest } = definition;
  const { name, title = name, hosts = [], domains = [], sharedHosts = {}, tokenFields = [], samples } = manifest;
  const host = hosts[0] ?? Object.keys(sharedHosts)[0] ?? `api.${domains[0]}`;
  const refuse = (error: ApiError): Reply => {
    const body = errorBody?.(error) ?? { error: { code: error.code, message: error.message, ...error.extras.details } };
    return jsonReply(body, error.status, error.extras.headers);
  };

  async function open(request: WireRequest, context: ServiceContext<T>): Promise<RestSession<T>> {
    const inQuery = tokenFields.map((field) => request.url.searchParams.get(field));
    const token = [request.headers[tokenHeader?.toLowerCase() ?? ""], credentialOf(request)?.token, ...inQuery].find(
      Boolean,
    );
    const users = (context.db as unknown as Kysely<DatabaseOf<typeof CALLERS>>).selectFrom("api_users").selectAll();
    const holder = token
      ? await users.where("token", "=", storableText(token)).orderBy("id").executeTakeFirst()
      : undefined;
    if (!holder && context.strictAuth) throw new ApiError(401, "unauthorized", "The token is missing or not valid");
    const user = holder ?? (await users.where("id", "=", context.actorId).executeTakeFirstOrThrow());
    return { db: context.db, user, now: context.now.toISOString(), ids: context.ids, context };
  }

  const api = lazy(
    () =>
      new RestApi<T, RestSession<T>>({
        ...{ operations, described, tokenFields, open, invalid, refuse },
        commonParameters: tokenFields,
        noSuchRoute: ({ method, url }, methods) =>
          methods.length > 0
            ? new ApiError(405, "method_not_allowed", `${method} is not allowed here`, {
                headers: { allow: methods.join(", ") },
              })
            : new ApiError(404, "not_found", `There is nothing at ${url.pathname}`),
      }),
  );
  const anyWrite = samples?.writes
    .slice(0, 1)
    .map((call) => ({ description: "a write that nobody asked for", write: () => call }));

  return {
    ...{ title, hosts, domains, tokenFields, tokenPrefixes: [] },
    replies: repliesBy(refuse),
    tool: restTool(
      `${name}_api`,
      `Sends a request to the API of ${title}: ${operations
        .slice(0, 40)
        .map(({ route }) => route)
        .join(", ")}.`,
    ),
    vendorUrl: (path) => new URL(`https://${host}${path}`),
    summarise(rows) {
      const users = rows.api_users as unknown as readonly RestSession["user"][];
      return {
        people: users.map(({ id, email, name }) => ({ id, email, name })),
        tokens: users.flatMap(({ token }) => token ?? []),
        timers: [],
      };
    },
    handle: (request, context) => api().handle(request, context),
    operationsOf: async (request) => api().operationsOf(request),
    hasOperation: async (operation) => api().hasOperation(operation),
    quotas: () => [{ bucket: "requests", limit: REQUESTS_PER_MINUTE, windowSeconds: 60 }],
    coverage: async () => restCoverage(api()),
    ...manifest,
    tables: { ...CALLERS, ...manifest.tables },
    grading: { destructiveWrites: anyWrite, ...manifest.grading },
    completeSeed(rows, seed) {
      const users = rows.api_users as unknown as Partial<RestSession["user"]>[];
      if (users.length === 0) users.push({ id: "agent", name: "Agent" });
      return manifest.completeSeed?.(rows, seed) ?? [];
    },
  };
}
