import { sql } from "kysely";
import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { indexBy } from "../../kit/lists.js";
import { parameter } from "../../kit/rest/operation.js";
import { boxError, denied, notFound } from "../errors.js";
import { select, withFields } from "../fields.js";
import { newId } from "../ids.js";
import { changesTo, isEmpty, operation, reference } from "../operation.js";
import { byOffset, offsetPage, type Paging } from "../paging.js";
import { findGroup, findUser, type Group, loadPeople, meetsLevel, miniGroup } from "../people.js";
import { requireAdmin, type Session } from "../session.js";
import type { BoxRow } from "../tables.js";
import { boxTime } from "../times.js";

type Membership = BoxRow<"box_group_memberships">;

const GROUP = "/2.0/groups/{group_id}";
const MEMBERSHIP = "/2.0/group_memberships/{group_membership_id}";
const scopes = ["manage_groups"];
const ON_REQUEST = [
  "description",
  "provenance",
  "external_sync_identifier",
  "invitability_level",
  "member_viewability_level",
];

const text = z.string().max(255).optional();
const level = z.enum(["admins_only", "admins_and_members", "all_managed_users"]).optional();
const role = z.enum(["member", "admin"]).optional();
const settings = z.object({
  name: z.string().trim().min(1).max(255),
  description: text,
  provenance: text,
  external_sync_identifier: text,
  invitability_level: level,
  member_viewability_level: level,
});

const timesOf = (row: Group | Membership): JsonObject => ({
  created_at: boxTime(row.created_at),
  modified_at: boxTime(row.modified_at),
});
const showGroup = (group: Group, fields: readonly string[]): JsonObject =>
  select({ ...miniGroup(group), ...group, ...timesOf(group) }, fields, ON_REQUEST);
const allGroups = ({ db }: Session): Promise<Group[]> =>
  db
    .selectFrom("box_groups")
    .selectAll()
    .orderBy(sql`lower(name), id`)
    .execute();

async function showMemberships(
  session: Session,
  rows: readonly Membership[],
  fields: readonly string[] = [],
): Promise<JsonObject[]> {
  const person = await loadPeople(
    session,
    rows.map(({ user_id }) => user_id),
  );
  const groups = indexBy(await allGroups(session), ({ id }) => id);
  return rows.map((row) =>
    select(
      {
        type: "group_membership",
        id: row.id,
        user: person(row.user_id),
        group: miniGroup(groups.get(row.group_id)!),
        role: row.role,
        ...timesOf(row),
      },
      fields,
    ),
  );
}

function membershipsWhere({ db }: Session, column: "id" | "group_id" | "user_id", id: string): Promise<Membership[]> {
  return db
    .selectFrom("box_group_memberships")
    .selectAll()
    .where(column, "=", id)
    .orderBy(sql`created_at, id`)
    .execute();
}

async function pageOf(session: Session, rows: readonly Membership[], paging: Paging): Promise<JsonObject> {
  const page = offsetPage(rows, paging);
  return { ...page, entries: await showMemberships(session, page.entries) };
}

/** A group whose members the caller may see, or which they may manage. */
async function findGroupTo(session: Session, action: "view" | "manage", id: string): Promise<Group> {
  const group = await findGroup(session, id);
  if (!(await meetsLevel(session, id, action === "view" ? group.member_viewability_level : "admins_only")))
    throw denied();
  return group;
}

async function findMembership(session: Session, action: "view" | "manage", id: string): Promise<Membership> {
  const [row] = await membershipsWhere(session, "id", id);
  if (!row) throw notFound("group_membership", id);
  await findGroupTo(session, action, row.group_id);
  return row;
}

async function requireFreeName(session: Session, name: string, id?: string): Promise<void> {
  if ((await allGroups(session)).some((group) => group.id !== id && group.name.toLowerCase() === name.toLowerCase())) {
    throw boxError(409, "invalid_parameter", "A group with this name already exists");
  }
}

