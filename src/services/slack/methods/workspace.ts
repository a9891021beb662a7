import { sql } from "kysely";
import { arg } from "../arguments.js";
import { emojiCategories } from "../emoji.js";
import { fail, NotImplemented } from "../errors.js";
import { method, type Methods } from "../method.js";
import { workspaceUrl } from "../names.js";
import { actsAsBot, isAdmin, requireStrictly } from "../session.js";
import { secondsOf } from "../timestamps.js";
import { botIcons, renderProfile } from "../users/render.js";
import { findUser, selectUsers } from "../users/select.js";

const TEAM_ICON = { image_default: true, image_68: "https://a.slack-edge.com/img/team_68.png" };

export const workspace: Methods = {
  "auth.test": method({
    tokens: ["bot", "user", "app"],
    run: async (_, session) => ({
      url: workspaceUrl(session.team),
      team: session.team.team_name,
      user: session.caller.username,
      team_id: session.team.team_id,
      user_id: session.caller.user_id,
      bot_id: actsAsBot(session) ? (session.caller.bot_id ?? undefined) : undefined,
      is_enterprise_install: false,
    }),
  }),

  "auth.revoke": method({
    differences: "Only a token that the seed lists can be revoked",
    arguments: { test: arg.flag },
    async run({ test }, { db, token }) {
      if (test) return { revoked: false };
      if (!token) throw new NotImplemented("revoking a token that the seed does not list");
      await db.updateTable("tokens").set({ is_revoked: true }).where("token", "=", token.token).execute();
      return { revoked: true };
    },
  }),

  "auth.teams.list": method({
    arguments: { include_icon: arg.flag },
    run: async ({ include_icon }, { team }) => ({
      teams: [{ id: team.team_id, name: team.team_name, icon: include_icon ? TEAM_ICON : undefined }],
      response_metadata: { next_cursor: "" },
    }),
  }),

  "team.info": method({
    scopes: ["team:read"],
    gaps: ["include_slackbot_availability"],
    arguments: { team: arg.text, domain: arg.text },
    async run(args, { team }) {
      const { team_id: id, team_name: name, domain, email_domain } = team;
      if ((args.team && args.team !== id) || (args.domain && args.domain !== domain)) fail("team_not_found");
      return { team: { id, name, url: workspaceUrl(team), domain, email_domain, icon: TEAM_ICON, is_verified: false } };
    },
  }),

  "team.billableInfo": method({
    scopes: ["admin"],
    tokens: ["user"],
    gaps: ["cursor", "limit"],
    differences: "Every active person is billable",
    arguments: { user: arg.text },
    async run({ user }, session) {
      requireStrictly(session, isAdmin(session.caller), "not_an_admin");
      const people = user ? [await findUser(session, user)] : await selectUsers(session, sql`not is_bot`);
      return {
        billable_info: Object.fromEntries(
          people.map(({ user_id, is_active, is_bot }) => [user_id, { billing_active: is_active && !is_bot }]),
        ),
      };
    },
  }),

  "users.identity": method({
    scopes: ["identity.basic"],
    tokens: ["user"],
    async run(_, session) {
      const { caller, team } = session;
      const { email } = renderProfile(await findUser(session, undefined), session);
      return {
        user: { id: caller.user_id, name: caller.name, email },
        team: { id: team.team_id, name: team.team_name },
      };
    },
  }),

  "bots.info": method({
    scopes: ["users:read"],
    arguments: { bot: arg.text },
    async run({ bot: id }, session) {
      if (!id) return {};
      const [bot] = await selectUsers(session, sql`bot_id = ${id}`, 1);
      if (!bot) fail("bot_not_found");
      const { app_id, user_id } = bot;
      const updated = secondsOf(bot.updated_at ?? bot.created_at);
      return {
        bot: {
          id,
          deleted: !bot.is_active,
          name: bot.real_name ?? bot.username,
          updated,
          app_id,
          user_id,
          icons: botIcons(),
        },
      };
    },
  }),

  "emoji.list": method({
    scopes: ["emoji:read"],
    arguments: { include_categories: arg.flag },
    run: async ({ include_categories }, { team }) => ({
      emoji: team.custom_emoji,
      categories: include_categories ? emojiCategories() : undefined,
    }),
  }),
};
