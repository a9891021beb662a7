// Files: a mutation signs a URL, the bytes are PUT there, and the asset is then served.
import type { ServiceContext, WireRequest, WireResponse } from "../contract.js";
import { VendorError } from "../kit/errors.js";
import { runOperation } from "../kit/operation.js";
import { emptyReply, fileReply, textReply } from "../kit/replies.js";
import { LinearError } from "./errors.js";
import { between, check, filled } from "./model/inputs.js";
import { names, type Operations } from "./model/operation.js";
import { Session } from "./session.js";
import type { LinearTables, Stored } from "./tables/index.js";

type Context = ServiceContext<LinearTables>;

const LIFE_MS = 60_000;
const MAX_BYTES = 2 ** 31 - 1;
const STATUSES: Readonly<Record<string, number>> = { SignatureDoesNotMatch: 403, NoSuchKey: 404, Unauthorized: 401 };

function signedHeaders({ filename, size }: Stored<"uploaded_files">): Record<string, string> {
  return {
    "x-goog-content-length-range": `${size},${size}`,
    "Content-Disposition": `attachment; filename="${filename.replace(/[^ -~]|["\\]/g, "_")}"`,
  };
}

export const mutations: Operations = {
  fileUpload: {
    takes: names("makePublic metaData"),
    async run(args, { context, viewer, now, directBase }) {
      const { filename, contentType, size, makePublic, metaData } = args as {
        filename: string;
        contentType: string;
        size: number;
        makePublic?: boolean;
        metaData?: unknown;
      };
      check("filename", filename, filled(1024));
      check("contentType", contentType, filled(255).regex(/^[ -~]+\/[ -~]+$/, "must be a MIME type"));
      check("size", size, between(1, MAX_BYTES));
      const path = `${encodeURIComponent(viewer.organizationId)}/${context.ids.uuid()}/${context.ids.uuid()}`;
      const signature = context.ids.characters("0123456789abcdef", 64);
      const file = await context.bookkeeping
        .insertInto("uploaded_files")
        .values({
          path,
          filename,
          contentType,
          size,
          signature,
          isPublic: makePublic ?? false,
          userId: viewer.id,
          stopwatch: context.stopwatch,
          createdAt: now,
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      return {
        ...{ filename: path, contentType, size, metaData },
        // Linear's is on storage.googleapis.com, which other programs need untouched.
        uploadUrl: `${directBase ?? "https://uploads.linear.app"}/upload/${path}?X-Goog-Signature=${signature}`,
        assetUrl: `https://${makePublic ? "public" : "uploads"}.linear.app/${path}`,
        headers: Object.entries(signedHeaders(file)).map(([key, value]) => ({ key, value })),
      };
    },
  },
};

function refuse(code: string): never {
  throw new VendorError(code);
}

const fileAt = async ({ db }: Context, path: string): Promise<Stored<"uploaded_files">> =>
  (await db.selectFrom("uploaded_files").selectAll().where("path", "=", path).executeTakeFirst()) ??
  refuse("NoSuchKey");

/** As Google's storage words it. */
const refusal = ({ code }: VendorError): WireResponse =>
  textReply(`<?xml version='1.0' encoding='UTF-8'?><Error><Code>${code}</Code></Error>`, STATUSES[code] ?? 400, {
    "content-type": "application/xml; charset=UTF-8",
  });

export function upload({ method, url, headers, body }: WireRequest, context: Context): Promise<WireResponse> {
  return runOperation(context, {
    name: "file_upload",
    async run(call) {
      const file = await fileAt(context, url.pathname.slice("/upload/".length));
      call.arguments = { filename: file.filename, size: body.length };
      const signed = Object.entries({ ...signedHeaders(file), "content-type": file.contentType });
      const isSigned = method === "PUT" && url.searchParams.get("X-Goog-Signature") === file.signature;
      if (!isSigned || signed.some(([name, value]) => headers[name.toLowerCase()] !== value))
        refuse("SignatureDoesNotMatch");
      if (context.stopwatch - file.stopwatch > LIFE_MS) refuse("ExpiredToken");
      if (body.length !== file.size) refuse(body.length > file.size ? "EntityTooLarge" : "EntityTooSmall");
      const content = await context.bytes.put(body);
      await context.bookkeeping.updateTable("uploaded_files").set({ content }).where("path", "=", file.path).execute();
      return emptyReply(200);
    },
    refuse: refusal,
  });
}

export function download({ url, headers }: WireRequest, context: Context): Promise<WireResponse> {
  return runOperation(context, {
    name: "file_download",
    async run(call) {
      const { content, contentType, filename, isPublic } = await fileAt(context, url.pathname.slice(1));
      call.arguments = { filename };
      if (!isPublic && (await Session.open(context, headers.authorization)) instanceof LinearError)
        refuse("Unauthorized");
      return fileReply(await context.bytes.get(content ?? refuse("NoSuchKey")), contentType, filename);
    },
    refuse: refusal,
  });
}
