// Sends each request to REST and git, or to GraphQL, whose schema is loaded only when it is needed.
import type { WireRequest, WireResponse } from "../contract.js";
import { lazy } from "../kit/lazy.js";
import { restCoverage } from "../kit/rest/coverage.js";
import { API_HOST } from "./hosts.js";
import { api } from "./rest/api.js";
import type { Context } from "./tables/index.js";

const graphql = lazy(() => import("./graphql/endpoint.js"));

const isGraphQL = ({ method, url }: WireRequest): boolean =>
  url.hostname === API_HOST && url.pathname === "/graphql" && (method === "POST" || method === "GET");

/** Puts a repository's name in the place of its id, so that a call is recorded alike by either. */
async function byName(request: WireRequest, { db }: Context): Promise<WireRequest> {
  const [start, id] = /^\/repositories\/(\d{1,15})(?=\/|$)/.exec(request.url.pathname) ?? [];
  const row =
    start && (await db.selectFrom("repositories").select("full_name").where("id", "=", Number(id)).executeTakeFirst());
  if (!row) return request;
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(start, `/repos/${row.full_name}`);
  return { ...request, url };
}

export async function handle(request: WireRequest, context: Context): Promise<WireResponse> {
  if (isGraphQL(request)) return (await graphql()).handle(request, context);
  return api.handle(await byName(request, context), context);
}

export async function operationsOf(request: WireRequest): Promise<string[]> {
  return (isGraphQL(request) ? await graphql() : api).operationsOf(request);
}

export async function hasOperation(name: string): Promise<boolean> {
  return (name.includes("/") ? api : await graphql()).hasOperation(name);
}

export async function coverage(): Promise<string> {
  const { graphqlCoverage } = await import("./graphql/coverage.js");
  return ["### REST", restCoverage(api), "### GraphQL", graphqlCoverage()].join("\n\n");
}
