import pLimit from "p-limit";
import { Refusal } from "../../errors.js";
import type { Registry } from "../../services/registry.js";
import { buildCopy, claimCopy, countIdle, dropIdleCopy } from "../../store/copies.js";
import type { Database, Transaction } from "../../store/database.js";
import { catchUp } from "../../store/journal.js";
import { applySetup } from "../../store/setups.js";
import type { Lease } from "../environment.js";

/** Building is all CPU and catalogue locks: more at once only delays the first to finish. */
const BUILDS_AT_ONCE = 2;
const IDLE_SECONDS = 10 * 60;
/** Bounds one round of shrinking, so that shutdown never waits long for it. */
const DROPPED_AT_ONCE = 20;

/** A transaction may need a copy of every service. They are idle until it has them all, and must outlast that. */
const SPARED_WHILE_BUILDING = 20;

type Source = Pick<Lease, "service" | "versionId">;

class NoIdleCopy extends Error {
  constructor(readonly wanted: Lease) {
    super("No idle copy");
  }
}

/** A schema that equals the lease's template. The transaction must be run through `Pool.supply`. */
export async function claimSchema(transaction: Transaction, registry: Registry, lease: Lease): Promise<string> {
  const schema = await claimCopy(transaction, lease.versionId, registry.get(lease.service).tables);
  if (schema === undefined) throw new NoIdleCopy(lease);
  return schema;
}

/** Brings a schema that was just claimed up to date: the setup, then what a fork inherited. */
export async function fillSchema(
  transaction: Transaction,
  registry: Registry,
  environmentId: string,
  lease: Lease,
  inherits: boolean,
): Promise<void> {
  const { service, schema, hasSetup } = lease;
  const placement = { schema, tables: registry.get(service).tables };
  if (hasSetup) await applySetup(transaction, environmentId, service, placement);
  if (inherits) await catchUp(transaction, environmentId, service, placement);
}

/** Grows the pool of copies on demand, and keeps the idle ones within a bound. */
export class Pool {
  private readonly building = pLimit(BUILDS_AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    readonly maxIdle: number,
  ) {}

  /** Runs a transaction that may call `claimSchema`, building copies and running it again until it has them all. */
  async supply<Result>(attempt: () => Promise<Result>): Promise<Result> {
    const tryOnce = (): Promise<{ result: Result } | NoIdleCopy> =>
      attempt().then(
        (result) => ({ result }),
        (error: unknown) => (error instanceof NoIdleCopy ? error : Promise.reject(error)),
      );
    const first = await tryOnce();
    if ("result" in first) return first.result;
    return this.building(async () => {
      for (;;) {
        // While this caller waited, another may have returned a copy.
        const next = await tryOnce();
        if ("result" in next) return next.result;
        await this.build(next.wanted);
      }
    });
  }

  /** Builds copies until `count` are idle, or as many were built. Resolves with how many were. */
  async fill(source: Source, count: number): Promise<number> {
    if (count > this.maxIdle) {
      throw new Refusal(400, `copies: ${this.maxIdle} at most are kept idle; raise --max-idle-copies`);
    }
    const missing =
      count - (await countIdle(this.database, source.versionId, this.registry.get(source.service).tables));
    let begun = 0;
    // Each build queues anew, so an environment that needs one does not wait for them all.
    const buildOn = async (): Promise<void> => {
      while (begun++ < missing) await this.building(() => this.build(source));
    };
    await Promise.all(Array.from({ length: BUILDS_AT_ONCE }, buildOn));
    return Math.max(missing, 0);
  }

  /** Drops copies that are outdated, long idle or past the bound, least recently used first. */
  async shrink(seconds = IDLE_SECONDS): Promise<void> {
    for (let dropped = 0; dropped < DROPPED_AT_ONCE && (await this.dropOne(seconds)); dropped += 1);
  }

  private dropOne(seconds: number): Promise<boolean> {
    const count = Math.max(this.maxIdle, this.building.activeCount > 0 ? SPARED_WHILE_BUILDING : 0);
    return dropIdleCopy(this.database, { seconds, count });
  }

  private async build({ service, versionId }: Source): Promise<void> {
    // Otherwise a run through many templates could build faster than the pool shrinks.
    await this.dropOne(IDLE_SECONDS);
    await buildCopy(this.database, versionId, this.registry.get(service).tables);
  }
}
