// GitHub's published schema, with a resolver or a gap for every field.
import { isDeepStrictEqual } from "node:util";
import {
  getNamedType,
  type GraphQLArgument,
  GraphQLError,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLInputField,
  type GraphQLInputObjectType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  type GraphQLScalarType,
  isNonNullType,
  valueFromASTUntyped,
} from "graphql/index.js";
import { parseTime } from "../../../files/times.js";
import { type JsonObject, parseJson } from "../../kit/bodies.js";
import { ApiError, notImplemented } from "../../kit/errors.js";
import { fieldsIn } from "../../kit/graphql/fields.js";
import { publishedSchema } from "../../kit/graphql/schema.js";
import { unprocessable } from "../errors.js";
import { stamp } from "../render/accounts.js";
import type { Session } from "../session.js";
import { connectionOf, PAGE_ARGUMENTS, type Paged } from "./connections.js";
import type { Work } from "./limits.js";
import { issueMutations } from "./mutations/issues.js";
import { pullMutations } from "./mutations/pulls.js";
import { repositoryMutations } from "./mutations/repositories.js";
import type { Resolvers } from "./resolvers.js";
import { accountTypes } from "./types/accounts.js";
import { checkTypes } from "./types/checks.js";
import { gitTypes } from "./types/git.js";
import { issueTypes } from "./types/issues.js";
import { pullTypes } from "./types/pulls.js";
import { repositoryTypes } from "./types/repositories.js";
import { query } from "./types/query.js";

export interface RequestContext {
  readonly session: Session;
  readonly work: Work;
  /** The top-level fields that have run, by their key in the reply, with the type of the error that each threw. */
  readonly outcomes: Map<string, string | undefined>;
}

type Field = GraphQLField<unknown, RequestContext, JsonObject>;
type Input = GraphQLArgument | GraphQLInputField;

/** Null in these clears a value. In any other argument it is the same as leaving it out. */
const CLEARABLE = ["milestoneId", "issueTypeId"];
const TYPES: Readonly<Record<number, string>> = { 403: "FORBIDDEN", 404: "NOT_FOUND", 410: "FORBIDDEN" };

export const { schema, addDescriptions } = publishedSchema("github");

/** By type, the fields that are served, each with the arguments or input fields that are gaps. */
export const served = new Map<string, Map<string, string[]>>();

export function errorTypeOf({ gap, code, status }: ApiError): string {
  return gap ? "NOT_IMPLEMENTED" : code === code.toUpperCase() ? code : (TYPES[status] ?? "UNPROCESSABLE");
}

/** Finds the field that a key names, and gives the function that checks what it is given. */
function declare(
  type: GraphQLObjectType,
  key: string,
  inputsOf: (field: Field) => readonly Input[],
): [Field, (given: JsonObject) => JsonObject] {
  const [name = "", ...takes] = key.split(/[ ()]+/).filter(Boolean);
  const field = type.getFields()[name] as Field | undefined;
  if (!field) throw new Error(`GitHub's schema has no ${type.name}.${name}`);
  const inputs = inputsOf(field);
  const taken = [...takes, ...PAGE_ARGUMENTS, "clientMutationId"];
  const lacking = inputs.filter((input) => !isNonNullType(input.type) && !taken.includes(input.name));
  served.set(
    type.name,
    (served.get(type.name) ?? new Map<string, string[]>()).set(
      name,
      lacking.map((input) => input.name),
    ),
  );
  const check = (given: JsonObject): JsonObject => {
    if (inputs.length === 0) return given;
    const clean = parseJson(JSON.stringify(given), (cause) => {
      throw unprocessable(cause ?? "Invalid arguments");
    }) as JsonObject;
    const args = Object.fromEntries(
      Object.entries(clean).filter(([one, value]) => value !== null || CLEARABLE.includes(one)),
    );
    for (const { name: one, defaultValue } of lacking) {
      const asksNothing = [undefined, null, false, "", [], structuredClone(defaultValue)].some((value) =>
        isDeepStrictEqual(args[one], value),
      );
      if (!asksNothing)
        throw notImplemented(`the argument ${one} of ${type.name === "Mutation" ? name : `${type.name}.${name}`}`);
    }
    return args;
  };
  return [field, check];
}

function listsItems({ fieldNodes, fragments }: GraphQLResolveInfo): boolean {
  const selections = fieldNodes.flatMap(({ selectionSet }) => selectionSet?.selections ?? []);
  return fieldsIn(selections, fragments).some(({ name }) => name.value === "nodes" || name.value === "edges");
}

