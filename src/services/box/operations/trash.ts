import { sql } from "kysely";
import { z } from "zod";
import { DAY } from "../../kit/zones.js";
import { parameter } from "../../kit/rest/operation.js";
import { boxError, denied, notFound } from "../errors.js";
import { recordEvent } from "../events.js";
import { withFields } from "../fields.js";
import { findItem, type Item, locate, lookUp, mayRemove, requireMatch, requireUnlocked } from "../items/find.js";
import { ITEM_TYPES, type ItemType, KINDS } from "../items/kinds.js";
import { among, childrenOf, listing } from "../items/list.js";
import { extensionOf } from "../items/names.js";
import { purge } from "../items/purge.js";
import { renderItem, renderItems, renderList } from "../items/render.js";
import { itemsWhere, selectItems } from "../items/rows.js";
import {
  changeItem,
  findDestination,
  passOwnership,
  placeIn,
  requireFreeName,
  requireValidName,
} from "../items/write.js";
import { operation, reference } from "../operation.js";
import type { Session } from "../session.js";
import { later } from "../times.js";

const NAMES = {
  folder: ["folders", "trashedFolders", "Folder", "Folder"],
  file: ["files", "trashedFiles", "File", "File"],
  web_link: ["webLinks", "trashedWebLinks", "WebLink", "Weblink"],
};
const KEPT_FOR = 30 * DAY;

/** An item is in the trash of its owner, and of whoever put it there. */
const isInMyTrash = ({ user }: Session, item: Item): boolean =>
  item.item_status === "trashed" &&
  item.rights.has("edit") &&
  [item.owned_by_id, item.modified_by_id].includes(user.id);

async function findTrashed(session: Session, type: ItemType, id: string): Promise<Item> {
  const item = await lookUp(session, type, id);
  if (!item?.rights.has("see")) throw notFound("item", id);
  if (item.item_status !== "trashed") throw boxError(404, "not_trashed", "Item is not trashed");
  if (!isInMyTrash(session, item) && !item.rights.has("manage")) throw denied();
  return item;
}

async function trash(session: Session, item: Item, recursive: boolean): Promise<void> {
  if (!mayRemove(session, item)) throw denied();
  requireMatch(session, item);
  requireUnlocked(session, item);
  if (item.type === "folder" && !recursive) {
    const { rows } = await sql`${itemsWhere(await childrenOf(session, item))} limit 1`.execute(session.db);
    if (rows.length > 0) throw boxError(400, "folder_not_empty", "Cannot delete - folder not empty");
  }
  const changes = { item_status: "trashed", trashed_at: session.now, purged_at: later(session.context.now, KEPT_FOR) };
  await recordEvent(session, "ITEM_TRASH", await changeItem(session, item, changes));
}

/** `parent` counts only if the item's own folder is gone. */
async function restore(
  session: Session,
  item: Item,
  wanted: { name?: string; parent?: { id: string } },
): Promise<Item> {
  const { name = item.name, parent } = wanted;
  if (item.type !== "web_link") requireValidName(name);
  const isHomeless = item.ancestors.some(({ item_status }) => item_status !== "active");
  if (isHomeless && !parent) throw boxError(404, "trashed", "The item's folder is trashed; give a parent");
  const { parent_id, owned_by_id } = isHomeless ? placeIn(await findDestination(session, item, parent!.id)) : item;
  await requireFreeName(session, { parent_id, owned_by_id }, { ...item, name });
  if (owned_by_id !== item.owned_by_id) await passOwnership(session, item, owned_by_id);
  const restored = await changeItem(
    session,
    { ...item, owned_by_id },
    {
      item_status: "active",
      trashed_at: null,
      purged_at: null,
      name,
      parent_id,
      ...(item.type === "file" && name !== item.name && { extension: extensionOf(name) }),
    },
  );
  await recordEvent(session, "ITEM_UNDELETE_VIA_TRASH", restored);
  return restored;
}

const ofEveryKind = ITEM_TYPES.flatMap((type) => {
  const { path, idIn } = KINDS[type];
  const [family, trashFamily, noun, restoredNoun] = NAMES[type];
  return [
    operation({
      name: `${family}.delete${noun}ById`,
      route: `DELETE ${path}`,
      query: { recursive: parameter.flag },
      run: async ({ params, query }, session) =>
        trash(session, await findItem(session, type, idIn(params)), query.recursive ?? false),
    }),
    operation({
      name: `${trashFamily}.getTrashed${noun}ById`,
      route: `GET ${path}/trash`,
      query: withFields,
      run: async ({ params, query }, session) =>
        renderItem(session, await findTrashed(session, type, idIn(params)), query),
    }),
    operation({
      name: `${trashFamily}.restore${restoredNoun}FromTrash`,
      route: `POST ${path}`,
      query: withFields,
      body: z.object({ name: z.string().min(1).max(2048).optional(), parent: reference.optional() }),
      status: 201,
      async run({ params, query, body }, session) {
        const item = await restore(session, await findTrashed(session, type, idIn(params)), body);
        // The link works again, but Box leaves it out of this one reply.
        return (await renderItems(session, [{ ...item, shared_link: null }], query.fields))[0];
      },
    }),
    operation({
      name: `${trashFamily}.deleteTrashed${noun}ById`,
      route: `DELETE ${path}/trash`,
      async run({ params }, session) {
        const item = await findTrashed(session, type, idIn(params));
        if (!item.rights.has("manage")) throw denied();
        await purge(session, item);
      },
    }),
  ];
});

export const trashOperations = [
  ...ofEveryKind,
  operation({
    name: "trashedItems.getTrashedItems",
    route: "GET /2.0/folders/trash/items",
    query: { ...withFields, ...listing },
    differences: "Nothing is purged when its 30 days are up",
    async run({ query }, session) {
      const trashed = await locate(session, await selectItems(session, () => sql`item_status = 'trashed'`));
      return renderList(session, among(trashed.filter((item) => isInMyTrash(session, item))), query);
    },
  }),
];
