// Gives a seed's items their ids, folders and owners, and finds them by path.
import { SEED_TIME } from "../../contract.js";
import { derivedId, derivedLinkName, ROOT } from "../ids.js";
import { ITEM_TYPES, type ItemType, KINDS } from "../items/kinds.js";
import { linkFrom, linkUrl } from "../items/link.js";
import { extensionOf, foldName } from "../items/names.js";
import { LIMITS } from "../limits.js";
import type { Given } from "./shorthand.js";

export type GivenItem = Given["box_web_links"][number];
export type Found = { readonly type: ItemType; readonly row: GivenItem };

const stepsOf = (path: string): string[] => path.split("/").filter(Boolean);
const slotOf = (parentId: string, name: string): string => `${parentId}/${foldName(name)}`;

export class Tree {
  private readonly byId = new Map<string, GivenItem>();
  /** Several owners may each have an item of one name at the top. */
  private readonly bySlot = new Map<string, Found[]>();
  private readonly taken = new Set<string>();
  private readonly root: GivenItem;

  constructor(
    private readonly rows: Given,
    firstOwner: string | undefined,
  ) {
    const root =
      rows.box_folders.find(({ id }) => id === ROOT) ??
      rows.box_folders[rows.box_folders.push({ id: ROOT, name: "All Files" }) - 1]!;
    this.root = Object.assign(root, { owned_by_id: root.owned_by_id ?? firstOwner });
    this.byId.set(`folder:${ROOT}`, root);
    // A folder is placed before any that names it in a path, which is always longer than its own.
    const depth = ({ folder }: GivenItem): number => stepsOf(folder ?? "").length;
    for (const row of rows.box_folders) if (row.id) this.byId.set(`folder:${row.id}`, row);
    const folders = rows.box_folders.filter((row) => row !== root).sort((a, b) => depth(a) - depth(b));
    for (const row of folders) this.place("folder", row);
    for (const type of ["file", "web_link"] as const) for (const row of rows[KINDS[type].table]) this.place(type, row);
    for (const type of ITEM_TYPES) for (const row of rows[KINDS[type].table]) if (row !== root) this.fill(type, row);
  }

  withId(type: string | undefined, id: string | null | undefined): GivenItem | undefined {
    return this.byId.get(`${type}:${id}`);
  }

  at(path: string): Found | undefined {
    let found: Found | undefined;
    for (const step of stepsOf(path)) {
      found = found && found.type !== "folder" ? undefined : this.inSlot(found?.row.id ?? ROOT, step);
      if (!found) break;
    }
    return found;
  }

  /** The folders above an item, from the nearest up. Cut short in a cycle, or beyond the depth allowed. */
  above(row: GivenItem): GivenItem[] {
    const line = [];
    for (
      let next = this.withId("folder", row.parent_id);
      next && next !== this.root && line.length <= LIMITS.folderDepth;
    ) {
      line.push(next);
      next = this.withId("folder", next.parent_id);
    }
    return line;
  }

  /** Another item that is not trashed and has this one's name in its folder. */
  twinOf(row: GivenItem): GivenItem | undefined {
    const isActive = ({ item_status = "active" }: GivenItem): boolean => item_status === "active";
    const sharing = (this.bySlot.get(slotOf(row.parent_id!, row.name ?? "")) ?? []).map((found) => found.row);
    const first = sharing.find(
      (other) => isActive(other) && (row.parent_id !== ROOT || other.owned_by_id === row.owned_by_id),
    );
    return isActive(row) && first !== row ? first : undefined;
  }

  private inSlot(parentId: string, name: string, ownerId?: string): Found | undefined {
    const all = this.bySlot.get(slotOf(parentId, name)) ?? [];
    const active = all.filter(({ row }) => row.item_status !== "trashed");
    return active.find(({ row }) => row.owned_by_id === ownerId) ?? active[0] ?? all[0];
  }

  private folderAt(path: string, ownerId: string | undefined): string {
    let id = ROOT;
    for (const name of stepsOf(path)) {
      const found = this.inSlot(id, name, ownerId);
      const row: GivenItem =
        found?.type === "folder"
          ? found.row
          : { name, parent_id: id, ...(id === ROOT && ownerId && { owned_by_id: ownerId }) };
      if (row !== found?.row) {
        this.rows.box_folders.push(row);
        this.place("folder", row);
      }
      id = row.id!;
    }
    return id;
  }

  private place(type: ItemType, row: GivenItem): void {
    if (type === "web_link") row.name ??= row.url;
    row.parent_id ??= this.folderAt(row.folder ?? "", row.owned_by_id);
    for (let twins = 0; row.id === undefined; twins++) {
      const id = derivedId(type, row.parent_id, row.name, twins);
      if (!this.taken.has(id)) row.id = id;
    }
    this.taken.add(row.id);
    this.byId.set(`${type}:${row.id}`, row);
    const slot = slotOf(row.parent_id, row.name ?? "");
    this.bySlot.set(slot, [...(this.bySlot.get(slot) ?? []), { type, row }]);
  }

  private fill(type: ItemType, row: GivenItem): void {
    row.owned_by_id ??= [...this.above(row), this.root].find(({ owned_by_id }) => owned_by_id)?.owned_by_id;
    row.created_by_id ??= row.owned_by_id ?? null;
    row.modified_by_id ??= row.created_by_id;
    // Agent Diff's rows, which give an etag, keep the null that they have there.
    if (row.etag === undefined) [row.tags, row.collections] = [row.tags ?? [], row.collections ?? []];
    row.etag ??= row.sequence_id ?? "0";
    row.sequence_id ??= row.etag;
    row.created_at ??= row.modified_at ?? SEED_TIME;
    row.modified_at ??= row.created_at;
    row.content_created_at ??= row.created_at;
    row.content_modified_at ??= row.modified_at;
    if (row.item_status === "trashed") row.trashed_at ??= row.modified_at;
    const link = row.shared_link;
    if (link && !(link.url && link.effective_access && link.effective_permission)) {
      const url = typeof link.url === "string" ? link.url : linkUrl(derivedLinkName(type, row.id));
      row.shared_link = linkFrom({ type, extension: extensionOf(row.name ?? "") }, url, link);
    }
  }
}
