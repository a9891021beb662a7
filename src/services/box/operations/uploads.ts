import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { uploadIn } from "../content/multipart.js";
import {
  addFile,
  addVersion,
  type Content,
  findReplaceable,
  requireAllowedSize,
  storeContent,
} from "../content/versions.js";
import { boxError } from "../errors.js";
import { withFields } from "../fields.js";
import { ROOT } from "../ids.js";
import { findItem, type Item } from "../items/find.js";
import { renderItems } from "../items/render.js";
import { description } from "../items/update.js";
import { findRoom } from "../items/write.js";
import { operation, reference } from "../operation.js";
import type { Session } from "../session.js";
import { sentTime } from "../times.js";
import { UPLOAD_HOST, urlOn } from "../wire/urls.js";

export const attributes = z.object({
  description: description.optional(),
  content_created_at: sentTime.nullish(),
  content_modified_at: sentTime.nullish(),
});

export async function uploaded(session: Session, file: Item, fields: readonly string[] = []): Promise<JsonObject> {
  return { total_count: 1, entries: await renderItems(session, [file], fields) };
}

async function sentContent(session: Session): Promise<Content> {
  const { bytes } = await uploadIn(session.request);
  const content = await storeContent(session, bytes);
  // Despite its name, this header holds a SHA-1.
  const digest = session.request.headers["content-md5"];
  if (digest && digest.toLowerCase() !== content.sha_1) {
    throw boxError(400, "bad_digest", "The specified content-md5 did not match what we received");
  }
  return content;
}

const preflight = z.object({
  name: z.string().optional(),
  size: z.int().min(0).default(0),
  parent: reference.optional(),
});

const goAhead = ({ request }: Session, path: string): JsonObject => ({
  upload_url: urlOn(UPLOAD_HOST, `/api/2.0${path}`, request),
  upload_token: null,
});

export const uploadOperations = [
  operation({
    name: "uploads.uploadFile",
    route: "POST /2.0/files/content",
    query: withFields,
    body: attributes.extend({ name: z.string(), parent: reference }),
    status: 201,
    async run({ query, body }, session) {
      const folder = await findRoom(session, body.parent.id, "file", body.name);
      return uploaded(
        session,
        await addFile(session, folder, body.name, await sentContent(session), body),
        query.fields,
      );
    },
  }),
  operation({
    name: "uploads.uploadFileVersion",
    route: "POST /2.0/files/{file_id}/content",
    query: withFields,
    body: attributes.extend({ name: z.string().nullish() }),
    async run({ params, query, body }, session) {
      const before = await findReplaceable(session, params.file_id, body.name);
      const { file } = await addVersion(session, before, body.name || before.name, await sentContent(session), body);
      return uploaded(session, file, query.fields);
    },
  }),
  operation({
    name: "uploads.preflightFileUploadCheck",
    route: "OPTIONS /2.0/files/content",
    body: preflight,
    async run({ body: { name, size, parent = { id: ROOT } } }, session) {
      await (name === undefined
        ? findItem(session, "folder", parent.id, "upload")
        : findRoom(session, parent.id, "file", name));
      requireAllowedSize(size);
      return goAhead(session, "/files/content");
    },
  }),
  operation({
    name: "uploads.preflightFileUploadCheck",
    route: "OPTIONS /2.0/files/{file_id}/content",
    body: preflight,
    async run({ params, body }, session) {
      const file = await findReplaceable(session, params.file_id, body.name);
      requireAllowedSize(body.size);
      return goAhead(session, `/files/${file.id}/content`);
    },
  }),
];
