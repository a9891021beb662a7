import type { CompiledQuery, Kysely, QueryResult } from "kysely";
import { TooCostly } from "../errors.js";
import { type Allowance, Meter } from "./allowance.js";
import { prepared, type Queryable, quoteName, type Statement, statementFor, type Transaction } from "./database.js";
import { BOOKKEEPING_MARK, type Placement, type Writer, writerLabel } from "./journal.js";
import type { Written } from "./journal-order.js";
import { queryBuilder, rowsAddedBy } from "./query-builder.js";
import { reachOf } from "./reach.js";
import type { SharedReads, Start } from "./shared-reads.js";

const ENTER = prepared(`
  SELECT set_config('search_path', $1, true), set_config('soundstage.writer', $2, true),
    set_config('statement_timeout', $3, true), set_config('lock_timeout', $4, true),
    set_config('enable_seqscan', 'on', true)`);
const LIMIT = "SELECT set_config('statement_timeout', $1, true)";
const SAVEPOINT = prepared("SAVEPOINT request");
const TAKE_BACK = prepared("ROLLBACK TO request");
const RELEASE = prepared("RELEASE request");
// A plan stays valid only under the search path that it was made with. So the core's statements come after this one,
// which is itself prepared for each schema.
const LEAVE = `
  SELECT set_config('search_path', NULL, true), set_config('statement_timeout', NULL, true),
    set_config('lock_timeout', NULL, true), set_config('enable_seqscan', 'off', true)`;

/** The protocol counts them in 16 bits. */
const MOST_PARAMETERS = 65_535;

const textLength = (values: readonly unknown[]): number =>
  values.reduce<number>((sum, value) => sum + (typeof value === "string" ? value.length : 0), 0);

/** A transaction took a short cut that did not work out. It must be rolled back, and run again without. */
export class TooHasty extends Error {}

export interface SessionOptions {
  /** Unqualified names are in its schema. With none, any statement that needs one is too hasty. */
  readonly placement: Placement;
  /** Whom the journal credits with what is written. */
  readonly writer: Writer;
  readonly allowance: Allowance;
  /** The tables that may have been written since the environment began. The session adds to them. */
  readonly touched: Set<string>;
  /** Answers queries over the other tables. */
  readonly shared?: { readonly reads: SharedReads; readonly start: Start };
  /** It sets no savepoint and waits for no plain insert, so it can take nothing back. */
  readonly isHasty?: boolean;
}

/**
 * A service's hold on a transaction, for one request. Once closed it runs nothing, so a handler's stray promise
 * cannot reach the connection's next user.
 */
export class Session {
  /** Rows written and not taken back. */
  written = 0;
  /** The service's own statements among those that wrote them, in order. */
  readonly writes: Written[] = [];
  /** The first SQL error, or the allowance that ran out. It ends the request even if the service swallowed it. */
  failure: unknown;
  /** Statements of the core's that wrote, which `atomically` must reckon with too. */
  private coreWrites = 0;
  private mayHaveWritten = false;
  private open = true;
  /** The time limit that is in force. Undefined until a statement has needed the schema. */
  private limitMs: number | undefined;
  private readonly running = new Set<Promise<unknown>>();
  private unawaited = 0;
  private latest: Promise<unknown> | undefined;
  private lastQueued: Promise<unknown> | undefined;
  private readonly meter: Meter;

  constructor(
    private readonly transaction: Transaction,
    private readonly options: SessionOptions,
  ) {
    this.meter = new Meter(options.allowance);
  }

  /** A query builder over this session. */
  kysely<Tables>(marking: "plain" | "bookkeeping"): Kysely<Tables> {
    return queryBuilder((compiled) => this.run(marking === "bookkeeping" ? BOOKKEEPING_MARK : "", compiled));
  }

  /** For the core's own queries on the service's behalf. Files earn time by their size, and do not count as rows. */
  core(use?: "reading files" | "writing files"): Queryable {
    const movesFiles = use !== undefined;
    return {
      query: async <R>(statement: Statement, values: readonly unknown[] = []) => {
        if (use === "writing files") this.coreWrites += 1;
        return { rows: (await this.execute<R>(statement, values, { movesFiles })).rows, written: 0 };
      },
    };
  }

  /** Runs `work`, and takes back its writes if it throws. */
  async atomically<Result>(work: () => Promise<Result>): Promise<Result> {
    const { written, coreWrites } = this;
    const statements = this.writes.length;
    const { isHasty } = this.options;
    const before = written + coreWrites;
    // Until something is written, the request's own savepoint marks the same place.
    const savepoint = before === 0 ? "request" : `written_${before}`;
    if (before > 0 && !isHasty) await this.execute(`SAVEPOINT ${savepoint}`, []);
    try {
      return await work();
    } catch (error) {
      await this.settle();
      const wrote = this.written + this.coreWrites > before;
      if (wrote && isHasty) this.failure ??= new TooHasty();
      if (wrote && !this.failure) await this.execute(`ROLLBACK TO ${savepoint}`, []);
      Object.assign(this, { written, coreWrites });
      this.writes.splice(statements);
      throw error;
    }
  }

