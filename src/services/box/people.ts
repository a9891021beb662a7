import { sql } from "kysely";
import type { JsonObject } from "../kit/bodies.js";
import { isAmong } from "../kit/lists.js";
import { notFound } from "./errors.js";
import type { Session, User } from "./session.js";
import type { BoxRow } from "./tables.js";

export type Group = BoxRow<"box_groups">;
export type Person = (id: string | null | undefined) => JsonObject | null;

export const miniUser = ({ id, name, login }: User): JsonObject => ({ type: "user", id, name, login });
export const miniGroup = ({ id, name }: Group): JsonObject => ({
  type: "group",
  id,
  name,
  group_type: "managed_group",
});

/** Reads these users at once, and gives the means to show each. */
export async function loadPeople(
  { db, people }: Session,
  ids: readonly (string | null | undefined)[],
): Promise<Person> {
  const lacking = [...new Set(ids)].filter((id): id is string => Boolean(id) && !people.has(id!));
  if (lacking.length > 0) {
    for (const user of await db.selectFrom("box_users").selectAll().where(isAmong("id", lacking)).execute()) {
      people.set(user.id, user);
    }
  }
  return (id) => (id && people.has(id) ? miniUser(people.get(id)!) : null);
}

export async function findUser(session: Session, id: string): Promise<User> {
  await loadPeople(session, [id]);
  const user = session.people.get(id);
  if (!user || user.status === "deleted") throw notFound("user", id);
  return user;
}

export function userWithLogin({ db }: Session, login: string): Promise<User | undefined> {
  return db
    .selectFrom("box_users")
    .selectAll()
    .where(sql<boolean>`lower(login) = lower(${login}::text collate "C")`)
    .where("status", "<>", "deleted")
    .orderBy("id")
    .executeTakeFirst();
}

export async function findGroup({ db, user }: Session, id: string): Promise<Group> {
  const group = await db.selectFrom("box_groups").selectAll().where("id", "=", id).executeTakeFirst();
  if (!group || user.is_external) throw notFound("group", id);
  return group;
}

/** `member` or `admin`, if the caller is in the group. */
export async function roleInGroup({ db, user }: Session, groupId: string): Promise<string | undefined> {
  const mine = db.selectFrom("box_group_memberships").select("role").where("user_id", "=", user.id);
  return (await mine.where("group_id", "=", groupId).orderBy("role").executeTakeFirst())?.role;
}

/** `level` is a group's setting for who may invite it, or see its members. */
export async function meetsLevel(session: Session, groupId: string, level: string): Promise<boolean> {
  if (level === "all_managed_users" || ["admin", "coadmin"].includes(session.user.role)) return true;
  const role = await roleInGroup(session, groupId);
  return level === "admins_and_members" ? role !== undefined : role === "admin";
}
