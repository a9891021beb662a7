// The fields that lead from an issue to others, and to sprints.
import { sql } from "kysely";
import { failJql } from "../errors.js";
import { findIssues } from "../issues/find.js";
import { typesAt, type Session } from "../session.js";
import { ISSUE_KEY, sameName } from "../vocabulary.js";
import { byWords, lookUp, single } from "./kinds.js";
import type { Choice, SortKey } from "./searchable.js";
import { among, anyOf, column, not, textArray, type Sql } from "./sql.js";

export const BY_KEY: readonly SortKey[] = [
  { expression: column("project"), type: "text" },
  { expression: column("number"), type: "bigint" },
];

const failKey = (word: string, field: string): never =>
  failJql(`The issue key '${word}' for field '${field}' is invalid.`);

const isSeen = ({ projects }: Session, key: Sql): Sql =>
  among(
    sql`split_part(${key}, '-', 1)`,
    projects.map((project) => project.key),
  );

function ofIssues(session: Session, holding: Pick<Choice, "kind" | "holdsAny" | "isEmpty">): Choice {
  async function resolve(words: readonly string[], field: string): Promise<string[]> {
    for (const word of words) if (!/^\d+$/.test(word) && !ISSUE_KEY.test(word.toUpperCase())) failKey(word, field);
    return (await findIssues(session, words)).flatMap((issue) => issue?.key ?? []);
  }
  return { ...holding, domain: "issue", resolve };
}

export const key = (session: Session): Choice => ({
  ...ofIssues(session, single(column("key"), false)),
  sort: BY_KEY,
  compare(operator, word, field) {
    if (/^\d{1,15}$/.test(word)) return sql`i.id::bigint ${sql.raw(operator)} ${word}`;
    const [, project, number] = ISSUE_KEY.exec(word.toUpperCase()) ?? failKey(word, field);
    return sql`(i.project = ${project} and i.number ${sql.raw(operator)} ${number})`;
  },
});

export const parent = (session: Session): Choice => ({
  ...ofIssues(session, single(column("parent_key"))),
  sort: byWords(column("parent_key")),
});

export function epicLink(session: Session): Choice {
  const epic = sql`(case when ${among(column("type"), typesAt(session, 0))} then i.parent_key end)`;
  return { ...ofIssues(session, single(epic)), sort: byWords(epic) };
}

/** An epic itself, its children and their sub-tasks. */
export const parentEpic = (session: Session): Choice =>
  ofIssues(session, {
    kind: "choice",
    holdsAny: (keys) => sql`i.key in (
      select x.key from issues x where ${among(sql`x.key`, keys)} or ${among(sql`x.parent_key`, keys)}
      union all select y.key from issues x join issues y on y.parent_key = x.key where ${among(sql`x.parent_key`, keys)})`,
  });

function links(session: Session): { some(test: (other: Sql, words: Sql) => Sql): Sql; isEmpty: Sql } {
  const some = (test: (other: Sql, words: Sql) => Sql): Sql =>
    anyOf(
      (["from", "to"] as const).map((end) => {
        const other = sql.ref(end === "from" ? "x.to_key" : "x.from_key");
        return sql`exists (select from issue_links x where ${sql.ref(`x.${end}_key`)} = i.key
          and ${isSeen(session, other)} and ${test(other, sql`${end}::text || ' ' || x.type`)})`;
      }),
    );
  return { some, isEmpty: not(some(() => sql`true`)) };
}

export function issueLink(session: Session): Choice {
  const { some, isEmpty } = links(session);
  return ofIssues(session, { kind: "choice", isEmpty, holdsAny: (keys) => some((other) => among(other, keys)) });
}

export function issueLinkType(session: Session): Choice {
  const { some, isEmpty } = links(session);
  const types = session.site.link_types;
  // "blocks" is a direction before it is the name of the type Blocks.
  const isDirection = (name: string): boolean =>
    types.some(({ inward, outward }) => sameName(inward, name) || sameName(outward, name));
  const options = types.flatMap(({ name, inward, outward }) => [
    { value: `from ${name}`, names: isDirection(name) ? [outward] : [outward, name] },
    { value: `to ${name}`, names: isDirection(name) ? [inward] : [inward, name] },
  ]);
  return {
    kind: "choice",
    isEmpty,
    resolve: (words, field) => lookUp(options, words, field),
    holdsAny: (values) => some((_, words) => among(words, values)),
  };
}

/** A sub-task is in its parent's sprints. */
export function sprint(session: Session): Choice {
  const within = (test: Sql): Sql => sql`i.key in (
    select x.key from issues x where ${test}
    union all select y.key from issues x join issues y on y.parent_key = x.key
    where ${test} and ${among(sql`y.type`, typesAt(session, -1))})`;
  return {
    kind: "choice",
    domain: "sprint",
    isEmpty: not(within(sql`(x.sprint_id is not null or x.past_sprint_ids <> '[]')`)),
    sort: [{ expression: sql`i.sprint_id::bigint`, type: "bigint", isNullable: true }],
    async resolve(words) {
      const sprints = await session.sprints();
      return [...new Set(words)].flatMap((word) => {
        const found = sprints.filter(({ id, name }) => id === word || sameName(name, word)).map(({ id }) => id);
        const named = /^\d+$/.test(word) ? `id ${word}` : `name '${word}'`;
        return found.length > 0
          ? found
          : failJql(`Sprint with ${named} does not exist or you do not have permission to view it.`);
      });
    },
    async holdsAny(ids) {
      const closed = (await session.sprints()).flatMap(({ id, state }) =>
        state === "closed" && ids.includes(id) ? id : [],
      );
      const past = closed.length > 0 ? [sql`x.past_sprint_ids ?| ${textArray(closed)}`] : [];
      return within(anyOf([among(sql`x.sprint_id`, ids), ...past]));
    },
  };
}
