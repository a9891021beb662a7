// Linear's measure of a query: 0.1 for a property and 1 for an object, times the page size of each connection above it.
import {
  getNamedType,
  isObjectType,
  Kind,
  valueFromASTUntyped,
  type FieldNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from "graphql/index.js";
import type { Fragments } from "../../kit/graphql/fields.js";
import { own } from "../model/catalogue.js";
import type { Args } from "../model/entity.js";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../model/pages.js";

type Type = GraphQLNamedType | null | undefined;

export const MAX_COMPLEXITY = 10_000;

/** In tenths of a point, so that sums are exact. */
const [PROPERTY, OBJECT] = [1, 10];
/** Introspection has long lists and no page sizes, so the ways to repeat it are what cost. */
const [WHOLE_SCHEMA, ALIAS_IN_INTROSPECTION] = [20_000, 10_000];

function pageSize(field: FieldNode, variables: Args): number {
  const sizes = (field.arguments ?? []).filter(({ name }) => name.value === "first" || name.value === "last");
  const size = sizes.map(({ value }) => valueFromASTUntyped(value, variables)).find((value) => value != null);
  if (typeof size !== "number") return DEFAULT_PAGE_SIZE;
  // A size that is out of range has an error of its own.
  return size >= 1 && size <= MAX_PAGE_SIZE ? size : 1;
}

/** `operation` must be valid. */
export function complexityOf(
  schema: GraphQLSchema,
  operation: OperationDefinitionNode,
  fragments: Fragments,
  variables: Args,
): number {
  /** `type` is undefined within introspection. `size` is the page size, if the field is a connection's. */
  function fieldCost(selection: FieldNode, type: Type, size: number): number {
    const name = selection.name.value;
    const extra = (!type && selection.alias ? ALIAS_IN_INTROSPECTION : 0) + (name === "__schema" ? WHOLE_SCHEMA : 0);
    if (!selection.selectionSet) return extra + PROPERTY;
    const field = type && "getFields" in type ? type.getFields()[name] : undefined;
    const inner = field && getNamedType(field.type);
    if (field && "args" in field && field.args.some((argument) => argument.name === "first")) {
      return cost(selection.selectionSet, inner, pageSize(selection, variables));
    }
    // An edge and its node count as one object.
    const each = (name === "edges" ? 0 : OBJECT) + cost(selection.selectionSet, inner, 1);
    return extra + (name === "nodes" || name === "edges" ? size : 1) * each;
  }

  function cost(set: SelectionSetNode, type: Type, size: number): number {
    let total = 0;
    // A thing is of one type, so of the fragments on different ones only the dearest counts.
    const alternatives = new Map<Type, number>();
    for (const selection of set.selections) {
      if (selection.kind === Kind.FIELD) {
        total += fieldCost(selection, type, size);
        continue;
      }
      const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : own(fragments, selection.name.value);
      const inner = type && fragment?.typeCondition ? schema.getType(fragment.typeCondition.name.value) : type;
      const points = fragment ? cost(fragment.selectionSet, inner, size) : 0;
      if (inner !== type && isObjectType(inner)) alternatives.set(inner, (alternatives.get(inner) ?? 0) + points);
      else total += points;
    }
    return total + Math.max(0, ...alternatives.values());
  }

  return Math.ceil(cost(operation.selectionSet, schema.getRootType(operation.operation), 1) / OBJECT);
}
