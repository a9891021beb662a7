// Shows items in Box's mini or standard form, or with the fields asked for. Reads only what those need.
import { sql } from "kysely";
import type { Json } from "../../../store/tables.js";
import type { JsonObject } from "../../kit/bodies.js";
import { notImplemented } from "../../kit/errors.js";
import { isAmong } from "../../kit/lists.js";
import { downloadUrl, representationsOf } from "../content/downloads.js";
import { favoritesOf } from "../ids.js";
import { metadataAsked } from "../metadata/instances.js";
import { loadPeople, type Person } from "../people.js";
import { keyOf, type Session } from "../session.js";
import { boxTime } from "../times.js";
import { API_HOST, urlOn } from "../wire/urls.js";
import { isRoot, type Item, locate, lockOn, mayDownload, mayRemove, rootOf } from "./find.js";
import { type ItemRow, type ItemType, miniItem } from "./kinds.js";
import { ACCESS_LEVELS, activeLink } from "./link.js";
import { childrenOf, type Condition, type Listing, listItems } from "./list.js";
import { ROLES } from "./roles.js";

const words = (text: string): string[] => text.trim().split(/\s+/);
const STANDARD_TO_ALL = `description path_collection created_at modified_at trashed_at purged_at
  created_by modified_by owned_by shared_link parent item_status`;
const CONTENT = "size content_created_at content_modified_at";
const FULL_TO_BOTH = `tags collections permissions has_collaborations is_externally_owned allowed_invitee_roles
  is_accessible_via_shared_link watermark_info classification is_associated_with_app_item
  allowed_shared_link_access_levels`;

const STANDARD: Record<ItemType, string[]> = {
  file: words(`${STANDARD_TO_ALL} ${CONTENT}`),
  folder: words(`${STANDARD_TO_ALL} ${CONTENT} folder_upload_email`),
  web_link: words(STANDARD_TO_ALL),
};
const ON_REQUEST: Record<ItemType, string[]> = {
  file: words(`${FULL_TO_BOTH} version_number comment_count lock extension is_package expires_at disposition_at
    uploader_display_name shared_link_permission_options download_url representations expiring_embed_link
    is_download_available authenticated_download_url`),
  folder: words(`${FULL_TO_BOTH} sync_state can_non_owners_invite can_non_owners_view_collaborators
    is_collaboration_restricted_to_enterprise`),
  web_link: words("collections permissions"),
};

export const favorites = (userId: string): JsonObject => ({
  type: "collection",
  id: favoritesOf(userId),
  name: "Favorites",
  collection_type: "favorites",
});

function permissionsOf(session: Session, item: Item): JsonObject {
  const may = item.rights.has.bind(item.rights);
  return {
    can_download: mayDownload(session, item),
    can_upload: may("upload"),
    can_rename: may("edit"),
    can_delete: mayRemove(session, item),
    can_share: may("edit"),
    can_set_share_access: may("edit"),
    can_invite_collaborator: may("edit"),
    ...(item.type === "file" && {
      can_preview: may("preview"),
      can_comment: may("preview"),
      can_annotate: may("preview"),
      can_view_annotations_all: may("preview"),
      can_view_annotations_self: may("preview"),
    }),
  };
}

type Field = (item: Item, session: Session, person: Person) => Json | Promise<Json>;

const FIELDS: Readonly<Record<string, Field>> = {
  description: ({ description }) => description ?? "",
  path_collection(item, session) {
    const entries = isRoot(item) ? [] : [rootOf(session), ...item.path].map(miniItem);
    return { total_count: entries.length, entries };
  },
  parent(item, session) {
    const parent =
      item.path.at(-1) ?? (item.parent_id === "0" && item.owned_by_id === session.user.id && rootOf(session));
    return parent ? miniItem(parent) : null;
  },
  created_by: (item, _, person) => person(item.created_by_id) ?? { type: "user", id: "", name: "", login: "" },
  modified_by: (item, _, person) => person(item.modified_by_id ?? item.owned_by_id),
  owned_by: (item, _, person) => person(item.owned_by_id),
  uploader_display_name: (item, _, person) => person(item.modified_by_id ?? item.owned_by_id)!.name!,
  shared_link(item, { now }) {
    const link = item.inTrash || !item.rights.has("preview") ? null : activeLink(item, now);
    const { password, ...shown } = link ?? {};
    // Without this field the Python SDK leaves the link a plain dict.
    return link && { ...shown, one_time_passcode: { mode: "none" } };
  },
  tags: ({ tags }) => tags ?? [],
  collections: ({ collections }, { user }) => (collections?.includes(favoritesOf(user.id)) ? [favorites(user.id)] : []),
  permissions: (item, session) => permissionsOf(session, item),
  lock(item, session, person) {
    const { created_by_id, ...lock } = lockOn(session, item) ?? {};
    return created_by_id ? { type: "lock", ...lock, created_by: person(created_by_id as string) } : null;
  },
  is_externally_owned: (item, { people, user }) => people.get(item.owned_by_id)!.is_external !== user.is_external,
  is_accessible_via_shared_link: (item, { now }) => [...item.ancestors, item].some((one) => activeLink(one, now)),
  allowed_invitee_roles: ({ type, rights }) =>
    !rights.has("edit") ? [] : type === "file" ? ["editor", "viewer"] : [...ROLES],
  allowed_shared_link_access_levels: () => [...ACCESS_LEVELS],
  shared_link_permission_options: () => ["can_preview", "can_download", "can_edit"],
  watermark_info: () => ({ is_watermarked: false }),
  is_package: () => false,
  is_associated_with_app_item: () => false,
  sync_state: ({ sync_state }) => sync_state ?? "not_synced",
  can_non_owners_invite: (item) => item.can_non_owners_invite ?? true,
  can_non_owners_view_collaborators: (item) => item.can_non_owners_view_collaborators ?? true,
  is_collaboration_restricted_to_enterprise: (item) => item.is_collaboration_restricted_to_enterprise ?? false,
  download_url: (item, session) => (mayDownload(session, item) ? downloadUrl(session, item) : null),
  is_download_available: ({ inTrash }) => !inTrash,
  authenticated_download_url: ({ id }, { request }) => urlOn(API_HOST, `/2.0/files/${id}/content`, request),
  representations: (item, session) => representationsOf(session, item),
  expiring_embed_link() {
    throw notImplemented("the field expiring_embed_link");
  },
};

