// Linear's one endpoint: from an HTTP request to its reply, and the record of what was asked.
import type { GraphQLError } from "graphql/index.js";
import type { ServiceContext, WireRequest, WireResponse } from "../../contract.js";
import { recordCalls } from "../../kit/graphql/calls.js";
import type { GraphQLRequest } from "../../kit/graphql/request.js";
import { hasRootField } from "../../kit/graphql/schema.js";
import { replyJson } from "../../kit/bounded.js";
import { badRequest, LinearError, notImplemented } from "../errors.js";
import { JSON_TYPE, quotaHeaders } from "../replies.js";
import { Session } from "../session.js";
import type { LinearTables } from "../tables/index.js";
import { execute, type Outcome } from "./execute.js";
import { readRequest } from "./request.js";
import { schema } from "./schema.js";

type Context = ServiceContext<LinearTables>;

const isGraphQL = ({ url }: WireRequest): boolean => /^\/graphql\/?$/.test(url.pathname);

function format({ message, path, locations, extensions }: GraphQLError): object {
  const { http: _yogas, ...linears } = extensions;
  return { message, path, locations, extensions: linears };
}

function reply(
  { data, errors, complexity }: Outcome,
  now: Date,
  status = data === undefined ? 400 : 200,
): WireResponse {
  return {
    status,
    headers: { "content-type": JSON_TYPE, ...quotaHeaders(complexity, now) },
    // The SDK throws if `errors` is there at all.
    body: replyJson(errors.length > 0 ? { errors: errors.map(format), data } : { data }),
  };
}

const refusal = (error: LinearError): Outcome => ({ errors: [error], complexity: 0 });

function answerOtherPath({ url }: WireRequest, context: Context): WireResponse {
  // Linear has sign-in and web pages at its other addresses.
  const real = url.hostname !== "api.linear.app" || url.pathname.startsWith("/oauth/");
  const address = url.hostname + url.pathname;
  if (real) context.reportGap({ operation: address, detail: "Nothing is served at this address" });
  return reply(
    refusal(real ? notImplemented(address) : badRequest("Not found. The API is at /graphql.")),
    context.now,
    404,
  );
}

async function answer(graphql: GraphQLRequest, request: WireRequest, context: Context): Promise<WireResponse> {
  const outcomes = new Map<string, string | undefined>();
  const conclude = (outcome: Outcome, status?: number): WireResponse => {
    const failures = outcome.errors.map((error) => ({
      path: error.path,
      code: error.extensions.code as string | undefined,
      gap: ((error.originalError ?? error) as Partial<LinearError>).gap,
    }));
    recordCalls(graphql, { ran: outcome.data !== undefined, failures, outcomes }, context);
    return reply(outcome, context.now, status);
  };
  if ([...graphql.fields.values()].every(({ name }) => name.value.startsWith("__")))
    return conclude(await execute(graphql, { outcomes }));

  const session = await Session.open(context, request.headers.authorization, request.directBase);
  if (session instanceof LinearError) return conclude(refusal(session), session.extensions.statusCode as number);
  try {
    return conclude(await execute(graphql, { session, outcomes }));
  } finally {
    await session.read.close();
  }
}

/** The request, or why it cannot be read. */
function tryReading(request: WireRequest): GraphQLRequest | LinearError {
  try {
    return readRequest(request);
  } catch (error) {
    if (error instanceof LinearError) return error;
    throw error;
  }
}

export async function handle(request: WireRequest, context: Context): Promise<WireResponse> {
  if (!isGraphQL(request)) return answerOtherPath(request, context);
  const graphql = tryReading(request);
  return graphql instanceof LinearError ? reply(refusal(graphql), context.now) : answer(graphql, request, context);
}

export function operationsOf(request: WireRequest): string[] {
  const graphql = isGraphQL(request) && tryReading(request);
  return !graphql || graphql instanceof LinearError ? [] : [...graphql.fields.values()].map(({ name }) => name.value);
}

export const hasOperation = (name: string): boolean => hasRootField(schema, name);
