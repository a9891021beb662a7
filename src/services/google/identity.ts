// Who a token acts as. The services have separate tables, so an issued token is stored nowhere: it says what was
// exchanged for it, and each service judges that anew. Forging one therefore gains nothing over asking for it.
import { createHash } from "node:crypto";
import { sql } from "kysely";
import { z } from "zod";
import type { RowOf } from "../../store/tables.js";
import { storableText } from "../../store/values.js";
import type { ServiceContext, WireRequest } from "../contract.js";
import { credentialOf } from "../kit/credentials.js";
import { googleError, invalidCredentials } from "./errors.js";
import type { TokensTable } from "./tables.js";

const ISSUED = "ya29.soundstage.";

/** The names of a service's tables. That of users has the columns `id` and `email`. */
export interface Accounts {
  readonly users: string;
  readonly tokens: string;
}

const grantShape = z.object({
  /** The hash of the refresh token, or of the service account's address. */
  source: z.string().regex(/^[0-9a-f]{64}$/),
  email: z.string().transform(storableText).optional(),
  scopes: z.array(z.string()).optional(),
  expires: z.number().optional(),
});

export type Grant = z.output<typeof grantShape>;

export interface Caller<User = { id: string; email: string }> {
  /** The whole row, as JSON. */
  readonly user: User;
  /** Undefined is every scope. */
  readonly scopes: readonly string[] | undefined;
  readonly listed: RowOf<TokensTable> | null;
}

export const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("hex");

export const issueToken = (grant: Grant): string => ISSUED + Buffer.from(JSON.stringify(grant)).toString("base64url");

/** Undefined unless `text` is base64url of JSON of that shape. */
export function decoded<Shape extends z.ZodType>(shape: Shape, text: string): z.output<Shape> | undefined {
  try {
    return shape.parse(JSON.parse(Buffer.from(text, "base64url").toString()));
  } catch {
    return undefined;
  }
}

export const issuedGrant = (token: string): Grant | undefined =>
  token.startsWith(ISSUED) ? decoded(grantShape, token.slice(ISSUED.length)) : undefined;

export function tokenOf(request: WireRequest): string {
  const { searchParams } = request.url;
  return credentialOf(request)?.token ?? searchParams.get("access_token") ?? searchParams.get("oauth_token") ?? "";
}

/** Undefined if the grant is refused. */
export async function callerFor(
  context: ServiceContext,
  accounts: Accounts,
  grant: Grant,
): Promise<Caller | undefined> {
  const [users, tokens] = [sql.table(accounts.users), sql.table(accounts.tokens)];
  const { rows } = await sql<Pick<Caller, "user" | "listed"> & { restricted: boolean }>`
    select to_json(u) as "user", to_json(t) as listed,
      exists (select from ${tokens} where type = 'service_account') as restricted
    from (select) one
    left join ${tokens} t on encode(sha256(convert_to(t.token, 'UTF8')), 'hex') = ${grant.source}
    join ${users} u on ${
      grant.email === undefined
        ? sql`u.id = coalesce(t.user_id, ${context.actorId})`
        : sql`case when t.type <> 'service_account' then u.id = coalesce(t.user_id, ${context.actorId})
            else lower(u.email) = lower(${grant.email}) end`
    }
    order by u.id limit 1
  `.execute(context.db);
  if (!rows[0]) return undefined;
  const { user, listed, restricted } = rows[0];
  const now = context.now.getTime();
  if (listed?.is_revoked || (listed?.expires_at && Date.parse(listed.expires_at) <= now)) return undefined;
  if (context.strictAuth && (!listed || (grant.expires ?? Infinity) <= now)) return undefined;
  // A seed that lists a service account lets no other choose whom to act as.
  if (!listed && restricted && user.id !== context.actorId) return undefined;
  const allowed = listed?.scopes ?? undefined;
  return { user, listed, scopes: grant.scopes?.filter((scope) => allowed?.includes(scope) ?? true) ?? allowed };
}

export async function callerOf(
  context: ServiceContext,
  accounts: Accounts,
  token: string,
): Promise<Caller | undefined> {
  const grant = issuedGrant(token);
  const caller = await callerFor(context, accounts, grant ?? { source: hashOf(token) });
  return context.strictAuth && !grant && caller?.listed?.type !== "access" ? undefined : caller;
}

/** Under `strictAuth` the token needs one of `scopes`. */
export async function authenticate(
  request: WireRequest,
  context: ServiceContext,
  accounts: Accounts,
  scopes: readonly string[],
): Promise<Caller> {
  const caller = await callerOf(context, accounts, tokenOf(request));
  if (!caller) throw invalidCredentials();
  if (
    context.strictAuth &&
    caller.scopes &&
    scopes.length > 0 &&
    !scopes.some((scope) => caller.scopes!.includes(scope))
  ) {
    const message = "Request had insufficient authentication scopes.";
    throw googleError(403, "insufficientPermissions", message, { status: "PERMISSION_DENIED" });
  }
  return caller;
}
