import { notImplemented } from "../../kit/errors.js";
import { emptyReply, type Reply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { bytesOf, contentReply, downloadUrl, extractedText, redeem, representationsOf } from "../content/downloads.js";
import { textOf } from "../content/text.js";
import { findVersion } from "../content/versions.js";
import { boxError, denied, notFound } from "../errors.js";
import { findItem, type Item, mayDownload } from "../items/find.js";
import { linkUrl } from "../items/link.js";
import { followLink } from "../items/shared-links.js";
import { operation, PUBLIC } from "../operation.js";
import type { Session } from "../session.js";

const EXTRACTED = "/2.0/internal_files/{file_id}/versions/{file_version_id}/representations/extracted_text";

function requireDownloadable(session: Session, file: Item): void {
  if (!mayDownload(session, file)) throw denied();
}

async function redirect(session: Session, file: Item, versionId?: string): Promise<Reply> {
  requireDownloadable(session, file);
  return emptyReply(302, { location: await downloadUrl(session, file, versionId) });
}

async function findExtracted(
  session: Session,
  params: { file_id: string; file_version_id: string },
): Promise<[Item, string]> {
  const file = await findItem(session, "file", params.file_id);
  requireDownloadable(session, file);
  const text = params.file_version_id === file.file_version_id ? await extractedText(session, file) : null;
  if (text === null) throw notFound("file_version", params.file_version_id);
  return [file, text];
}

export const downloadOperations = [
  operation({
    name: "downloads.downloadFile",
    route: "GET /2.0/files/{file_id}/content",
    query: { version: parameter.text },
    run: async ({ params, query }, session) =>
      redirect(session, await findItem(session, "file", params.file_id), query.version || undefined),
  }),
  operation({
    name: "downloads.content",
    route: "GET /d/1/{ticket}/download",
    scopes: PUBLIC,
    differences: "Where a download is redirected to, on `dl.boxcloud.com`",
    async run({ params }, session) {
      const version = await redeem(session, params.ticket);
      return contentReply(session, await bytesOf(session, version), "application/octet-stream", version.name);
    },
  }),
  operation({
    name: "downloads.sharedFile",
    route: "GET /shared/static/{name}",
    scopes: PUBLIC,
    differences: "The `download_url` of an open shared link",
    async run({ params }, signedIn) {
      // Whoever opens the link is a stranger, whatever the environment's user may see.
      const session = { ...signedIn, user: { ...signedIn.user, id: "" }, grants: new Map() };
      const file = await followLink(session, linkUrl(params.name.split(".")[0]!), { isEmployee: false });
      if (file.type !== "file") throw boxError(404, "not_found", "Not Found");
      return redirect(session, file);
    },
  }),
  operation({
    name: "downloads.sharedPage",
    route: "GET /s/{name}",
    scopes: PUBLIC,
    differences: "A gap: there are no web pages",
    run: () => Promise.reject(notImplemented("the web page of a shared link; use GET /2.0/shared_items")),
  }),
  operation({
    name: "representations.getInfo",
    route: `GET ${EXTRACTED}`,
    async run({ params }, session) {
      const { entries } = await representationsOf(session, (await findExtracted(session, params))[0]);
      return (entries as object[])[0];
    },
  }),
  operation({
    name: "representations.getContent",
    route: `GET ${EXTRACTED}/content`,
    differences: "Only for plain text, and for files whose seed gives their `text`",
    async run({ params }, session) {
      const [file, text] = await findExtracted(session, params);
      const { content } = await findVersion(session, file);
      // The column is capped, so plain text is read from the bytes.
      const whole = content && textOf(await session.context.bytes.get(content), Infinity);
      return contentReply(session, Buffer.from(whole ?? text), "text/plain; charset=utf-8");
    },
  }),
];
