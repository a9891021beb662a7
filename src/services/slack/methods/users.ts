import { sql } from "kysely";
import { arg, cursorArguments } from "../arguments.js";
import { fail } from "../errors.js";
import { method, type Methods } from "../method.js";
import { pageSize } from "../../kit/paging.js";
import { cutPage, decodeCursor } from "../paging.js";
import { secondsOf } from "../timestamps.js";
import { renderUser } from "../users/render.js";
import { findUser, selectUsers, updateUser } from "../users/select.js";

const scopes = ["users:read"];

export const users: Methods = {
  "users.list": method({
    scopes,
    differences: "Slackbot is not listed",
    arguments: { ...cursorArguments, include_locale: arg.flag },
    async run(args, session) {
      const size = pageSize(args.limit, 1000, 1000);
      const found = await selectUsers(session, sql`user_id >= ${decodeCursor("user", args.cursor) ?? ""}`, size + 1);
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
    gaps: ["users"],
    arguments: { user: arg.text, include_locale: arg.flag },
    run: async ({ user, include_locale }, session) => ({
      user: renderUser(await findUser(session, user || fail("user_not_found")), session, include_locale),
    }),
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
