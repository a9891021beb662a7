import { sql } from "kysely";
import { arg, type ArgumentsOf } from "../arguments.js";
import { selectConversations } from "../conversations/find.js";
import { fail } from "../errors.js";
import { isAmong } from "../../kit/lists.js";
import { isLongerThan } from "../messages/text.js";
import { method, type Method, type Methods } from "../method.js";
import { newId } from "../names.js";
import { refuseGuests, type Session } from "../session.js";
import type { SlackRow } from "../tables.js";
import { findGroup, renderGroup, selectGroups } from "../users/groups.js";
import { selectUsers } from "../users/select.js";

const MAX_NAME = 255;
const scopes = ["usergroups:write"];
const named = { usergroup: arg.required, include_count: arg.flag };
const details = { name: arg.text, handle: arg.text, description: arg.text, channels: arg.list };
const gaps = ["additional_channels", "enable_section"];

type Changes = Partial<SlackRow<"usergroups">>;

async function checkDetails(
  session: Session,
  { name, handle, description, channels }: ArgumentsOf<typeof details>,
  ownId?: string,
): Promise<Changes> {
  const others = (await selectGroups(session)).filter((group) => group.usergroup_id !== ownId);
  if (name?.trim() === "") fail("missing_subteam_name");
  if (isLongerThan(name ?? "", MAX_NAME)) fail("name_too_long");
  if (others.some((group) => group.name.toLowerCase() === name?.toLowerCase())) fail("name_already_exists");
  if (handle) {
    if (!/^[\p{Ll}\p{Lo}\p{Nd}._-]{1,255}$/u.test(handle)) fail("bad_handle");
    if (["here", "channel", "everyone", "group"].includes(handle)) fail("forbidden_handle");
    // Handles share their names with channels and people.
    const { rows } = await sql`
      select 1 from channels where channel_name = ${handle} union all select 1 from users where lower(username) = ${handle}
    `.execute(session.db);
    if (rows.length > 0 || others.some((group) => group.handle === handle)) fail("handle_already_exists");
  }
  if (channels && (await selectConversations(session, isAmong("c.channel_id", channels))).length < channels.length)
    fail("invalid_channel_provided");
  return { name, handle, description, channel_ids: channels };
}

async function change(
  session: Session,
  { usergroup, include_count }: ArgumentsOf<typeof named>,
  changes: Changes,
): Promise<object> {
  refuseGuests(session, "permission_denied");
  await session.db
    .updateTable("usergroups")
    .set({ ...changes, updated_by: session.caller.user_id, updated_at: session.now })
    .where("usergroup_id", "=", usergroup)
    .execute();
  return {
    usergroup: renderGroup(await findGroup(session, usergroup), session, { include_count, include_users: true }),
  };
}

function setDisabled(is_disabled: boolean): Method {
  return method({
    scopes,
    arguments: named,
    async run(args, session) {
      const group = await findGroup(session, args.usergroup);
      if (group.is_disabled === is_disabled) fail(is_disabled ? "already_disabled" : "already_enabled");
      return change(session, args, { is_disabled, disabled_at: is_disabled ? session.now : null });
    },
  });
}

export const usergroups: Methods = {
  "usergroups.list": method({
    scopes: ["usergroups:read"],
    arguments: { include_count: arg.flag, include_disabled: arg.flag, include_users: arg.flag },
    async run(args, session) {
      const groups = (await selectGroups(session)).filter((group) => args.include_disabled || !group.is_disabled);
      return { usergroups: groups.map((group) => renderGroup(group, session, args)) };
    },
  }),

  "usergroups.create": method({
    scopes,
    gaps,
    arguments: { ...details, name: arg.required, include_count: arg.flag },
    async run(args, session) {
      const values = await checkDetails(session, args);
      const usergroup = newId(session.context.ids, "S");
      await session.db
        .insertInto("usergroups")
        .values({
          ...values,
          usergroup_id: usergroup,
          name: args.name,
          created_by: session.caller.user_id,
          created_at: session.now,
        })
        .execute();
      return change(session, { ...args, usergroup }, {});
    },
  }),

  "usergroups.update": method({
    scopes,
    gaps,
    arguments: { ...named, ...details },
    run: async (args, session) => change(session, args, await checkDetails(session, args, args.usergroup)),
  }),

  "usergroups.disable": setDisabled(true),
  "usergroups.enable": setDisabled(false),

  "usergroups.users.list": method({
    scopes: ["usergroups:read"],
    arguments: { usergroup: arg.required, include_disabled: arg.flag },
    async run({ usergroup, include_disabled }, session) {
      const group = await findGroup(session, usergroup);
      return group.is_disabled && !include_disabled ? fail("no_such_subteam") : { users: group.users };
    },
  }),

  "usergroups.users.update": method({
    scopes,
    gaps: ["additional_channels", "is_shared"],
    differences: "New members are not added to the group's default channels",
    arguments: { ...named, users: arg.requiredList },
    async run(args, session) {
      const { usergroup_id, users: before } = await findGroup(session, args.usergroup);
      if (args.users.length === 0) fail("no_users_provided");
      const found = await selectUsers(session, sql`is_active and ${isAmong("user_id", args.users)}`);
      if (found.length < args.users.length) fail("invalid_users");
      const added = args.users.filter((id) => !before.includes(id)).map((user_id) => ({ usergroup_id, user_id }));
      await session.db
        .deleteFrom("usergroup_members")
        .where("usergroup_id", "=", usergroup_id)
        .where("user_id", "not in", args.users)
        .execute();
      if (added.length > 0) await session.db.insertInto("usergroup_members").values(added).execute();
      return change(session, args, {});
    },
  }),
};
