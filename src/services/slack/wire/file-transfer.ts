import type { WireRequest, WireResponse } from "../../contract.js";
import { fail } from "../errors.js";
import { CONTENT_COLUMNS, loadContent, storeContent } from "../files/content.js";
import { findFile } from "../files/select.js";
import { authorise, openSession, type Context } from "../session.js";
import { contentTypeOf } from "../../kit/bodies.js";
import { bearerToken, multipartOf } from "./decode.js";
import { runOperation } from "../../kit/operation.js";
import { fileReply, textReply } from "../../kit/replies.js";

/** Slack's documentation sends the bytes alone, and its Node client sends them as a part of a form. */
async function uploadedBytes(request: WireRequest): Promise<Buffer> {
  if (contentTypeOf(request).type !== "multipart/form-data") return request.body;
  const parts = [...(await multipartOf(request)).values()];
  const part = parts.find((value) => typeof value !== "string") ?? parts[0] ?? fail("invalid_form_data");
  return typeof part === "string" ? Buffer.from(part) : Buffer.from(await part.arrayBuffer());
}

/** The second step of an upload. Knowing the URL is enough, as in Slack. */
export function upload(fileId: string, request: WireRequest, context: Context): Promise<WireResponse> {
  return runOperation(context, {
    name: "file_upload",
    async run(call) {
      call.arguments = { file: fileId };
      if (request.method !== "POST" && request.method !== "PUT") fail("invalid_request");
      const bytes = await uploadedBytes(request);
      const stored = await context.bookkeeping
        .updateTable("file_uploads")
        .set(await storeContent(context.bytes, bytes))
        .where("file_id", "=", fileId)
        .returning("file_id")
        .executeTakeFirst();
      return stored ? textReply(`OK - ${bytes.length}`) : fail("file_not_found");
    },
    refuse: ({ code }) => textReply(code, code === "file_not_found" ? 404 : 400),
  });
}

export function download(teamAndFile: string, request: WireRequest, context: Context): Promise<WireResponse> {
  return runOperation(context, {
    name: "file_download",
    async run(call) {
      const session = await openSession(context, { token: bearerToken(request), acceptedScopes: ["files:read"] });
      const prefix = `${session.team.team_id}-`;
      const fileId = teamAndFile.startsWith(prefix) ? teamAndFile.slice(prefix.length) : "";
      call.arguments = { file: fileId };
      authorise(session);
      const { mimetype, name } = await findFile(session, fileId);
      const stored = await context.db
        .selectFrom("files")
        .select(CONTENT_COLUMNS)
        .where("file_id", "=", fileId)
        .executeTakeFirstOrThrow();
      const disposition = request.url.pathname.split("/")[3] === "download" ? "attachment" : "inline";
      return fileReply(await loadContent(context.bytes, stored), mimetype, name, disposition);
    },
    refuse: ({ code }) => textReply(code, code.startsWith("file_") ? 404 : 403),
  });
}
