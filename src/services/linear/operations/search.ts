// Search by words. Linear also searches by meaning, which the replica cannot.
import { invalidArgument, refused } from "../errors.js";
import type { Args } from "../model/entity.js";
import { check, referred, upTo } from "../model/inputs.js";
import { list, names, type Operation, type Operations } from "../model/operation.js";
import { orderOf, type SortKey } from "../model/order.js";
import { listCondition, PAGE_ARGUMENTS, readPage, type PageRequest } from "../model/pages.js";
import { allOf, anyOf, type RowSql } from "../model/statement.js";
import { lowerCase, lowerCaseSql, withoutVariantsSql } from "../model/text.js";
import type { Session } from "../session.js";

interface Searched {
  readonly table: "issues" | "projects" | "documents";
  readonly title: string;
  readonly body: readonly string[];
  /** The column that a whole term may equal, and the column of comments that refers to the row. */
  readonly key: string;
  readonly commentColumn: string;
  inTeam(row: string, teamId: string): string;
}

const ISSUES: Searched = {
  table: "issues",
  title: "title",
  body: ["description"],
  key: "identifier",
  commentColumn: "issueId",
  inTeam: (row, teamId) => `${row}."teamId" = ${teamId}`,
};

const PROJECTS: Searched = {
  table: "projects",
  title: "name",
  body: ["description", "content"],
  key: "slugId",
  commentColumn: "projectId",
  inTeam: (row, teamId) => `${row}."teamIds" ? ${teamId}`,
};

const DOCUMENTS: Searched = {
  table: "documents",
  title: "title",
  body: ["content"],
  key: "slugId",
  commentColumn: "documentId",
  inTeam: (row, teamId) => `(${row}."teamId" = ${teamId}
    OR ${row}."projectId" IN (SELECT id FROM projects WHERE "teamIds" ? ${teamId})
    OR ${row}."issueId" IN (SELECT id FROM issues WHERE "teamId" = ${teamId})
    OR ${row}."cycleId" IN (SELECT id FROM cycles WHERE "teamId" = ${teamId}))`,
};

const MAX_WORDS = 24;
const COMMON_WORDS = new Set(names("a an and are as at be by for from in is it of on or that the to with"));

