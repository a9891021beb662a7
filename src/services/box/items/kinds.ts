// Folders, files and web links share most columns and most operations.
import type { JsonObject } from "../../kit/bodies.js";
import type { BoxRow } from "../tables.js";

export type ItemType = "folder" | "file" | "web_link";

/** A row of any of the three tables, without a file's text. Another kind's columns are null. */
export type ItemRow = { type: ItemType } & Omit<BoxRow<"box_folders">, "type"> &
  Pick<BoxRow<"box_files">, "version_number" | "lock" | "sha_1" | "file_version_id" | "extension"> &
  Pick<BoxRow<"box_web_links">, "url">;

export interface Kind {
  readonly type: ItemType;
  readonly table: "box_folders" | "box_files" | "box_web_links";
  /** Of one item. */
  readonly path: string;
  idIn(params: object): string;
}

function kindOf(type: ItemType): Kind {
  return {
    type,
    table: `box_${type}s`,
    path: `/2.0/${type}s/{${type}_id}`,
    idIn: (params) => (params as Record<string, string>)[`${type}_id`]!,
  };
}

/** In the order in which Box lists them. */
export const ITEM_TYPES = ["folder", "file", "web_link"] as const;
export const KINDS = { folder: kindOf("folder"), file: kindOf("file"), web_link: kindOf("web_link") };

export function miniItem(item: ItemRow): JsonObject {
  const { type, id, sequence_id, etag, name, sha_1: sha1 } = item;
  return {
    type,
    id,
    sequence_id,
    etag,
    name,
    ...(type === "file" && { sha1, file_version: { type: "file_version", id: item.file_version_id, sha1 } }),
    ...(type === "web_link" && { url: item.url }),
  };
}
