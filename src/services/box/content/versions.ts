// Stores a file's content. Every version has a row, the current one too.
import { boxError, notFound } from "../errors.js";
import { recordEvent } from "../events.js";
import { newId } from "../ids.js";
import { findItem, type Item, requireMatch, requireRight, requireUnlocked } from "../items/find.js";
import type { ItemRow } from "../items/kinds.js";
import { extensionOf } from "../items/names.js";
import { changeItem, located, newItem, placeIn, requireFreeName, requireValidName } from "../items/write.js";
import { LIMITS } from "../limits.js";
import type { Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { sha1Of, textOf } from "./text.js";

export type Version = BoxRow<"box_file_versions">;

export interface Content extends Pick<Version, "content" | "size" | "sha_1"> {
  readonly text: string | null;
}

export interface Attributes {
  readonly description?: string | undefined;
  readonly content_created_at?: string | null | undefined;
  readonly content_modified_at?: string | null | undefined;
}

export function requireAllowedSize(size: number): void {
  if (size > LIMITS.fileBytes)
    throw boxError(403, "file_size_limit_exceeded", "File size exceeds the folder owner's file size limit");
}

export async function storeContent({ context }: Session, bytes: Buffer): Promise<Content> {
  return { content: await context.bytes.put(bytes), size: bytes.length, sha_1: sha1Of(bytes), text: textOf(bytes) };
}

/** The row for the version that `file` names as its current one. */
export function newVersion(
  { user, now }: Session,
  file: Pick<ItemRow, "id" | "name" | "size" | "sha_1" | "file_version_id" | "version_number">,
  content: string | null,
): Version {
  return {
    id: file.file_version_id,
    type: "file_version",
    file_id: file.id,
    version_number: Number(file.version_number),
    name: file.name,
    size: file.size,
    sha_1: file.sha_1,
    content,
    modified_by_id: user.id,
    created_at: now,
    modified_at: now,
    trashed_at: null,
    trashed_by_id: null,
    restored_at: null,
    restored_by_id: null,
  };
}

export async function findVersion(
  { db }: Session,
  file: ItemRow,
  id = file.file_version_id,
  withTrash = false,
): Promise<Version> {
  const version = await db.selectFrom("box_file_versions").selectAll().where("id", "=", id).executeTakeFirst();
  if (version?.file_id !== file.id || (version.trashed_at && !withTrash)) throw notFound("file_version", id);
  return version;
}

export async function addFile(
  session: Session,
  folder: Item,
  name: string,
  { content, ...facts }: Content,
  attributes: Attributes,
): Promise<Item> {
  const file = {
    ...newItem(session, "file", name, placeIn(folder)),
    ...facts,
    description: attributes.description ?? null,
    content_created_at: attributes.content_created_at ?? session.now,
    content_modified_at: attributes.content_modified_at ?? session.now,
    extension: extensionOf(name),
    version_number: "1",
    file_version_id: newId(session.context.ids),
  };
  await session.db.insertInto("box_files").values(file).execute();
  await session.context.bookkeeping
    .insertInto("box_file_versions")
    .values(newVersion(session, file, content))
    .execute();
  const item = await located(session, file);
  await recordEvent(session, "ITEM_UPLOAD", item);
  return item;
}

/** A file that the caller may give a new version, and with it the name `name`. */
export async function findReplaceable(session: Session, id: string, name?: string | null): Promise<Item> {
  const file = await findItem(session, "file", id, "upload");
  // An uploader may add files, but not overwrite what they cannot read.
  requireRight(file, "download");
  requireMatch(session, file);
  requireUnlocked(session, file);
  if (name && name !== file.name) {
    requireRight(file, "edit");
    requireValidName(name);
    await requireFreeName(session, file, { ...file, name });
  }
  return file;
}

export async function addVersion(
  session: Session,
  file: Item,
  name: string,
  { content, ...facts }: Content,
  attributes: Attributes = {},
): Promise<{ file: Item; version: Version }> {
  const changed = await changeItem(session, file, {
    ...facts,
    name,
    extension: extensionOf(name),
    description: attributes.description ?? file.description,
    content_modified_at: attributes.content_modified_at ?? session.now,
    version_number: String(Number(file.version_number) + 1),
    file_version_id: newId(session.context.ids),
  });
  const version = newVersion(session, changed, content);
  await session.context.bookkeeping.insertInto("box_file_versions").values(version).execute();
  await recordEvent(session, "ITEM_UPLOAD", changed);
  return { file: changed, version };
}