/** The words of a term without their endings, so that "crashes" finds "crashing". An identifier is one word. */
function stemsOf(term: string): string[] {
  const words = lowerCase(term).match(/[a-z0-9]+-\d+\b|[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*/gu) ?? [];
  const telling = words.filter((word) => !COMMON_WORDS.has(word));
  const stems = (telling.length > 0 ? telling : words).map((word) =>
    word.replace(/(?<=[a-z]{2}[^aeiou])ie[sd]$/, "y").replace(/(?<=[a-z]{4})(ing|ed|es)$|(?<=[a-z]{2}[^s])s$/, ""),
  );
  return stems.length > 0 ? [...new Set(stems)].slice(0, MAX_WORDS) : [lowerCase(term)];
}

/** Which rows have at least `share` of the term's words, and how well each matches. */
function match(
  searched: Searched,
  term: string,
  share: number,
  withComments: boolean,
): { where: RowSql; score: RowSql } {
  check("term", term, upTo(1024));
  const stems = stemsOf(term);
  const has =
    (columns: readonly string[], sought: string): RowSql =>
    (row, statement) => {
      const text = `concat_ws(' ', ${columns.map((column) => `${row}."${column}"`).join(", ")})`;
      // From the start of a word, except in scripts that have no spaces.
      if (/^[a-z0-9]+$/.test(sought)) {
        const start = sought.replace(/(?<=..[^aeiou])y$/, "(y|ie[sd])");
        return `(${withoutVariantsSql(text, sought)} ~* ${statement.value(`\\m${start}`)})`;
      }
      return `(strpos(${lowerCaseSql(text, sought, statement)}, ${statement.value(sought)}) > 0)`;
    };
  const inComments =
    (stem: string): RowSql =>
    (row, statement) =>
      `EXISTS (SELECT FROM comments c
        WHERE c."${searched.commentColumn}" = ${row}.id AND c."archivedAt" IS NULL AND ${has(["body"], stem)("c", statement)})`;
  const isKey: RowSql = (row, statement) => `(lower(${row}."${searched.key}") = ANY(${statement.array(stems)}))`;

  return {
    where(row, statement) {
      const found = stems.map((stem) =>
        anyOf(
          has([searched.title, ...searched.body], stem)(row, statement),
          withComments && inComments(stem)(row, statement),
        ),
      );
      return anyOf(isKey(row, statement), `${found.join("::int + ")}::int >= ${Math.ceil(stems.length * share)}`);
    },
    score(row, statement) {
      const weighted: [number, RowSql][] = [
        [1000, isKey],
        [100, has([searched.title], lowerCase(term))],
        ...stems.map((stem): [number, RowSql] => [10, has([searched.title], stem)]),
        ...stems.map((stem): [number, RowSql] => [3, has(searched.body, stem)]),
      ];
      return `(${weighted.map(([weight, test]) => `${weight} * ${test(row, statement)}::int`).join(" + ")})`;
    },
  };
}

/** Of the rows that may have one of the term's words. A stem's last y may have become "ies". */
function likelyIds(
  { context }: Session,
  { table, title, body, key }: Searched,
  term: string,
): Promise<string[] | undefined> {
  const longestRun = (stem: string): string =>
    (stem.replace(/y$/, "").match(/[a-z0-9]+/g) ?? [""]).reduce((one, other) =>
      other.length > one.length ? other : one,
    );
  return context.likelyRows({
    table,
    columns: [title, ...body, key],
    pieces: stemsOf(term).map(longestRun),
    need: "any",
  });
}

async function countOf({ read }: Session, request: PageRequest): Promise<number | undefined> {
  const statement = read.statement();
  const sql = `SELECT count(*) FROM ${request.table} t WHERE ${listCondition(request, "t", statement)}`;
  return (await read.query<{ count: number }>(statement, sql))[0]?.count;
}

const NO_ARCHIVE = { archive: "[]", totalCount: 0, databaseVersion: 1, includesDependencies: [] };

function searches(searched: Searched): Operation {
  const { table } = searched;
  return {
    takes: [...PAGE_ARGUMENTS, "includeComments", "teamId"],
    async run(args, session, columns) {
      const term = (args.term as string).trim();
      if (!term) throw invalidArgument("term", "should not be empty");
      const team = args.teamId == null ? undefined : await referred(session, "teams", "teamId", args.teamId as string);
      const { where, score } = match(searched, term, 0.5, args.includeComments === true);
      const likely = args.includeComments === true ? undefined : await likelyIds(session, searched, term);
      const relevance: SortKey[] = args.orderBy
        ? []
        : [{ name: "relevance", kind: "integer", sql: score, descending: true }];
      const request: PageRequest = {
        table,
        args,
        columns: columns(table),
        keys: [...relevance, ...orderOf(table, args)],
        where: (row, statement) =>
          allOf(
            likely && `${row}.id = ANY(${statement.array(likely)})`,
            where(row, statement),
            team && searched.inTeam(row, statement.value(team.id)),
          ),
      };
      const page = await readPage(session.read, request);
      return Object.assign(page, { archivePayload: NO_ARCHIVE, totalCount: () => countOf(session, request) });
    },
  };
}

const withEveryWord = ({ query }: Args): RowSql => match(ISSUES, ((query ?? "") as string).trim(), 1, false).where;
const everyWordSearch = list("issues", withEveryWord, "query");

export const queries: Operations = {
  searchIssues: searches(ISSUES),
  searchProjects: searches(PROJECTS),
  searchDocuments: searches(DOCUMENTS),
  issueSearch: {
    takes: everyWordSearch.takes,
    run(args, session, columns) {
      if (!session.tolerates("Linear has withdrawn this field; use searchIssues"))
        throw refused("deprecated", "This endpoint is deprecated.");
      return everyWordSearch.run(args, session, columns);
    },
  },
};
