import { sql } from "kysely";
import { z } from "zod";
import { ApiError } from "../../kit/errors.js";
import { pageSize } from "../../kit/paging.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail, failJql } from "../errors.js";
import { fieldsOf, selectFields } from "../fields/list.js";
import { describeFields, renderIssues } from "../issues/render.js";
import { countIssues, findPage, prepareSearch, type Search } from "../jql/search.js";
import { among, column } from "../jql/sql.js";
import type { Session } from "../session.js";
import { idText, platform, READ, whole, words } from "./operation.js";

const MOST_IDS = 5000;
const MOST_WITH_FIELDS = 100;
const ignores = ["fieldsByKeys", "failFast", "reconcileIssues"];

interface Asked {
  readonly jql?: string | null | undefined;
  readonly nextPageToken?: string | null | undefined;
  readonly maxResults?: number | null | undefined;
  readonly fields: readonly string[];
  readonly expand: readonly string[];
  readonly properties: readonly string[];
}

async function bounded(session: Session, jql: string | null | undefined): Promise<Search> {
  const search = await prepareSearch(session, [jql ?? ""]);
  return search.isBounded
    ? search
    : failJql("Unbounded JQL queries are not allowed here. Please add a search restriction to your query.");
}

async function search(session: Session, asked: Asked): Promise<object> {
  if ((asked.maxResults ?? 1) < 1) fail(400, "The max results parameter has to be between 1 and 5,000.");
  const showing = { ...asked, fields: selectFields(session, asked.fields, "id") };
  const isBare = showing.fields.length + asked.expand.length + asked.properties.length === 0;
  const size = pageSize(asked.maxResults ?? undefined, 50, isBare ? MOST_IDS : MOST_WITH_FIELDS);
  const { issues, nextPageToken } = await findPage(session, await bounded(session, asked.jql), size, {
    token: asked.nextPageToken,
  });
  const isIdAlone = isBare && asked.fields.every((name) => name === "id");
  return {
    issues: isIdAlone ? issues.map(({ id }) => ({ id })) : await renderIssues(session, issues, showing),
    ...describeFields(showing),
    nextPageToken,
    isLast: nextPageToken === undefined,
  };
}

const removed = (name: string, route: string): ReturnType<typeof platform> =>
  platform({
    name,
    route,
    scopes: [],
    differences: "Answers 410, as Jira does",
    run: async () =>
      fail(
        410,
        "The requested API has been removed. Please migrate to the /rest/api/3/search/jql API. A full migration guideline is available at https://developer.atlassian.com/changelog/#CHANGE-2046",
      ),
  });

/** The message of a query's fault, in place of the throw. */
async function orErrors<Result>(work: () => Promise<Result>): Promise<{ result?: Result; errors: string[] }> {
  try {
    return { result: await work(), errors: [] };
  } catch (error) {
    if (error instanceof ApiError && !error.gap) return { errors: [error.message] };
    throw error;
  }
}

export const searchOperations = [
  platform({
    name: "issueSearch.searchAndReconsileIssuesUsingJql",
    route: "GET /search/jql",
    query: {
      ...{ jql: parameter.text, nextPageToken: parameter.text, maxResults: parameter.integer },
      ...{ fields: parameter.commaList, expand: parameter.commaList, properties: parameter.commaList },
    },
    ignores,
    differences: "A write is found at once",
    run: ({ query }, session) => search(session, query),
  }),
  platform({
    name: "issueSearch.searchAndReconsileIssuesUsingJqlPost",
    route: "POST /search/jql",
    scopes: READ,
    body: z.strictObject({
      ...{ jql: z.string().nullish(), nextPageToken: z.string().nullish(), maxResults: whole.nullish() },
      ...{ fields: words, expand: words, properties: words },
      ...{
        fieldsByKeys: z.unknown().optional(),
        failFast: z.unknown().optional(),
        reconcileIssues: z.unknown().optional(),
      },
    }),
    run: ({ body }, session) => search(session, body),
  }),
  platform({
    name: "issueSearch.countIssues",
    route: "POST /search/approximate-count",
    scopes: READ,
    body: z.object({ jql: z.string().nullish() }),
    differences: "The count is exact",
    run: async ({ body }, session) => ({ count: await countIssues(session, await bounded(session, body.jql)) }),
  }),
  removed("issueSearch.searchForIssuesUsingJql", "GET /search"),
  removed("issueSearch.searchForIssuesUsingJqlPost", "POST /search"),
  removed("issueSearch.searchForIssuesIds", "POST /search/id"),
  platform({
    name: "issueSearch.matchIssues",
    route: "POST /jql/match",
    scopes: READ,
    body: z.object({ issueIds: z.array(idText).max(1000), jqls: z.array(z.string()).max(10) }),
    async run({ body }, session) {
      const matches = [];
      for (const jql of body.jqls) {
        const { result, errors } = await orErrors(() =>
          prepareSearch(session, [jql], [among(column("id"), body.issueIds)]),
        );
        const { issues = [] } = result ? await findPage(session, result, 1000, {}) : {};
        matches.push({ matchedIssues: issues.map(({ id }) => Number(id)), errors });
      }
      return { matches };
    },
  }),
  platform({
    name: "issueSearch.getIssuePickerResource",
    route: "GET /issue/picker",
    query: { query: parameter.text, currentJQL: parameter.text, currentIssueKey: parameter.text },
    ignores: ["showSubTasks", "showSubTaskParent"],
    differences: "Searches all issues, as no history of views is kept",
    async run({ query: { query = "", currentJQL = "", currentIssueKey = "" } }, session) {
      const fits = sql`(i.key <> ${currentIssueKey} and strpos(lower(i.key || ' ' || i.summary), lower(${query} collate "C")) > 0)`;
      const found = await findPage(session, await prepareSearch(session, [currentJQL], [fits]), 20, {});
      const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      const issues = found.issues.map(({ id, key, summary }) => ({
        id: Number(id),
        key,
        keyHtml: key,
        summary: escaped(summary),
        summaryText: summary,
      }));
      return { sections: [{ label: "Current Search", id: "cs", issues }] };
    },
  }),
  platform({
    name: "jql.getAutoComplete",
    route: "GET /jql/autocompletedata",
    differences: "Gives the names of fields alone",
    run: async (_, session) => ({
      visibleFieldNames: fieldsOf(session).flatMap(({ name, clauseNames: [first], schema }) =>
        first ? { value: schema.custom ? `"${name}"` : first, displayName: name, cfid: schema.custom && first } : [],
      ),
      visibleFunctionNames: [],
      jqlReservedWords: [],
    }),
  }),
];
