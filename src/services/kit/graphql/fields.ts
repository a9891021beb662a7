import { Kind, type FieldNode, type FragmentDefinitionNode, type SelectionNode } from "graphql/index.js";

/** Has no prototype, so any name may be looked up. */
export type Fragments = Readonly<Record<string, FragmentDefinitionNode>>;

/** The fields among `selections`, through fragments, whatever their type conditions. */
export function fieldsIn(
  selections: readonly SelectionNode[],
  fragments: Fragments,
  included: (selection: SelectionNode) => boolean = () => true,
  seen = new Set<string>(),
): FieldNode[] {
  return selections.filter(included).flatMap((selection) => {
    if (selection.kind === Kind.FIELD) return [selection];
    if (selection.kind === Kind.INLINE_FRAGMENT)
      return fieldsIn(selection.selectionSet.selections, fragments, included, seen);
    const name = selection.name.value;
    if (seen.has(name)) return [];
    return fieldsIn(fragments[name]?.selectionSet.selections ?? [], fragments, included, seen.add(name));
  });
}
