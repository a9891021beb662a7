import { z } from "zod";
import { emptyReply } from "../../kit/replies.js";
import { parameter } from "../../kit/rest/operation.js";
import { fail } from "../errors.js";
import { contains, pageOf, paging } from "../paging.js";
import { requireSiteAdmin } from "../permissions.js";
import { renderGroup, renderUser, type Shown } from "../render.js";
import { memberOf, type Session } from "../session.js";
import type { JiraRow, User } from "../tables.js";
import { sameName } from "../vocabulary.js";
import { MANAGE_SITE, name, platform, READ_USERS, valuesPage } from "./operation.js";
import { requireUser } from "./users.js";

type Group = JiraRow<"groups">;

const { commaList, text } = parameter;
const naming = { groupname: text, groupId: text };

export const allGroups = ({ db }: Session): Promise<Group[]> =>
  db.selectFrom("groups").selectAll().orderBy("name").execute();

export async function requireGroup(
  session: Session,
  { groupname, groupId }: { groupname?: string | undefined; groupId?: string | undefined },
): Promise<Group> {
  if (!groupname && !groupId) fail(400, "One of 'groupname' or 'groupId' is required.");
  const group = (await allGroups(session)).find((one) =>
    groupId ? one.id === groupId : sameName(one.name, groupname!),
  );
  return group ?? fail(404, `The group named '${groupId ?? groupname}' does not exist`);
}

async function membersOf({ db, people }: Session, group: Group): Promise<User[]> {
  const rows = await db.selectFrom("group_members").select("account_id").where("group", "=", group.name).execute();
  const ids = new Set(rows.map(({ account_id }) => account_id));
  return (await people.all()).filter(({ account_id }) => ids.has(account_id));
}

async function withUsers(session: Session, group: Group, isExpanded = false): Promise<Shown> {
  const members = await membersOf(session, group);
  const items = isExpanded ? members.map((user) => renderUser(session, user)) : [];
  const range = {
    "max-results": Math.max(50, items.length),
    "start-index": 0,
    "end-index": Math.max(0, items.length - 1),
  };
  return { ...renderGroup(session, group), users: { size: members.length, items, ...range }, expand: "users" };
}

export const groupOperations = [
  platform({
    name: "groups.findGroups",
    route: "GET /groups/picker",
    scopes: READ_USERS,
    query: { query: text, exclude: parameter.repeated, excludeId: parameter.repeated, maxResults: parameter.integer },
    ignores: ["caseInsensitive"],
    async run({ query }, session) {
      const all = (await allGroups(session)).filter(
        (group) =>
          contains(group.name, query.query) &&
          !query.exclude.includes(group.name) &&
          !query.excludeId.includes(group.id),
      );
      const groups = pageOf(all, query, 20, 1000).values.map((group) => ({
        name: group.name,
        groupId: group.id,
        labels: [],
      }));
      return { header: `Showing ${groups.length} of ${all.length} matching groups`, total: all.length, groups };
    },
  }),
  platform({
    name: "groups.bulkGetGroups",
    route: "GET /group/bulk",
    scopes: READ_USERS,
    query: { ...paging, groupId: commaList, groupName: parameter.repeated },
    async run(call, session) {
      const asked = [...call.query.groupId, ...call.query.groupName];
      const groups = (await allGroups(session)).filter(
        (group) => asked.length === 0 || asked.includes(group.id) || asked.includes(group.name),
      );
      return valuesPage(call, groups, (group) => ({ name: group.name, groupId: group.id }));
    },
  }),
  platform({
    name: "groups.getGroup",
    route: "GET /group",
    scopes: READ_USERS,
    query: { ...naming, expand: text },
    run: async ({ query }, session) =>
      withUsers(session, await requireGroup(session, query), query.expand?.startsWith("users")),
  }),
  platform({
    name: "groups.getUsersFromGroup",
    route: "GET /group/member",
    scopes: [...READ_USERS, ...MANAGE_SITE],
    query: { ...naming, ...paging, includeInactiveUsers: parameter.flag },
    async run(call, session) {
      const members = await membersOf(session, await requireGroup(session, call.query));
      const shown = members.filter(({ is_active }) => is_active || call.query.includeInactiveUsers);
      return valuesPage(call, shown, (user) => renderUser(session, user), 50, 50);
    },
  }),
  platform({
    name: "groups.createGroup",
    route: "POST /group",
    scopes: MANAGE_SITE,
    body: z.object({ name: name.min(1) }),
    status: 201,
    async run({ body }, session) {
      requireSiteAdmin(session);
      if ((await allGroups(session)).some((group) => sameName(group.name, body.name)))
        fail(400, "A group with this name already exists.");
      const group = { name: body.name, id: session.context.ids.uuid() };
      await session.db.insertInto("groups").values(group).execute();
      return withUsers(session, group);
    },
  }),
  platform({
    name: "groups.removeGroup",
    route: "DELETE /group",
    scopes: MANAGE_SITE,
    query: naming,
    async run({ query }, session) {
      requireSiteAdmin(session);
      const group = await requireGroup(session, query);
      await session.context.bookkeeping.deleteFrom("group_members").where("group", "=", group.name).execute();
      await session.db.deleteFrom("groups").where("name", "=", group.name).execute();
      return emptyReply(200);
    },
  }),
  platform({
    name: "groups.addUserToGroup",
    route: "POST /group/user",
    scopes: MANAGE_SITE,
    query: naming,
    body: z.object({ accountId: z.string() }),
    status: 201,
    async run({ query, body }, session) {
      requireSiteAdmin(session);
      const [group, user] = [await requireGroup(session, query), await requireUser(session, body.accountId)];
      if ((await memberOf(session, user)).groups.includes(group.name))
        fail(400, `Cannot add user. User is already a member of '${group.name}'`);
      await session.db.insertInto("group_members").values({ group: group.name, account_id: user.account_id }).execute();
      return withUsers(session, group);
    },
  }),
  platform({
    name: "groups.removeUserFromGroup",
    route: "DELETE /group/user",
    scopes: MANAGE_SITE,
    query: { ...naming, accountId: text },
    async run({ query }, session) {
      requireSiteAdmin(session);
      const [group, user] = [await requireGroup(session, query), await requireUser(session, query.accountId)];
      if (!(await memberOf(session, user)).groups.includes(group.name))
        fail(400, `Cannot remove user. User is not a member of '${group.name}'`);
      await session.db
        .deleteFrom("group_members")
        .where("group", "=", group.name)
        .where("account_id", "=", user.account_id)
        .execute();
      return emptyReply(200);
    },
  }),
];
