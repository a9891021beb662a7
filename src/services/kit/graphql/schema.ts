// A vendor's whole schema, which its service's build has written.
import { buildSchema, isEnumType, type GraphQLSchema } from "graphql/index.js";
import { readGeneratedJson, readGeneratedText } from "../generated.js";
import { lazy } from "../lazy.js";

export interface PublishedSchema {
  readonly schema: GraphQLSchema;
  /** Descriptions are most of a schema's size and only introspection shows them, so they are read when it first does. */
  readonly addDescriptions: () => void;
}

export function publishedSchema(service: string): PublishedSchema {
  const schema = buildSchema(readGeneratedText(service, "schema.graphql"), { assumeValid: true, noLocation: true });
  const addDescriptions = lazy(() => {
    const descriptions = new Map(
      Object.entries(readGeneratedJson<Record<string, string>>(service, "descriptions.json")),
    );
    for (const type of Object.values(schema.getTypeMap())) {
      type.description ??= descriptions.get(type.name);
      const members = isEnumType(type) ? type.getValues() : "getFields" in type ? Object.values(type.getFields()) : [];
      for (const member of members) member.description ??= descriptions.get(`${type.name}.${member.name}`);
    }
  });
  return { schema, addDescriptions };
}

export function hasRootField(schema: GraphQLSchema, name: string): boolean {
  if (name === "__schema" || name === "__type") return true;
  return [schema.getQueryType(), schema.getMutationType()].some(
    (type) => type && Object.hasOwn(type.getFields(), name),
  );
}
