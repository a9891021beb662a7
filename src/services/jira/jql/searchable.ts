// What a field must tell the compiler.
import type { Session } from "../session.js";
import type { Sql } from "./sql.js";
import type { Comparison } from "./syntax.js";
import type { TextQuery } from "./words.js";

export interface SortKey {
  readonly expression: Sql;
  readonly type: "text" | "float8" | "bigint" | "timestamptz" | "date";
  readonly isNullable?: boolean;
  /** Conditions that part all issues by this key's few values. An index then orders each part by the next key. */
  readonly parts?: readonly Sql[];
}

interface Common {
  /** Left out if the field always has a value. */
  readonly isEmpty?: Sql | undefined;
  readonly sort?: readonly SortKey[];
  readonly sortsDescending?: boolean;
}

/** What a function gives. It may stand only where the field is of that kind. */
export type Domain = "user" | "issue" | "project" | "type" | "sprint" | "version" | "component";

/** A field that holds one or more of a set of things. */
export interface Choice extends Common {
  readonly kind: "choice";
  readonly domain?: Domain;
  /** The stored values that a query's words name, with null for "none". Throws for a word that Jira refuses. */
  resolve(words: readonly string[], field: string): (string | null)[] | Promise<(string | null)[]>;
  holdsAny(values: readonly string[]): Sql | Promise<Sql>;
  compare?(operator: Comparison, word: string, field: string): Sql;
  /** For `WAS` and `CHANGED`: its id in the changelog, and a query of its present `value`s. */
  readonly history?: { readonly fieldId: string; readonly present: Sql; side(side: "from" | "to"): Sql };
}

export interface Scale extends Common {
  readonly kind: "time" | "date" | "number" | "duration";
  readonly expression: Sql;
}

export interface Text extends Common {
  readonly kind: "text";
  /** The column, if that is all that it searches. */
  readonly column?: string;
  matches(query: TextQuery): Sql;
}

/** Searched by `IS EMPTY` alone. */
export interface Presence extends Common {
  readonly kind: "presence";
}

export type Searchable = Choice | Scale | Text | Presence;
export type FieldMaker = (session: Session) => Searchable;