  /**
   * Ends the service's access. The writes are kept only if `keep` holds and no statement failed. Resolves with
   * whether the transaction is fit to go on, which it always is unless the session is hasty.
   */
  async close(keep: boolean): Promise<boolean> {
    this.open = false;
    if (this.running.size > 0) await this.settle();
    const { transaction, options } = this;
    const kept = keep && !this.failure;
    if (!kept) this.written = 0;
    if (options.isHasty && !kept && (this.failure || this.mayHaveWritten || this.coreWrites > 0)) return false;
    if (this.limitMs === undefined) return true;
    const ending = options.isHasty ? [] : kept ? [RELEASE] : [TAKE_BACK, RELEASE];
    for (const statement of [...ending, statementFor(transaction, options.placement.schema!, LEAVE)])
      transaction.dontWait(transaction.query(statement));
    return true;
  }

  /** Resolves once every statement that was given has been answered. */
  async settle(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running);
  }

  /** One of the service's own statements. */
  private run<R>(prefix: string, compiled: CompiledQuery): Promise<QueryResult<R>> {
    if (!this.open) return Promise.reject(new Error("The request has ended"));
    const { placement, touched, shared, isHasty } = this.options;
    const { parameters } = compiled;
    const sql = prefix + compiled.sql;
    const reach = reachOf(sql, placement.tables);
    if (reach.mayWrite) {
      this.mayHaveWritten = true;
      for (const table of reach.tables) touched.add(table);
    }
    const isShareable = shared && !reach.tables.some((table) => touched.has(table));
    const key = isShareable ? shared.reads.keyOf(shared.start, reach, parameters) : undefined;
    const known = key === undefined ? undefined : shared!.reads.get<R>(key);
    if (known) return this.recall(known);
    const statement = statementFor(this.transaction, placement.schema ?? "", sql);
    const added = isHasty && reach.mayWrite ? rowsAddedBy(compiled) : undefined;
    if (added !== undefined && this.running.size === 0 && this.unawaited < this.options.allowance.atOnce) {
      this.writes.push({ sql, rows: added });
      return this.sendAlong(statement, parameters, added);
    }
    return this.execute<R>(statement, parameters, { key, sql });
  }

  /** Answers as Postgres would: after the statements before it, and once the service has nothing else to do. */
  private recall<R>({ rows, size }: { rows: R[]; size: number }): Promise<QueryResult<R>> {
    const answer = (): QueryResult<R> => {
      this.failure ??= this.meter.admitKnown(size);
      if (this.failure) throw this.failure;
      return { rows, numAffectedRows: 0n };
    };
    const turn = this.running.size > 0 ? this.latest! : new Promise((resolve) => process.nextTick(resolve));
    return turn.then(answer, answer);
  }

  /** An insert that travels with whatever follows it. If it fails, the whole transaction does. */
  private async sendAlong<R>(statement: Statement, values: readonly unknown[], added: number): Promise<QueryResult<R>> {
    this.failure ??= this.admit(values);
    if (this.failure) throw this.failure;
    this.transaction.dontWait(this.transaction.query(statement, values));
    this.meter.rest();
    this.unawaited += 1;
    this.written += added;
    return { rows: [], numAffectedRows: BigInt(added) };
  }

  /** Readies the transaction for one more statement, or gives the reason why it must not be sent. */
  private admit(parameters: readonly unknown[], movesFiles = false): Error | undefined {
    const { transaction } = this;
    const { placement, writer, allowance, isHasty } = this.options;
    if (placement.schema === null) return new TooHasty();
    const refusal = parameters.length > MOST_PARAMETERS ? new TooCostly("it names too much") : this.meter.admit();
    if (refusal) return refusal;
    if (this.limitMs === undefined) {
      this.limitMs = Math.ceil(allowance.statementMs);
      const limits = [this.limitMs, Math.ceil(allowance.lockMs)];
      transaction.dontWait(transaction.query(ENTER, [quoteName(placement.schema), writerLabel(writer), ...limits]));
      if (!isHasty) transaction.dontWait(transaction.query(SAVEPOINT));
    }
    const limitMs = Math.ceil(movesFiles ? allowance.filesMs : allowance.statementMs);
    if (limitMs !== this.limitMs) transaction.dontWait(transaction.query(LIMIT, [(this.limitMs = limitMs)]));
    return undefined;
  }

  /** With a `key`, the result is shared under it. `sql` is given if the statement is the service's own. */
  private execute<R>(
    statement: Statement,
    parameters: readonly unknown[],
    { key, sql, movesFiles }: { key?: string; sql?: string; movesFiles?: boolean } = {},
  ): Promise<QueryResult<R>> {
    if (!this.open) return Promise.reject(new Error("The request has ended"));
    const send = (): ReturnType<typeof this.transaction.query<R>> => {
      const refusal = this.failure ?? this.admit(parameters, movesFiles);
      return refusal ? Promise.reject(refusal) : this.transaction.query<R>(statement, parameters, this.meter.room);
    };
    const end = (): void => {
      this.running.delete(query);
      this.unawaited = 0;
      if (this.running.size === 0) this.meter.rest();
    };
    // Once any has had to wait, the later ones wait too, which keeps their order.
    const mustWait = this.running.size >= this.options.allowance.atOnce || this.running.has(this.lastQueued!);
    const query: Promise<QueryResult<R>> = (mustWait ? this.latest!.then(send, send) : send()).then(
      ({ rows, written }) => {
        end();
        this.written += written;
        if (sql !== undefined && written > 0) this.writes.push({ sql, rows: written });
        if (movesFiles)
          this.meter.countFiles(textLength(parameters) + textLength(rows.flatMap((row) => Object.values(row!))));
        if (key !== undefined) this.options.shared!.reads.keep(key, rows);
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
