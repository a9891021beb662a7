// Makes searchable fields of the common kinds.
import { sql } from "kysely";
import { failJql } from "../errors.js";
import { audiencesOf } from "../permissions.js";
import type { Session } from "../session.js";
import { sameName } from "../vocabulary.js";
import type { Choice, Scale, SortKey, Text } from "./searchable.js";
import { allOf, among, textArray, type Sql } from "./sql.js";
import { matchesText } from "./words.js";

export interface Named {
  /** As it is stored. */
  readonly value: string;
  /** Its id, its name, and whatever else a query may call it. */
  readonly names: readonly string[];
}

export function failValue(word: string, field: string): never {
  if (/^\d+$/.test(word)) failJql(`A value with ID '${word}' does not exist for the field '${field}'.`);
  return failJql(`The value '${word}' does not exist for the field '${field}'.`);
}

export function lookUp(options: readonly Named[], words: readonly string[], field: string): string[] {
  return [...new Set(words)].flatMap((word) => {
    const found = options.filter(({ names }) => names.some((name) => sameName(name, word)));
    return found.length > 0 ? found.map(({ value }) => value) : failValue(word, field);
  });
}

export const byWords = (expression: Sql): SortKey[] => [
  { expression: sql`lower(left(${expression}, 100)) collate "C"`, type: "text", isNullable: true },
];

export const byPlace = (expression: Sql, order: readonly string[]): SortKey[] => [
  { expression: sql`array_position(${textArray(order)}, ${expression})::bigint`, type: "bigint", isNullable: true },
];

type Holding = Pick<Choice, "kind" | "holdsAny" | "isEmpty">;

export const single = (expression: Sql, isNullable = true): Holding => ({
  kind: "choice",
  holdsAny: (values) => among(expression, values),
  isEmpty: isNullable ? sql`${expression} is null` : undefined,
});

/** `list` is a JSON array, each member `v` of which is compared as `member`. */
export const several = (list: Sql, member: Sql = sql`v`): Holding & Pick<Choice, "sort"> => ({
  kind: "choice",
  holdsAny: (values) => sql`exists (select from jsonb_array_elements_text(${list}) v where ${among(member, values)})`,
  isEmpty: sql`coalesce(${list}, '[]') = '[]'`,
  sort: byWords(sql`${list} ->> 0`),
});

/** The rows of a table that belong to the issue, as `x`. */
export function hanging(
  table: string,
  member: Sql,
  conditions: readonly Sql[] = [],
): Holding & { some(test: Sql): Sql } {
  const some = (test: Sql): Sql =>
    sql`exists (select from ${sql.table(table)} x where x.issue_key = i.key and ${allOf([...conditions, test])})`;
  return {
    kind: "choice",
    some,
    holdsAny: (values) => some(among(member, values)),
    isEmpty: sql`not ${some(sql`true`)}`,
  };
}

/** Whether the caller may read the comment or worklog `x`. */
export function isReadable(session: Session): Sql {
  const audiences = session.projects.flatMap((project) =>
    audiencesOf(session, project).map((name) => `${project.key} ${name}`),
  );
  return sql`(x.restricted_to is null or ${among(sql`i.project || ' ' || x.restricted_to`, audiences)})`;
}

/** Words that name nobody find nothing, and are no fault. */
export function ofUsers(session: Session, holding: Holding): Choice {
  async function resolve(words: readonly string[]): Promise<string[]> {
    const folded = words.map(asciiLower);
    const { rows } = await sql<{ account_id: string }>`
      select account_id from users
      where ${among(sql`account_id`, words)} or ${among(sql`lower(name)`, folded)} or ${among(sql`lower(email)`, folded)}
      order by account_id`.execute(session.db);
    return rows.map(({ account_id }) => account_id);
  }
  return { ...holding, domain: "user", resolve };
}

export const user = (session: Session, id: Sql): Choice => ({
  ...ofUsers(session, single(id)),
  sort: byWords(sql`(select name from users where account_id = ${id})`),
});

/** As Postgres's `lower` is on stored text. */
export const asciiLower = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export const labels = (list: Sql): Choice => ({
  ...several(list, sql`lower(v collate "C")`),
  resolve: (words) => words.map(asciiLower),
});

const SORT_TYPES = { time: "timestamptz", date: "date", number: "float8", duration: "float8" } as const;

export function scale(kind: Scale["kind"], expression: Sql, isNullable = true): Scale {
  const sort = [{ expression, type: SORT_TYPES[kind], isNullable }];
  return {
    kind,
    expression,
    isEmpty: isNullable ? sql`${expression} is null` : undefined,
    sort,
    sortsDescending: true,
  };
}

export const text = (expression: Sql): Text => ({
  kind: "text",
  matches: (query) => matchesText(sql`(${expression} collate "C")`, query),
  isEmpty: sql`${expression} is null`,
  sort: byWords(expression),
});
