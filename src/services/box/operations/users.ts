import { sql } from "kysely";
import { z } from "zod";
import type { JsonObject } from "../../kit/bodies.js";
import { parameter } from "../../kit/rest/operation.js";
import { isTimeZone } from "../../kit/zones.js";
import { badParameter, boxError, denied } from "../errors.js";
import { select, withFields } from "../fields.js";
import { ENTERPRISE_ID, newId, ROOT } from "../ids.js";
import { isAddress } from "../invitations.js";
import { purge } from "../items/purge.js";
import { renderItem } from "../items/render.js";
import { selectItems } from "../items/rows.js";
import { allowedName } from "../items/names.js";
import { located, newItem, passOwnership, requireFreeName, tableOf } from "../items/write.js";
import { LIMITS } from "../limits.js";
import { changesTo, isEmpty, operation, reference } from "../operation.js";
import { byMarker, byOffset, markerPage, offsetPage } from "../paging.js";
import { findUser, userWithLogin } from "../people.js";
import { requireAdmin, type Session, sessionFor, type User } from "../session.js";
import { boxTime } from "../times.js";

const PATH = "/2.0/users/{user_id}";
const MANAGE = ["manage_managed_users"];
const ON_REQUEST = [
  "role",
  "enterprise",
  "tracking_codes",
  "hostname",
  "is_platform_access_only",
  "can_see_managed_users",
];

const profile = z.object({
  name: z.string().trim().min(1).max(50),
  login: z.string().max(255).refine(isAddress),
  role: z.enum(["coadmin", "user"]).optional(),
  status: z.enum(["active", "inactive", "cannot_delete_edit", "cannot_delete_edit_upload"]).optional(),
  job_title: z.string().max(100).optional(),
  phone: z.string().max(100).optional(),
  address: z.string().max(255).optional(),
  language: z.string().max(10).optional(),
  timezone: z.string().max(100).refine(isTimeZone).optional(),
});

async function show({ db }: Session, users: readonly User[], fields: readonly string[]): Promise<JsonObject[]> {
  const sizes = sql<{
    id: string;
    used: number;
  }>`select owned_by_id as id, sum(size) as used from box_files group by 1`;
  const needsSizes = fields.length === 0 || fields.includes("space_used");
  const used = new Map((needsSizes ? (await sizes.execute(db)).rows : []).map(({ id, used }) => [id, used]));
  return users.map(({ is_external, ...user }) => {
    const whole = {
      ...user,
      created_at: boxTime(user.created_at),
      modified_at: boxTime(user.modified_at),
      space_amount: 999_999_999_999_999,
      space_used: used.get(user.id) ?? 0,
      max_upload_size: LIMITS.fileBytes,
      avatar_url: `https://app.box.com/api/avatar/large/${user.id}`,
      notification_email: null,
      enterprise: is_external ? null : { type: "enterprise", id: ENTERPRISE_ID, name: user.login.split("@").at(-1)! },
      tracking_codes: [],
      hostname: "https://app.box.com/",
      is_platform_access_only: false,
      can_see_managed_users: !is_external,
    };
    return select(whole, fields, ON_REQUEST);
  });
}

async function requireFreeLogin(session: Session, login: string, id?: string): Promise<void> {
  const holder = await userWithLogin(session, login);
  if (holder && holder.id !== id)
    throw boxError(409, "user_login_already_used", "User with the specified login already exists");
}

/** A co-admin cannot touch the admin, and nobody an outsider. */
async function findManaged(session: Session, id: string): Promise<User> {
  requireAdmin(session);
  const user = await findUser(session, id);
  if (user.is_external || (user.role === "admin" && session.user.role !== "admin")) throw denied();
  return user;
}

const topItemsOf = async (session: Session, user: User) =>
  (await selectItems(session, () => sql`parent_id = '0' and owned_by_id = ${user.id}`)).sort((a, b) =>
    a.id < b.id ? -1 : 1,
  );