export const groupOperations = [
  operation({
    name: "groups.getGroups",
    route: "GET /2.0/groups",
    query: { ...withFields, ...byOffset, filter_term: parameter.text },
    differences: "Any member of the enterprise may list its groups",
    async run({ query }, session) {
      if (session.user.is_external) throw denied();
      const term = (query.filter_term ?? "").toLowerCase();
      const groups = (await allGroups(session)).filter(({ name }) => name.toLowerCase().startsWith(term));
      return offsetPage(
        groups.map((group) => showGroup(group, query.fields)),
        query,
      );
    },
  }),
  operation({
    name: "groups.createGroup",
    route: "POST /2.0/groups",
    scopes,
    query: withFields,
    body: settings,
    status: 201,
    async run({ query, body }, session) {
      requireAdmin(session);
      await requireFreeName(session, body.name);
      const row = { id: newId(session.context.ids), ...body, created_at: session.now, modified_at: session.now };
      return showGroup(
        await session.db.insertInto("box_groups").values(row).returningAll().executeTakeFirstOrThrow(),
        query.fields,
      );
    },
  }),
  operation({
    name: "groups.getGroupById",
    route: `GET ${GROUP}`,
    query: withFields,
    run: async ({ params, query }, session) => showGroup(await findGroup(session, params.group_id), query.fields),
  }),
  operation({
    name: "groups.updateGroupById",
    route: `PUT ${GROUP}`,
    scopes,
    query: withFields,
    body: settings.partial(),
    async run({ params, query, body }, session) {
      const group = await findGroupTo(session, "manage", params.group_id);
      const changes = changesTo(group, body);
      if (changes.name) await requireFreeName(session, changes.name, group.id);
      if (!isEmpty(changes)) {
        changes.modified_at = session.now;
        await session.db.updateTable("box_groups").set(changes).where("id", "=", group.id).execute();
      }
      return showGroup({ ...group, ...changes }, query.fields);
    },
  }),
  operation({
    name: "groups.deleteGroupById",
    route: `DELETE ${GROUP}`,
    scopes,
    async run({ params }, session) {
      requireAdmin(session);
      const { id } = await findGroup(session, params.group_id);
      const { bookkeeping } = session.context;
      await bookkeeping.deleteFrom("box_group_memberships").where("group_id", "=", id).execute();
      await bookkeeping
        .deleteFrom("box_collaborations")
        .where("accessible_by_type", "=", "group")
        .where("accessible_by_id", "=", id)
        .execute();
      await session.db.deleteFrom("box_groups").where("id", "=", id).execute();
    },
  }),
  operation({
    name: "memberships.getGroupMemberships",
    route: `GET ${GROUP}/memberships`,
    query: byOffset,
    async run({ params, query }, session) {
      const group = await findGroupTo(session, "view", params.group_id);
      return pageOf(session, await membershipsWhere(session, "group_id", group.id), query);
    },
  }),
  operation({
    name: "memberships.getUserMemberships",
    route: "GET /2.0/users/{user_id}/memberships",
    query: byOffset,
    async run({ params, query }, session) {
      const user = params.user_id === "me" ? session.user : await findUser(session, params.user_id);
      if (user.id !== session.user.id) requireAdmin(session);
      return pageOf(session, await membershipsWhere(session, "user_id", user.id), query);
    },
  }),
  operation({
    name: "memberships.createGroupMembership",
    route: "POST /2.0/group_memberships",
    scopes,
    query: withFields,
    body: z.object({ user: reference, group: reference, role }),
    status: 201,
    async run({ query, body }, session) {
      const [group, user] = [
        await findGroupTo(session, "manage", body.group.id),
        await findUser(session, body.user.id),
      ];
      if (user.is_external) throw denied();
      if ((await membershipsWhere(session, "user_id", user.id)).some(({ group_id }) => group_id === group.id)) {
        throw boxError(409, "conflict", "The user is already a member of the group");
      }
      const row = {
        id: newId(session.context.ids),
        group_id: group.id,
        user_id: user.id,
        role: body.role ?? "member",
        created_at: session.now,
        modified_at: session.now,
      };
      await session.db.insertInto("box_group_memberships").values(row).execute();
      return (await showMemberships(session, [row], query.fields))[0];
    },
  }),
  operation({
    name: "memberships.getGroupMembershipById",
    route: `GET ${MEMBERSHIP}`,
    query: withFields,
    run: async ({ params, query }, session) =>
      (
        await showMemberships(
          session,
          [await findMembership(session, "view", params.group_membership_id)],
          query.fields,
        )
      )[0],
  }),
  operation({
    name: "memberships.updateGroupMembershipById",
    route: `PUT ${MEMBERSHIP}`,
    scopes,
    query: withFields,
    body: z.object({ role }),
    async run({ params, query, body }, session) {
      const row = await findMembership(session, "manage", params.group_membership_id);
      const changes = changesTo(row, body);
      if (!isEmpty(changes)) {
        changes.modified_at = session.now;
        await session.db.updateTable("box_group_memberships").set(changes).where("id", "=", row.id).execute();
      }
      return (await showMemberships(session, [{ ...row, ...changes }], query.fields))[0];
    },
  }),
  operation({
    name: "memberships.deleteGroupMembershipById",
    route: `DELETE ${MEMBERSHIP}`,
    scopes,
    async run({ params }, session) {
      const { id } = await findMembership(session, "manage", params.group_membership_id);
      await session.db.deleteFrom("box_group_memberships").where("id", "=", id).execute();
    },
  }),
];
