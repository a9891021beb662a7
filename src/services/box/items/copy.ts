import { sql } from "kysely";
import { groupBy, indexBy, isAmong } from "../../kit/lists.js";
import { findVersion, newVersion, type Version } from "../content/versions.js";
import { textOf } from "../content/text.js";
import { boxError } from "../errors.js";
import { recordEvent } from "../events.js";
import { newId } from "../ids.js";
import { LIMITS } from "../limits.js";
import { keyOf, type Session } from "../session.js";
import type { Item } from "./find.js";
import type { ItemRow } from "./kinds.js";
import { extensionOf } from "./names.js";
import { selectContents } from "./rows.js";
import { findRoom, located, newItem, type Place, placeIn, requireFit } from "./write.js";

interface Pair {
  readonly from: ItemRow;
  readonly to: ReturnType<typeof newItem> & Pick<ItemRow, "type">;
}

async function requireSpace({ db }: Session, count: number): Promise<void> {
  const { rows } = await sql<{ items: number; bytes: number }>`
    select count(*) + (select count(*) from box_folders) as items, coalesce(sum(octet_length(text)), 0) as bytes
    from box_files`.execute(db);
  if (count > LIMITS.itemsPerCopy) {
    throw boxError(403, "operation_limit_exceeded", `A copy may hold ${LIMITS.itemsPerCopy} items at most`);
  }
  if (rows[0]!.items + count > LIMITS.files || rows[0]!.bytes > LIMITS.textBytes) {
    throw boxError(403, "storage_limit_exceeded", "Account storage limit reached");
  }
}

/** Gives the first file's new row. `chosen` is a past version to copy in place of the current one. */
async function copyFiles(session: Session, pairs: readonly Pair[], chosen?: Version): Promise<Partial<ItemRow>> {
  const { db, context } = session;
  const originals = await db
    .selectFrom("box_files as f")
    .innerJoin("box_file_versions as v", "v.id", "f.file_version_id")
    .select(["f.id", "f.text", "f.size", "f.sha_1", "v.content"])
    .where(
      isAmong(
        "f.id",
        pairs.map(({ from }) => from.id),
      ),
    )
    .execute();
  const byId = indexBy(originals, ({ id }) => id);
  const past = chosen && { ...chosen, text: chosen.content ? textOf(await context.bytes.get(chosen.content)) : null };
  const rows = pairs.map(({ from, to }) => {
    const { text, size, sha_1, content } = past ?? byId.get(from.id)!;
    const file = {
      ...to,
      text,
      size,
      sha_1,
      extension: extensionOf(to.name),
      version_number: "1",
      file_version_id: newId(context.ids),
    };
    return { file, version: newVersion(session, file, content) };
  });
  await db
    .insertInto("box_files")
    .values(rows.map(({ file }) => file))
    .execute();
  await context.bookkeeping
    .insertInto("box_file_versions")
    .values(rows.map(({ version }) => version))
    .execute();
  return rows[0]!.file;
}

async function copyMetadata({ db, context }: Session, pairs: readonly Pair[]): Promise<void> {
  const copies = new Map(pairs.map(({ from, to }) => [keyOf(from), to.id]));
  const instances = await db
    .selectFrom("box_metadata")
    .selectAll()
    .where(
      isAmong(
        "item_id",
        pairs.map(({ from }) => from.id),
      ),
    )
    .where(
      sql<boolean>`scope = 'enterprise' and template_key in
      (select template_key from box_metadata_templates where copy_instance_on_item_copy)`,
    )
    .orderBy(sql`item_id, item_type, template_key`)
    .execute();
  for (const instance of instances) {
    const item_id = copies.get(keyOf({ type: instance.item_type, id: instance.item_id }));
    if (item_id)
      await context.bookkeeping
        .insertInto("box_metadata")
        .values({ ...instance, item_id, version: 0 })
        .execute();
  }
}

/** A copy has the content, description and tags, but no history, comments, links or collaborators. */
export async function copyItem(
  session: Session,
  item: Item,
  wanted: { parent: { id: string }; name?: string | undefined; version?: string | undefined },
): Promise<Item> {
  const { db } = session;
  const name = wanted.name ?? item.name;
  const folder = await findRoom(session, wanted.parent.id, item.type, name);
  await requireFit(session, folder, item);
  const contents = await selectContents(session, item, { withTrash: false });
  await requireSpace(session, contents.length + 1);

  const children = groupBy(contents, ({ parent_id }) => parent_id);
  const pairs: Pair[] = [];
  const add = (from: ItemRow, place: Place, newName = from.name): void => {
    const to = { ...newItem(session, from.type, newName, place), description: from.description, tags: from.tags ?? [] };
    pairs.push({ from, to });
    if (from.type !== "folder") return;
    for (const child of children.get(from.id) ?? []) add(child, { ...place, parent_id: to.id });
  };
  add(item, placeIn(folder), name);

  const { folder: folders, file: files, web_link: links } = Object.fromEntries(groupBy(pairs, ({ from }) => from.type));
  const isPast = wanted.version !== undefined && wanted.version !== item.file_version_id;
  const chosen = isPast ? await findVersion(session, item, wanted.version) : undefined;
  if (folders)
    await db
      .insertInto("box_folders")
      .values(folders.map(({ to }) => to))
      .execute();
  if (links)
    await db
      .insertInto("box_web_links")
      .values(links.map(({ from, to }) => ({ ...to, url: from.url })))
      .execute();
  const firstFile = files && (await copyFiles(session, files, chosen));
  await copyMetadata(session, pairs);
  const copy = await located(session, item.type === "file" ? firstFile! : pairs[0]!.to);
  await recordEvent(session, "ITEM_COPY", copy);
  return copy;
}
