// The consent page. Nobody is there to read it, so it redirects at once.
import type { ServiceContext, WireRequest, WireResponse } from "../../contract.js";
import { cannot } from "../../kit/action.js";
import { formFields } from "../../kit/bodies.js";
import { runOperation } from "../../kit/operation.js";
import { emptyReply, textReply } from "../../kit/replies.js";
import { installAsApp } from "../agents/apps.js";
import type { LinearTables, Stored } from "../tables/index.js";

export type Context = ServiceContext<LinearTables>;

const CODE_MS = 10 * 60_000;
const SCOPE =
  /^(read|write|admin|(issues|comments):create|timeSchedule:write|app:(assignable|mentionable)|(customer|initiative):(read|write))$/;

export const secret = ({ ids }: Context): string => ids.characters("0123456789abcdef", 64);

export function appOf({ db }: Context, clientId: string): Promise<Stored<"oauth_apps"> | undefined> {
  return db.selectFrom("oauth_apps").selectAll().where("clientId", "=", clientId).executeTakeFirst();
}

/** Every token may read. */
export function scopesIn(text: string | undefined, isApp: boolean): string[] {
  const scopes = [...new Set(["read", ...(text ?? "").split(/[\s,]+/).filter(Boolean)])].sort();
  const wrong = scopes.find((scope) => !SCOPE.test(scope) || (isApp ? scope === "admin" : scope.startsWith("app:")));
  return wrong === undefined
    ? scopes
    : cannot("invalid_scope", `The scope ${wrong} cannot be given to ${isApp ? "an app" : "a user"}`);
}

/** Where the browser of `context.actorId` is sent next. */
export async function decide(context: Context, url: URL, agentId: string, denies = false): Promise<string> {
  const query = Object.fromEntries(formFields(url.searchParams));
  const { client_id: clientId, redirect_uri: redirectUri = "", actor, state, code_challenge } = query;
  if (!clientId || query.response_type !== "code")
    cannot("invalid_request", "It needs a client_id and response_type=code");
  const app = await appOf(context, clientId);
  const isListed = app?.redirectUris?.includes(redirectUri) ?? true;
  const next =
    (isListed && URL.parse(redirectUri)) || cannot("invalid_request", "The redirect_uri is not one of the app's");
  const isApp = actor === "app" || actor === "application";
  const scopes = scopesIn(query.scope, isApp);

  if (denies) next.searchParams.set("error", "access_denied");
  else {
    const [code, userId] = [secret(context), isApp ? (app?.userId ?? agentId) : context.actorId];
    if (isApp) await installAsApp(context, userId);
    const challenge = code_challenge && `${query.code_challenge_method ?? "plain"}:${code_challenge}`;
    const expiresAt = new Date(context.now.getTime() + CODE_MS).toISOString();
    await context.bookkeeping
      .insertInto("oauth_codes")
      .values({
        code,
        grantType: "authorization_code",
        clientId,
        userId,
        scopes,
        redirectUri,
        challenge: challenge || null,
        expiresAt,
      })
      .execute();
    next.searchParams.set("code", code);
  }
  if (state !== undefined) next.searchParams.set("state", state);
  return next.href;
}

export function authorizePage({ url }: WireRequest, context: Context): Promise<WireResponse> {
  return runOperation(context, {
    name: "oauth_authorize",
    async run(call) {
      call.arguments = Object.fromEntries(formFields(url.searchParams));
      return emptyReply(302, { location: await decide(context, url, context.actorId) });
    },
    refuse: ({ code, message }) => textReply(`${code}: ${message}`, 400),
  });
}
