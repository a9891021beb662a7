// Gives each field of each entity's type its resolver, from the entity's description.
import {
  getNamedType,
  getNullableType,
  isListType,
  isNonNullType,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLInterfaceType,
  type GraphQLObjectType,
  type GraphQLSchema,
} from "graphql/index.js";
import type { Row } from "../../../store/tables.js";
import { entities } from "../entities/index.js";
import { notImplemented } from "../errors.js";
import { columnOf, entityOf, own, referenceOf } from "../model/catalogue.js";
import type { Args } from "../model/entity.js";
import { emptyConnection } from "../model/pages.js";
import type { Session } from "../session.js";
import type { EntityTable } from "../tables/index.js";
import { columnsWanted, selectsOnlyId } from "./selections.js";

export interface ResolverContext {
  readonly session: Session;
}

type Field = GraphQLField<Row, ResolverContext, Args>;
type Resolver = GraphQLFieldResolver<Row, ResolverContext, Args>;

const isConnection = (field: Field): boolean => getNamedType(field.type).name.endsWith("Connection");
const isList = (field: Field): boolean => isListType(getNullableType(field.type));

function relationResolver(table: EntityTable, field: Field, target: EntityTable): Resolver {
  const { name } = field;
  if (isConnection(field)) {
    return (row, args, { session }, info) =>
      session.read.related(table, row.id as string, name, args, columnsWanted(target, info));
  }
  if (isList(field)) return (row, args, { session }) => session.read.list(table, row.id as string, name, args);
  return async (row, args, { session }) => (await session.read.list(table, row.id as string, name, args))[0];
}

function referenceResolver(field: Field, target: EntityTable): Resolver {
  const column = `${field.name}Id`;
  const required = isNonNullType(field.type);
  const mayBeGone = entityOf(target).archivedMeansDeleted;
  return (row, _args, { session: { read } }, info) => {
    const id = row[column] as string | null;
    if (id === null) return null;
    // The SDK asks for nothing but the id of most things, and that is at hand.
    if (!mayBeGone && read.viewpoint.hiddenTeamIds.length === 0 && selectsOnlyId(info)) return { id };
    return required ? read.get(target, id) : read.load(target, id);
  };
}

const lacking =
  (type: string, field: Field): Resolver =>
  () => {
    throw notImplemented(`the field ${type}.${field.name}`);
  };

/** Undefined for a column, which the default resolver reads. */
function resolverOf(table: EntityTable, field: Field): Resolver | undefined {
  const { type, computed, relations, expressions, constants, lacks } = entityOf(table);
  const { name } = field;
  if (lacks?.includes(name)) return lacking(type, field);
  const compute = own(computed, name);
  if (compute) return (row, args, { session }) => compute(row, session, args);
  const relation = own(relations, name);
  if (relation) return relationResolver(table, field, relation.table);
  if (own(expressions, name)) return (row, _args, { session }) => session.read.evaluate(table, row.id as string, name);
  const constant = own(constants, name);
  if (constant !== undefined) return () => constant;
  if (columnOf(table, name)) return undefined;
  const target = referenceOf(table, name);
  if (target) return referenceResolver(field, target);

  // What is left leads to things that no environment can hold, such as customers and releases.
  if (isConnection(field)) return (_row, args) => emptyConnection(args);
  if (!isNonNullType(field.type)) return () => null;
  return isList(field) ? () => [] : lacking(type, field);
}

export function bindEntities(schema: GraphQLSchema): void {
  for (const table of Object.keys(entities) as EntityTable[]) {
    const { type, otherTypes = [] } = entityOf(table);
    for (const name of [type, ...otherTypes]) {
      const served = schema.getType(name) as GraphQLObjectType | GraphQLInterfaceType;
      if ("resolveType" in served) served.resolveType = () => otherTypes[0];
      else for (const field of Object.values(served.getFields())) field.resolve = resolverOf(table, field);
    }
  }
}
