// PUT on a folder, file or web link.
import { z } from "zod";
import { denied, notFound } from "../errors.js";
import { recordEvent } from "../events.js";
import { favoritesOf, newId } from "../ids.js";
import { changesTo, isEmpty, reference } from "../operation.js";
import type { Session } from "../session.js";
import { boxTime, sentTime } from "../times.js";
import { isRoot, type Item, lockOn, requireMatch, requireRight, requireUnlocked } from "./find.js";
import type { ItemRow } from "./kinds.js";
import { extensionOf } from "./names.js";
import { changedLink, sentLink } from "./shared-links.js";
import {
  changeItem,
  findDestination,
  passOwnership,
  placeIn,
  requireFreeName,
  requireValidName,
  tableOf,
} from "./write.js";

export const description = z.string().max(256);
export const syncState = z.enum(["synced", "not_synced", "partially_synced"]);
export const webAddress = z
  .string()
  .max(2048)
  .regex(/^https?:\/\/\S+$/i);
// eslint-disable-next-line no-control-regex
export const linkName = z.string().regex(/^[^\x00-\x1f]{1,2048}$/);

const common = z.object({
  name: z.string().optional(),
  description: description.nullish(),
  parent: reference.optional(),
  shared_link: sentLink.nullish(),
  collections: z.array(reference).nullish(),
});
const tags = z.array(z.string().trim().min(1).max(255)).max(100).optional();
const lock = z.object({ expires_at: sentTime.nullish(), is_download_prevented: z.boolean().optional() }).nullish();

export const UPDATES = {
  file: common.extend({ tags, lock }),
  folder: common.extend({
    tags,
    sync_state: syncState.optional(),
    can_non_owners_invite: z.boolean().optional(),
    can_non_owners_view_collaborators: z.boolean().optional(),
    is_collaboration_restricted_to_enterprise: z.boolean().optional(),
  }),
  web_link: common.extend({ name: linkName.optional(), url: webAddress.optional() }),
};

type Update = z.output<typeof UPDATES.file> & z.output<typeof UPDATES.folder> & z.output<typeof UPDATES.web_link>;

const OWNERS_SETTINGS = [
  "can_non_owners_invite",
  "can_non_owners_view_collaborators",
  "is_collaboration_restricted_to_enterprise",
];

/** A favourite is the user's own affair: it needs no right, and is no change to the item. */
async function setFavorite(session: Session, item: Item, wanted: readonly { id: string }[]): Promise<Item> {
  const mine = favoritesOf(session.user.id);
  const unknown = wanted.find(({ id }) => id !== mine);
  if (unknown) throw notFound("collection", unknown.id);
  const others = (item.collections ?? []).filter((id) => id !== mine);
  const collections = wanted.length > 0 ? [...others, mine].sort() : others;
  if (collections.length === (item.collections ?? []).length) return item;
  await session.db.updateTable(tableOf(item.type)).set({ collections }).where("id", "=", item.id).execute();
  return { ...item, collections };
}

function changedLock(session: Session, item: Item, wanted: NonNullable<Update["lock"]> | null): ItemRow["lock"] {
  if (!item.rights.has("manage")) requireUnlocked(session, item);
  if (!wanted) return null;
  return {
    id: lockOn(session, item)?.id ?? newId(session.context.ids),
    created_by_id: session.user.id,
    created_at: boxTime(session.now),
    expired_at: boxTime(wanted.expires_at),
    is_download_prevented: wanted.is_download_prevented ?? false,
  };
}

async function recordChanges(session: Session, item: Item, changes: Partial<ItemRow>): Promise<void> {
  const types = {
    name: "ITEM_RENAME",
    parent_id: "ITEM_MOVE",
    tags: "TAG_ITEM_CREATE",
    shared_link: changes.shared_link ? "ITEM_SHARED_CREATE" : "ITEM_SHARED_UNSHARE",
    lock: changes.lock ? "LOCK_CREATE" : "LOCK_DESTROY",
  };
  for (const [column, type] of Object.entries(types)) if (column in changes) await recordEvent(session, type, item);
}

export async function updateItem(session: Session, found: Item, update: Update): Promise<Item> {
  if (isRoot(found)) throw denied();
  requireMatch(session, found);
  const { collections, parent, shared_link: link, lock, tags, ...plain } = update;
  const item = collections === undefined ? found : await setFavorite(session, found, collections ?? []);
  if (Object.keys(update).some((name) => name !== "collections")) requireRight(item, "edit");

  const changes = changesTo<ItemRow>(
    { ...item, description: item.description ?? "", tags: item.tags ?? [] },
    {
      ...plain,
      description: plain.description === null ? "" : plain.description,
      tags: tags && [...new Set(tags)],
      parent_id: parent?.id,
      shared_link: link && (await changedLink(session, item, link)),
      lock: lock === undefined ? undefined : changedLock(session, item, lock),
    },
  );
  if (isEmpty(changes)) return item;
  if (OWNERS_SETTINGS.some((name) => name in changes)) requireRight(item, "manage");

  const { name = item.name, parent_id } = changes;
  const place = parent_id ? placeIn(await findDestination(session, item, parent_id)) : item;
  if (parent_id || "name" in changes) {
    if (item.type !== "web_link") requireValidName(name);
    requireUnlocked(session, item);
    await requireFreeName(session, place, { ...item, name });
    if (item.type === "file" && "name" in changes) changes.extension = extensionOf(name);
  }
  if (place.owned_by_id !== item.owned_by_id) await passOwnership(session, item, place.owned_by_id);
  const changed = await changeItem(session, { ...item, owned_by_id: place.owned_by_id }, changes);
  await recordChanges(session, changed, changes);
  return changed;
}
