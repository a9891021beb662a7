// Gives each top-level field its resolver: its operation, or an error that says it has none.
import {
  getNamedType,
  isInputObjectType,
  isNonNullType,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLObjectType,
  type GraphQLSchema,
} from "graphql/index.js";
import type { Json } from "../../../store/tables.js";
import { LinearError, notImplemented } from "../errors.js";
import { own } from "../model/catalogue.js";
import type { Args } from "../model/entity.js";
import type { Operation } from "../model/operation.js";
import { mutations, queries } from "../operations/index.js";
import type { Session } from "../session.js";
import type { ResolverContext } from "./bind-entities.js";
import { columnsWanted } from "./selections.js";

export interface RequestContext extends ResolverContext {
  /** The top-level fields that have run, by their key in the reply, with the code of the error that each threw. */
  readonly outcomes: Map<string, string | undefined>;
}

type Field = GraphQLField<unknown, RequestContext, Args>;
type Input = GraphQLArgument | GraphQLInputField;

/** The optional arguments and input fields of `field` that `operation` does not implement, as paths. */
export function untaken(field: Pick<Field, "args">, { takes = [] }: Operation): string[] {
  const within = (inputs: readonly Input[], prefix: string): string[] =>
    inputs.flatMap(({ name, type }) => {
      const path = prefix + name;
      if (takes.includes(path)) return [];
      if (!isNonNullType(type)) return [path];
      const named = getNamedType(type);
      return isInputObjectType(named) ? within(Object.values(named.getFields()), `${path}.`) : [];
    });
  return within(field.args, "");
}

/** Null and an empty list ask for nothing, so they need no implementation. */
function isGiven(value: Json | Args | undefined, path: readonly string[]): boolean {
  if (Array.isArray(value)) return value.some((item) => isGiven(item, path));
  const [name, ...rest] = path;
  return value != null && (name === undefined || isGiven((value as Args)[name], rest));
}

/** A payload has `success`, `lastSyncId`, and the result under a name of its own. */
function payloadOf(field: Field, result: unknown, session: Session): Record<string, unknown> {
  const names = Object.keys((getNamedType(field.type) as GraphQLObjectType).getFields());
  return {
    ...Object.fromEntries(names.map((name) => [name, result])),
    success: true,
    lastSyncId: session.context.now.getTime(),
    entityId: (result as { id?: string } | null)?.id,
  };
}

async function mutate(field: Field, operation: Operation, args: Args, session: Session): Promise<unknown> {
  session.requireScopeFor(field.name);
  try {
    const result = await session.context.atomically(async () => operation.run(args, session, () => undefined));
    return payloadOf(field, result, session);
  } catch (error) {
    session.read.forget();
    throw error;
  }
}

function bind(field: Field, kind: "query" | "mutation", operation: Operation | undefined): void {
  let lacking: string[][] | undefined;
  field.resolve = async (_root, args, { session, outcomes }, info) => {
    const key = info.path.key as string;
    outcomes.set(key, undefined);
    session.operation = field.name;
    try {
      if (!operation) throw notImplemented(`the ${kind} ${field.name}`);
      lacking ??= untaken(field, operation).map((path) => path.split("."));
      // An argument that is a flag asks for nothing when false. An input field may be a setting, and then does.
      const given = lacking.find((path) => args[path.join(".")] !== false && isGiven(args, path));
      if (given) throw notImplemented(`the argument ${given.join(".")} of ${field.name}`);
      if (kind === "mutation") return await mutate(field, operation, args, session);
      return await operation.run(args, session, (table) => columnsWanted(table, info));
    } catch (error) {
      if (error instanceof LinearError) outcomes.set(key, error.extensions.code as string);
      throw error;
    }
  };
}

export function bindOperations(schema: GraphQLSchema): void {
  const fieldsOf = (type: GraphQLObjectType | null | undefined): Field[] => Object.values(type?.getFields() ?? {});
  for (const field of fieldsOf(schema.getQueryType())) bind(field, "query", own(queries, field.name));
  for (const field of fieldsOf(schema.getMutationType())) bind(field, "mutation", own(mutations, field.name));
}
