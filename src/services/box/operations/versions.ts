import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { DAY } from "../../kit/zones.js";
import { textOf } from "../content/text.js";
import { addVersion, findReplaceable, findVersion, type Version } from "../content/versions.js";
import { badParameter } from "../errors.js";
import { select, withFields } from "../fields.js";
import { findItem } from "../items/find.js";
import { operation, reference } from "../operation.js";
import { byOffset, offsetPage } from "../paging.js";
import { loadPeople } from "../people.js";
import type { Session } from "../session.js";
import { boxTime, later } from "../times.js";

const PATH = "/2.0/files/{file_id}/versions/{file_version_id}";

async function show(
  session: Session,
  versions: readonly Version[],
  fields: readonly string[] = [],
): Promise<JsonObject[]> {
  const person = await loadPeople(
    session,
    versions.flatMap((one) => [one.modified_by_id, one.trashed_by_id, one.restored_by_id]),
  );
  return versions.map((version) => {
    const whole = {
      type: "file_version",
      id: version.id,
      sha1: version.sha_1,
      name: version.name,
      size: version.size,
      created_at: boxTime(version.created_at),
      modified_at: boxTime(version.modified_at),
      modified_by: person(version.modified_by_id),
      trashed_at: boxTime(version.trashed_at),
      trashed_by: person(version.trashed_by_id),
      restored_at: boxTime(version.restored_at),
      restored_by: person(version.restored_by_id),
      purged_at: version.trashed_at && boxTime(later(new Date(version.trashed_at), 30 * DAY)),
      uploader_display_name: person(version.modified_by_id)!.name!,
      version_number: String(version.version_number),
    };
    return select(whole, fields, ["version_number"]);
  });
}

async function change(session: Session, version: Version, changes: Partial<Version>): Promise<Version> {
  await session.db.updateTable("box_file_versions").set(changes).where("id", "=", version.id).execute();
  return { ...version, ...changes };
}

export const versionOperations = [
  operation({
    name: "fileVersions.getFileVersions",
    route: "GET /2.0/files/{file_id}/versions",
    query: { ...withFields, ...byOffset },
    async run({ params, query }, session) {
      const file = await findItem(session, "file", params.file_id, "download");
      const past = await session.db
        .selectFrom("box_file_versions")
        .selectAll()
        .where("file_id", "=", file.id)
        .where("id", "<>", file.file_version_id)
        .orderBy("version_number", "desc")
        .orderBy("id")
        .execute();
      const page = offsetPage(past, { ...query, limit: query.limit ?? 1000 });
      return {
        ...page,
        order: [{ by: "created_at", direction: "DESC" }],
        entries: await show(session, page.entries, query.fields),
      };
    },
  }),
  operation({
    name: "fileVersions.getFileVersionById",
    route: `GET ${PATH}`,
    query: withFields,
    async run({ params, query }, session) {
      const file = await findItem(session, "file", params.file_id, "download");
      return (await show(session, [await findVersion(session, file, params.file_version_id, true)], query.fields))[0];
    },
  }),
  operation({
    name: "fileVersions.deleteFileVersionById",
    route: `DELETE ${PATH}`,
    async run({ params }, session) {
      await findItem(session, "file", params.file_id, "edit");
      const file = await findReplaceable(session, params.file_id);
      const version = await findVersion(session, file, params.file_version_id);
      if (version.id === file.file_version_id)
        throw badParameter("file_version_id", "The current version cannot be deleted.");
      await change(session, version, { trashed_at: session.now, trashed_by_id: session.user.id });
    },
  }),
  operation({
    name: "fileVersions.updateFileVersionById",
    route: `PUT ${PATH}`,
    body: z.object({ trashed_at: z.null().optional() }),
    async run({ params, body }, session) {
      const file = await findItem(session, "file", params.file_id, "edit");
      const version = await findVersion(session, file, params.file_version_id, true);
      const restored = {
        trashed_at: null,
        trashed_by_id: null,
        restored_at: session.now,
        restored_by_id: session.user.id,
      };
      return (
        await show(session, [
          version.trashed_at && body.trashed_at === null ? await change(session, version, restored) : version,
        ])
      )[0];
    },
  }),
  operation({
    name: "fileVersions.promoteFileVersion",
    route: "POST /2.0/files/{file_id}/versions/current",
    query: withFields,
    body: reference.extend({ type: z.literal("file_version").optional() }),
    status: 201,
    async run({ params, query, body }, session) {
      const { name, content, size, sha_1 } = await findVersion(
        session,
        await findItem(session, "file", params.file_id, "edit"),
        body.id,
      );
      const file = await findReplaceable(session, params.file_id, name);
      const text = content && textOf(await session.context.bytes.get(content));
      const { version } = await addVersion(session, file, name, { content, size, sha_1, text });
      return (await show(session, [version], query.fields))[0];
    },
  }),
];
