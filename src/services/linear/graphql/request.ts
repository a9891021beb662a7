// Reads a GraphQL request out of an HTTP one.
import {
  getOperationAST,
  valueFromASTUntyped,
  type FieldNode,
  type OperationDefinitionNode,
  type SelectionNode,
} from "graphql/index.js";
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import type { WireRequest } from "../../contract.js";
import { badRequest, tooComplex } from "../errors.js";
import type { Args } from "../model/entity.js";
import { parseQuery, type ParsedQuery } from "./documents.js";
import { MAX_NESTING, nestsDeeperThan } from "./scalars.js";
import { fieldsIn } from "./selections.js";

const MAX_TOP_LEVEL_FIELDS = 250;
const NO_QUERY = "GraphQL operations must contain a non-empty `query`.";

const Parameters = z.object(
  {
    query: z.string(NO_QUERY).regex(/\S/, NO_QUERY),
    variables: z
      .custom<Args>(
        (value) => typeof value === "object" && !Array.isArray(value),
        "`variables` must be an object if provided.",
      )
      .nullish(),
    operationName: z.string("`operationName` must be a string if provided.").nullish(),
  },
  "The body must be one JSON object.",
);

export interface GraphQLRequest extends ParsedQuery {
  readonly query: string;
  readonly operation: OperationDefinitionNode;
  /** As sent, with the operation's defaults. */
  readonly variables: Args;
  /** The top-level fields to run, by their key in the reply. */
  readonly fields: ReadonlyMap<string, FieldNode>;
}

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badRequest(`${what} is not valid JSON.`);
  }
}

function parametersOf({ method, url, headers, body }: WireRequest): unknown {
  if (method !== "POST" && method !== "GET") throw badRequest("GraphQL only supports GET and POST requests.");
  if (!/^application\/json\b/i.test(headers["content-type"] ?? "")) {
    throw badRequest(
      "This operation has been blocked as a potential Cross-Site Request Forgery (CSRF). Send the header `Content-Type: application/json`.",
    );
  }
  if (method === "POST") return parseJson(body.toString(), "The body");
  const variables = url.searchParams.get("variables");
  return { ...Object.fromEntries(url.searchParams), variables: variables ? parseJson(variables, "`variables`") : null };
}

function isIncluded({ directives = [] }: SelectionNode, variables: Args): boolean {
  return directives.every(({ name, arguments: [condition] = [] }) => {
    const value = condition && valueFromASTUntyped(condition.value, variables);
    return !((name.value === "skip" && value === true) || (name.value === "include" && value === false));
  });
}

export function readRequest(request: WireRequest): GraphQLRequest {
  const { data, error } = Parameters.safeParse(parametersOf(request));
  if (error) throw badRequest(error.issues[0]?.message ?? NO_QUERY);
  if (nestsDeeperThan(MAX_NESTING, data.variables)) throw tooComplex(`Variables may nest ${MAX_NESTING} deep.`);

  const parsed = parseQuery(data.query);
  const operation = getOperationAST(parsed.document, data.operationName || undefined);
  if (!operation) {
    const message = data.operationName
      ? `Unknown operation named "${data.operationName}".`
      : "Must provide one operation, or an operation name if the query contains several.";
    throw badRequest(message, "OPERATION_RESOLUTION_FAILURE");
  }
  if (request.method === "GET" && operation.operation !== "query")
    throw badRequest("GET requests only support query operations.");

  const variables = Object.create(null) as Record<string, Json | undefined>;
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    if (defaultValue) variables[variable.name.value] = valueFromASTUntyped(defaultValue) as Json;
  }
  Object.assign(variables, data.variables);
  const fields = fieldsIn(operation.selectionSet.selections, parsed.fragments, (selection) =>
    isIncluded(selection, variables),
  )
    .filter(({ name }) => name.value !== "__typename")
    .map((field) => [(field.alias ?? field.name).value, field] as const);
  if (fields.length > MAX_TOP_LEVEL_FIELDS) throw tooComplex(`It may have ${MAX_TOP_LEVEL_FIELDS} top-level fields.`);
  return { ...parsed, query: data.query, operation, variables, fields: new Map(fields) };
}

/** A field's arguments as they were sent. */
export function argumentsOf(field: FieldNode, variables: Args): Record<string, Json> {
  const entries = (field.arguments ?? []).map(({ name, value }) => [name.value, valueFromASTUntyped(value, variables)]);
  // Drops variables that were not given, and makes plain objects.
  return JSON.parse(JSON.stringify(Object.fromEntries(entries))) as Record<string, Json>;
}
