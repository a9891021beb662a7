import pLimit from "p-limit";
import { Refusal } from "../../errors.js";
import type { Registry } from "../../services/registry.js";
import { buildCopy, claimCopy, countCopies } from "../../store/copies.js";
import type { Database, Transaction } from "../../store/database.js";
import type { Lease } from "../environment.js";

export type WantedLease = Omit<Lease, "schema">;

/** Building is all CPU and catalogue locks: more at once only delays the first to finish. */
const BUILDS_AT_ONCE = 2;

class NoIdleCopy extends Error {
  constructor(readonly wanted: WantedLease) {
    super("No idle copy");
  }
}

export async function claimLeases(transaction: Transaction, wanted: readonly WantedLease[]): Promise<Lease[]> {
  const schemas = await Promise.all(wanted.map(({ versionId }) => claimCopy(transaction, versionId)));
  return wanted.map((lease, index) => {
    const schema = schemas[index];
    if (schema === undefined) throw new NoIdleCopy(lease);
    return { ...lease, schema };
  });
}

/** Grows the pool of copies on demand. */
export class Pool {
  private readonly building = pLimit(BUILDS_AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    private readonly maxLeased: number,
  ) {}

  /** Runs a transaction that calls `claimLeases`, building copies and running it again until it has them all. */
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

  private async build({ service, versionId }: WantedLease): Promise<void> {
    if ((await countCopies(this.database)).leased >= this.maxLeased) {
      throw new Refusal(
        429,
        `the limit of ${this.maxLeased} live environments is reached; delete some, or raise --max-environments`,
      );
    }
    await buildCopy(this.database, versionId, this.registry.get(service).tables);
  }
}
