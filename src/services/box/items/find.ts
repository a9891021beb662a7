// Finds items as the caller sees them. Rights pass down from every folder above.
import { sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import { boxError, denied, notFound } from "../errors.js";
import { ROOT } from "../ids.js";
import { hasExpired, keyOf, type Session } from "../session.js";
import type { ItemRow, ItemType } from "./kinds.js";
import { type Right, RIGHTS } from "./roles.js";
import { type ItemReference, selectItems, selectReferred } from "./rows.js";

export interface Item extends ItemRow {
  /** All the folders above it, from the top down, without the root. */
  readonly ancestors: readonly ItemRow[];
  /** Those that the caller may see. */
  readonly path: readonly ItemRow[];
  readonly rights: ReadonlySet<Right>;
  /** It is trashed, or a folder above it is. */
  readonly inTrash: boolean;
}

export const isRoot = ({ type, id }: Pick<ItemRow, "type" | "id">): boolean => type === "folder" && id === ROOT;

/** Each user's own "All Files". */
export function rootOf({ user }: Session): Item {
  const row = { type: "folder", id: ROOT, name: "All Files", item_status: "active", owned_by_id: user.id };
  const unset = { parent_id: null, etag: null, sequence_id: null, shared_link: null, modified_by_id: user.id };
  const rights = new Set<Right>(["see", "preview", "download", "upload"]);
  return { ...(row as ItemRow), ...unset, ancestors: [], path: [], rights, inTrash: false };
}

function rightsOn({ user, grants }: Session, row: ItemRow): readonly Right[] {
  if (row.owned_by_id === user.id) return RIGHTS["co-owner"]!;
  return (grants.get(keyOf(row)) ?? []).flatMap(({ role }) => RIGHTS[role] ?? []);
}

async function loadAncestors(session: Session, rows: readonly ItemRow[]): Promise<void> {
  const parents = new Set(rows.map(({ parent_id }) => parent_id ?? ROOT));
  const lacking = [...parents].filter((id) => id !== ROOT && !session.folders.has(id));
  if (lacking.length === 0) return;
  const above = sql`id = any (array(
    with recursive above as (
      select id, parent_id from box_folders where ${isAmong("id", lacking)} union
      select f.id, f.parent_id from above join box_folders f on f.id = above.parent_id where f.id <> '0')
    select id from above))`;
  for (const folder of await selectItems(session, () => above, ["folder"])) session.folders.set(folder.id, folder);
}

/** Gives every row its place and the caller's rights, which may be none. */
export async function locate(session: Session, rows: readonly ItemRow[]): Promise<Item[]> {
  await loadAncestors(session, rows);
  return rows.map((row) => {
    const ancestors: ItemRow[] = [];
    for (let above = row; above.parent_id !== null && above.parent_id !== ROOT; ancestors.unshift(above)) {
      above = session.folders.get(above.parent_id)!;
    }
    const line = [...ancestors, row];
    const rights = line.map((one) => rightsOn(session, one));
    const firstSeen = rights.findIndex((some) => some.length > 0);
    return {
      ...row,
      ancestors,
      path: firstSeen < 0 ? [] : ancestors.slice(firstSeen),
      rights: new Set(rights.flat()),
      inTrash: line.some(({ item_status }) => item_status !== "active"),
    };
  });
}

export const isVisible = (item: Item): boolean => item.rights.has("see") && !item.inTrash;

/** Those of the items that the caller can see, by `keyOf`. */
export async function visibleAmong(session: Session, references: readonly ItemReference[]): Promise<Map<string, Item>> {
  const items = await locate(session, await selectReferred(session, references));
  return new Map(items.filter(isVisible).map((item) => [keyOf(item), item]));
}

/** In the trash or out of it, whoever may see it. */
export async function lookUp(session: Session, type: ItemType, id: string): Promise<Item | undefined> {
  if (isRoot({ type, id })) return rootOf(session);
  const [item] = await locate(session, await selectItems(session, () => sql`id = ${id}`, [type]));
  if (item && type === "folder") session.folders.set(id, item);
  return item;
}

export function requireRight(item: Item, right: Right): void {
  if (!item.rights.has(right)) throw denied();
}

export async function findItem(session: Session, type: ItemType, id: string, right: Right = "see"): Promise<Item> {
  const item = await lookUp(session, type, id);
  if (!item?.rights.has("see")) throw notFound("item", `${type === "folder" ? "d" : type[0]}_${id}`);
  if (item.inTrash) throw boxError(404, "trashed", "Item is trashed");
  requireRight(item, right);
  return item;
}

/** Only an owner may move or delete the top of what was shared. */
export function mayRemove({ user }: Session, item: Item): boolean {
  return item.rights.has("edit") && (item.owned_by_id === user.id || item.path.length > 0);
}

export function lockOn({ now }: Session, { lock }: ItemRow): ItemRow["lock"] {
  return lock && !hasExpired({ expires_at: (lock.expired_at as string | undefined) ?? null }, now) ? lock : null;
}

export function requireUnlocked(session: Session, item: ItemRow): void {
  const lock = lockOn(session, item);
  if (!lock || lock.created_by_id === session.user.id) return;
  throw boxError(403, "access_denied_item_locked", "Access Denied, item locked");
}

export function mayDownload(session: Session, item: Item): boolean {
  const lock = lockOn(session, item);
  const isHeldBack = lock?.is_download_prevented === true && lock.created_by_id !== session.user.id;
  return item.rights.has("download") && !item.inTrash && !isHeldBack;
}

const bareTag = (header: string): string => header.replace(/^W\//, "").replaceAll('"', "").trim();

export function requireMatch({ request }: Session, { etag }: ItemRow): void {
  const wanted = request.headers["if-match"];
  if (!wanted || ["*", etag].includes(bareTag(wanted))) return;
  throw boxError(
    412,
    "precondition_failed",
    "The resource has been modified. Please retrieve the resource again and retry",
  );
}

export function isUnmodified({ request }: Session, { etag }: ItemRow): boolean {
  const known = request.headers["if-none-match"];
  return known !== undefined && bareTag(known) === etag;
}
