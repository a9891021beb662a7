// A download is a redirect to another domain. Clients drop their token on the way, so the URL is signed.
import { createHmac } from "node:crypto";
import type { JsonObject } from "../../kit/bodies.js";
import { ApiError, notImplemented } from "../../kit/errors.js";
import { fileReply, Reply } from "../../kit/replies.js";
import { boxError } from "../errors.js";
import { type Item, mayDownload } from "../items/find.js";
import type { Session } from "../session.js";
import { API_HOST, DOWNLOAD_HOST, urlOn } from "../wire/urls.js";
import { findVersion, type Version } from "./versions.js";

const LIFETIME_SECONDS = 15 * 60;

/** The key is the content's SHA-256, which no reply shows: only who has the bytes could forge a URL for them. */
function ticketFor({ id, content }: Version, expiry: number): string {
  const claim = `${Buffer.from(id).toString("base64url")}.${expiry}`;
  return `${claim}.${createHmac("sha256", content ?? "")
    .update(claim)
    .digest("base64url")}`;
}

export async function downloadUrl(session: Session, file: Item, versionId?: string): Promise<string> {
  const expiry = Math.floor(session.context.now.getTime() / 1000) + LIFETIME_SECONDS;
  const ticket = ticketFor(await findVersion(session, file, versionId), expiry);
  return urlOn(DOWNLOAD_HOST, `/d/1/${ticket}/download`, session.request);
}

export async function redeem({ db, context }: Session, ticket: string): Promise<Version> {
  const [id = "", expiry] = ticket.split(".");
  const version = await db
    .selectFrom("box_file_versions")
    .selectAll()
    .where("id", "=", Buffer.from(id, "base64url").toString())
    .executeTakeFirst();
  const isGood =
    version && ticketFor(version, Number(expiry)) === ticket && Number(expiry) * 1000 > context.now.getTime();
  if (!isGood) throw boxError(404, "not_found", "The download link is not valid, or has expired");
  return version;
}

export async function bytesOf({ context }: Session, version: Version): Promise<Buffer> {
  if (version.content !== null) return context.bytes.get(version.content);
  const gap = `the content of ${version.name}, which the seed lacks`;
  throw new ApiError(404, "not_found", "The content of this file is not available", { gap });
}

/** All of `content`, or the one range that the request asks for. */
export function contentReply({ request }: Session, content: Buffer, type: string, name?: string): Reply {
  const whole = { ...fileReply(content, type, name).headers, "accept-ranges": "bytes" };
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(request.headers.range?.trim() ?? "") ?? [];
  // HTTP has a server pass over a range that it cannot read.
  if ((!first && !last) || (first && last && Number(last) < Number(first))) return new Reply(200, whole, content);
  const start = first ? Number(first) : Math.max(0, content.length - Number(last));
  const end = first && last ? Math.min(Number(last) + 1, content.length) : content.length;
  if (start >= end) {
    const headers = { "content-range": `bytes */${content.length}` };
    throw new ApiError(416, "requested_range_not_satisfiable", "Requested Range Not Satisfiable", { headers });
  }
  return new Reply(
    206,
    { ...whole, "content-range": `bytes ${start}-${end - 1}/${content.length}` },
    content.subarray(start, end),
  );
}

export async function extractedText({ db }: Session, file: Item): Promise<string | null> {
  return (await db.selectFrom("box_files").select("text").where("id", "=", file.id).executeTakeFirstOrThrow()).text;
}

/** Of Box's representations there is only `extracted_text`. */
export async function representationsOf(session: Session, file: Item): Promise<JsonObject> {
  const hints = session.request.headers["x-rep-hints"];
  if (hints && !/extracted_text|\btext\b/.test(hints))
    throw notImplemented("representations other than extracted_text");
  if (!mayDownload(session, file)) return { entries: [] };
  if ((await extractedText(session, file)) === null) {
    if (hints) throw notImplemented("extracting text from a file that is not plain text");
    return { entries: [] };
  }
  const path = `/2.0/internal_files/${file.id}/versions/${file.file_version_id}/representations/extracted_text`;
  const entry = {
    representation: "extracted_text",
    properties: {},
    info: { url: urlOn(API_HOST, path, session.request) },
    status: { state: "success" },
    content: { url_template: urlOn(DOWNLOAD_HOST, `/api${path}/content/{+asset_path}`, session.request) },
  };
  return { entries: [entry] };
}
