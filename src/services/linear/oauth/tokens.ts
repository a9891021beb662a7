import { createHash } from "node:crypto";
import type { WireRequest, WireResponse } from "../../contract.js";
import { cannot } from "../../kit/action.js";
import { contentTypeOf, formFields, isObject, parseJson } from "../../kit/bodies.js";
import { credentialOf } from "../../kit/credentials.js";
import type { VendorError } from "../../kit/errors.js";
import { runOperation } from "../../kit/operation.js";
import { jsonReply } from "../../kit/replies.js";
import { installAsApp } from "../agents/apps.js";
import type { Stored } from "../tables/index.js";
import { appOf, type Context, scopesIn, secret } from "./authorize.js";

type Fields = Readonly<Record<string, string | undefined>>;
type Grant = Pick<Stored<"oauth_codes">, "clientId" | "userId" | "scopes">;

const DAY_SECONDS = 86_400;
/** For which a refresh token still works once it has been used. */
const GRACE_SECONDS = 30 * 60;

const timeIn = ({ now }: Context, seconds: number): string => new Date(now.getTime() + seconds * 1000).toISOString();

function fieldsOf(request: WireRequest, context: Context, operation: string): Fields {
  const text = request.body.toString();
  if (contentTypeOf(request).type !== "application/json")
    return Object.fromEntries(formFields(new URLSearchParams(text)));
  const refuse = (): never => cannot("invalid_request", "Content must be application/x-www-form-urlencoded");
  const body = context.tolerates({ operation, detail: "Linear takes only a form here" })
    ? parseJson(text, refuse)
    : refuse();
  return Object.fromEntries(Object.entries(isObject(body) ? body : {}).map(([name, value]) => [name, String(value)]));
}

async function issue(context: Context, { clientId, userId, scopes }: Grant, seconds: number): Promise<object> {
  const token = `lin_oauth_${secret(context)}`;
  await context.bookkeeping
    .insertInto("api_tokens")
    .values({ token, userId, scopes, clientId, expiresAt: timeIn(context, seconds) })
    .execute();
  return { access_token: token, token_type: "Bearer", expires_in: seconds - 1, scope: scopes.join(" ") };
}

/** Asking for other scopes ends the tokens that the app had. */
async function forClient(context: Context, grant: Grant): Promise<object> {
  const { clientId, userId, scopes } = grant;
  await installAsApp(context, userId);
  const held = await context.db
    .selectFrom("api_tokens")
    .selectAll()
    .where((eb) => eb.and({ clientId, userId }))
    .orderBy("token")
    .execute();
  for (const { token } of held.filter((one) => one.scopes.join() !== scopes.join())) await expire(context, token);
  return issue(context, grant, 30 * DAY_SECONDS);
}

async function expire(context: Context, token: string): Promise<boolean> {
  const now = timeIn(context, 0);
  const ended = await context.bookkeeping
    .updateTable("api_tokens")
    .set({ expiresAt: now })
    .where("token", "=", token)
    .where("expiresAt", ">", now)
    .returning("token")
    .execute();
  return ended.length > 0;
}

function meets(challenge: string, verifier = ""): boolean {
  return [`plain:${verifier}`, `S256:${createHash("sha256").update(verifier).digest("base64url")}`].includes(challenge);
}

async function forGrant(context: Context, clientId: string, grantType: string, fields: Fields): Promise<object> {
  const { db, bookkeeping } = context;
  const isRefresh = grantType === "refresh_token";
  const code = (isRefresh ? fields.refresh_token : fields.code) ?? "";
  const grant = await db
    .selectFrom("oauth_codes")
    .selectAll()
    .where((eb) => eb.and({ code, grantType, clientId }))
    .executeTakeFirst();
  if (!grant || (grant.expiresAt !== null && grant.expiresAt <= timeIn(context, 0))) {
    cannot("invalid_grant", `The ${isRefresh ? "refresh token" : "authorization code"} is invalid or has expired`);
  }
  if (!fields.client_secret && grant.challenge === null) cannot("invalid_client", "It needs a client_secret");
  if (!isRefresh && grant.redirectUri !== fields.redirect_uri)
    cannot("invalid_grant", "The redirect_uri does not match");
  if (!isRefresh && grant.challenge !== null && !meets(grant.challenge, fields.code_verifier))
    cannot("invalid_grant", "The code_verifier does not match");

  const expiresAt = isRefresh ? (grant.expiresAt ?? timeIn(context, GRACE_SECONDS)) : timeIn(context, 0);
  await bookkeeping.updateTable("oauth_codes").set({ expiresAt }).where("code", "=", code).execute();
  const refresh_token = `lin_refresh_${secret(context)}`;
  await bookkeeping
    .insertInto("oauth_codes")
    .values({ ...grant, code: refresh_token, grantType: "refresh_token", expiresAt: null })
    .execute();
  return { ...(await issue(context, grant, DAY_SECONDS)), refresh_token };
}

const refuse = ({ code, message }: VendorError): WireResponse =>
  jsonReply({ error: code, error_description: message }, code === "invalid_client" ? 401 : 400);

export function token(request: WireRequest, context: Context): Promise<WireResponse> {
  const name = "oauth_token";
  return runOperation(context, {
    name,
    async run(call) {
      const basic = credentialOf(request);
      const fields: Fields = {
        ...(basic?.user && { client_id: basic.user, client_secret: basic.token }),
        ...fieldsOf(request, context, name),
      };
      const { client_id: clientId, client_secret, grant_type = "", scope } = fields;
      call.arguments = { client_id: clientId ?? null, grant_type, scope: scope ?? null };
      if (!clientId) cannot("invalid_client", "It needs a client_id");
      const app = await appOf(context, clientId);
      if (app && client_secret && client_secret !== app.clientSecret)
        cannot("invalid_client", "The client_secret is wrong");
      if (grant_type === "authorization_code" || grant_type === "refresh_token")
        return jsonReply(await forGrant(context, clientId, grant_type, fields));
      if (grant_type !== "client_credentials") cannot("unsupported_grant_type", "The grant_type is not supported");
      if (!client_secret || (!app && context.strictAuth)) cannot("invalid_client", "The client is not known");
      if (!scope) cannot("invalid_scope", "It needs a scope");
      return jsonReply(
        await forClient(context, { clientId, userId: app?.userId ?? context.actorId, scopes: scopesIn(scope, true) }),
      );
    },
    refuse,
  });
}

export function revoke(request: WireRequest, context: Context): Promise<WireResponse> {
  const name = "oauth_revoke";
  return runOperation(context, {
    name,
    async run() {
      const fields = fieldsOf(request, context, name);
      const given = fields.token ?? fields.access_token ?? fields.refresh_token ?? credentialOf(request)?.token ?? "";
      const codes = await context.bookkeeping
        .deleteFrom("oauth_codes")
        .where("code", "=", given)
        .returning("code")
        .execute();
      if (codes.length === 0 && !(await expire(context, given)))
        cannot("invalid_request", "The token cannot be revoked");
      return jsonReply({ success: true });
    },
    refuse,
  });
}
