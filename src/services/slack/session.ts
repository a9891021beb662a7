import { sql } from "kysely";
import type { ServiceContext } from "../contract.js";
import { fail, SlackError } from "./errors.js";
import type { SlackRow, SlackTables } from "./tables.js";

export type TokenType = "bot" | "user" | "app";

export type Context = ServiceContext<SlackTables>;
export type Team = Omit<SlackRow<"teams">, "created_at">;
export type Caller = Pick<
  SlackRow<"users">,
  "user_id" | "username" | "timezone" | "is_active" | "is_bot" | "bot_id" | "app_id"
> & {
  readonly name: string;
  readonly role: string;
};

/** What rendering needs to know. */
export interface View {
  readonly team: Team;
  /** Set when the client has no proxy; see `WireRequest`. */
  readonly directBase?: string;
}

/** One call: who makes it, where and when. */
export interface Session extends View {
  readonly context: Context;
  readonly db: Context["db"];
  /** `context.now`, as it is stored. */
  readonly now: string;
  readonly caller: Caller;
  /** Null unless the seed lists the token that was sent. */
  readonly token: SlackRow<"tokens"> | null;
  /** The scopes that the method accepts. */
  readonly acceptedScopes: readonly string[];
  readonly warnings: string[];
}

export interface Credentials {
  readonly token?: string;
  /** Whom to act as when the token is not listed. The impersonated user by default. */
  readonly userId?: string;
  readonly directBase?: string;
  readonly acceptedScopes?: readonly string[];
}

/** Finds the token, its user and the workspace in one statement. Checks nothing: see `authorise`. */
export async function openSession(context: Context, credentials: Credentials): Promise<Session> {
  const { rows } = await sql<Caller & Team & { token: Session["token"] }>`
    select u.user_id, u.username, u.timezone, u.is_active, u.is_bot, u.bot_id, u.app_id,
      coalesce(u.real_name, u.username) as name,
      coalesce((select role from user_teams where user_id = u.user_id and team_id = w.team_id), 'member') as role,
      w.team_id, w.team_name, w.domain, w.email_domain, w.custom_emoji, to_json(t) as token
    from (select * from teams limit 1) w
    left join tokens t on t.token = ${credentials.token ?? null}
    join users u on u.user_id = coalesce(t.user_id, ${credentials.userId ?? context.actorId})
  `.execute(context.db);
  const { team_id, team_name, domain, email_domain, custom_emoji, token, ...caller } = rows[0] ?? fail("invalid_auth");
  return {
    context,
    db: context.db,
    now: context.now.toISOString(),
    caller,
    token,
    team: { team_id, team_name, domain, email_domain, custom_emoji },
    directBase: credentials.directBase,
    acceptedScopes: credentials.acceptedScopes ?? [],
    warnings: [],
  };
}

export function authorise(session: Session, tokenTypes: readonly TokenType[] = ["bot", "user"]): void {
  const { token, context } = session;
  if (context.strictAuth && !token) fail("invalid_auth");
  if (token?.is_revoked) fail("token_revoked");
  if (token?.expires_at && new Date(token.expires_at) <= context.now) fail("token_expired");
  if (!session.caller.is_active) fail("account_inactive");
  if (context.strictAuth && !tokenTypes.some((type) => type === token?.type)) fail("not_allowed_token_type");
  requireScope(session, session.acceptedScopes);
}

/** Outside `strictAuth`, every scope is granted. */
export function hasScope({ context, token }: Session, scope: string): boolean {
  return !context.strictAuth || (token?.scopes?.includes(scope) ?? true);
}

export function requireScope(session: Session, anyOf: readonly string[]): void {
  if (anyOf.length === 0 || anyOf.some((scope) => hasScope(session, scope))) return;
  throw new SlackError("missing_scope", { needed: anyOf.join(","), provided: session.token?.scopes?.join(",") ?? "" });
}

export function actsAsBot({ token, caller }: Session): boolean {
  return token ? token.type !== "user" : caller.is_bot;
}

/** What Slack would take the token for. One that is not listed is known by its prefix, or else by whom it acts as. */
export function tokenType({ token, caller }: Session, sent = ""): TokenType {
  if (token) return token.type as TokenType;
  if (sent.startsWith("xapp-")) return "app";
  return caller.is_bot && !/^(xoxe\.)?xox[pc]-/.test(sent) ? "bot" : "user";
}

export function isAdmin(user: { role: string }): boolean {
  return user.role === "admin" || user.role === "owner";
}

/** A rule about roles, which only `strictAuth` enforces. */
export function requireStrictly({ context }: Session, isAllowed: boolean, code: string): void {
  if (context.strictAuth && !isAllowed) fail(code);
}

export function refuseGuests(session: Session, code = "restricted_action"): void {
  requireStrictly(session, session.caller.role !== "guest", code);
}
