// Adds, changes and moves items, under Box's rules for names and owners.
import { sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import { boxError, denied } from "../errors.js";
import { newId } from "../ids.js";
import { LIMITS } from "../limits.js";
import { keyOf, type Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { findItem, isRoot, type Item, locate, mayRemove } from "./find.js";
import { ITEM_TYPES, type ItemRow, type ItemType, KINDS, miniItem } from "./kinds.js";
import { foldName, nameProblem } from "./names.js";
import { foldersFrom, selectContents, selectItems } from "./rows.js";

/** The three tables are written alike, so one's type stands for all. */
export const tableOf = (type: ItemType): "box_files" => KINDS[type].table as "box_files";

export function requireValidName(name: string): void {
  const code = nameProblem(name);
  if (code) throw boxError(400, code, code === "item_name_invalid" ? "Item name invalid" : "Item name too long");
}

export interface Place {
  readonly parent_id: string | null;
  readonly owned_by_id: string;
}

export const placeIn = (folder: ItemRow): Place => ({ parent_id: folder.id, owned_by_id: folder.owned_by_id });

/** `item` is what wants the name; it has an id if it exists already. */
export async function requireFreeName(
  session: Session,
  { parent_id, owned_by_id }: Place,
  item: { type: ItemType; name: string; id?: string },
): Promise<void> {
  // The tables fold case in ASCII only, so SQL narrows the search and the exact test comes after.
  const pattern = item.name.replace(/[^ -$&-~]/gu, "_").replaceAll("\\", "_");
  const similar = await selectItems(
    session,
    () => sql`parent_id = ${parent_id} and item_status = 'active' and name ilike ${pattern}
      and (parent_id <> '0' or owned_by_id = ${owned_by_id})`,
  );
  const clash = similar.find(
    (other) => foldName(other.name) === foldName(item.name) && keyOf(other) !== keyOf({ id: "", ...item }),
  );
  if (!clash) return;
  const conflicts = item.type === "folder" ? [miniItem(clash)] : miniItem(clash);
  throw boxError(409, "item_name_in_use", "Item with the same name already exists", { conflicts });
}

/** The folder that a new item is to go in, once its name is known to be good there. */
export async function findRoom(session: Session, folderId: string, type: ItemType, name: string): Promise<Item> {
  if (type !== "web_link") requireValidName(name);
  const folder = await findItem(session, "folder", folderId, "upload");
  await requireFreeName(session, placeIn(folder), { type, name });
  return folder;
}

/** Whether `item`, with all that it holds, may go into `folder`. */
export async function requireFit(session: Session, folder: Item, item?: ItemRow): Promise<void> {
  if (item && item.type !== "folder") return;
  if (item && [...folder.ancestors, folder].some(({ id }) => id === item.id)) {
    throw boxError(400, "cyclical_folder_structure", "Folder move creates cyclical folder structure");
  }
  const below = item ? (await foldersFrom(item.id, { withTrash: true }).execute(session.db)).rows : [];
  const height = below.reduce((most, { depth }) => Math.max(most, depth), 0);
  if (folder.ancestors.length + 2 + height <= LIMITS.folderDepth) return;
  throw boxError(400, "bad_request", `Folders may nest ${LIMITS.folderDepth} deep at most`);
}

/** The columns that every new item starts with. Whoever owns the folder owns the item. */
export function newItem<Type extends ItemType>(
  { context, user, now }: Session,
  type: Type,
  name: string,
  place: Place,
): NewItem<Type> {
  return {
    id: newId(context.ids),
    type,
    name,
    ...place,
    description: null,
    item_status: "active",
    tags: [],
    collections: [],
    shared_link: null,
    created_by_id: user.id,
    modified_by_id: user.id,
    etag: "0",
    sequence_id: "0",
    created_at: now,
    modified_at: now,
    content_created_at: now,
    content_modified_at: now,
    trashed_at: null,
    purged_at: null,
  };
}

type NewItem<Type> = { type: Type } & Omit<Pick<ItemRow, keyof BoxRow<"box_web_links">>, "type" | "url">;

export async function located(session: Session, row: Partial<ItemRow>): Promise<Item> {
  return (await locate(session, [row as ItemRow]))[0]!;
}

/** Writes `changes` as a new state of the item, with the next etag. */
export async function changeItem(
  session: Session,
  item: Item,
  changes: Partial<ItemRow> & { text?: string | null },
): Promise<Item> {
  const next = String((Number.parseInt(item.sequence_id ?? "") || 0) + 1);
  const etag = next === item.etag ? `${next}0` : next;
  const all = { ...changes, etag, sequence_id: next, modified_at: session.now, modified_by_id: session.user.id };
  await session.db.updateTable(tableOf(item.type)).set(all).where("id", "=", item.id).execute();
  if (item.type === "folder") session.folders.clear();
  return located(session, { ...item, ...all });
}

/** Gives an item and all that it holds to another owner, as follows from a move or a transfer. */
export async function passOwnership(session: Session, item: ItemRow, ownerId: string): Promise<void> {
  const all = [item, ...(await selectContents(session, item, { withTrash: true }))];
  for (const type of ITEM_TYPES) {
    const ids = all.filter((one) => one.type === type && one.owned_by_id !== ownerId).map(({ id }) => id);
    if (ids.length === 0) continue;
    await session.context.bookkeeping
      .updateTable(tableOf(type))
      .set({ owned_by_id: ownerId })
      .where(isAmong("id", ids))
      .execute();
  }
  session.folders.clear();
}

/** The folder that `item` may move to. */
export async function findDestination(session: Session, item: Item, folderId: string): Promise<Item> {
  if (isRoot(item) || !mayRemove(session, item)) throw denied();
  const folder = await findItem(session, "folder", folderId, "upload");
  await requireFit(session, folder, item);
  return folder;
}
