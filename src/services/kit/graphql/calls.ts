// Records each top-level field of a request as a call, with any gap that it met.
import type { GraphQLError } from "graphql/index.js";
import type { ServiceContext } from "../../contract.js";
import { argumentsOf, type GraphQLRequest } from "./request.js";

export interface Failure {
  /** Left out if it concerns the whole request. */
  readonly path?: readonly (string | number)[] | undefined;
  readonly code: string | undefined;
  readonly gap?: string | undefined;
}

export interface Execution {
  /** False if the request was refused whole, so that every field failed. */
  readonly ran: boolean;
  readonly failures: readonly Failure[];
  /** The top-level fields that have run, by their key in the reply, with the code of the error that each threw. */
  readonly outcomes: ReadonlyMap<string, string | undefined>;
}

export function recordCalls(
  graphql: GraphQLRequest,
  { ran, failures, outcomes }: Execution,
  context: Pick<ServiceContext, "recordCall" | "reportGap">,
): void {
  for (const [key, field] of graphql.fields) {
    const operation = field.name.value;
    if (ran && !outcomes.has(key) && !operation.startsWith("__")) continue;
    const related = failures.filter(({ path }) => !path || path[0] === key);
    // A mutation whose payload could not be read has happened all the same.
    const happened = graphql.operation.operation === "mutation" && outcomes.has(key);
    const error = outcomes.get(key) ?? (happened ? undefined : related[0]?.code);
    context.recordCall({ operation, arguments: argumentsOf(field, graphql.variables), ...(error && { error }) });
    for (const gap of new Set(related.map((failure) => failure.gap)))
      if (gap) context.reportGap({ operation, detail: `Not implemented: ${gap}` });
  }
}

/** Whether the executor refused a variable or an argument, which is the agent's mistake. */
export const isAboutInput = ({ path, message }: GraphQLError): boolean =>
  message.startsWith(path ? 'Argument "' : 'Variable "$');