/** Pages a field's value if it is a connection. */
function shaped(value: unknown, args: JsonObject, info: GraphQLResolveInfo): unknown {
  if (!getNamedType(info.returnType).name.endsWith("Connection") || value === null) return value;
  if (value instanceof Promise) return value.then((list) => shaped(list, args, info));
  return connectionOf(info.fieldName, value as Paged<unknown>, args, listsItems(info));
}

function bindType(name: string, resolvers: Resolvers<never>): void {
  for (const [key, resolve] of Object.entries(resolvers)) {
    const [field, check] = declare(schema.getType(name) as GraphQLObjectType, key, ({ args }) => args);
    field.resolve = (source, given, { session, work }, info) =>
      work.run(() => {
        const args = check(given);
        return shaped(resolve(source as never, args as never, session), args, info);
      });
  }
}

/** For the small types, whose values are plain objects: a property is the field's value, or a function that gives it. */
export const resolveProperty: GraphQLFieldResolver<Record<string, unknown>, RequestContext, JsonObject> = (
  source,
  args,
  { work },
  info,
) =>
  work.run(() => {
    const { fieldName, parentType } = info;
    // What has resolvers is held by a row, whose properties are not its fields.
    if (served.has(parentType.name) || !Object.hasOwn(source, fieldName))
      throw notImplemented(`the field ${parentType.name}.${fieldName}`);
    const value = source[fieldName];
    return shaped(typeof value === "function" ? (value as () => unknown)() : (value ?? null), args, info);
  });

function bindMutations(): void {
  for (const [key, mutate] of Object.entries({ ...issueMutations, ...pullMutations, ...repositoryMutations })) {
    const [field, check] = declare(schema.getMutationType()!, key, ({ args }) =>
      Object.values((getNamedType(args[0]!.type) as GraphQLInputObjectType).getFields()),
    );
    field.resolve = async (_root, { input }, { session, work }) => {
      await work.settle();
      const given = check(input as JsonObject);
      try {
        const payload = await session.context.atomically(() => mutate(given as never, session));
        return { ...payload, clientMutationId: given.clientMutationId };
      } finally {
        session.forget();
      }
    };
  }
}

/** Notes how each top-level field ended. */
function watchRoot(type: GraphQLObjectType, kind: string): void {
  for (const field of Object.values(type.getFields()) as Field[]) {
    const { resolve } = field;
    field.resolve = async (root, args, context, info) => {
      const isTop = info.path.prev === undefined;
      if (isTop) context.outcomes.set(info.path.key as string, undefined);
      try {
        if (!resolve) throw notImplemented(`the ${kind} ${field.name}`);
        return await resolve(root, args, context, info);
      } catch (error) {
        if (isTop && error instanceof ApiError) context.outcomes.set(info.path.key as string, errorTypeOf(error));
        throw error;
      }
    };
  }
}

function bindScalar(
  name: string,
  parse: (text: string) => string | undefined,
  serialize?: (value: never) => unknown,
): void {
  const type = schema.getType(name) as GraphQLScalarType;
  type.parseValue = (value) => {
    const parsed = typeof value === "string" ? parse(value) : undefined;
    if (parsed === undefined)
      throw new GraphQLError(`Could not coerce value ${JSON.stringify(value).slice(0, 100)} to ${name}`);
    return parsed;
  };
  type.parseLiteral = (node, variables) => type.parseValue(valueFromASTUntyped(node, variables));
  if (serialize) type.serialize = serialize as (value: unknown) => unknown;
}

for (const name of ["DateTime", "GitTimestamp"]) bindScalar(name, (text) => parseTime(text)?.toISOString(), stamp);
for (const name of ["URI", "Base64String", "GitRefname"]) bindScalar(name, (text) => text);
bindScalar("GitObjectID", (text) => (/^[0-9a-f]{40}$/i.test(text) ? text.toLowerCase() : undefined));
bindScalar("BigInt", (text) => text, String);

const types = {
  Query: query,
  ...accountTypes,
  ...repositoryTypes,
  ...issueTypes,
  ...pullTypes,
  ...gitTypes,
  ...checkTypes,
};
for (const [name, resolvers] of Object.entries(types)) bindType(name, resolvers);
bindMutations();
watchRoot(schema.getQueryType()!, "query");
watchRoot(schema.getMutationType()!, "mutation");
