import type { TemplateRows, WholeRows } from "../../contract.js";
import { groupBy } from "../../kit/lists.js";
import { foldName } from "../items/names.js";
import type { BoxTables } from "../tables.js";
import type { Given } from "./shorthand.js";

const filesByName = ({ box_files }: WholeRows<BoxTables>) => groupBy(box_files, ({ name }) => foldName(name));

type Mention = Partial<Record<"name" | "item" | "folder" | "item_id" | "file_id", string | null>>;

/** Of the template's files, those that added rows name, or might clash with; and what hangs on them. */
export function setupNeeds(added: Given, template: TemplateRows<BoxTables>): Partial<WholeRows<BoxTables>> {
  const mentions = Object.values(added).flat() as Mention[];
  const names = mentions.flatMap(({ name, item, folder }) => [
    name ?? "",
    ...`${item ?? ""}/${folder ?? ""}`.split("/"),
  ]);
  const byName = template.once(filesByName);
  const answered = template.where(
    "box_comments",
    "id",
    added.box_comments.map(({ item_id }) => item_id),
  );
  const ids = new Set([
    ...[...mentions, ...answered].flatMap(({ item_id, file_id }) => [item_id, file_id]),
    ...[...new Set(names)].flatMap((name) => byName.get(foldName(name)) ?? []).map(({ id }) => id),
  ]);
  return {
    box_files: template.where("box_files", "id", ids),
    box_file_versions: template.where("box_file_versions", "file_id", ids),
    box_comments: template.where("box_comments", "file_id", ids),
    box_metadata: [],
  };
}
