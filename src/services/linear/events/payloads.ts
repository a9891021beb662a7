// A webhook's data has the fields of the schema's *WebhookPayload types, filled from the entities' descriptions.
import {
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLObjectType,
  isListType,
  isNonNullType,
  isObjectType,
} from "graphql/index.js";
import type { Row } from "../../../store/tables.js";
import { schema } from "../graphql/schema.js";
import { columnOf, entityOf, own, referenceOf } from "../model/catalogue.js";
import type { Session } from "../session.js";
import type { EntityTable } from "../tables/index.js";

type Field = GraphQLField<unknown, unknown>;

export const payloadType = (name: string): GraphQLObjectType =>
  schema.getType(`${name}WebhookPayload`) as GraphQLObjectType;

/** Payloads require some values that rows may lack. */
function standInFor({ name, type }: Field, row: Row): unknown {
  if (isListType(getNullableType(type))) return [];
  if (name === "editedAt") return row.createdAt;
  if (name === "bodyData") return row.body;
  return getNamedType(type).name === "String" ? "" : undefined;
}

async function scalarOf(table: EntityTable, row: Row, name: string, session: Session): Promise<unknown> {
  const { computed, expressions, constants, relations } = entityOf(table);
  const id = row.id as string;
  const compute = own(computed, name);
  if (compute) return compute(row, session, {});
  if (own(expressions, name)) return session.read.evaluate(table, id, name);
  if (columnOf(table, name)) return row[name];
  const relation = name.replace(/Ids$/, "s");
  if (relation === name || !own(relations, relation)) return own(constants, name);
  return (await session.read.list(table, id, relation)).map((related) => related.id);
}

async function childOf(table: EntityTable, row: Row, field: Field, session: Session): Promise<unknown> {
  const type = getNamedType(field.type) as GraphQLObjectType;
  const relation = own(entityOf(table).relations, field.name);
  if (relation && isListType(getNullableType(field.type))) {
    const rows = await session.read.list(table, row.id as string, field.name);
    return Promise.all(rows.map((related) => payloadOf(relation.table, related, type, session)));
  }
  const target = referenceOf(table, field.name);
  const id = row[`${field.name}Id`];
  const child = target && typeof id === "string" && (await session.read.load(target, id));
  return child ? payloadOf(target, child as Row, type, session) : undefined;
}

/** What the replica has no value for is left out, unless the type requires it. */
export async function payloadOf(
  table: EntityTable,
  row: Row,
  type: GraphQLObjectType,
  session: Session,
): Promise<Record<string, unknown>> {
  const entries = Object.values(type.getFields()).map(async (field): Promise<[string, unknown]> => {
    const { name } = field;
    const value = await (isObjectType(getNamedType(field.type))
      ? childOf(table, row, field, session)
      : scalarOf(table, row, name, session));
    return [name, isNonNullType(field.type) ? (value ?? standInFor(field, row)) : value];
  });
  return Object.fromEntries(await Promise.all(entries));
}
