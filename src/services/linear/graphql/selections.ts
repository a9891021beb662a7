// What a query selects, so that no more than that is read.
import type { FieldNode, GraphQLResolveInfo } from "graphql/index.js";
import { fieldsIn, type Fragments } from "../../kit/graphql/fields.js";
import { columnOf, entityOf, own } from "../model/catalogue.js";
import type { EntityTable } from "../tables/index.js";

function below(fields: readonly FieldNode[], fragments: Fragments, name?: string): FieldNode[] {
  const found = fieldsIn(
    fields.flatMap((field) => field.selectionSet?.selections ?? []),
    fragments,
  );
  return name ? found.filter((field) => field.name.value === name) : found;
}

/** Documents are cached, so what is learnt of a field holds for later requests too. */
function perField<Result>(
  cache: WeakMap<FieldNode, { result: Result }>,
  { fieldNodes }: GraphQLResolveInfo,
  work: () => Result,
): Result {
  const [field, ...merged] = fieldNodes;
  if (!field || merged.length > 0) return work();
  let known = cache.get(field);
  if (!known) cache.set(field, (known = { result: work() }));
  return known.result;
}

const idOnly = new WeakMap<FieldNode, { result: boolean }>();

export function selectsOnlyId(info: GraphQLResolveInfo): boolean {
  return perField(idOnly, info, () =>
    below(info.fieldNodes, info.fragments).every(({ name }) => name.value === "id" || name.value === "__typename"),
  );
}

const pageColumns = new WeakMap<FieldNode, { result: string[] | undefined }>();

/** The columns that the nodes of a connection need; undefined for all. */
export function columnsWanted(table: EntityTable, info: GraphQLResolveInfo): string[] | undefined {
  return perField(pageColumns, info, () => {
    const { fieldNodes, fragments } = info;
    const { computed, computedFrom } = entityOf(table);
    const nodes = [
      ...below(fieldNodes, fragments, "nodes"),
      ...below(below(fieldNodes, fragments, "edges"), fragments, "node"),
    ];
    const fields = below(nodes, fragments).map(({ name }) => name.value);
    const computes = fields.some((field) => own(computed, field));
    if (computes && !computedFrom) return undefined;
    const columns = fields.flatMap((field) => [field, `${field}Id`]).filter((name) => columnOf(table, name));
    return [...new Set(["id", ...columns, ...((computes && computedFrom) || [])])];
  });
}
