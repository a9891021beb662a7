import { z } from "zod";
import { emptyReply, jsonReply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail, failField } from "../errors.js";
import { anyJson } from "../fields/apply.js";
import { addComment } from "../issues/comments.js";
import { findIssues, requireIssue, requireWork } from "../issues/find.js";
import { addLink, linkedIssue, recordLink, typeOfLink, type Link } from "../issues/links.js";
import { renderBrief } from "../issues/render-fields.js";
import { saveIssue } from "../issues/save.js";
import { linkTypeId, renderLinkType, type Shown } from "../render.js";
import { nextId, type Session } from "../session.js";
import type { Issue, JiraRow } from "../tables.js";
import { byId } from "../vocabulary.js";
import { name, platform, prose } from "./operation.js";

type RemoteLink = JiraRow<"remote_links">;

const object = z.record(z.string(), anyJson).nullish();
const remoteLink = z.object({
  globalId: name.nullish(),
  relationship: name.nullish(),
  application: object,
  object: z
    .object({ url: prose.nullish(), title: name.nullish(), summary: prose.nullish(), icon: object, status: object })
    .nullish(),
});

async function requireLink(session: Session, id: string): Promise<[Link, Issue, Issue]> {
  const link = await session.db.selectFrom("issue_links").selectAll().where("id", "=", id).executeTakeFirst();
  const [from, to] = link ? await findIssues(session, [link.from_key, link.to_key]) : [];
  return link && from && to ? [link, from, to] : fail(404, `No issue link with id '${id}' exists.`);
}

async function remoteLinksOf({ db }: Session, { key }: Issue): Promise<RemoteLink[]> {
  return (await db.selectFrom("remote_links").selectAll().where("issue_key", "=", key).execute()).sort(byId);
}

async function requireRemote(
  session: Session,
  issueIdOrKey: string,
  column: "id" | "global_id",
  value = "",
): Promise<[Issue, RemoteLink]> {
  const issue = await requireIssue(session, issueIdOrKey);
  const link = (await remoteLinksOf(session, issue)).find((one) => one[column] === value);
  return [issue, link ?? fail(404, `No remote link with ${column === "id" ? "id" : "globalId"} '${value}' exists.`)];
}

function renderRemote({ api }: Session, link: RemoteLink): Shown {
  const { application = {}, icon = {}, status = { icon: {} } } = link.details;
  return {
    id: Number(link.id),
    self: `${api}/issue/${link.issue_key}/remotelink/${link.id}`,
    globalId: link.global_id ?? undefined,
    application,
    relationship: link.relationship ?? undefined,
    object: { url: link.url, title: link.title, summary: link.summary ?? undefined, icon, status },
  };
}

async function putRemote(
  session: Session,
  issue: Issue,
  body: z.output<typeof remoteLink>,
  present?: RemoteLink,
): Promise<RemoteLink> {
  requireWork(session, issue, "link issues");
  const { url, title, summary = null, icon, status } = body.object ?? {};
  if (!title) failField("title", "'title' is required.");
  if (!url) failField("url", "'url' is required.");
  if (!URL.canParse(url))
    failField("url", "Invalid 'url'. Make sure you include the full URL, e.g. http://www.example.com");
  const link = {
    ...{ id: present?.id ?? (await nextId(session)), issue_key: issue.key, url, title, summary },
    ...{ relationship: body.relationship ?? null, global_id: body.globalId ?? null },
    details: {
      ...(body.application && { application: body.application }),
      ...(icon && { icon }),
      ...(status && { status }),
    },
  };
  if (present) await session.db.updateTable("remote_links").set(link).where("id", "=", link.id).execute();
  else await session.db.insertInto("remote_links").values(link).execute();
  const item = { field: "RemoteIssueLink", to_id: link.id, to_text: `This issue links to "${title}"` };
  await saveIssue(session, issue, issue, { items: [item] });
  return link;
}

async function removeRemote(session: Session, issue: Issue, link: RemoteLink): Promise<void> {
  requireWork(session, issue, "link issues");
  await session.db.deleteFrom("remote_links").where("id", "=", link.id).execute();
  const item = { field: "RemoteIssueLink", from_id: link.id, from_text: `This issue links to "${link.title}"` };
  await saveIssue(session, issue, issue, { items: [item] });
}

