// Linear's whole schema, which the build derives from its SDK.
import { readFileSync } from "node:fs";
import { buildSchema, isEnumType, type GraphQLSchema } from "graphql/index.js";
import { bindEntities } from "./bind-entities.js";
import { bindOperations } from "./bind-operations.js";
import { bindScalars } from "./scalars.js";

const generated = (name: string): string =>
  readFileSync(new URL(`../../../../generated/linear/${name}`, import.meta.url), "utf8");

export const schema: GraphQLSchema = buildSchema(generated("schema.graphql"), { assumeValid: true, noLocation: true });
bindScalars(schema);
bindEntities(schema);
bindOperations(schema);

let described = false;

/** Descriptions are most of the schema's size and only introspection shows them, so they are read when it first does. */
export function addDescriptions(): void {
  if (described) return;
  const descriptions = new Map(Object.entries(JSON.parse(generated("descriptions.json")) as Record<string, string>));
  for (const type of Object.values(schema.getTypeMap())) {
    type.description ??= descriptions.get(type.name);
    const members = isEnumType(type) ? type.getValues() : "getFields" in type ? Object.values(type.getFields()) : [];
    for (const member of members) member.description ??= descriptions.get(`${type.name}.${member.name}`);
  }
  described = true;
}
