// The token endpoint, and what clients call beside it when they start.
import { sql } from "kysely";
import { z } from "zod";
import type { Tables } from "../../store/tables.js";
import type { ServiceContext, WireRequest, WireResponse } from "../contract.js";
import { contentTypeOf, formFields, isObject, parseJson } from "../kit/bodies.js";
import { ApiError } from "../kit/errors.js";
import { runOperation } from "../kit/operation.js";
import { errorReply, googleJson, invalidCredentials } from "./errors.js";
import {
  type Accounts,
  callerFor,
  callerOf,
  decoded,
  type Grant,
  hashOf,
  issuedGrant,
  issueToken,
  tokenOf,
} from "./identity.js";

const LIFETIME_SECONDS = 3599;
const JWT_BEARER = "urn:ietf:params:oauth:grant-type:jwt-bearer";

const claimsShape = z.object({ iss: z.string(), sub: z.string().optional(), scope: z.string().optional() });

interface Exchange {
  readonly request: WireRequest;
  readonly context: ServiceContext;
  readonly accounts: Accounts;
  readonly fields: ReadonlyMap<string, string>;
  /** What an unlimited token is said to hold. */
  readonly allScopes: readonly string[];
}

function refuse(code: string, description: string, status = 400): never {
  throw new ApiError(status, code, description);
}

function fieldsOf(request: WireRequest): Map<string, string> {
  const text = request.body.toString();
  const isJson = contentTypeOf(request).type === "application/json" && text !== "";
  const json = isJson ? parseJson(text, () => refuse("invalid_request", "Invalid JSON payload received.")) : undefined;
  const sent = isObject(json)
    ? Object.entries(json).filter((entry): entry is [string, string] => typeof entry[1] === "string")
    : formFields(new URLSearchParams(text));
  return new Map([...formFields(request.url.searchParams), ...sent]);
}

function grantIn(fields: Exchange["fields"]): Grant {
  const required = (name: string): string =>
    fields.get(name) || refuse("invalid_request", `Missing required parameter: ${name}`);
  const scopesIn = (text: string | undefined): string[] | undefined => text?.match(/[^\s,]+/g) ?? undefined;
  const type = fields.get("grant_type") ?? "";
  if (type === "refresh_token")
    return { source: hashOf(required("refresh_token")), scopes: scopesIn(fields.get("scope")) };
  if (type === "authorization_code") return { source: hashOf(required("code")) };
  if (type !== JWT_BEARER) refuse("unsupported_grant_type", `Invalid grant_type: ${type}`);
  const claims =
    decoded(claimsShape, required("assertion").split(".")[1] ?? "") ?? refuse("invalid_grant", "Invalid JWT");
  const email = claims.sub && claims.sub !== claims.iss ? claims.sub.replaceAll("\0", "") : undefined;
  return { source: hashOf(claims.iss), email, scopes: scopesIn(claims.scope) };
}

async function token({ context, accounts, fields, allScopes }: Exchange): Promise<object> {
  const grant = grantIn(fields);
  const caller = await callerFor(context, accounts, grant);
  if (!caller) refuse("invalid_grant", grant.email ? "Invalid email or User ID" : "Token has been expired or revoked.");
  // The address tells the vendor's other services whom the token is for, if only this one lists it.
  const email = grant.email ?? (caller.listed?.user_id ? caller.user.email : undefined);
  const expires = context.now.getTime() + LIFETIME_SECONDS * 1000;
  // The log masks a refresh token that the seed does not list, so a replay could not repeat its hash.
  const source = caller.listed || fields.get("grant_type") === JWT_BEARER ? grant.source : hashOf("");
  const accessToken = issueToken({ ...grant, source, email, expires });
  return {
    access_token: accessToken,
    expires_in: LIFETIME_SECONDS,
    ...(fields.get("grant_type") === "authorization_code" && { refresh_token: `1//${grant.source}` }),
    scope: (caller.scopes ?? allScopes).join(" "),
    token_type: "Bearer",
  };
}

const subjectOf = (email: string): string =>
  `1${BigInt(`0x${hashOf(email)}`)
    .toString()
    .slice(0, 20)}`;

async function tokeninfo({ request, context, accounts, fields, allScopes }: Exchange): Promise<object> {
  const sent = fields.get("access_token") ?? tokenOf(request);
  const { user, scopes = allScopes } =
    (await callerOf(context, accounts, sent)) ?? refuse("invalid_token", "Invalid Value");
  return {
    sub: subjectOf(user.email),
    scope: scopes.join(" "),
    exp: String(Math.floor(context.now.getTime() / 1000) + LIFETIME_SECONDS),
    expires_in: String(LIFETIME_SECONDS),
    email: user.email,
    email_verified: "true",
    access_type: "offline",
  };
}

async function userinfo({ request, context, accounts }: Exchange): Promise<object> {
  const caller = await callerOf(context, accounts, tokenOf(request));
  if (!caller) throw invalidCredentials();
  const { email, display_name: name } = caller.user as { email: string; display_name?: string | null };
  const shared = { email, name: name ?? undefined, hd: email.split("@")[1] };
  return request.url.pathname.includes("/v3/")
    ? { sub: subjectOf(email), ...shared, email_verified: true }
    : { id: subjectOf(email), ...shared, verified_email: true };
}

async function revoke({ context, accounts, fields }: Exchange): Promise<object> {
  const sent = fields.get("token") || refuse("invalid_request", "Missing required parameter: token");
  const { listed } =
    (await callerFor(context, accounts, issuedGrant(sent) ?? { source: hashOf(sent) })) ??
    refuse("invalid_token", "Token expired or revoked");
  if (listed && listed.type !== "service_account") {
    await sql`update ${sql.table(accounts.tokens)} set is_revoked = true where token = ${listed.token}`.execute(
      context.db,
    );
  }
  return {};
}

const ENDPOINTS = [
  { name: "oauth2.token", path: /^(\/oauth2\/v[34]|\/o\/oauth2)?\/token$/, run: token },
  { name: "oauth2.tokeninfo", path: /^(\/oauth2\/v[123])?\/tokeninfo$/, run: tokeninfo },
  { name: "oauth2.userinfo", path: /^\/(oauth2\/v[123]\/userinfo|userinfo\/v2\/me)$/, run: userinfo },
  { name: "oauth2.revoke", path: /^(\/o\/oauth2)?\/revoke$/, run: revoke },
];

export const OAUTH_OPERATIONS = ENDPOINTS.map(({ name }) => name);

export const oauthOperationAt = ({ pathname }: URL): string | undefined =>
  ENDPOINTS.find(({ path }) => path.test(pathname))?.name;

export function handleOauth(name: string, exchange: Omit<Exchange, "fields">): Promise<WireResponse> {
  const { run } = ENDPOINTS.find((endpoint) => endpoint.name === name)!;
  return runOperation<Tables, ApiError>(exchange.context, {
    name,
    run: async () => googleJson(await run({ ...exchange, fields: fieldsOf(exchange.request) })),
    refuse: (error) =>
      error.status === 401
        ? errorReply(error, { namesStatus: true })
        : googleJson({ error: error.code, error_description: error.message }, error.status),
  });
}
