import { storableText } from "../../../store/values.js";
import { contentTypeOf, parseMultipart } from "../../kit/bodies.js";
import { emptyReply, fileReply, Reply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail } from "../errors.js";
import { requireOwn } from "../issues/comments.js";
import { mimeTypeOf, readableStart } from "../issues/files.js";
import { findIssue, requireIssue } from "../issues/find.js";
import { renderAttachment } from "../issues/render-fields.js";
import { saveIssue } from "../issues/save.js";
import { nextId, type Session } from "../session.js";
import type { Issue, JiraRow } from "../tables.js";
import { LONGEST_NAME } from "../vocabulary.js";
import { platform } from "./operation.js";

type Attachment = JiraRow<"attachments">;

const MOST_FILES = 60;
const UPLOAD_LIMIT = 1024 ** 3;

async function requireAttachment(session: Session, id: string): Promise<[Issue, Attachment]> {
  const file = await session.db.selectFrom("attachments").selectAll().where("id", "=", id).executeTakeFirst();
  const issue = file && (await findIssue(session, file.issue_key));
  return issue ? [issue, file] : fail(404, `The attachment with id '${id}' does not exist`);
}

async function store(session: Session, issue: Issue, file: File): Promise<Attachment> {
  const content = Buffer.from(await file.arrayBuffer());
  const filename = storableText(file.name.split(/[/\\]/).at(-1)!);
  if (filename === "" || filename.length > LONGEST_NAME)
    fail(400, "The file's name must have from 1 to 255 characters.");
  const isVague = ["", "application/octet-stream", "text/plain"].includes(file.type);
  const guessed = mimeTypeOf(filename);
  const row = {
    id: await nextId(session),
    issue_key: issue.key,
    author_id: session.user.account_id,
    filename,
    mime_type: isVague && (guessed !== "application/octet-stream" || !file.type) ? guessed : file.type.split(";")[0]!,
    size: content.length,
    content: await session.context.bytes.put(content),
    text: readableStart(content),
    created_at: session.now,
  };
  await session.db.insertInto("attachments").values(row).execute();
  return row;
}

function partOf(whole: Reply, content: Buffer, range: string | undefined): Reply {
  const [, first, last] = /^bytes=(\d{0,15})-(\d{0,15})$/.exec(range ?? "") ?? [];
  if (!first && !last) return whole;
  const start = first ? Number(first) : Math.max(0, content.length - Number(last));
  const end = Math.min(first && last ? Number(last) : Infinity, content.length - 1);
  if (start > end) return emptyReply(416, { "content-range": `bytes */${content.length}` });
  const headers = { ...whole.headers, "content-range": `bytes ${start}-${end}/${content.length}` };
  return new Reply(206, headers, content.subarray(start, end + 1));
}

export const attachmentOperations = [
  platform({
    name: "issueAttachments.addAttachment",
    route: "POST /issue/{issueIdOrKey}/attachments",
    async run({ params, request }, session) {
      if (!/^no-?check$/i.test(request.headers["x-atlassian-token"] ?? "")) fail(403, "XSRF check failed");
      const issue = await requireIssue(session, params.issueIdOrKey);
      const { type } = contentTypeOf(request);
      if (type !== "multipart/form-data") fail(415, `Content-Type '${type}' is not supported.`);
      const form = await parseMultipart(request, () => fail(400, "The multipart request could not be read."));
      const files = form.getAll("file").filter((part) => typeof part !== "string");
      if (files.length > MOST_FILES) fail(413, `You can upload up to ${MOST_FILES} files in one request.`);
      const rows: Attachment[] = [];
      for (const file of files) rows.push(await store(session, issue, file as File));
      const items = rows.map(({ id, filename }) => ({
        field: "Attachment",
        field_id: "attachment",
        to_id: id,
        to_text: filename,
      }));
      await saveIssue(session, issue, issue, { items });
      return rows.map((row) => renderAttachment(session, row));
    },
  }),
  platform({
    name: "issueAttachments.getAttachment",
    route: "GET /attachment/{id}",
    async run({ params }, session) {
      const [, file] = await requireAttachment(session, params.id);
      await session.people.load([file.author_id]);
      return { ...renderAttachment(session, file), id: Number(file.id), properties: {} };
    },
  }),
  platform({
    name: "issueAttachments.getAttachmentContent",
    route: "GET /attachment/content/{id}",
    query: { redirect: parameter.flag },
    differences: "Redirects to the site itself, and not to a media host",
    async run({ params, query, request }, session) {
      const [, file] = await requireAttachment(session, params.id);
      if (query.redirect !== false)
        return emptyReply(303, { location: `${session.api}/attachment/content/${file.id}?redirect=false` });
      const content = await session.context.bytes.get(file.content);
      return partOf(fileReply(content, file.mime_type, file.filename), content, request.headers.range);
    },
  }),
  platform({
    name: "issueAttachments.removeAttachment",
    route: "DELETE /attachment/{id}",
    async run({ params }, session) {
      const [issue, file] = await requireAttachment(session, params.id);
      requireOwn(session, issue, file, "delete this attachment");
      await session.db.deleteFrom("attachments").where("id", "=", file.id).execute();
      const item = { field: "Attachment", field_id: "attachment", from_id: file.id, from_text: file.filename };
      await saveIssue(session, issue, issue, { items: [item] });
    },
  }),
  platform({
    name: "issueAttachments.getAttachmentMeta",
    route: "GET /attachment/meta",
    differences: "An upload is bounded by the server's limit on a request",
    run: async () => ({ enabled: true, uploadLimit: UPLOAD_LIMIT }),
  }),
];
