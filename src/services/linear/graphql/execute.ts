// Validates and runs a request on GraphQL Yoga.
import { execute as plainExecute, type DocumentNode, type ExecutionResult, type GraphQLError } from "graphql/index.js";
import { createYoga, type Plugin } from "graphql-yoga";
import { isAboutInput } from "../../kit/graphql/calls.js";
import type { GraphQLRequest } from "../../kit/graphql/request.js";
import { badRequest, LinearError, notImplemented, tooComplex } from "../errors.js";
import type { RequestContext } from "./bind-operations.js";
import { complexityOf, MAX_COMPLEXITY } from "./complexity.js";
import { addDescriptions, schema } from "./schema.js";

interface Execution extends Partial<RequestContext> {
  readonly graphql: GraphQLRequest;
  readonly measures: { complexity: number };
}

export interface Outcome {
  /** Left out if the request was refused before anything ran. */
  readonly data?: unknown;
  readonly errors: readonly GraphQLError[];
  readonly complexity: number;
}

const at = (error: LinearError, { locations, path }: GraphQLError): LinearError =>
  Object.assign(error, { locations, path });

const validated = new WeakMap<DocumentNode, readonly GraphQLError[]>();

const linearRules: Plugin<Execution> = {
  onParse: ({ context, setParsedDocument }) => setParsedDocument(context.graphql.document),
  onValidate({ context: { graphql }, setResult }) {
    const known = validated.get(graphql.document);
    if (known) return setResult(known);
    return ({ result, setResult: replace }) => {
      const errors = (result as GraphQLError[]).map((error) =>
        at(badRequest(error.message, "GRAPHQL_VALIDATION_FAILED"), error),
      );
      validated.set(graphql.document, errors);
      replace(errors);
    };
  },
  onExecute({ args, setExecuteFn, setResultAndStopExecution }) {
    // Yoga's own executor pays on every field for incremental delivery, which the schema does not have.
    setExecuteFn(plainExecute);
    const { graphql, measures } = args.contextValue;
    measures.complexity = complexityOf(schema, graphql.operation, graphql.fragments, graphql.variables);
    if (measures.complexity <= MAX_COMPLEXITY) return;
    const detail = `Complexity: ${measures.complexity}. Maximum allowed complexity: ${MAX_COMPLEXITY}.`;
    setResultAndStopExecution({ errors: [tooComplex(detail)] });
  },
  onSubscribe: ({ setResultAndStopExecution }) =>
    setResultAndStopExecution({ errors: [notImplemented("subscriptions")] }),
};

const yoga = createYoga<Execution>({
  schema,
  plugins: [linearRules],
  // Documents are parsed before Yoga sees them, and faults are for the caller to deal with.
  parserAndValidationCache: false,
  maskedErrors: false,
  logging: false,
  graphiql: false,
  landingPage: false,
  cors: false,
});

/** Keeps an error that is the agent's to see, and throws one that is a fault of ours. */
function agentError(error: GraphQLError): GraphQLError {
  if (error instanceof LinearError || error.originalError instanceof LinearError) return error;
  if (isAboutInput(error)) return at(badRequest(error.message, "BAD_USER_INPUT"), error);
  throw error.originalError ?? error;
}

/** Introspection alone needs no context. */
export async function execute(graphql: GraphQLRequest, context: Partial<RequestContext>): Promise<Outcome> {
  if (graphql.introspects) addDescriptions();
  const { query, variables, operation } = graphql;
  const measures = { complexity: 0 };
  const request = new yoga.fetchAPI.Request("https://api.linear.app/graphql", { method: "POST" });
  const params = { query, variables, operationName: operation.name?.value };
  const execution = { graphql, measures, waitUntil: () => {}, ...context };
  const { data, errors = [] } = (await yoga.getResultForParams({ params, request }, execution)) as ExecutionResult;
  return { data, errors: errors.map(agentError), complexity: measures.complexity };
}
