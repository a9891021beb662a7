import { z } from "zod";
import { parameter } from "../../kit/rest/operation.js";
import { removeBoards, requireBoard, visibleBoards, type Board } from "../agile/boards.js";
import { renderEpic } from "../agile/issues.js";
import { fail, failField } from "../errors.js";
import { findPage, prepareSearch } from "../jql/search.js";
import { among, column } from "../jql/sql.js";
import { contains, ordered, pageOf, paging, type PageQuery } from "../paging.js";
import { may } from "../permissions.js";
import { renderProject, renderSprint, statusId, type Shown } from "../render.js";
import { nextId, projectOf, requireProject, typesAt, type Session } from "../session.js";
import type { Project } from "../tables.js";
import { RANK, STORY_POINTS } from "../vocabulary.js";
import { requireFilter } from "./filters.js";
import { agile, idText, name } from "./operation.js";
import { versionInFull, versionsOf } from "./versions.js";

const { text, flag, commaList } = parameter;
const STATES = ["closed", "active", "future"];
const MOST_EPICS = 5000;

const selfOf = ({ base }: Session, { id }: Pick<Board, "id">): string => `${base}/rest/agile/1.0/board/${id}`;

function renderBoard(session: Session, board: Omit<Board, "jql">): Shown {
  const project = board.project === null ? undefined : projectOf(session, board.project);
  const title = project && `${project.name} (${project.key})`;
  const location = project && {
    ...{ projectId: Number(project.id), projectKey: project.key, projectName: project.name },
    ...{ projectTypeKey: project.type, displayName: title, name: title },
  };
  return {
    id: Number(board.id),
    self: selfOf(session, board),
    name: board.name,
    type: board.type,
    location,
    isPrivate: false,
  };
}

function agilePage<Item>(items: readonly Item[], query: PageQuery, show: (item: Item) => unknown): object {
  const page = pageOf(items, query, 50, 50);
  return { ...page, values: page.values.map(show) };
}

const projectsOf = (session: Session, { project }: Board): readonly Project[] =>
  project ? [projectOf(session, project)] : session.projects;

