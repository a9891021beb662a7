import { type RawBuilder, sql } from "kysely";
import type { JsonObject } from "../../kit/bodies.js";
import { isAmong } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { badParameter } from "../errors.js";
import { byMarker, byOffset, markerAt, type Paging, readMarker, windowOf } from "../paging.js";
import type { Session } from "../session.js";
import { isRoot, type Item, isVisible, locate } from "./find.js";
import { ITEM_TYPES, type ItemRow, type ItemType } from "./kinds.js";
import { idsOf, itemsWhere, selectReferred } from "./rows.js";

export const sorted = {
  sort: parameter.oneOf("id", "name", "date", "size"),
  direction: parameter.oneOf("ASC", "DESC", "asc", "desc"),
};
export const listing = { ...byOffset, ...byMarker, ...sorted, usemarker: parameter.flag };

export interface Listing extends Paging {
  readonly sort?: keyof typeof SORT_KEYS | undefined;
  readonly direction?: string | undefined;
  readonly usemarker?: boolean | undefined;
}

export type Condition = (type: ItemType) => RawBuilder<unknown>;

/** All are text, so that one kind of marker serves them all. */
const SORT_KEYS = {
  id: "lpad(id, 20, '0')",
  name: "lower(name)",
  date: "coalesce(modified_at::text, '')",
  size: "lpad((case type when 'file' then size else 0 end)::text, 20, '0')",
};

export const among =
  (items: readonly ItemRow[]): Condition =>
  (type) =>
    isAmong(
      "id",
      idsOf(
        items.map((item) => ({ item_type: item.type, item_id: item.id })),
        type,
      ),
    );

/** A user's root holds their own items, and the tops of what others have shared with them. */
export async function childrenOf(session: Session, folder: Item): Promise<Condition> {
  if (!isRoot(folder)) return () => sql`parent_id = ${folder.id} and item_status = 'active'`;
  const listed = [...session.grants.values()].flat().filter(({ is_listed }) => is_listed);
  const shared = await locate(session, await selectReferred(session, listed));
  const tops = among(shared.filter((item) => isVisible(item) && item.path.length === 0));
  return (type) =>
    sql`(parent_id = '0' and owned_by_id = ${session.user.id} and item_status = 'active') or ${tops(type)}`;
}

function fromMarker(marker: string | undefined, descending: boolean): RawBuilder<unknown> {
  const text = readMarker(marker);
  if (text === undefined) return sql`true`;
  const [, rank, id, key] = /^(\d)\n(.*)\n(.*)$/.exec(text) ?? [];
  if (rank === undefined) throw badParameter("marker", "Invalid marker.");
  return sql`rank > ${rank}::int or (rank = ${rank}::int and (key, id) ${sql.raw(descending ? "<=" : ">=")} (${key}, ${id}))`;
}

/** One page: folders, then files, then web links. `envelope` lacks only the entries. */
export async function listItems(
  session: Session,
  where: Condition,
  query: Listing,
): Promise<{ rows: ItemRow[]; envelope: JsonObject }> {
  const { sort = "name", usemarker } = query;
  if (query.marker && !usemarker) throw badParameter("marker", "A marker needs 'usemarker' to be true.");
  const { offset, limit } = windowOf(query);
  const direction = query.direction?.toUpperCase() ?? "ASC";
  const { rows: found } = await sql<ItemRow & { rank: number; key: string; total: number }>`
    select *, ${sql.raw(usemarker ? "0" : "count(*) over ()")} as total from (
      select *, array_position(${sql.raw(`array['${ITEM_TYPES.join("', '")}']`)}, type) as rank,
        ${sql.raw(SORT_KEYS[sort])} collate "C" as key
      from (${itemsWhere(where)}) items) ranked
    where ${fromMarker(query.marker, direction === "DESC")}
    order by rank, key ${sql.raw(direction)}, id ${sql.raw(direction)}
    limit ${limit + 1} offset ${usemarker ? 0 : offset}`.execute(session.db);
  const order = [
    { by: "type", direction: "ASC" },
    { by: sort, direction },
  ];
  const [rows, next] = [found.slice(0, limit), found[limit]];
  if (usemarker) {
    const next_marker = next ? markerAt([next.rank, next.id, next.key].join("\n")) : null;
    return { rows, envelope: { limit, next_marker, order } };
  }
  const counted = sql<{ total: number }>`select count(*) as total from (${itemsWhere(where)}) items`;
  const total = found[0]?.total ?? (offset === 0 ? 0 : (await counted.execute(session.db)).rows[0]!.total);
  return { rows, envelope: { total_count: total, offset, limit, order } };
}
