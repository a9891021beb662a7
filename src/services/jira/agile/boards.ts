import { isAmong } from "../../kit/lists.js";
import { fail } from "../errors.js";
import { visibleFilters } from "../filters.js";
import { may } from "../permissions.js";
import { findProject, nextId, projectOf, type Session } from "../session.js";
import type { JiraRow, Sprint } from "../tables.js";
import { byId } from "../vocabulary.js";

export type Board = JiraRow<"boards"> & { readonly jql: string };

/** Whoever may see a board's filter and project may see the board. */
export async function visibleBoards(session: Session): Promise<Board[]> {
  const [boards, filters] = await Promise.all([
    session.db.selectFrom("boards").selectAll().execute(),
    visibleFilters(session),
  ]);
  return boards.sort(byId).flatMap((board) => {
    const filter = filters.find(({ id }) => id === board.filter_id);
    return filter && (board.project === null || findProject(session, board.project))
      ? { ...board, jql: filter.jql }
      : [];
  });
}

export async function requireBoard(session: Session, id: string): Promise<Board> {
  const board = (await visibleBoards(session)).find((one) => one.id === id);
  return (
    board ??
    fail(
      404,
      "The requested board cannot be viewed because it either does not exist or you do not have permission to view it.",
    )
  );
}

export async function requireSprint(session: Session, id: string): Promise<[Sprint, Board | undefined]> {
  const [sprints, boards] = await Promise.all([session.sprints(), visibleBoards(session)]);
  const sprint = sprints.find((one) => one.id === id);
  const board = boards.find((one) => one.id === sprint?.board_id);
  if (sprint && (board || sprint.board_id === null)) return [sprint, board];
  return fail(404, "We could not find the sprint, or you do not have permission to view it.");
}

export function requireManager(session: Session, board: Board | undefined): void {
  if (board?.project && !may(session, "work", projectOf(session, board.project))) {
    fail(403, "You do not have permission to manage the sprints of this board.");
  }
}

/** The board that a project's template comes with. */
export async function createBoard(session: Session, project: string, type: string): Promise<void> {
  const { bookkeeping } = session.context;
  const [name, filter_id, id] = [`${project} board`, await nextId(session), await nextId(session)];
  const filter = {
    name: `Filter for ${name}`,
    jql: `project = "${project}" ORDER BY Rank ASC`,
    shared_with: [`project:${project}`],
  };
  await bookkeeping
    .insertInto("filters")
    .values({ id: filter_id, owner_id: session.user.account_id, ...filter })
    .execute();
  await bookkeeping.insertInto("boards").values({ id, name, type, project, filter_id }).execute();
}

/** Sprints outlive their board. */
export async function removeBoards({ db, context }: Session, ids: readonly string[]): Promise<void> {
  await context.bookkeeping.updateTable("sprints").set({ board_id: null }).where(isAmong("board_id", ids)).execute();
  await db.deleteFrom("boards").where(isAmong("id", ids)).execute();
}
