// Uploading a large file in parts.
import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { DAY } from "../../kit/zones.js";
import { sha1Of } from "../content/text.js";
import { addFile, addVersion, findReplaceable, requireAllowedSize, storeContent } from "../content/versions.js";
import { boxError, notFound } from "../errors.js";
import { findRoom } from "../items/write.js";
import { operation, sentId } from "../operation.js";
import { byOffset, offsetPage } from "../paging.js";
import { hasExpired, type Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { boxTime, later } from "../times.js";
import { UPLOAD_HOST, urlOn } from "../wire/urls.js";
import { attributes, uploaded } from "./uploads.js";

const SMALLEST_FILE = 20_000_000;
const PART_SIZE = 8 * 1024 * 1024;
const HEXADECIMAL = "0123456789ABCDEF";
const PATH = "/2.0/files/upload_sessions/{upload_session_id}";

type Upload = BoxRow<"box_upload_sessions">;
type Part = BoxRow<"box_upload_parts">;

const showPart = ({ part_id, offset, size, sha1 }: Part): JsonObject => ({ part_id, offset, size, sha1 });

function showUpload({ request }: Session, upload: Upload, parts: readonly Part[]): JsonObject {
  const url = urlOn(UPLOAD_HOST, `/api/2.0/files/upload_sessions/${upload.id}`, request);
  return {
    type: "upload_session",
    id: upload.id,
    session_expires_at: boxTime(upload.expires_at),
    part_size: PART_SIZE,
    total_parts: Math.ceil(upload.file_size / PART_SIZE),
    num_parts_processed: parts.length,
    session_endpoints: {
      upload_part: url,
      commit: `${url}/commit`,
      abort: url,
      list_parts: `${url}/parts`,
      status: url,
      log_event: `${url}/log`,
    },
  };
}

async function begin(session: Session, target: Omit<Upload, "id" | "user_id" | "expires_at">): Promise<JsonObject> {
  if (target.file_size < SMALLEST_FILE) {
    const message = `File size ${target.file_size} is less than minimum allowed for this API: ${SMALLEST_FILE}`;
    throw boxError(400, "file_size_too_small", message);
  }
  requireAllowedSize(target.file_size);
  const { ids, now } = session.context;
  const upload = {
    ...target,
    id: ids.characters(HEXADECIMAL, 32),
    user_id: session.user.id,
    expires_at: later(now, 7 * DAY),
  };
  await session.db.insertInto("box_upload_sessions").values(upload).execute();
  return showUpload(session, upload, []);
}

async function findUpload({ db, user, now }: Session, id: string): Promise<{ upload: Upload; parts: Part[] }> {
  const upload = await db.selectFrom("box_upload_sessions").selectAll().where("id", "=", id).executeTakeFirst();
  if (upload?.user_id !== user.id) throw notFound("upload_session_id", id);
  if (hasExpired(upload, now)) throw boxError(410, "session_expired", "The upload session has expired");
  return {
    upload,
    parts: await db.selectFrom("box_upload_parts").selectAll().where("session_id", "=", id).orderBy("offset").execute(),
  };
}

async function end({ db }: Session, { id }: Upload): Promise<void> {
  await db.deleteFrom("box_upload_parts").where("session_id", "=", id).execute();
  await db.deleteFrom("box_upload_sessions").where("id", "=", id).execute();
}

function requireDigest({ request }: Session, sha1: string): void {
  const [, sent] = /^sha=(.+)$/i.exec(request.headers.digest ?? "") ?? [];
  if (!sent) throw boxError(400, "missing_digest", "The digest header must be given, as sha=BASE64_ENCODED_DIGEST");
  if (Buffer.from(sent, "base64").toString("hex") === sha1) return;
  throw boxError(412, "digest_mismatch", "The digest does not match the content");
}

/** Where the part in the request begins. */
function offsetOfPart({ request }: Session, { file_size }: Upload): number {
  const range = /^bytes (\d{1,15})-(\d{1,15})\/(\d{1,15})$/.exec(request.headers["content-range"] ?? "");
  if (!range) throw boxError(400, "invalid_range", "The content-range header must be given, as bytes FIRST-LAST/SIZE");
  const [first, last, total] = range.slice(1).map(Number) as [number, number, number];
  if (
    total !== file_size ||
    first >= total ||
    first % PART_SIZE !== 0 ||
    last + 1 !== Math.min(first + PART_SIZE, total)
  ) {
    throw boxError(416, "range_not_satisfiable", "The range is not that of one of this session's parts");
  }
  if (request.body.length !== last + 1 - first)
    throw boxError(400, "request_size_mismatch", "The body's size differs from the range's");
  return first;
}

export const uploadSessionOperations = [
  operation({
    name: "chunkedUploads.createFileUploadSession",
    route: "POST /2.0/files/upload_sessions",
    body: z.object({ folder_id: sentId, file_size: z.int(), file_name: z.string() }),
    status: 201,
    async run({ body }, session) {
      await findRoom(session, body.folder_id, "file", body.file_name);
      return begin(session, { ...body, file_id: null });
    },
  }),
  operation({
    name: "chunkedUploads.createFileUploadSessionForExistingFile",
    route: "POST /2.0/files/{file_id}/upload_sessions",
    body: z.object({ file_size: z.int(), file_name: z.string().nullable().default(null) }),
    status: 201,
    async run({ params, body }, session) {
      const file = await findReplaceable(session, params.file_id, body.file_name);
      return begin(session, { ...body, file_id: file.id, folder_id: null });
    },
  }),
  operation({
    name: "chunkedUploads.getFileUploadSessionById",
    route: `GET ${PATH}`,
    async run({ params }, session) {
      const { upload, parts } = await findUpload(session, params.upload_session_id);
      return showUpload(session, upload, parts);
    },
  }),
  operation({
    name: "chunkedUploads.uploadFilePart",
    route: `PUT ${PATH}`,
    async run({ params, request: { body } }, session) {
      const { upload, parts } = await findUpload(session, params.upload_session_id);
      const [offset, sha1] = [offsetOfPart(session, upload), sha1Of(body)];
      requireDigest(session, sha1);
      const earlier = parts.find((part) => part.offset === offset);
      if (earlier?.sha1 === sha1) return { part: showPart(earlier) };
      if (earlier) {
        const conflict = { conflicting_part: showPart(earlier) };
        throw boxError(416, "range_overlaps_existing_part", "Part overlaps with previously uploaded part", conflict);
      }
      const { ids, bytes } = session.context;
      const part = {
        session_id: upload.id,
        offset,
        part_id: ids.characters(HEXADECIMAL, 8),
        size: body.length,
        sha1,
        content: await bytes.put(body),
      };
      await session.db.insertInto("box_upload_parts").values(part).execute();
      return { part: showPart(part) };
    },
  }),
  operation({
    name: "chunkedUploads.getFileUploadSessionParts",
    route: `GET ${PATH}/parts`,
    query: byOffset,
    run: async ({ params, query }, session) =>
      offsetPage((await findUpload(session, params.upload_session_id)).parts.map(showPart), query),
  }),
  operation({
    name: "chunkedUploads.deleteFileUploadSessionById",
    route: `DELETE ${PATH}`,
    run: async ({ params }, session) => end(session, (await findUpload(session, params.upload_session_id)).upload),
  }),
  operation({
    name: "chunkedUploads.createFileUploadSessionCommit",
    route: `POST ${PATH}/commit`,
    body: z.object({ parts: z.array(z.object({ part_id: z.string() })), attributes: attributes.nullish() }),
    status: 201,
    async run({ params, body }, session) {
      const { upload, parts } = await findUpload(session, params.upload_session_id);
      const isWhole = parts.length === Math.ceil(upload.file_size / PART_SIZE);
      if (!isWhole || body.parts.map(({ part_id }) => part_id).join() !== parts.map(({ part_id }) => part_id).join()) {
        throw boxError(400, "parts_mismatch", "The parts must be all those of the file, in order");
      }
      const { file_id, folder_id, file_name: name } = upload;
      const target = await (file_id
        ? findReplaceable(session, file_id, name)
        : findRoom(session, folder_id!, "file", name!));
      const pieces = await session.context.bytes.getMany(parts.map((part) => part.content));
      const content = await storeContent(session, Buffer.concat(pieces));
      requireDigest(session, content.sha_1);
      const file = file_id
        ? (await addVersion(session, target, name || target.name, content, body.attributes ?? {})).file
        : await addFile(session, target, name!, content, body.attributes ?? {});
      await end(session, upload);
      return uploaded(session, file);
    },
  }),
];
