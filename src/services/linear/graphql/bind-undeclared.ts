// Fields and arguments that only an earlier SDK declares. Each is answered or a gap, and never the agent's mistake.
import { defaultFieldResolver, type GraphQLObjectType, type GraphQLSchema, isNonNullType } from "graphql/index.js";
import { readGeneratedJson } from "../../kit/generated.js";
import { entities } from "../entities/index.js";
import { notImplemented } from "../errors.js";

/** Entities and operations say for themselves what they lack. */
export function bindUndeclared(schema: GraphQLSchema): void {
  const entityTypes = Object.values(entities).flatMap(({ type, otherTypes = [] }) => [type, ...otherTypes]);
  for (const path of readGeneratedJson<string[]>("linear", "undeclared.json")) {
    const [type = "", name = "", argument] = path.split(".");
    const field = (schema.getType(type) as GraphQLObjectType | undefined)?.getFields()[name];
    if (!field || type === "Query" || type === "Mutation" || (argument === undefined && entityTypes.includes(type)))
      continue;
    const { resolve = defaultFieldResolver } = field;
    field.resolve = (source, args: Record<string, unknown>, context, info) => {
      if (argument !== undefined && args[argument]) throw notImplemented(`the argument ${argument} of ${type}.${name}`);
      // A payload holds its one result under every name.
      if (argument === undefined && (isNonNullType(field.type) || type.endsWith("Payload")))
        throw notImplemented(`the field ${path}`);
      return resolve(source, args, context, info);
    };
  }
}
