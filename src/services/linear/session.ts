// Who is calling, what they may see and do, and their hold on the environment's tables.
import { CompiledQuery } from "kysely";
import type { ServiceContext } from "../contract.js";
import { UUID } from "../../uuid.js";
import { forbidden, invalidArgument, refused, unauthenticated, type LinearError } from "./errors.js";
import { Reader } from "./model/reader.js";
import { Writer } from "./model/writer.js";
import type { LinearTables, Stored } from "./tables/index.js";

type Context = ServiceContext<LinearTables>;

interface Caller extends Pick<
  Stored<"users">,
  "id" | "active" | "admin" | "owner" | "guest" | "app" | "organizationId"
> {
  /** Null unless the seed lists the token. */
  readonly scopes: string[] | null;
  readonly tokenExpiresAt: string | null;
  readonly urlKey: string;
  readonly hiddenTeamIds: string[] | null;
}

const CALLER = `
  SELECT u.id, u.active, u.admin, u.owner, u.guest, u.app, u."organizationId",
    (SELECT scopes FROM api_tokens WHERE token = $1),
    (SELECT "expiresAt" FROM api_tokens WHERE token = $1) AS "tokenExpiresAt",
    (SELECT "urlKey" FROM organizations LIMIT 1),
    (SELECT jsonb_agg(t.id) FROM teams t WHERE (t.private OR u.guest) AND t.id <> ALL (ARRAY(
      SELECT "teamId" FROM team_memberships WHERE "userId" = u.id AND "archivedAt" IS NULL))) AS "hiddenTeamIds"
  FROM users u WHERE u.id = coalesce((SELECT "userId" FROM api_tokens WHERE token = $1), $2)`;

async function identify(context: Context, token: string): Promise<Caller | undefined> {
  return (await context.db.executeQuery<Caller>(CompiledQuery.raw(CALLER, [token, context.actorId]))).rows[0];
}

/** The scope that is enough for a mutation in place of `write`. */
const NARROW_SCOPES = new Map([
  ["issueCreate", "issues:create"],
  ["issueBatchCreate", "issues:create"],
  ["attachmentCreate", "issues:create"],
  ["commentCreate", "comments:create"],
]);

export class Session {
  readonly read: Reader;
  readonly write: Writer;
  readonly now: string;
  /** The top-level field that was begun last. */
  operation = "";

  private constructor(
    readonly context: Context,
    private readonly token: string,
    public viewer: Caller,
    /** See `WireRequest`. */
    readonly directBase?: string,
  ) {
    this.now = context.now.toISOString();
    this.read = new Reader(context.db, {
      viewerId: viewer.id,
      now: this.now,
      hiddenTeamIds: viewer.hiddenTeamIds ?? [],
      requireUuid: (property, id) => this.requireUuid(property, id),
    });
    this.write = new Writer(context, this.read);
  }

  /** A session, or why the caller is not let in. */
  static async open(context: Context, authorization = "", directBase?: string): Promise<Session | LinearError> {
    const token = authorization.replace(/^Bearer\s+/i, "");
    const [isKey, isBearer] = [token.startsWith("lin_api_"), token !== authorization];
    const misplaced = { operation: "authorization", detail: "Linear refuses an API key that follows Bearer" };
    if (isKey && isBearer && (context.strictAuth || !context.tolerates(misplaced))) {
      return refused("An API key goes in the Authorization header without the Bearer prefix.");
    }
    if (context.strictAuth && !isKey && !isBearer) return unauthenticated();
    const caller = await identify(context, token);
    const isExpired = caller?.tokenExpiresAt && new Date(caller.tokenExpiresAt) <= context.now;
    return caller?.active && !isExpired && (caller.scopes || !context.strictAuth)
      ? new Session(context, token, caller, directBase)
      : unauthenticated();
  }

  /** Runs work that is no GraphQL request, as `context.actorId`. Undefined if that user is suspended. */
  static async apart<Result>(
    context: Context,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result | undefined> {
    const caller = await identify(context, "");
    if (!caller?.active) return undefined;
    const session = new Session(context, "", caller);
    return work(session).finally(() => session.read.close());
  }

  get hasApiKey(): boolean {
    return this.token.startsWith("lin_api_");
  }

  /** False under `strictWire`. */
  tolerates(detail: string): boolean {
    return this.context.tolerates({ operation: this.operation, detail });
  }

  /** A seed's ids need not be UUIDs, and programs lean on that. */
  requireUuid(property: string, id: string): void {
    if (UUID.test(id) || this.tolerates(`Linear takes only a UUID as ${property}`)) return;
    throw invalidArgument(property, "must be a UUID");
  }

  /** To be called after a change to the viewer's role or teams. */
  async refresh(): Promise<void> {
    this.viewer = (await identify(this.context, this.token)) ?? this.viewer;
    this.read.viewpoint = { ...this.read.viewpoint, hiddenTeamIds: this.viewer.hiddenTeamIds ?? [] };
    this.read.forget();
  }

  // The rules below hold only under `strictAuth`.

  requireScopeFor(mutation: string): void {
    const enough = ["write", "admin", NARROW_SCOPES.get(mutation)];
    if (this.context.strictAuth && !this.viewer.scopes?.some((scope) => enough.includes(scope))) {
      throw forbidden("Invalid scope: `write` required");
    }
  }

  requireAdmin(): void {
    if (!this.context.strictAuth) return;
    if (!this.viewer.admin && !this.viewer.owner) throw forbidden("Invalid role: admin required");
    if (!this.viewer.scopes?.includes("admin")) throw forbidden("Invalid scope: `admin` required");
  }

  requireAuthor(userId: string | null): void {
    if (this.context.strictAuth && userId !== this.viewer.id) throw forbidden("Only the author can make this change.");
  }

  requireAuthorOrAdmin(userId: string | null): void {
    if (userId !== this.viewer.id) this.requireAdmin();
  }

  async requireTeamOwner(teamId: string): Promise<void> {
    if (!this.context.strictAuth) return;
    if (!(await this.read.exists("team_memberships", { teamId, userId: this.viewer.id, owner: true })))
      this.requireAdmin();
  }
}