export const userOperations = [
  operation({
    name: "users.getUserMe",
    route: "GET /2.0/users/me",
    query: withFields,
    run: async ({ query }, session) => (await show(session, [session.user], query.fields))[0],
  }),
  operation({
    name: "users.getUsers",
    route: "GET /2.0/users",
    query: {
      ...withFields,
      ...byOffset,
      ...byMarker,
      usemarker: parameter.flag,
      filter_term: parameter.text,
      user_type: parameter.oneOf("all", "managed", "external"),
    },
    differences: "Any member of the enterprise may list its users",
    async run({ query }, session) {
      if (session.user.is_external) throw denied();
      const term = (query.filter_term ?? "").toLowerCase();
      const type = query.user_type ?? "managed";
      // An outsider is found only by their whole address.
      const isWanted = ({ is_external, name, login }: User): boolean =>
        is_external
          ? type !== "managed" && login.toLowerCase() === term
          : type !== "external" &&
            (login.toLowerCase().startsWith(term) || ` ${name.toLowerCase()}`.includes(` ${term}`));
      const all = session.db.selectFrom("box_users").selectAll().where("status", "<>", "deleted");
      const users = (await all.orderBy("id").execute()).filter(isWanted);
      const page = query.usemarker ? markerPage(users, query, ({ id }) => id) : offsetPage(users, query);
      return { ...page, entries: await show(session, page.entries, query.fields) };
    },
  }),
  operation({
    name: "users.getUserById",
    route: `GET ${PATH}`,
    query: withFields,
    async run({ params, query }, session) {
      if (session.user.is_external && params.user_id !== session.user.id) throw denied();
      return (await show(session, [await findUser(session, params.user_id)], query.fields))[0];
    },
  }),
  operation({
    name: "users.createUser",
    route: "POST /2.0/users",
    scopes: MANAGE,
    query: withFields,
    body: profile,
    status: 201,
    async run({ query, body }, session) {
      requireAdmin(session);
      await requireFreeLogin(session, body.login);
      const row = { id: newId(session.context.ids), ...body, created_at: session.now, modified_at: session.now };
      return (
        await show(
          session,
          [await session.db.insertInto("box_users").values(row).returningAll().executeTakeFirstOrThrow()],
          query.fields,
        )
      )[0];
    },
  }),
  operation({
    name: "users.updateUserById",
    route: `PUT ${PATH}`,
    scopes: MANAGE,
    query: withFields,
    body: profile.partial(),
    ignores: ["notify"],
    async run({ params, query, body }, session) {
      const isSelf = params.user_id === session.user.id;
      const user = isSelf ? session.user : await findManaged(session, params.user_id);
      const changes = changesTo(user, body);
      if (isSelf && (changes.role || changes.status || changes.login)) throw denied();
      if (changes.login) await requireFreeLogin(session, changes.login, user.id);
      if (!isEmpty(changes)) {
        changes.modified_at = session.now;
        await session.db.updateTable("box_users").set(changes).where("id", "=", user.id).execute();
      }
      return (await show(session, [{ ...user, ...changes }], query.fields))[0];
    },
  }),
  operation({
    name: "users.deleteUserById",
    route: `DELETE ${PATH}`,
    scopes: MANAGE,
    query: { force: parameter.flag },
    ignores: ["notify"],
    async run({ params, query }, session) {
      const { db, context, now } = session;
      const user = await findManaged(session, params.user_id);
      if (user.id === session.user.id) throw denied();
      const items = await topItemsOf(session, user);
      if (!query.force && items.some(({ item_status }) => item_status === "active")) {
        throw badParameter("force", "The user still owns content.");
      }
      for (const item of items) await purge(session, item);
      await context.bookkeeping.deleteFrom("box_group_memberships").where("user_id", "=", user.id).execute();
      await context.bookkeeping
        .deleteFrom("box_collaborations")
        .where("accessible_by_type", "=", "user")
        .where("accessible_by_id", "=", user.id)
        .execute();
      // The row stays, for the comments and versions that name it.
      await db
        .updateTable("box_users")
        .set({ status: "deleted", modified_at: now })
        .where("id", "=", user.id)
        .execute();
    },
  }),
  operation({
    name: "transfer.transferOwnedFolder",
    route: `PUT ${PATH}/folders/0`,
    scopes: MANAGE,
    query: withFields,
    body: z.object({ owned_by: reference }),
    ignores: ["notify"],
    async run({ params, query, body, request }, session) {
      const [from, to] = [await findManaged(session, params.user_id), await findManaged(session, body.owned_by.id)];
      if (from.id === to.id) throw badParameter("owned_by", "The content already belongs to this user.");
      const place = { parent_id: ROOT, owned_by_id: to.id };
      const folder = newItem(session, "folder", allowedName(`${from.login} - ${from.name}'s Files and Folders`), place);
      await requireFreeName(session, place, folder);
      await session.db.insertInto("box_folders").values(folder).execute();
      for (const item of await topItemsOf(session, from)) {
        await session.db
          .updateTable(tableOf(item.type))
          .set({ parent_id: folder.id })
          .where("id", "=", item.id)
          .execute();
        await passOwnership(session, item, to.id);
      }
      const theirs = await sessionFor(request, session.context, to.id);
      return renderItem(theirs, await located(theirs, folder), query);
    },
  }),
];
