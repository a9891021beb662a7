// Lists of issues. Each is served twice: by offset under /rest/agile, and by token under /rest/software.
import { sql } from "kysely";
import { pageSize } from "../../kit/paging.js";
import { parameter, type RestOperation } from "../../kit/rest/operation.js";
import { requireBoard, requireSprint } from "../agile/boards.js";
import { agileShowing } from "../agile/issues.js";
import { describeFields, renderIssues } from "../issues/render.js";
import { countIssues, findPage, prepareSearch, type Search } from "../jql/search.js";
import { among, column, type Sql } from "../jql/sql.js";
import { paging } from "../paging.js";
import { statusesIn, typesAt, type Session } from "../session.js";
import { requireEpic } from "./epics.js";
import { operation } from "./operation.js";

type Params = Readonly<Record<string, string>>;
/** What a list holds, in JQL or SQL, besides what its board's filter says. */
type Scope = (session: Session, params: Params) => Promise<(string | Sql)[]>;

const asking = {
  jql: parameter.text,
  fields: parameter.commaList,
  expand: parameter.commaList,
  maxResults: parameter.integer,
};
const ignores = ["validateQuery", "reconcileIssues"];

const ofLevel = (session: Session, level: number): Sql => among(column("type"), typesAt(session, level));

const backlog: Scope = async (session) => [
  ofLevel(session, 0),
  sql`not (${among(column("status"), statusesIn(session, "done"))})`,
  sql`not exists (select from sprints s where s.id = i.sprint_id and s.state <> 'closed')`,
];
const inSprint: Scope = async (session, { sprintId }) => [
  `sprint = ${(await requireSprint(session, sprintId!))[0].id}`,
];
const inEpic: Scope = async (session, { epicId, epicIdOrKey }) => [
  sql`i.parent_key = ${(await requireEpic(session, epicId ?? epicIdOrKey!)).key}`,
];
const inNoEpic: Scope = async (session) => [ofLevel(session, 0), sql`i.parent_key is null`];
const onBoard: Scope = async () => [];

async function searchOf(session: Session, scope: Scope, params: Params, jql = ""): Promise<Search> {
  const board = params.boardId === undefined ? [] : [(await requireBoard(session, params.boardId)).jql];
  const parts = await scope(session, params);
  const texts = [jql, ...board, ...parts.filter((part) => typeof part === "string"), "ORDER BY Rank ASC"];
  return prepareSearch(
    session,
    texts,
    parts.filter((part) => typeof part !== "string"),
  );
}

function list(name: string, path: string, scope: Scope): RestOperation<Session>[] {
  const byOffset = operation({
    name: `agile.${name}`,
    route: `GET /rest/agile/1.0${path}`,
    query: { ...asking, ...paging },
    ignores: [...ignores, "nextPageToken"],
    async run({ params, query }, session) {
      const search = await searchOf(session, scope, params, query.jql);
      const [startAt, maxResults] = [Math.max(0, query.startAt ?? 0), pageSize(query.maxResults, 50, 100)];
      const [{ issues }, total] = await Promise.all([
        findPage(session, search, maxResults, { offset: startAt }),
        countIssues(session, search),
      ]);
      const showing = agileShowing(session, query);
      return {
        expand: "schema,names",
        startAt,
        maxResults,
        total,
        issues: await renderIssues(session, issues, showing),
        ...describeFields(showing),
      };
    },
  });
  const byToken = operation({
    name: `agile.${name}`,
    route: `GET /rest/software/1.0${path}`,
    query: { ...asking, nextPageToken: parameter.text },
    ignores,
    async run({ params, query }, session) {
      const search = await searchOf(session, scope, params, query.jql);
      const { issues, nextPageToken } = await findPage(session, search, pageSize(query.maxResults, 50, 100), {
        token: query.nextPageToken,
      });
      const showing = agileShowing(session, query);
      return {
        issues: await renderIssues(session, issues, showing),
        ...describeFields(showing),
        nextPageToken,
        isLast: !nextPageToken,
      };
    },
  });
  return [byOffset, byToken];
}

const count = (name: string, path: string, scope: Scope): RestOperation<Session> =>
  operation({
    name: `agile.board.${name}`,
    route: `GET /rest/software/1.0/board/{boardId}${path}/approximate-count`,
    query: { jql: parameter.text },
    run: async ({ params, query }, session) => ({
      count: await countIssues(session, await searchOf(session, scope, params, query.jql)),
    }),
  });

export const agileListOperations = [
  ...list("board.getIssuesForBoard", "/board/{boardId}/issue", onBoard),
  ...list("board.getIssuesForBacklog", "/board/{boardId}/backlog", backlog),
  ...list("board.getBoardIssuesForSprint", "/board/{boardId}/sprint/{sprintId}/issue", inSprint),
  ...list("board.getBoardIssuesForEpic", "/board/{boardId}/epic/{epicId}/issue", inEpic),
  ...list("board.getIssuesWithoutEpicForBoard", "/board/{boardId}/epic/none/issue", inNoEpic),
  ...list("sprint.getIssuesForSprint", "/sprint/{sprintId}/issue", inSprint),
  ...list("epic.getIssuesForEpic", "/epic/{epicIdOrKey}/issue", inEpic),
  ...list("epic.getIssuesWithoutEpic", "/epic/none/issue", inNoEpic),
  count("getApproximateIssueCountForBoard", "/issue", onBoard),
  count("getApproximateIssueCountForBacklog", "/backlog", backlog),
];
