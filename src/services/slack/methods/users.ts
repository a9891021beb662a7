import { sql } from "kysely";
import { arg, cursorArguments } from "../arguments.js";
import { fail } from "../errors.js";
import { method, type Methods } from "../method.js";
import { pageSize } from "../../kit/paging.js";
import { cutPage, decodeCursor } from "../paging.js";
import { secondsOf } from "../timestamps.js";
import { renderUser } from "../users/render.js";
import { isAmong } from "../../kit/lists.js";
import { SLACKBOT_ID } from "../names.js";
import { findUser, selectUsers, SLACKBOT, updateUser } from "../users/select.js";

const MAX_USERS = 30;
const scopes = ["users:read"];

export const users: Methods = {
  "users.list": method({
    scopes,
    arguments: { ...cursorArguments, include_locale: arg.flag },
    async run(args, session) {
      const size = pageSize(args.limit, 1000, 1000);
      const from = decodeCursor("user", args.cursor) ?? "";
      const found = await selectUsers(session, sql`user_id >= ${from} and user_id <> ${SLACKBOT_ID}`, size + 1);
      if (from <= SLACKBOT_ID) found.splice(found.filter(({ user_id }) => user_id < SLACKBOT_ID).length, 0, SLACKBOT);
      const { rows, response_metadata } = cutPage(found, size, "user", (user) => user.user_id);
      return {
        members: rows.map((user) => renderUser(user, session, args.include_locale)),
        cache_ts: secondsOf(session.now),
        response_metadata,
      };
    },
  }),

  "users.info": method({
    scopes,
    arguments: { user: arg.text, users: arg.list, include_locale: arg.flag },
    async run({ user, users: ids = [], include_locale }, session) {
      if (user || ids.length === 0)
        return { user: renderUser(await findUser(session, user || fail("user_not_found")), session, include_locale) };
      if (ids.length > MAX_USERS) fail("too_many_users");
      const found = [SLACKBOT, ...(await selectUsers(session, isAmong("user_id", ids)))];
      const named = ids.map((id) => found.find(({ user_id }) => user_id === id) ?? fail("user_not_found"));
      return { users: named.map((one) => renderUser(one, session, include_locale)) };
    },
  }),

  "users.lookupByEmail": method({
    scopes: ["users:read.email"],
    arguments: { email: arg.required },
    async run({ email }, session) {
      const [user] = await selectUsers(
        session,
        sql`is_active and lower(email) = lower(${email.trim()} collate "C")`,
        1,
      );
      return { user: renderUser(user ?? fail("users_not_found"), session) };
    },
  }),

  "users.getPresence": method({
    scopes,
    differences: "People are active unless the seed or `users.setPresence` says that they are away",
    arguments: { user: arg.text },
    async run(args, session) {
      const user = await findUser(session, args.user);
      const presence = user.is_active ? user.presence : "away";
      if (user.user_id !== session.caller.user_id) return { presence };
      return {
        presence,
        online: true,
        auto_away: false,
        manual_away: presence === "away",
        connection_count: 1,
        last_activity: secondsOf(session.now),
      };
    },
  }),

  "users.setPresence": method({
    scopes: ["users:write"],
    arguments: { presence: arg.required },
    async run({ presence }, session) {
      if (presence !== "auto" && presence !== "away") fail("invalid_presence");
      await updateUser(session, session.caller.user_id, { presence: presence === "auto" ? "active" : "away" });
      return {};
    },
  }),
};
