import { isDeepStrictEqual } from "node:util";
import { categoryOf, type Session } from "../session.js";
import { tables, type Issue } from "../tables.js";
import { changesBetween, record, type Item } from "./history.js";

type Column = keyof Issue;

const COLUMNS = Object.keys(tables.issues.columns) as Column[];

export interface Saving {
  /** The columns that Jira changed by itself, which nobody should have to expect. */
  readonly automatic?: readonly Column[];
  /** For the changelog, besides what the columns show. */
  readonly items?: readonly Item[];
}

/** Writes what differs, and the changelog. An edit that changes nothing leaves no trace. */
export async function saveIssue(session: Session, before: Issue, edited: Issue, saving: Saving = {}): Promise<Issue> {
  const { automatic = [], items = [] } = saving;
  const differing = (issue: Issue): Column[] => COLUMNS.filter((name) => !isDeepStrictEqual(before[name], issue[name]));
  if (items.length === 0 && differing(edited).length === 0) return before;
  const after = { ...edited, updated_at: session.now };
  if (after.resolution !== before.resolution) after.resolved_at = after.resolution === null ? null : session.now;
  if (categoryOf(session, after.status) !== categoryOf(session, before.status)) after.category_changed_at = session.now;

  const changed = differing(after);
  const write = async (db: Session["db"], columns: readonly Column[]): Promise<unknown> =>
    columns.length > 0 &&
    db
      .updateTable("issues")
      .set(Object.fromEntries(columns.map((name) => [name, after[name]])))
      .where("key", "=", before.key)
      .execute();
  const history = [...(await changesBetween(session, before, after)), ...items];
  await Promise.all([
    write(
      session.db,
      changed.filter((name) => !automatic.includes(name)),
    ),
    write(
      session.context.bookkeeping,
      changed.filter((name) => automatic.includes(name)),
    ),
    record(session, after, history),
  ]);
  return after;
}

export async function touch({ db, now }: Session, { key }: Issue): Promise<void> {
  await db.updateTable("issues").set({ updated_at: now }).where("key", "=", key).execute();
}

/** Jira makes whoever creates or comments on an issue a watcher. */
export async function autowatch({ context, user }: Session, { key }: Issue): Promise<void> {
  await context.bookkeeping
    .insertInto("watchers")
    .values({ issue_key: key, account_id: user.account_id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
