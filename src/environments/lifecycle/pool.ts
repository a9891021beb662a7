import { LRUCache } from "lru-cache";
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

/** More environments than this, all in want of a copy, are a rush. */
const FEW = 4;
/** No call is to wait for a copy longer than this, which is well within the 30 seconds of most clients. */
const MOST_OWED_MS = 20_000;
const REMEMBERED_VERSIONS = 1_000;

type Source = Pick<Lease, "service" | "versionId">;

export class NoIdleCopy extends Error {
  /** `together` is set if the copy is for a new environment, which could start without: see `Pool.mayOwe`. */
  constructor(
    readonly wanted: Source,
    readonly together?: number,
  ) {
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
  /** By version, how long its last build took. */
  private readonly buildMs = new LRUCache<string, number>({ max: REMEMBERED_VERSIONS });
  /** By the id of an environment that started without one, the copy to build. Oldest first. */
  private readonly owed = new Map<string, Source & { readonly ms: number }>();
  private readonly repaying = new Set<Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly maxIdle: number,
  ) {}

  /**
   * Runs a transaction that may need idle copies, building them and running it again until it has them all. Before
   * each such try, `waited` is told how long it has been.
   */
  async supply<Result>(attempt: () => Promise<Result>, waited?: (ms: number) => void): Promise<Result> {
    const tryOnce = (): Promise<{ result: Result } | NoIdleCopy> =>
      attempt().then(
        (result) => ({ result }),
        (error: unknown) => (error instanceof NoIdleCopy ? error : Promise.reject(error)),
      );
    let first = await tryOnce();
    // A rush may have begun meanwhile.
    if (!("result" in first) && first.together && this.mayOwe(first.wanted, first.together)) first = await tryOnce();
    if ("result" in first) return first.result;
    const start = performance.now();
    return this.building(async () => {
      for (;;) {
        waited?.(performance.now() - start);
        // While this caller waited, another may have returned a copy.
        const next = await tryOnce();
        if ("result" in next) return next.result;
        if (!next.together) this.takeDebt(next.wanted.versionId);
        await this.build(next.wanted);
      }
    });
  }

  /**
   * Whether a new environment, the first of `together`, may start without a copy if none is idle. In a rush it may:
   * its agent will think for a while, and can read without one, so the copy is built meanwhile.
   */
  mayOwe({ versionId }: Source, together: number): boolean {
    const { owed, building } = this;
    const wanted = building.activeCount + building.pendingCount + owed.size + together;
    if (wanted <= FEW || owed.size >= this.maxIdle) return false;
    const ms = [...owed.values()].reduce((sum, debt) => sum + debt.ms, this.buildMs.get(versionId) ?? Infinity);
    return ms / BUILDS_AT_ONCE <= MOST_OWED_MS;
  }

  /** Builds a copy in the background, unless the environment ends first. */
  owe(environmentId: string, { service, versionId }: Source): void {
    this.owed.set(environmentId, { service, versionId, ms: this.buildMs.get(versionId) ?? 0 });
    if (this.repaying.size === BUILDS_AT_ONCE) return;
    const loop = this.repay().finally(() => this.repaying.delete(loop));
    this.repaying.add(loop);
  }

  forget(environmentId: string): void {
    this.owed.delete(environmentId);
  }

  /** Forgets all that is owed, and waits for the builds of it that are under way. */
  async stop(): Promise<void> {
    this.owed.clear();
    await Promise.all(this.repaying);
  }

  /** Builds copies until `count` are idle, or as many were built. Resolves with how many were. */
  async fill(source: Source, count: number): Promise<number> {
    if (count > this.maxIdle) {
      throw new Refusal(400, `copies: ${this.maxIdle} at most are kept idle; raise --max-idle-copies`);
    }
    await Promise.all(this.repaying);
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

  /** The oldest, of one version or of any. Copies are alike, so it does not matter whose it is. */
  private takeDebt(versionId?: string): Source | undefined {
    const [id, debt] = [...this.owed].find(([, one]) => one.versionId === (versionId ?? one.versionId)) ?? [];
    if (id !== undefined) this.owed.delete(id);
    return debt;
  }

  private async repay(): Promise<void> {
    const buildNext = async (): Promise<void> => {
      const debt = this.takeDebt();
      // The call that needs the copy builds it itself then, and reports the failure.
      if (debt) await this.build(debt).catch(() => {});
    };
    // Each build queues anew, so that a call which needs a copy now does not wait for them all.
    while (this.owed.size > 0) await this.building(buildNext);
  }

  private dropOne(seconds: number): Promise<boolean> {
    const count = Math.max(this.maxIdle, this.building.activeCount > 0 ? SPARED_WHILE_BUILDING : 0);
    return dropIdleCopy(this.database, { seconds, count });
  }

  private async build({ service, versionId }: Source): Promise<void> {
    // Otherwise a run through many templates could build faster than the pool shrinks.
    await this.dropOne(IDLE_SECONDS);
    const start = performance.now();
    await buildCopy(this.database, versionId, this.registry.get(service).tables);
    this.buildMs.set(versionId, performance.now() - start);
  }
}
