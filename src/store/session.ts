import {
  type CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
} from "kysely";
import { TooCostly } from "../errors.js";
import { type Allowance, Meter } from "./allowance.js";
import { prepared, type Queryable, quoteName, type Statement, statementFor, type Transaction } from "./database.js";
import { BOOKKEEPING_MARK, type Writer, writerLabel } from "./journal.js";

const ENTER = prepared(`
  SELECT set_config('search_path', $1, true), set_config('soundstage.writer', $2, true),
    set_config('statement_timeout', $3, true), set_config('lock_timeout', $4, true),
    set_config('enable_seqscan', 'on', true)`);
const SAVEPOINT = prepared("SAVEPOINT request");
const TAKE_BACK = prepared("ROLLBACK TO request");
// The core's own plans stay valid only under the search path that they were made with.
const LEAVE = [
  "RELEASE request",
  `SELECT set_config('search_path', NULL, true), set_config('statement_timeout', NULL, true),
     set_config('lock_timeout', NULL, true), set_config('enable_seqscan', 'off', true)`,
].map(prepared);

/** The protocol counts them in 16 bits. */
const MOST_PARAMETERS = 65_535;

const adapter = new PostgresAdapter();
const compiler = new PostgresQueryCompiler();
const nothing = (): Promise<void> => Promise.resolve();
const refuse = (): never => {
  throw new Error("A service runs in the request's transaction, and neither streams nor starts its own");
};

/**
 * A service's hold on a transaction, for one request. Once closed it runs nothing, so a handler's stray promise
 * cannot reach the connection's next user.
 */
export class Session {
  /** Rows written and not taken back. */
  written = 0;
  /** The first SQL error, or the allowance that ran out. It ends the request even if the service swallowed it. */
  failure: unknown;
  /** Statements of the core's that wrote, which `atomically` must reckon with too. */
  private coreWrites = 0;
  private open = true;
  private readonly running = new Set<Promise<unknown>>();
  private latest: Promise<unknown> | undefined;
  private lastQueued: Promise<unknown> | undefined;
  private readonly meter: Meter;

  /** Unqualified names are in `schema`, and the journal credits what is written to `writer`. */
  constructor(
    private readonly transaction: Transaction,
    private readonly schema: string,
    writer: Writer,
    private readonly allowance: Allowance,
  ) {
    this.meter = new Meter(allowance);
    const limits = [allowance.statementMs, allowance.lockMs].map(Math.ceil);
    transaction.dontWait(transaction.query(ENTER, [quoteName(schema), writerLabel(writer), ...limits]));
    transaction.dontWait(transaction.query(SAVEPOINT));
  }

  /** A query builder over this session. */
  kysely<Tables>(marking: "plain" | "bookkeeping"): Kysely<Tables> {
    const prefix = marking === "bookkeeping" ? BOOKKEEPING_MARK : "";
    const connection: DatabaseConnection = {
      executeQuery: <R>({ sql, parameters }: CompiledQuery) =>
        this.execute<R>(statementFor(this.transaction, this.schema, prefix + sql), parameters),
      streamQuery: refuse,
    };
    const driver: Driver = {
      init: nothing,
      destroy: nothing,
      acquireConnection: () => Promise.resolve(connection),
      releaseConnection: nothing,
      beginTransaction: refuse,
      commitTransaction: refuse,
      rollbackTransaction: refuse,
    };
    return new Kysely<Tables>({
      dialect: {
        createDriver: () => driver,
        createAdapter: () => adapter,
        createQueryCompiler: () => compiler,
        createIntrospector: (db) => new PostgresIntrospector(db),
      },
    });
  }

  /** For the core's own statements on the service's behalf. What they write is not counted as rows. */
  core(use: "reading" | "writing"): Queryable {
    return {
      query: async <R>(statement: Statement, values: readonly unknown[] = []) => {
        if (use === "writing") this.coreWrites += 1;
        return { rows: (await this.execute<R>(statement, values)).rows, written: 0 };
      },
    };
  }

  /** Runs `work`, and takes back its writes if it throws. */
  async atomically<Result>(work: () => Promise<Result>): Promise<Result> {
    const { written, coreWrites } = this;
    const before = written + coreWrites;
    // Until something is written, the request's own savepoint marks the same place.
    const savepoint = before === 0 ? "request" : `written_${before}`;
    if (before > 0) await this.execute(`SAVEPOINT ${savepoint}`, []);
    try {
      return await work();
    } catch (error) {
      await this.settle();
      const wrote = this.written + this.coreWrites > before;
      if (wrote && !this.failure) await this.execute(`ROLLBACK TO ${savepoint}`, []);
      Object.assign(this, { written, coreWrites });
      throw error;
    }
  }

  /** Ends the service's access. The writes are kept only if `keep` holds and no statement failed. */
  async close(keep: boolean): Promise<void> {
    this.open = false;
    if (this.running.size > 0) await this.settle();
    const kept = keep && !this.failure;
    if (!kept) this.written = 0;
    for (const statement of kept ? LEAVE : [TAKE_BACK, ...LEAVE])
      this.transaction.dontWait(this.transaction.query(statement));
  }

  /** Resolves once every statement that was given has been answered. */
  async settle(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running);
  }

  private execute<R>(statement: Statement, parameters: readonly unknown[]): Promise<QueryResult<R>> {
    if (!this.open) return Promise.reject(new Error("The request has ended"));
    const send = (): ReturnType<typeof this.transaction.query<R>> => {
      const refusal =
        this.failure ?? (parameters.length > MOST_PARAMETERS ? new TooCostly("it names too much") : this.meter.admit());
      return refusal ? Promise.reject(refusal) : this.transaction.query<R>(statement, parameters, this.meter.room);
    };
    const end = (): void => {
      this.running.delete(query);
      if (this.running.size === 0) this.meter.rest();
    };
    // Once any has had to wait, the later ones wait too, which keeps their order.
    const mustWait = this.running.size >= this.allowance.atOnce || this.running.has(this.lastQueued!);
    const query: Promise<QueryResult<R>> = (mustWait ? this.latest!.then(send, send) : send()).then(
      ({ rows, written }) => {
        end();
        this.written += written;
        return { rows, numAffectedRows: BigInt(written) };
      },
      (error: unknown) => {
        end();
        this.failure ??= error;
        throw error;
      },
    );
    this.running.add((this.latest = query));
    if (mustWait) this.lastQueued = query;
    return query;
  }
}
