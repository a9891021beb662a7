// The GraphQL API, from a request to its reply and the record of what was asked.
import {
  type DocumentNode,
  execute,
  getIntrospectionQuery,
  type GraphQLError,
  OverlappingFieldsCanBeMergedRule,
  specifiedRules,
  validate,
} from "graphql/index.js";
import type { WireRequest, WireResponse } from "../../contract.js";
import { isObject, parseJson } from "../../kit/bodies.js";
import { ApiError } from "../../kit/errors.js";
import { type Failure, isAboutInput, recordCalls } from "../../kit/graphql/calls.js";
import { UnreadableQuery } from "../../kit/graphql/documents.js";
import { type GraphQLRequest, readParameters } from "../../kit/graphql/request.js";
import { hasRootField } from "../../kit/graphql/schema.js";
import { jsonReply } from "../../kit/replies.js";
import { sentenceOf } from "../errors.js";
import { sortedBy } from "../model/listing.js";
import { errorReply, QUOTAS, rateHeaders } from "../replies.js";
import { Session } from "../session.js";
import type { Context } from "../tables/index.js";
import { nodeCountOf, Work } from "./limits.js";
import { addDescriptions, errorTypeOf, type RequestContext, resolveProperty, schema } from "./schema.js";

/** GitHub lets one name have two types in different fragments, and gh relies on it. */
const RULES = specifiedRules.filter((rule) => rule !== OverlappingFieldsCanBeMergedRule);
const validated = new WeakMap<DocumentNode, readonly GraphQLError[]>();

interface Problem extends Failure {
  readonly message: string;
  readonly locations?: GraphQLError["locations"];
}

interface Outcome {
  readonly data?: unknown;
  readonly problems: readonly Problem[];
}

/** What GitHub gives no `type`: a request that is not valid against the schema. */
const INVALID = "invalid_query";

const problemOf = (error: ApiError): Problem => ({
  code: errorTypeOf(error),
  gap: error.gap,
  message: sentenceOf(error),
});
const invalidQuery = ({ message, locations }: Pick<Problem, "message" | "locations">): Problem => ({
  code: INVALID,
  message,
  locations,
});

/** Keeps an error that is the agent's to see, and throws one that is a fault of ours. */
function agentProblem(error: GraphQLError): Problem {
  const { originalError, path, locations } = error;
  if (originalError instanceof ApiError) return { ...problemOf(originalError), path, locations };
  if (isAboutInput(error)) return { ...invalidQuery(error), path };
  throw originalError ?? error;
}

function read({ method, body }: WireRequest): GraphQLRequest {
  if (method === "GET") return readParameters({ query: getIntrospectionQuery() });
  const unparsed = (): never => {
    throw new ApiError(400, "bad_request", "Problems parsing JSON");
  };
  const sent = parseJson(body.toString(), unparsed);
  // GitHub takes variables as a JSON text too.
  const asText = isObject(sent) && typeof sent.variables === "string";
  return readParameters(
    asText ? { ...sent, variables: parseJson((sent.variables as string) || "{}", unparsed) } : sent,
  );
}

async function run(graphql: GraphQLRequest, contextValue: RequestContext): Promise<Outcome> {
  const { document, operation, variables } = graphql;
  const { work } = contextValue;
  if (!validated.has(document)) validated.set(document, validate(schema, document, RULES));
  const invalid = validated.get(document)!;
  if (invalid.length > 0) return { problems: invalid.map(invalidQuery) };
  if (operation.operation === "subscription")
    return { problems: [{ code: INVALID, message: "Schema is not configured for subscriptions" }] };
  let nodeCount: number;
  try {
    nodeCount = nodeCountOf(graphql);
  } catch (error) {
    if (error instanceof ApiError) return { problems: [problemOf(error)] };
    throw error;
  }
  if (graphql.introspects) addDescriptions();
  const { data, errors = [] } = await execute({
    schema,
    document,
    rootValue: { nodeCount },
    contextValue,
    variableValues: variables,
    operationName: operation.name?.value,
    fieldResolver: resolveProperty,
  });
  await work.settle();
  if (work.isSpent)
    return {
      data: null,
      problems: [{ code: "RESOURCE_LIMITS_EXCEEDED", message: "Resource limits for this query exceeded." }],
    };
  // Fields finish in whatever order their reads do.
  return { data, problems: sortedBy(errors.map(agentProblem), ({ path }) => path?.join() ?? "") };
}

function reply({ data, problems }: Outcome, headers: Record<string, string>): WireResponse {
  const errors = problems.map(({ code, path, locations, message }) => ({
    ...(code !== INVALID && { type: code }),
    path,
    locations,
    message,
  }));
  return jsonReply({ data, ...(errors.length > 0 && { errors }) }, 200, headers);
}

export async function handle(request: WireRequest, context: Context): Promise<WireResponse> {
  const headers = { "x-github-media-type": "github.v4; format=json", ...rateHeaders(QUOTAS.graphql, context.now) };
  const outcomes = new Map<string, string | undefined>();
  let graphql: GraphQLRequest | undefined;
  let session: Session;
  try {
    graphql = read(request);
    session = await Session.open(request, context);
  } catch (error) {
    if (error instanceof UnreadableQuery) return reply({ problems: [invalidQuery(error)] }, headers);
    if (!(error instanceof ApiError)) throw error;
    if (graphql) recordCalls(graphql, { ran: false, failures: [{ code: error.code }], outcomes }, context);
    return errorReply(error, headers);
  }
  const outcome = await run(graphql, { session, work: new Work(), outcomes });
  recordCalls(graphql, { ran: outcome.data !== undefined, failures: outcome.problems, outcomes }, context);
  return reply(outcome, { ...headers, "x-oauth-scopes": session.scopes.join(", ") });
}

export function operationsOf(request: WireRequest): string[] {
  try {
    return [...read(request).fields.values()].map(({ name }) => name.value);
  } catch (error) {
    if (error instanceof UnreadableQuery || error instanceof ApiError) return [];
    throw error;
  }
}

export const hasOperation = (name: string): boolean => hasRootField(schema, name);
