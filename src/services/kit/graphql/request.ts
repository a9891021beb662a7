// Reads a GraphQL request: its document, its one operation and the top-level fields that it asks for.
import {
  getOperationAST,
  valueFromASTUntyped,
  type FieldNode,
  type OperationDefinitionNode,
  type SelectionNode,
} from "graphql/index.js";
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { jsonLength } from "../bounded.js";
import {
  MAX_NESTING,
  nestsDeeperThan,
  parseQuery,
  type ParsedQuery,
  tooComplex,
  UnreadableQuery,
} from "./documents.js";
import { fieldsIn } from "./fields.js";

type Variables = Readonly<Record<string, Json | undefined>>;

const MAX_TOP_LEVEL_FIELDS = 250;
const NO_QUERY = "GraphQL operations must contain a non-empty `query`.";

const [SMALL_VARIABLES, MOST_ARGUMENTS] = [1_000, 34 * 1024 * 1024];

const Parameters = z.object(
  {
    query: z.string(NO_QUERY).regex(/\S/, NO_QUERY),
    variables: z
      .custom<Variables>(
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
  readonly variables: Variables;
  /** The top-level fields to run, by their key in the reply. */
  readonly fields: ReadonlyMap<string, FieldNode>;
}

function isIncluded({ directives = [] }: SelectionNode, variables: Variables): boolean {
  return directives.every(({ name, arguments: [condition] = [] }) => {
    const value = condition && valueFromASTUntyped(condition.value, variables);
    return !((name.value === "skip" && value === true) || (name.value === "include" && value === false));
  });
}

/** A variable is checked, and logged, once for each place in which it stands. */
function checkUses(query: string, variables: Variables): void {
  if (jsonLength(variables, SMALL_VARIABLES) <= SMALL_VARIABLES) return;
  let room = MOST_ARGUMENTS;
  for (const [, name = ""] of query.matchAll(/\$[\s,]*(\w+)/g)) {
    room -= jsonLength(variables[name], room);
    if (room < 0) throw tooComplex("Its variables are too large to be used so often.");
  }
}

export function readParameters(parameters: unknown): GraphQLRequest {
  const { data, error } = Parameters.safeParse(parameters);
  if (error) throw new UnreadableQuery("parameters", error.issues[0]?.message ?? NO_QUERY);
  if (nestsDeeperThan(MAX_NESTING, data.variables)) throw tooComplex(`Variables may nest ${MAX_NESTING} deep.`);

  const parsed = parseQuery(data.query);
  const operation = getOperationAST(parsed.document, data.operationName || undefined);
  if (!operation) {
    const message = data.operationName
      ? `Unknown operation named "${data.operationName}".`
      : "Must provide one operation, or an operation name if the query contains several.";
    throw new UnreadableQuery("operation", message);
  }

  const variables = Object.create(null) as Record<string, Json | undefined>;
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    if (defaultValue) variables[variable.name.value] = valueFromASTUntyped(defaultValue) as Json;
  }
  Object.assign(variables, data.variables);
  checkUses(data.query, variables);
  const fields = fieldsIn(operation.selectionSet.selections, parsed.fragments, (selection) =>
    isIncluded(selection, variables),
  )
    .filter(({ name }) => name.value !== "__typename")
    .map((field) => [(field.alias ?? field.name).value, field] as const);
  if (fields.length > MAX_TOP_LEVEL_FIELDS) throw tooComplex(`It may have ${MAX_TOP_LEVEL_FIELDS} top-level fields.`);
  return { query: data.query, variables, fields: new Map(fields), operation, ...parsed };
}

/** A field's arguments as they were sent. */
export function argumentsOf(field: FieldNode, variables: Variables): Record<string, Json> {
  const entries = (field.arguments ?? []).map(({ name, value }) => [name.value, valueFromASTUntyped(value, variables)]);
  // Drops variables that were not given, and makes plain objects.
  return JSON.parse(JSON.stringify(Object.fromEntries(entries))) as Record<string, Json>;
}
