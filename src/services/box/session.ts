// Who is calling, and what has been shared with them.
import { type Kysely, sql } from "kysely";
import type { DatabaseOf } from "../../store/tables.js";
import type { ServiceContext, WireRequest } from "../contract.js";
import { credentialOf } from "../kit/credentials.js";
import { groupBy } from "../kit/lists.js";
import { boxError, challenge, denied, invalidToken } from "./errors.js";
import type { ItemRow } from "./items/kinds.js";
import type { BoxRow, BoxTables } from "./tables.js";

export type User = BoxRow<"box_users">;
export type Token = BoxRow<"box_tokens">;

export interface Grant {
  readonly item_type: string;
  readonly item_id: string;
  readonly role: string;
  /** Whether the item shows in the user's All Files. */
  readonly is_listed: boolean;
}

export interface Session {
  readonly context: ServiceContext<BoxTables>;
  readonly db: Kysely<DatabaseOf<BoxTables>>;
  readonly request: WireRequest;
  readonly now: string;
  readonly user: User;
  /** By `keyOf` the item or hub. */
  readonly grants: Map<string, Grant[]>;
  /** Rows that this request has read already. */
  readonly folders: Map<string, ItemRow>;
  readonly people: Map<string, User>;
}

export const keyOf = ({ type, id }: { type: string; id: string }): string => `${type}:${id}`;

export const isAdmin = (user: User): boolean => !user.is_external && ["admin", "coadmin"].includes(user.role);
export const canSignIn = (user: User): boolean => !["inactive", "deleted"].includes(user.status);

export function requireAdmin({ user }: Session): void {
  if (!isAdmin(user)) throw denied();
}

/** Longer than any that a table can hold as a key. */
const LONGEST_TOKEN = 801;

export async function findToken({ db }: Pick<Session, "db">, token: string | undefined): Promise<Token | undefined> {
  if (!token) return undefined;
  return db.selectFrom("box_tokens").selectAll().where("token", "=", token.slice(0, LONGEST_TOKEN)).executeTakeFirst();
}

export const hasExpired = ({ expires_at }: Pick<Token, "expires_at">, now: string): boolean =>
  expires_at !== null && Date.parse(expires_at) <= Date.parse(now);

type Caller = User & { token: Token | null; grants: Grant[] };

/** The token's user, or else `userId`. One statement, since every call pays for it. */
async function findCaller(
  context: ServiceContext<BoxTables>,
  token: string,
  userId: string,
): Promise<Caller | undefined> {
  const { rows } = await sql<Caller>`
    select u.*, (select to_json(t) from box_tokens t where t.token = ${token}) as token, (
      with mine as (
        select item_type, item_id, role, not is_access_only as is_listed from box_collaborations
        where accessible_by_id = any (array[u.id] || array(select group_id from box_group_memberships where user_id = u.id))
          and (accessible_by_type = 'user') = (accessible_by_id = u.id)
          and status = 'accepted' and (expires_at is null or expires_at > ${context.now}))
      select coalesce(json_agg(g), '[]') from (
        select * from mine union all
        select h.item_type, h.item_id, 'viewer', false
        from mine join box_hub_items h on mine.item_type = 'hubs' and h.hub_id = mine.item_id) g) as grants
    from box_users u where u.id = coalesce((select user_id from box_tokens where token = ${token}), ${userId})
  `.execute(context.db);
  return rows[0];
}

function sessionOf(request: WireRequest, context: ServiceContext<BoxTables>, caller: Caller): Session {
  const { token, grants, ...user } = caller;
  return {
    context,
    db: context.db,
    request,
    now: context.now.toISOString(),
    user,
    grants: groupBy(grants, ({ item_type, item_id }) => keyOf({ type: item_type, id: item_id })),
    folders: new Map(),
    people: new Map([[user.id, user]]),
  };
}

/** The session of a user who has shown no token: the impersonated one, unless another is named. */
export async function sessionFor(
  request: WireRequest,
  context: ServiceContext<BoxTables>,
  userId = context.actorId,
): Promise<Session> {
  const caller = await findCaller(context, "", userId);
  if (!caller) throw invalidToken();
  return sessionOf(request, context, caller);
}

export async function openSession(
  request: WireRequest,
  context: ServiceContext<BoxTables>,
  scopes: readonly string[],
): Promise<Session> {
  const sent = credentialOf(request)?.token ?? request.url.searchParams.get("access_token") ?? "";
  const caller = await findCaller(context, sent.slice(0, LONGEST_TOKEN), context.actorId);
  if (!caller || !canSignIn(caller)) throw invalidToken();
  const { token } = caller;
  if (token ? token.kind !== "access" || hasExpired(token, context.now.toISOString()) : context.strictAuth) {
    throw invalidToken();
  }
  if (context.strictAuth && token?.scopes && !scopes.some((scope) => token.scopes!.includes(scope))) {
    throw challenge(
      403,
      "insufficient_scope",
      "The request requires higher privileges than provided by the access token.",
    );
  }
  const otherId = request.headers["as-user"];
  if (!otherId || otherId === caller.id) return sessionOf(request, context, caller);
  if (!isAdmin(caller)) throw denied();
  const other = await findCaller(context, "", otherId);
  if (!other || other.is_external || !canSignIn(other)) throw boxError(400, "bad_request", "Invalid As-User header");
  if (other.role === "admin" && caller.role !== "admin") throw denied();
  return sessionOf(request, context, other);
}
