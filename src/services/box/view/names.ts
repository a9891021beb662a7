import { clip, textOf } from "../../../inspector/model/format.js";
import type { World } from "../../../inspector/model/world.js";
import type { Json, Row } from "../../../store/tables.js";

export const ITEM_TABLES = ["box_folders", "box_files", "box_web_links"];

export const tableOfType = (type: Json | undefined): string => (type === "hubs" ? "box_hubs" : `box_${textOf(type)}s`);

export function inviteeOf(row: Row, world: World): string {
  if (!row.accessible_by_id) return textOf(row.login);
  return world.name(row.accessible_by_type === "group" ? "box_groups" : "box_users", row.accessible_by_id);
}

export function nameOf(table: string, row: Row, world: World): string | undefined {
  const itemName = (): string => world.name(tableOfType(row.item_type), row.item_id);
  if (table === "box_comments" || table === "box_tasks") return clip(textOf(row.message), 60);
  if (table === "box_collaborations") return `${inviteeOf(row, world)} on ${itemName()}`;
  if (table === "box_task_assignments") return world.name("box_users", row.assigned_to_id);
  if (table === "box_metadata") return `${textOf(row.template_key)} on ${itemName()}`;
  return table === "box_hub_items" ? textOf(row.item_name) : undefined;
}

/** The folder or hub that shows a row, and the file if it is a file's. */
export function pathOf(table: string, row: Row, world: World): string[] | undefined {
  if (table === "box_hubs" || table === "box_hub_items") return ["hub", textOf(row.hub_id ?? row.id)];
  if (table === "box_folders") return ["folder", textOf(row.parent_id ?? "0")];
  if (table === "box_web_links") return ["folder", textOf(row.parent_id)];
  if (table === "box_files") return ["folder", textOf(row.parent_id), textOf(row.id)];
  if (row.item_type === "folder") return ["folder", textOf(row.item_id)];
  const [within, id] = row.task_id
    ? ["box_tasks", row.task_id]
    : row.file_id
      ? ["box_files", row.file_id]
      : [tableOfType(row.item_type), row.item_id];
  const owner = world.find(within, id);
  return owner && pathOf(within, owner, world);
}

/** The folders from the root down to this one. */
export function lineTo(folderId: Json | undefined, world: World): Row[] {
  const line: Row[] = [];
  for (
    let folder = world.find("box_folders", folderId);
    folder && !line.includes(folder);
    folder = world.find("box_folders", folder.parent_id)
  ) {
    line.unshift(folder);
  }
  return line;
}

export function sizeOf(bytes: Json | undefined): string {
  const size = Number(bytes);
  return size < 1024
    ? `${size} B`
    : size < 1024 ** 2
      ? `${(size / 1024).toFixed(1)} KB`
      : `${(size / 1024 ** 2).toFixed(1)} MB`;
}

export function missingAt([section, id = "0", file]: readonly string[], world: World): string | undefined {
  if (section === "trash") return undefined;
  if (section === "hub") return world.find("box_hubs", id) ? undefined : "hub";
  if (section !== "folder" || (id !== "0" && !world.find("box_folders", id))) return "folder";
  return file !== undefined && !world.find("box_files", file) ? "file" : undefined;
}
