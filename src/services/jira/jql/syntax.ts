export interface Value {
  readonly kind: "value";
  readonly text: string;
  readonly isQuoted: boolean;
}

export interface Call {
  readonly kind: "call";
  readonly name: string;
  readonly arguments: readonly string[];
}

export type Item = Value | Call | { readonly kind: "empty" };
export type Operand = Item | { readonly kind: "list"; readonly items: readonly Item[] };

export type Comparison = "<" | "<=" | ">" | ">=";
export type Operator =
  | Comparison
  | ("=" | "!=" | "~" | "!~" | "in" | "not in" | "is" | "is not")
  | ("was" | "was not" | "was in" | "was not in" | "changed");

export interface Predicate {
  readonly name: "after" | "before" | "on" | "during" | "by" | "from" | "to";
  readonly operand: Operand;
}

export interface Term {
  readonly kind: "term";
  readonly field: string;
  readonly operator: Operator;
  /** `changed` has none, which is given as an empty list. */
  readonly operand: Operand;
  readonly predicates: readonly Predicate[];
}

export type Clause =
  | Term
  | { readonly kind: "and" | "or"; readonly clauses: readonly Clause[] }
  | { readonly kind: "not"; readonly clause: Clause };

export interface Query {
  readonly where: Clause | undefined;
  readonly order: readonly { readonly field: string; readonly direction: "asc" | "desc" | undefined }[];
}

export const itemsOf = (operand: Operand): readonly Item[] => (operand.kind === "list" ? operand.items : [operand]);
