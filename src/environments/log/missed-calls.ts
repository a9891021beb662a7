import { LRUCache } from "lru-cache";
import { messageOf } from "../../errors.js";
import type { Queryable } from "../../store/database.js";
import { DEFAULT_MAX_ENVIRONMENTS } from "../limits.js";
import type { LockedEnvironment } from "../locking/locked-environment.js";

interface Miss {
  readonly service: string | undefined;
  readonly error: string;
}

/** Bounded, since a password cannot be checked during an outage and so may be anyone's invention. */
const newLedger = (): LRUCache<string, Miss> => new LRUCache({ max: DEFAULT_MAX_ENVIRONMENTS });

/**
 * Calls that we failed and could not log, for an outage or a rollback. The environment's next lock in this process
 * logs them. Without that line, the agent would be graded on our fault.
 */
export class MissedCalls {
  private readonly byId = newLedger();
  private readonly byPassword = newLedger();
  /** Turns that have logged a miss, which counts only once they commit. */
  private readonly loggers = new WeakSet<LockedEnvironment>();

  get any(): boolean {
    return this.byId.size + this.byPassword.size > 0;
  }

  noteCall(environmentId: string, service: string | undefined, failure: unknown): void {
    this.byId.set(environmentId, { service, error: messageOf(failure) });
  }

  noteConnection(password: string, failure: unknown): void {
    this.byPassword.set(password, { service: undefined, error: messageOf(failure) });
  }

  logIn(locked: LockedEnvironment): void {
    const miss = this.byId.get(locked.environment.id) ?? this.byPassword.get(locked.environment.password);
    if (!miss) return;
    if (!locked.exhausted()) locked.log({ kind: "call", origin: "agent", at: locked.now().toISOString(), ...miss });
    this.loggers.add(locked);
  }

  committed(locked: LockedEnvironment): void {
    if (!this.loggers.has(locked)) return;
    this.byId.delete(locked.environment.id);
    this.byPassword.delete(locked.environment.password);
  }

  /** The live environments with a miss to log. Misses of any other are forgotten. */
  async environments(source: Queryable): Promise<string[]> {
    if (!this.any) return [];
    const [ids, passwords] = [new Set(this.byId.keys()), new Set(this.byPassword.keys())];
    const { rows } = await source.query<{ id: string; password: string }>(
      `SELECT id, password FROM soundstage.environments
       WHERE id IN (SELECT json_array_elements_text($1)) OR password IN (SELECT json_array_elements_text($2))`,
      [[...ids], [...passwords]],
    );
    for (const { id, password } of rows) {
      ids.delete(id);
      passwords.delete(password);
    }
    for (const id of ids) this.byId.delete(id);
    for (const password of passwords) this.byPassword.delete(password);
    return rows.map(({ id }) => id);
  }
}
