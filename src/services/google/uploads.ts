// Media, multipart and resumable uploads. Each ends as an ordinary call whose request carries the media.
import { sql } from "kysely";
import type { ServiceContext, WireRequest, WireResponse } from "../contract.js";
import { contentTypeOf } from "../kit/bodies.js";
import { emptyReply } from "../kit/replies.js";
import type { Method } from "./discovery.js";
import { googleError, notFound } from "./errors.js";
import type { Caller } from "./identity.js";
import { partsOf } from "./multipart.js";

export const UPLOAD_PREFIX = /^(\/resumable)?\/upload(?=\/)/;
const MAX_CHUNKS = 1000;

export interface GoogleRequest extends WireRequest {
  readonly media?: Buffer;
  /** Set when the caller is known already: the address of a resumable upload is its credential. */
  readonly caller?: Caller;
}

/** The bytes that were uploaded with a call, if any. */
export const mediaOf = (request: WireRequest): Buffer | undefined => (request as GoogleRequest).media;

export interface Upload {
  readonly request: WireRequest;
  readonly context: ServiceContext;
  /** The name of the service's `uploadsTable`. */
  readonly table: string;
  readonly limits: NonNullable<Method["mediaUpload"]>;
  authenticate(): Promise<Caller>;
}

interface Start {
  readonly method: string;
  readonly url: string;
  readonly metadata: string;
  readonly total: number | null;
  readonly user: Caller["user"];
  /** What the finished upload was answered, for a client that asks again. */
  readonly reply?: WireResponse;
}

/** A reply, or the call to make now that the media is whole, and what to do with its reply. */
export type UploadStep = { reply: WireResponse } | { call: GoogleRequest; keep?(reply: WireResponse): Promise<void> };

function check({ limits }: Upload, type: string | undefined, size: number): void {
  if (size > Number(limits.maxSize))
    throw googleError(413, "uploadTooLarge", `Media is too large. Limit: ${limits.maxSize}`);
  if (type === undefined || limits.accept.some((accepted) => type.startsWith(accepted.replace("*", "")))) return;
  throw googleError(
    400,
    "badContent",
    `Media type '${type}' is not supported. Valid media types: [${limits.accept.join(", ")}]`,
  );
}

async function begin(upload: Upload): Promise<UploadStep> {
  const { request, context, table } = upload;
  const { user } = await upload.authenticate();
  const { "x-upload-content-type": type, "x-upload-content-length": length = "" } = request.headers;
  const total = /^\d{1,15}$/.test(length) ? Number(length) : null;
  check(upload, type?.toLowerCase(), Math.max(total ?? 0, request.body.length));
  const id = context.ids.characters("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", 40);
  const url = new URL(request.url);
  for (const name of ["access_token", "oauth_token"]) url.searchParams.delete(name);
  const start: Start = {
    method: request.method,
    url: url.href,
    metadata: request.body.toString("base64"),
    total,
    user,
  };
  await sql`insert into ${sql.table(table)} (id, part, start, size) values (${id}, 0, ${start}, 0)`.execute(context.db);
  url.searchParams.set("upload_id", id);
  return { reply: emptyReply(200, { location: `${request.directBase ?? url.origin}${url.pathname}${url.search}` }) };
}

async function resume(upload: Upload, id: string): Promise<UploadStep> {
  const { request, context } = upload;
  const table = sql.table(upload.table);
  const { rows } = await sql<{ start: Start; content: string; size: number }>`
    select start, content, size from ${table} where id = ${id} order by part
  `.execute(context.db);
  const [first, ...chunks] = rows;
  if (!first) throw notFound();
  const { start } = first;
  if (start.reply) return { reply: start.reply };
  const held = chunks.reduce((sum, { size }) => sum + size, 0);
  const { body } = request;
  const range = request.headers["content-range"] ?? `bytes 0-${Math.max(body.length - 1, 0)}/${body.length}`;
  const [matched, from, to, stated] = /^bytes (?:\*|(\d{1,15})-(\d{1,15}|\*))\/(\d{1,15}|\*)$/.exec(range) ?? [];
  const offset = Number(from ?? held);
  const isCut = from !== undefined && to !== "*" && body.length > 0 && Number(to) - offset + 1 !== body.length;
  if (!matched || isCut || offset > held)
    throw googleError(400, "badContent", `Invalid Content-Range: ${held} bytes have arrived`);
  const fresh = from === undefined ? Buffer.alloc(0) : body.subarray(held - offset);
  const size = held + fresh.length;
  const total = stated !== "*" ? Number(stated) : to === "*" ? size : start.total;
  check(upload, undefined, Math.max(size, total ?? 0));
  if (size > (total ?? size) || chunks.length >= MAX_CHUNKS)
    throw googleError(400, "badContent", "The upload has too many bytes or chunks");
  if (size !== total) {
    if (fresh.length > 0) {
      const values = sql.join([id, rows.length, await context.bytes.put(fresh), fresh.length]);
      await sql`insert into ${table} (id, part, content, size) values (${values})`.execute(context.db);
    }
    const headers: Record<string, string> = size > 0 ? { range: `bytes=0-${size - 1}` } : {};
    // Go's client asks for this, as its HTTP library takes a 308 for a redirect.
    if (request.headers["x-guploader-no-308"])
      return { reply: emptyReply(200, { ...headers, "x-http-status-code-override": "308" }) };
    return { reply: emptyReply(308, headers) };
  }
  const earlier = chunks.length > 0 ? await context.bytes.getMany(chunks.map(({ content }) => content)) : [];
  return {
    call: {
      ...request,
      method: start.method,
      url: new URL(start.url),
      body: Buffer.from(start.metadata, "base64"),
      media: Buffer.concat([...earlier, fresh]),
      caller: { user: start.user, scopes: undefined, listed: null },
    },
    async keep({ status, headers, body }) {
      const ended: Start = { ...start, metadata: "", reply: { status, headers, body: body.toString() } };
      await sql`delete from ${table} where id = ${id} and part > 0`.execute(context.db);
      await sql`update ${table} set start = ${ended} where id = ${id}`.execute(context.db);
    },
  };
}

export const uploadIdOf = ({ url }: WireRequest): string | undefined =>
  url.searchParams.get("upload_id")?.replace(/\W/g, "");

export async function uploadStep(upload: Upload): Promise<UploadStep> {
  const { request } = upload;
  const id = uploadIdOf(request);
  if (id !== undefined) return resume(upload, id);
  const { searchParams, pathname } = request.url;
  const { type } = contentTypeOf(request);
  const usual = pathname.startsWith("/resumable") ? "resumable" : type.startsWith("multipart/") ? "multipart" : "media";
  const kind = searchParams.get("uploadType") ?? searchParams.get("upload_protocol") ?? usual;
  if (kind === "resumable") return begin(upload);
  if (kind === "media" || kind === "raw") {
    check(upload, type, request.body.length);
    return { call: { ...request, body: Buffer.alloc(0), media: request.body } };
  }
  if (kind !== "multipart")
    throw googleError(400, "invalidParameter", `Invalid uploadType: ${kind}`, { location: "uploadType" });
  const [metadata, media, extra] = partsOf(request, 2);
  if (!metadata || !media || extra)
    throw googleError(400, "badContent", "A multipart upload needs two parts: JSON, then the media");
  const isEncoded = media.headers["content-transfer-encoding"]?.toLowerCase() === "base64";
  const content = isEncoded ? Buffer.from(media.body.toString("latin1"), "base64") : media.body;
  check(upload, contentTypeOf(media).type, content.length);
  return { call: { ...request, body: metadata.body, media: content } };
}
