import { sql, type Kysely } from "kysely";
import type { DatabaseOf } from "../../store/tables.js";
import { isAmong } from "../kit/lists.js";
import type { JiraTables, User } from "./tables.js";
import { mentionedIn, type NameOf } from "./text/document.js";
import type { Source } from "./text/stored.js";

export function mentionsOf(source: Source | null | undefined): string[] {
  if (!source) return [];
  if (typeof source !== "string") return mentionedIn(source);
  return [...source.matchAll(/\[~accountid:([^\s[\]]+)\]/gi)].map(([, id]) => id!);
}

/** The users whom one request has looked up, so that rendering need not wait. */
export class People {
  private readonly known = new Map<string, User | undefined>();

  constructor(
    private readonly db: Kysely<DatabaseOf<JiraTables>>,
    caller: User,
  ) {
    this.known.set(caller.account_id, caller);
  }

  readonly nameOf: NameOf = (id) => this.get(id)?.name;

  get(id: string | null): User | undefined {
    return id === null ? undefined : this.known.get(id);
  }

  async load(ids: readonly (string | null | undefined)[]): Promise<void> {
    const lacking = [...new Set(ids)].filter((id): id is string => !!id && !this.known.has(id));
    if (lacking.length === 0) return;
    const users = await this.db.selectFrom("users").selectAll().where(isAmong("account_id", lacking)).execute();
    for (const id of lacking) this.known.set(id, undefined);
    for (const user of users) this.known.set(user.account_id, user);
  }

  async find(id: string): Promise<User | undefined> {
    await this.load([id]);
    return this.get(id);
  }

  /** Everyone, by name. */
  async all(): Promise<User[]> {
    const everyone = this.db.selectFrom("users").selectAll();
    const users = await everyone
      .orderBy(sql`lower(name)`)
      .orderBy("account_id")
      .execute();
    for (const user of users) this.known.set(user.account_id, user);
    return users;
  }
}
