// Who is calling, and their hold on the environment for one request.
import { sql } from "kysely";
import type { WireRequest } from "../contract.js";
import { credentialOf } from "../kit/credentials.js";
import { badCredentials, forbidden } from "./errors.js";
import { type Signature, signature } from "./git/objects.js";
import { idAtTime, privateEmail } from "./ids.js";
import type { Context, Database, Stored, TableName } from "./tables/index.js";

export const WEB = "https://github.com";

/** What a token has that the seed does not list. */
const ALL_SCOPES = [
  "admin:org",
  "admin:repo_hook",
  "delete_repo",
  "gist",
  "notifications",
  "read:org",
  "repo",
  "user",
  "workflow",
];

type Viewer = Stored<"users"> & { readonly scopes: string[] | null };

export class Session {
  readonly db: Database;
  /** For what the service changes by itself. */
  readonly bookkeeping: Database;
  /** GitHub keeps whole seconds. */
  readonly now: string;
  readonly login: string;
  readonly scopes: readonly string[];
  readonly api: string;
  private readonly remembered = new Map<string, unknown>();

  constructor(
    readonly context: Context,
    readonly viewer: Viewer,
    private readonly directBase?: string,
  ) {
    ({ db: this.db, bookkeeping: this.bookkeeping } = context);
    this.now = context.now.toISOString().replace(/\.\d+/, ".000");
    this.login = viewer.login;
    this.scopes = viewer.scopes ?? ALL_SCOPES;
    this.api = directBase ?? "https://api.github.com";
  }

  static async open(request: WireRequest, context: Context): Promise<Session> {
    const token = credentialOf(request)?.token ?? "";
    const { rows } = await sql<Viewer>`
      select u.*, t.scopes from users u left join tokens t on t.token = ${token}
      where u.login = coalesce((select "user" from tokens where token = ${token}), ${context.actorId})`.execute(
      context.db,
    );
    const [viewer] = rows;
    if (!viewer || (context.strictAuth && !viewer.scopes))
      throw badCredentials(token ? undefined : "Requires authentication");
    if (viewer.suspended) throw forbidden("Sorry. Your account was suspended");
    return new Session(context, viewer, request.directBase);
  }

  /** Where a client finds another of GitHub's hosts. */
  hostUrl(host: string): string {
    return this.directBase ? `${this.directBase}/${host}` : `https://${host}`;
  }

  get signature(): Signature {
    return signature(this.viewer.name ?? this.login, this.viewer.email ?? privateEmail(this.login), this.now);
  }

  /** Scopes count only under `strictAuth`. */
  hasScope(...enough: readonly string[]): boolean {
    return !this.context.strictAuth || enough.some((scope) => this.scopes.includes(scope));
  }

  requireScope(enough: readonly string[]): void {
    if (!this.hasScope(...enough)) throw forbidden(`This API operation needs the "${enough[0]}" scope.`);
  }

  /** Reads a thing once in a request. */
  remember<Value>(key: string, read: () => Value): Value {
    if (!this.remembered.has(key)) this.remembered.set(key, read());
    return this.remembered.get(key) as Value;
  }

  /** To be called after a write to what may have been remembered under a key that starts with `prefix`. */
  forget(prefix = ""): void {
    for (const key of this.remembered.keys()) if (key.startsWith(prefix)) this.remembered.delete(key);
  }

  /** An id above all of the tables'. The step is drawn, so that a deleted row's is not given out again. */
  async nextId(...among: TableName[]): Promise<number> {
    const highest = among.map((table) => sql`(select max(id) from ${sql.table(table)})`);
    const { rows } = await sql<{ id: number | null }>`select greatest(${sql.join(highest)}) as id`.execute(this.db);
    return Math.max(idAtTime(this.now), rows[0]!.id ?? 0) + 1 + this.context.ids.integer(5000);
  }
}
