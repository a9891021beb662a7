// Comments and worklogs, which share their authorship and visibility.
import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { isObject } from "../../kit/bodies.js";
import { notImplemented } from "../../kit/errors.js";
import { fail, failField } from "../errors.js";
import { anyJson } from "../fields/apply.js";
import { propertyOf, readRichText, type RichText } from "../fields/values.js";
import { mentionsOf } from "../people.js";
import { audiencesOf, may, mayRead } from "../permissions.js";
import { htmlOf, richText, timeOf, userOf, type Shown } from "../render.js";
import { nextId, projectOf, type Session } from "../session.js";
import type { Issue, JiraRow } from "../tables.js";
import { sourceOf, withSource, type Source } from "../text/stored.js";
import { byAge } from "./history.js";
import { autowatch, touch } from "./save.js";

export type Comment = JiraRow<"comments">;
export type Authored = Omit<Comment, "body">;

export const commentShape = z.object({ body: anyJson.optional(), visibility: anyJson.optional() });

export const readable = <Row extends Authored>(session: Session, issue: Issue, rows: readonly Row[]): Row[] =>
  rows.filter((row) => mayRead(session, projectOf(session, issue.project), row)).sort(byAge);

export const peopleIn = (row: Authored): (string | null)[] => [
  row.author_id,
  row.editor_id,
  ...Object.values(row.markup).flatMap((source) => mentionsOf(source as Source)),
];

export async function readVisibility(session: Session, issue: Issue, given: Json | undefined): Promise<string | null> {
  if (given === undefined || given === null) return null;
  const [type, identifier] = [propertyOf(given, "type"), propertyOf(given, "identifier")];
  const group =
    type === "group" && identifier
      ? await session.db.selectFrom("groups").select("name").where("id", "=", identifier).executeTakeFirst()
      : undefined;
  const name = group?.name ?? propertyOf(given, "value") ?? identifier;
  if (audiencesOf(session, projectOf(session, issue.project)).includes(`${type}:${name}`)) return `${type}:${name}`;
  const kind = type === "role" ? "project role" : "group";
  return failField("commentLevel", `You are currently not a member of the ${kind}: ${name ?? ""}.`);
}

export function requireOwn(session: Session, issue: Issue, row: { author_id: string }, action: string): void {
  if (row.author_id === session.user.account_id || may(session, "administer", projectOf(session, issue.project)))
    return;
  fail(403, `You do not have the permission to ${action}.`);
}

export async function readBody(session: Session, given: Json | undefined): Promise<RichText & { text: string }> {
  if (session.version === 3 && typeof given === "string") failField("comment", "Comment body is not valid!");
  const { source, text } = await readRichText(session, "comment", given ?? null);
  return text === null ? failField("comment", "Comment body can not be empty!") : { source, text };
}

export async function newAuthored(session: Session, issue: Issue, visibility: Json | undefined): Promise<Authored> {
  const restricted_to = await readVisibility(session, issue, visibility);
  const { now, user } = session;
  const whose = { issue_key: issue.key, author_id: user.account_id, editor_id: null };
  return { id: await nextId(session), ...whose, markup: {}, restricted_to, created_at: now, updated_at: now };
}

export async function addComment(session: Session, issue: Issue, given: Json): Promise<Comment> {
  if (!isObject(given)) failField("comment", "data was not an object");
  if (Array.isArray(given.properties) && given.properties.length > 0) throw notImplemented("a comment's properties");
  const { source, text } = await readBody(session, given.body);
  const authored = await newAuthored(session, issue, given.visibility);
  const comment = { ...authored, body: text, markup: withSource({}, "body", source, text) };
  await Promise.all([
    session.db.insertInto("comments").values(comment).execute(),
    touch(session, issue),
    autowatch(session, issue),
  ]);
  return comment;
}

export function renderAuthored(session: Session, row: Authored): Shown {
  const [, type, value] = /^(\w+):(.*)$/s.exec(row.restricted_to ?? "") ?? [];
  return {
    id: row.id,
    author: userOf(session, row.author_id),
    updateAuthor: userOf(session, row.editor_id ?? row.author_id),
    created: timeOf(session, row.created_at),
    updated: timeOf(session, row.updated_at),
    visibility: type && { type, value, identifier: value },
  };
}

export function renderComment(session: Session, issue: Issue, comment: Comment, expand: readonly string[] = []): Shown {
  const source = sourceOf(comment.markup, "body", comment.body);
  return {
    self: `${session.api}/issue/${issue.id}/comment/${comment.id}`,
    ...renderAuthored(session, comment),
    body: richText(session, source),
    renderedBody: expand.includes("renderedBody") ? htmlOf(session, source) : undefined,
    jsdPublic: true,
  };
}
