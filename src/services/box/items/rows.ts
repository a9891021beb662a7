import { type RawBuilder, sql } from "kysely";
import { isAmong } from "../../kit/lists.js";
import type { Session } from "../session.js";
import { ITEM_COLUMNS, tables } from "../tables.js";
import { ITEM_TYPES, type ItemRow, type ItemType, KINDS } from "./kinds.js";

const PARTICULAR = {
  size: "bigint",
  version_number: "text",
  lock: "jsonb",
  sha_1: "text",
  file_version_id: "text",
  extension: "text",
  url: "text",
  sync_state: "text",
  can_non_owners_invite: "boolean",
  can_non_owners_view_collaborators: "boolean",
  is_collaboration_restricted_to_enterprise: "boolean",
};

function selection(type: ItemType): string {
  const { table } = KINDS[type];
  const particular = Object.entries(PARTICULAR).map(([name, kind]) =>
    name in tables[table].columns ? `"${name}"` : `null::${kind} as "${name}"`,
  );
  return `select '${type}'::text as type, ${[...ITEM_COLUMNS, ...particular].join(", ")} from ${table}`;
}

const SELECTIONS = { folder: selection("folder"), file: selection("file"), web_link: selection("web_link") };

/** A query for `ItemRow`s. `where` may name the columns of the table that it is asked for. */
export function itemsWhere(
  where: (type: ItemType) => RawBuilder<unknown>,
  types: readonly ItemType[] = ITEM_TYPES,
): RawBuilder<ItemRow> {
  return sql`${sql.join(
    types.map((type) => sql`${sql.raw(SELECTIONS[type])} where ${where(type)}`),
    sql` union all `,
  )}`;
}

export async function selectItems({ db }: Session, ...query: Parameters<typeof itemsWhere>): Promise<ItemRow[]> {
  return (await itemsWhere(...query).execute(db)).rows;
}

export interface ItemReference {
  readonly item_type: string;
  readonly item_id: string;
}

export const idsOf = (references: readonly ItemReference[], type: string): string[] =>
  references.filter(({ item_type }) => item_type === type).map(({ item_id }) => item_id);

export async function selectReferred(session: Session, references: readonly ItemReference[]): Promise<ItemRow[]> {
  return references.length === 0 ? [] : selectItems(session, (type) => isAmong("id", idsOf(references, type)));
}

/** A query for the `id` and `depth` of a folder, at depth 0, and of every folder below it. */
export function foldersFrom(
  id: string,
  { withTrash }: { withTrash: boolean },
): RawBuilder<{ id: string; depth: number }> {
  return sql`
    with recursive below as (
      select id, 0 as depth from box_folders where id = ${id} union all
      select f.id, depth + 1 from below join box_folders f on f.parent_id = below.id
      ${sql.raw(withTrash ? "" : "where f.item_status = 'active'")})
    select * from below`;
}

/** Everything below an item, at any depth. */
export async function selectContents(
  session: Session,
  item: ItemRow,
  options: { withTrash: boolean },
): Promise<ItemRow[]> {
  if (item.type !== "folder") return [];
  const folders = (await foldersFrom(item.id, options).execute(session.db)).rows.map(({ id }) => id);
  const rows = await selectItems(session, () => isAmong("parent_id", folders));
  return rows
    .filter(({ item_status }) => options.withTrash || item_status === "active")
    .sort((a, b) => (a.type + a.id < b.type + b.id ? -1 : 1));
}
