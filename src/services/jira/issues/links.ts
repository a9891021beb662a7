import type { Json } from "../../../store/tables.js";
import { fail } from "../errors.js";
import { propertyOf } from "../fields/values.js";
import { linkTypeId } from "../render.js";
import { nextId, type Session } from "../session.js";
import type { Issue, JiraRow, LinkType } from "../tables.js";
import { sameName } from "../vocabulary.js";
import { requireIssue, requireWork } from "./find.js";
import { saveIssue } from "./save.js";

export type Link = JiraRow<"issue_links">;

export const typeOfLink = ({ site }: Session, link: Link): LinkType =>
  site.link_types.find(({ name }) => name === link.type)!;

export const linkedIssue = (session: Session, given: Json | undefined): Promise<Issue> =>
  requireIssue(session, propertyOf(given, "key") ?? propertyOf(given, "id") ?? "");

/** Both ends tell of a link in their changelogs. */
export async function recordLink(
  session: Session,
  type: LinkType,
  from: Issue,
  to: Issue,
  side: "from" | "to",
): Promise<void> {
  for (const [issue, words, other] of [
    [from, type.outward, to],
    [to, type.inward, from],
  ] as const) {
    const item = { field: "Link", [`${side}_id`]: other.key, [`${side}_text`]: `This issue ${words} ${other.key}` };
    await saveIssue(session, issue, issue, { items: [item] });
  }
}

/** Afterwards `from` blocks, clones or duplicates `to`. A link that exists is not made again. */
export async function addLink(session: Session, givenType: Json | undefined, from: Issue, to: Issue): Promise<string> {
  const [id, name] = [propertyOf(givenType, "id"), propertyOf(givenType, "name")];
  const type =
    session.site.link_types.find((one) => (id ? linkTypeId(session, one) === id : sameName(one.name, name ?? ""))) ??
    fail(404, `No issue link type with ${id ? `id '${id}'` : `name '${name ?? ""}'`} found.`);
  requireWork(session, from, "link issues");
  if (from.key === to.key) fail(400, "You cannot link an issue to itself.");
  const ends = { type: type.name, from_key: from.key, to_key: to.key };
  const twin = await session.db
    .selectFrom("issue_links")
    .select("id")
    .where((where) => where.and(ends))
    .orderBy("id")
    .executeTakeFirst();
  if (twin) return twin.id;
  const link = { id: await nextId(session), ...ends };
  await session.db.insertInto("issue_links").values(link).execute();
  await recordLink(session, type, from, to, "to");
  return link.id;
}