export const boardOperations = [
  agile({
    name: "agile.board.getAllBoards",
    route: "GET /board",
    query: {
      ...paging,
      type: commaList,
      name: text,
      projectKeyOrId: text,
      projectLocation: text,
      filterId: text,
      orderBy: text,
    },
    ignores: ["includePrivate"],
    async run({ query }, session) {
      const named = query.projectKeyOrId || query.projectLocation;
      const project = named && requireProject(session, named).key;
      const found = (await visibleBoards(session)).filter(
        (board) =>
          (query.type.length === 0 || query.type.includes(board.type)) &&
          contains(board.name, query.name) &&
          (!project || board.project === project) &&
          (!query.filterId || board.filter_id === query.filterId),
      );
      const sorted = ordered(found, query.orderBy, {
        id: (board) => Number(board.id),
        name: (board) => board.name.toLowerCase(),
      });
      return agilePage(sorted, query, (board) => renderBoard(session, board));
    },
  }),
  agile({
    name: "agile.board.getBoard",
    route: "GET /board/{boardId}",
    run: async ({ params }, session) => renderBoard(session, await requireBoard(session, params.boardId)),
  }),
  agile({
    name: "agile.board.createBoard",
    route: "POST /board",
    body: z.object({
      name: name.nullish(),
      type: z.enum(["scrum", "kanban"]),
      filterId: idText,
      location: z.object({ projectKeyOrId: idText.nullish() }).nullish(),
    }),
    status: 201,
    async run({ body }, session) {
      const named = body.location?.projectKeyOrId;
      const board = {
        id: await nextId(session),
        name: body.name || failField("name", "Board name must not be empty."),
        type: body.type,
        project: named ? requireProject(session, named).key : null,
        filter_id: (await requireFilter(session, body.filterId)).id,
      };
      await session.db.insertInto("boards").values(board).execute();
      return renderBoard(session, board);
    },
  }),
  agile({
    name: "agile.board.deleteBoard",
    route: "DELETE /board/{boardId}",
    async run({ params }, session) {
      const board = await requireBoard(session, params.boardId);
      const isOwn = (await requireFilter(session, board.filter_id)).owner_id === session.user.account_id;
      const administers = board.project
        ? may(session, "administer", projectOf(session, board.project))
        : session.user.is_admin;
      if (!isOwn && !administers) fail(403, "You do not have permission to delete this board.");
      await removeBoards(session, [board.id]);
    },
  }),
  agile({
    name: "agile.board.getConfiguration",
    route: "GET /board/{boardId}/configuration",
    differences: "There is a column for each status",
    async run({ params }, session) {
      const board = await requireBoard(session, params.boardId);
      const [project] = board.project ? projectsOf(session, board) : [];
      const columns = [...new Set(projectsOf(session, board).flatMap(({ statuses }) => statuses))].map((status) => {
        const id = statusId(session, status);
        return { name: status, statuses: [{ id, self: `${session.api}/status/${id}` }] };
      });
      return {
        ...{
          id: Number(board.id),
          name: board.name,
          type: board.type,
          self: `${selfOf(session, board)}/configuration`,
        },
        location: project && { type: "project", key: project.key, id: project.id, name: project.name },
        filter: { id: board.filter_id, self: `${session.api}/filter/${board.filter_id}` },
        columnConfig: { columns, constraintType: "none" },
        estimation:
          board.type === "scrum"
            ? { type: "field", field: { fieldId: STORY_POINTS, displayName: "Story Points" } }
            : undefined,
        ranking: { rankCustomFieldId: Number(RANK.replace("customfield_", "")) },
      };
    },
  }),
  agile({
    name: "agile.board.getAllSprints",
    route: "GET /board/{boardId}/sprint",
    query: { ...paging, state: commaList },
    async run({ params, query }, session) {
      const board = await requireBoard(session, params.boardId);
      if (board.type !== "scrum") fail(400, "The board does not support sprints");
      const states = query.state.map((state) => state.toLowerCase());
      if (!states.every((state) => STATES.includes(state)))
        fail(400, "The state must be one of future, active and closed.");
      const found = (await session.sprints()).filter(
        ({ board_id, state }) => board_id === board.id && (states.length === 0 || states.includes(state)),
      );
      const sorted = ordered(found, undefined, {
        place: (one) => `${STATES.indexOf(one.state)} ${one.start_at ?? "~"} ${one.created_at}`,
      });
      return agilePage(sorted, query, (sprint) => renderSprint(session, sprint));
    },
  }),
  agile({
    name: "agile.board.getEpics",
    route: "GET /board/{boardId}/epic",
    query: { ...paging, done: flag },
    async run({ params, query }, session) {
      const { jql } = await requireBoard(session, params.boardId);
      const search = await prepareSearch(session, [jql, "ORDER BY Rank"], [among(column("type"), typesAt(session, 1))]);
      const epics = (await findPage(session, search, MOST_EPICS, {})).issues.map((epic) => renderEpic(session, epic));
      return agilePage(
        epics.filter(({ done }) => done === (query.done ?? done)),
        query,
        (epic) => epic,
      );
    },
  }),
  agile({
    name: "agile.board.getProjects",
    route: "GET /board/{boardId}/project",
    query: paging,
    run: async ({ params, query }, session) =>
      agilePage(projectsOf(session, await requireBoard(session, params.boardId)), query, (project) =>
        renderProject(session, project),
      ),
  }),
  agile({
    name: "agile.board.getAllVersions",
    route: "GET /board/{boardId}/version",
    query: { ...paging, released: flag },
    async run({ params, query }, session) {
      const projects = projectsOf(session, await requireBoard(session, params.boardId));
      const all = (await Promise.all(projects.map(({ key }) => versionsOf(session, key)))).flat();
      const found = all.filter(({ is_released }) => is_released === (query.released ?? is_released));
      return agilePage(found, query, (version) => ({ ...versionInFull(session, version), id: Number(version.id) }));
    },
  }),
];
