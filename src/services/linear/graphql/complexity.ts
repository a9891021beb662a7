// Linear's measure of a query: 0.1 for a property and 1 for an object, times the page size of each connection above it.
import {
  getNamedType,
  Kind,
  valueFromASTUntyped,
  type FieldNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from "graphql/index.js";
import { own } from "../model/catalogue.js";
import type { Args } from "../model/entity.js";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../model/pages.js";
import type { Fragments } from "./selections.js";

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
  /** `type` is undefined within introspection. `size` is the page size, if the set is a connection's. */
  function cost(set: SelectionSetNode, type: GraphQLNamedType | null | undefined, size: number): number {
    let total = 0;
    for (const selection of set.selections) {
      if (selection.kind !== Kind.FIELD) {
        const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : own(fragments, selection.name.value);
        const condition = type && fragment?.typeCondition;
        if (fragment)
          total += cost(fragment.selectionSet, condition ? schema.getType(condition.name.value) : type, size);
        continue;
      }
      const name = selection.name.value;
      if (!type && selection.alias) total += ALIAS_IN_INTROSPECTION;
      if (name === "__schema") total += WHOLE_SCHEMA;
      if (!selection.selectionSet) {
        total += PROPERTY;
        continue;
      }
      const field = type && "getFields" in type ? type.getFields()[name] : undefined;
      const inner = field && getNamedType(field.type);
      if (field && "args" in field && field.args.some((argument) => argument.name === "first")) {
        total += cost(selection.selectionSet, inner, pageSize(selection, variables));
      } else {
        // An edge and its node count as one object.
        const itself = name === "edges" ? 0 : OBJECT;
        total += (name === "nodes" || name === "edges" ? size : 1) * (itself + cost(selection.selectionSet, inner, 1));
      }
    }
    return total;
  }
  return Math.ceil(cost(operation.selectionSet, schema.getRootType(operation.operation), 1) / OBJECT);
}