export const linkOperations = [
  platform({
    name: "issueLinks.linkIssues",
    route: "POST /issueLink",
    body: z.object({ type: object, inwardIssue: object, outwardIssue: object, comment: object }),
    async run({ body }, session) {
      const [from, to] = [await linkedIssue(session, body.inwardIssue), await linkedIssue(session, body.outwardIssue)];
      const id = await addLink(session, body.type, from, to);
      if (body.comment) await addComment(session, from, body.comment);
      return emptyReply(201, { location: `${session.api}/issueLink/${id}` });
    },
  }),
  platform({
    name: "issueLinks.getIssueLink",
    route: "GET /issueLink/{linkId}",
    async run({ params }, session) {
      const [link, from, to] = await requireLink(session, params.linkId);
      const ends = { inwardIssue: renderBrief(session, from), outwardIssue: renderBrief(session, to) };
      return {
        id: link.id,
        self: `${session.api}/issueLink/${link.id}`,
        type: renderLinkType(session, typeOfLink(session, link)),
        ...ends,
      };
    },
  }),
  platform({
    name: "issueLinks.deleteIssueLink",
    route: "DELETE /issueLink/{linkId}",
    async run({ params }, session) {
      const [link, from, to] = await requireLink(session, params.linkId);
      requireWork(session, from, "link issues");
      await session.db.deleteFrom("issue_links").where("id", "=", link.id).execute();
      await recordLink(session, typeOfLink(session, link), from, to, "from");
    },
  }),
  platform({
    name: "issueLinkTypes.getIssueLinkTypes",
    route: "GET /issueLinkType",
    run: async (_, session) => ({
      issueLinkTypes: session.site.link_types.map((type) => renderLinkType(session, type)),
    }),
  }),
  platform({
    name: "issueLinkTypes.getIssueLinkType",
    route: "GET /issueLinkType/{issueLinkTypeId}",
    async run({ params: { issueLinkTypeId: id } }, session) {
      const type = session.site.link_types.find((one) => linkTypeId(session, one) === id);
      return renderLinkType(session, type ?? fail(404, `No issue link type with id '${id}' found.`));
    },
  }),
  platform({
    name: "issueRemoteLinks.getRemoteIssueLinks",
    route: "GET /issue/{issueIdOrKey}/remotelink",
    query: { globalId: parameter.text },
    async run({ params: { issueIdOrKey }, query: { globalId } }, session) {
      if (globalId)
        return renderRemote(session, (await requireRemote(session, issueIdOrKey, "global_id", globalId))[1]);
      return (await remoteLinksOf(session, await requireIssue(session, issueIdOrKey))).map((link) =>
        renderRemote(session, link),
      );
    },
  }),
  platform({
    name: "issueRemoteLinks.createOrUpdateRemoteIssueLink",
    route: "POST /issue/{issueIdOrKey}/remotelink",
    body: remoteLink,
    async run({ params, body }, session) {
      const issue = await requireIssue(session, params.issueIdOrKey);
      const present = body.globalId
        ? (await remoteLinksOf(session, issue)).find((one) => one.global_id === body.globalId)
        : undefined;
      const { id, self } = renderRemote(session, await putRemote(session, issue, body, present));
      return jsonReply({ id, self }, present ? 200 : 201);
    },
  }),
  platform({
    name: "issueRemoteLinks.getRemoteIssueLinkById",
    route: "GET /issue/{issueIdOrKey}/remotelink/{linkId}",
    run: async ({ params }, session) =>
      renderRemote(session, (await requireRemote(session, params.issueIdOrKey, "id", params.linkId))[1]),
  }),
  platform({
    name: "issueRemoteLinks.updateRemoteIssueLink",
    route: "PUT /issue/{issueIdOrKey}/remotelink/{linkId}",
    body: remoteLink,
    async run({ params, body }, session) {
      const [issue, link] = await requireRemote(session, params.issueIdOrKey, "id", params.linkId);
      await putRemote(session, issue, body, link);
    },
  }),
  platform({
    name: "issueRemoteLinks.deleteRemoteIssueLinkById",
    route: "DELETE /issue/{issueIdOrKey}/remotelink/{linkId}",
    run: async ({ params }, session) =>
      removeRemote(session, ...(await requireRemote(session, params.issueIdOrKey, "id", params.linkId))),
  }),
  platform({
    name: "issueRemoteLinks.deleteRemoteIssueLinkByGlobalId",
    route: "DELETE /issue/{issueIdOrKey}/remotelink",
    query: { globalId: parameter.text },
    async run({ params, query: { globalId } }, session) {
      if (!globalId) fail(400, "The globalId parameter is required.");
      await removeRemote(session, ...(await requireRemote(session, params.issueIdOrKey, "global_id", globalId)));
    },
  }),
];