/** Fields that take a query of their own, which serves all the items at once. */
const COUNTED: Readonly<Record<string, (items: readonly Item[], session: Session) => Promise<(item: Item) => Json>>> = {
  async size(items, { db, user }) {
    const ids = items.filter(({ type }) => type === "folder").map(({ id }) => id);
    const mine = (alias: string) => sql`(below.id <> '0' or ${sql.ref(`${alias}.owned_by_id`)} = ${user.id})`;
    const sums = sql<{ top: string; size: number }>`
      with recursive below as (
        select id as top, id from box_folders where ${isAmong("id", ids)} union all
        select top, f.id from below join box_folders f on f.parent_id = below.id and f.item_status = 'active' and ${mine("f")})
      select top, sum(f.size) as size
      from below join box_files f on f.parent_id = below.id and f.item_status = 'active' and ${mine("f")} group by top`;
    const sizes = new Map((ids.length > 0 ? (await sums.execute(db)).rows : []).map(({ top, size }) => [top, size]));
    return ({ type, id, size }) => (type === "file" ? size : (sizes.get(id) ?? 0));
  },
  async comment_count(items, { db }) {
    const { rows } = await sql<{ file_id: string; count: number }>`
      select file_id, count(*) from box_comments where ${isAmong(
        "file_id",
        items.map(({ id }) => id),
      )} group by file_id
    `.execute(db);
    const counts = new Map(rows.map(({ file_id, count }) => [file_id, count]));
    return ({ id }) => counts.get(id) ?? 0;
  },
  async has_collaborations(items, { db, now }) {
    const ids = [...new Set(items.flatMap((item) => [...item.ancestors, item].map(({ id }) => id)))];
    const { rows } = await sql<{ type: string; id: string }>`
      select item_type as type, item_id as id from box_collaborations
      where ${isAmong("item_id", ids)} and status <> 'rejected' and (expires_at is null or expires_at > ${now})`.execute(
      db,
    );
    const shared = new Set(rows.map(keyOf));
    return (item) => [...item.ancestors, item].some((one) => shared.has(keyOf(one)));
  },
};

/** In the standard form, unless `fields` are given. */
export async function renderItems(
  session: Session,
  items: readonly Item[],
  fields: readonly string[],
): Promise<JsonObject[]> {
  const asked = new Set(fields);
  const namesFor = (type: ItemType): string[] =>
    asked.size === 0 ? STANDARD[type] : [...STANDARD[type], ...ON_REQUEST[type]].filter((name) => asked.has(name));
  const names = { folder: namesFor("folder"), file: namesFor("file"), web_link: namesFor("web_link") };
  const person = await loadPeople(
    session,
    items.flatMap((item) => [
      item.owned_by_id,
      item.created_by_id,
      item.modified_by_id,
      item.lock?.created_by_id as string,
    ]),
  );
  const known = { ...FIELDS };
  for (const [name, load] of Object.entries(COUNTED)) {
    if (items.some(({ type }) => names[type].includes(name))) known[name] = await load(items, session);
  }
  const metadataOf = await metadataAsked(session, items, fields);
  const rendered: JsonObject[] = [];
  for (const item of items) {
    const mini = Object.entries(miniItem(item));
    const shown = Object.fromEntries(
      mini.filter(([name]) => asked.size === 0 || /^(type|id|etag)$/.test(name) || asked.has(name)),
    );
    for (const name of names[item.type]) {
      const stored = item[name as keyof ItemRow] ?? null;
      shown[name] = known[name]
        ? await known[name](item, session, person)
        : name.endsWith("_at")
          ? boxTime(stored as string)
          : stored;
    }
    rendered.push({ ...shown, ...metadataOf(item) });
  }
  return rendered;
}

/** One item by itself. A folder comes with a page of what it holds. */
export async function renderItem(
  session: Session,
  item: Item,
  query: Listing & { fields: readonly string[] },
): Promise<JsonObject> {
  const { fields } = query;
  const [shown] = await renderItems(session, [item], fields);
  if (item.type !== "folder" || item.inTrash || (fields.length > 0 && !fields.includes("item_collection")))
    return shown!;
  return {
    ...shown,
    item_collection: await renderList(session, await childrenOf(session, item), { ...query, fields: [] }),
  };
}

/** A page of items in the mini form, unless `fields` are given. */
export async function renderList(
  session: Session,
  where: Condition,
  query: Listing & { fields: readonly string[] },
): Promise<JsonObject> {
  const { rows, envelope } = await listItems(session, where, query);
  const { fields } = query;
  const entries =
    fields.length === 0 ? rows.map(miniItem) : await renderItems(session, await locate(session, rows), fields);
  return { ...envelope, entries };
}
