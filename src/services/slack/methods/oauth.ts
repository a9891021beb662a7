import { arg } from "../arguments.js";
import { fail } from "../errors.js";
import { appIdOf } from "../events/callback.js";
import { settingsOf } from "../interactions/apps.js";
import { method, type Method, type Methods } from "../method.js";
import type { Session } from "../session.js";
import type { SlackRow } from "../tables.js";
import { findUser } from "../users/select.js";

type Grant = SlackRow<"oauth_grants">;

const CODE_MS = 10 * 60_000;
const ROTATION_SECONDS = 43_200;

async function issue({ context, now }: Session, grant: Grant, type: "bot" | "user", rotates: boolean): Promise<object> {
  const { bookkeeping, ids } = context;
  const secret = (): string =>
    `${ids.characters("123456789", 12)}-${ids.characters("abcdefghijklmnopqrstuvwxyz0123456789", 24)}`;
  const [user_id, scopes] = type === "bot" ? [grant.app_user_id, grant.scopes] : [grant.user_id, grant.user_scopes];
  const access_token = `${rotates ? "xoxe." : ""}xox${type === "bot" ? "b" : "p"}-${secret()}`;
  const expires_at = rotates ? new Date(context.now.getTime() + ROTATION_SECONDS * 1000).toISOString() : null;
  await bookkeeping.insertInto("tokens").values({ token: access_token, user_id, type, scopes, expires_at }).execute();
  const issued = { access_token, token_type: type, scope: scopes.join(",") };
  if (!rotates) return issued;
  const refresh_token = `xoxe-1-${secret()}`;
  const only = type === "bot" ? { user_scopes: [] } : { scopes: [] };
  await bookkeeping
    .insertInto("oauth_grants")
    .values({ ...grant, ...only, code: refresh_token, grant_type: "refresh_token", created_at: now })
    .execute();
  return { ...issued, refresh_token, expires_in: ROTATION_SECONDS };
}

const exchange = (forUser: boolean): Method =>
  method({
    isOpen: true,
    gaps: ["code_verifier"],
    arguments: {
      client_id: arg.text,
      client_secret: arg.text,
      code: arg.text,
      redirect_uri: arg.text,
      grant_type: arg.text,
      refresh_token: arg.text,
    },
    async run({ client_id, client_secret, grant_type = "authorization_code", ...args }, session) {
      const isRefresh = grant_type === "refresh_token";
      if (!isRefresh && grant_type !== "authorization_code") fail("invalid_grant_type");
      if (!client_id) fail("invalid_client_id");
      const grant = await session.context.bookkeeping
        .deleteFrom("oauth_grants")
        .where((eb) => eb.and({ code: (isRefresh ? args.refresh_token : args.code) ?? "", grant_type }))
        .returningAll()
        .executeTakeFirst();
      if (!grant) fail(isRefresh ? "invalid_refresh_token" : "invalid_code");
      const settings = await settingsOf(session, grant.app_user_id);
      if (grant.client_id !== client_id) fail("invalid_client_id");
      if (!client_secret || client_secret !== (settings?.client_secret ?? client_secret)) fail("bad_client_secret");
      if (!isRefresh && Date.parse(session.now) - Date.parse(grant.created_at) > CODE_MS) fail("invalid_code");
      if (!isRefresh && grant.redirect_uri !== null && grant.redirect_uri !== args.redirect_uri)
        fail("bad_redirect_uri");

      const rotates = settings?.rotates_tokens ?? false;
      const bot = grant.scopes.length > 0 ? await issue(session, grant, "bot", rotates) : undefined;
      const user = grant.user_scopes.length > 0 ? await issue(session, grant, "user", rotates) : undefined;
      const isUsersAlone = forUser || (isRefresh && !bot);
      return {
        app_id: appIdOf(await findUser(session, grant.app_user_id)),
        authed_user: { id: grant.user_id, ...(!isUsersAlone && user) },
        ...(isUsersAlone ? { ...user, user_id: grant.user_id } : bot && { ...bot, bot_user_id: grant.app_user_id }),
        team: { id: session.team.team_id, name: session.team.team_name },
        enterprise: null,
        is_enterprise_install: false,
      };
    },
  });

export const oauth: Methods = { "oauth.v2.access": exchange(false), "oauth.v2.user.access": exchange(true) };
