// An environment's row: locking it, or checking a guess at it, and saving it.
import {
  type Connection,
  prepared,
  type Queryable,
  type QueryResult,
  type Room,
  type Statement,
  type Transaction,
} from "../../store/database.js";
import { journalSizeSql } from "../../store/journal.js";
import { storableJson } from "../../store/values.js";
import { type Environment, EnvironmentMissing, type State } from "../environment.js";
import { appendLine, type LineValues } from "../log/request-log.js";

/** The row as one transaction left it. The state is text, so that each holder gets its own. */
export interface StoredRow extends Omit<Environment, "state"> {
  readonly state: string;
  /** Differs after any change of the row, and every change of the environment changes its row. */
  readonly revision: string;
  readonly unweighed: number | null;
}

const REVISION = "xmin::text || ' ' || position";
const IS_LIVE = "expires_at > clock_timestamp()";
const CHANGING = `leases, subscriptions, expires_at AS "expiresAt", unweighed, ${REVISION} AS revision`;
const COLUMNS = `id, password, settings, state::text, position, created_at AS "createdAt", ${CHANGING}`;

const FIND = prepared(`SELECT ${COLUMNS} FROM soundstage.environments WHERE password = $1 AND ${IS_LIVE}`);

const LOCK = prepared(`SELECT ${COLUMNS} FROM soundstage.environments WHERE id = $1 AND ${IS_LIVE} FOR UPDATE`);

const CHECK = prepared(`
  -- Fails on purpose if the environment has changed elsewhere, so that nothing sent with it runs. It is tried again.
  SELECT 1 / count(*) FROM (
    SELECT FROM soundstage.environments WHERE id = $1 AND ${REVISION} = $2 AND ${IS_LIVE} FOR UPDATE) held`);

const SAVE = prepared(`
  WITH saved AS (
    UPDATE soundstage.environments SET state = $2, position = $3, wake_at = $4,
      expires_at = greatest(clock_timestamp() + make_interval(secs => $5), expires_at),
      leases = coalesce($8, leases), unweighed = (${journalSizeSql("$6")})
    WHERE id = $1 AND ($7::text IS NULL OR (${REVISION} = $7 AND ${IS_LIVE}))
    RETURNING ${CHANGING}),
  line AS (
    INSERT INTO soundstage.requests SELECT $1, $9::integer, $10::json, $11::json, $12::text, $13::json
    FROM saved WHERE $9 IS NOT NULL)
  TABLE saved`);

const NO_LINE = [null, null, null, null, null];

export async function findByPassword(source: Queryable, password: string): Promise<StoredRow | undefined> {
  return (await source.query<StoredRow>(FIND, [password])).rows[0];
}

export interface Progress {
  readonly state: State;
  readonly position: number;
  /** Null if they are as they were. */
  readonly leases: Environment["leases"] | null;
  readonly wakeAt: Date | null;
  /** Seconds from now for which it is to live at least. */
  readonly extension: number | null;
}

/**
 * A transaction that holds one environment. The check of a guessed row and the latest log line are kept back until
 * another statement follows, so that a call which needs no other is checked, logged and saved by a single one.
 */
export class Hold implements Transaction {
  readonly homeTo: Connection["homeTo"];
  readonly dontWait: Transaction["dontWait"];
  readonly finishWith: Transaction["finishWith"];
  private isChecked: boolean;
  private line: LineValues | undefined;
  private saved: StoredRow | "refused" | undefined;

  private constructor(
    private readonly transaction: Transaction,
    readonly row: StoredRow,
    readonly isGuess: boolean,
  ) {
    ({ homeTo: this.homeTo, dontWait: this.dontWait, finishWith: this.finishWith } = transaction);
    this.isChecked = !isGuess;
  }

  static async lock(transaction: Transaction, id: string): Promise<Hold> {
    const [row] = (await transaction.query<StoredRow>(LOCK, [id])).rows;
    if (!row) throw new EnvironmentMissing(id);
    return new Hold(transaction, row, false);
  }

  /** Nothing is read or written unless the row proves to be just so. */
  static guess(transaction: Transaction, row: StoredRow): Hold {
    return new Hold(transaction, row, true);
  }

  /** The row once the transaction has committed. Undefined if it was guessed wrongly, and so nothing was done. */
  get outcome(): StoredRow | undefined {
    return this.saved === "refused" ? undefined : (this.saved ?? this.row);
  }

  query<R>(statement: Statement, values?: readonly unknown[], room?: Room): Promise<QueryResult<R>> {
    this.flush();
    return this.transaction.query<R>(statement, values, room);
  }

  script(sql: string): Promise<void> {
    this.flush();
    return this.transaction.script(sql);
  }

  append(line: LineValues): void {
    if (this.line) this.flush();
    this.line = line;
  }

  /** Sends what was kept back. */
  flush(): void {
    const { transaction, row, line } = this;
    if (!this.isChecked) transaction.dontWait(transaction.query(CHECK, [row.id, row.revision]));
    if (line) appendLine(transaction, row.id, line);
    this.isChecked = true;
    this.line = undefined;
  }

  /** Must come last. */
  save({ state, position, leases, wakeAt, extension }: Progress): void {
    const { row } = this;
    const text = storableJson(state);
    const guessed = this.isChecked ? null : row.revision;
    const values = [row.id, text, position, wakeAt, extension, state.weighed?.position ?? 0, guessed, leases];
    this.finishWith<Partial<StoredRow>>(SAVE, [...values, ...(this.line ?? NO_LINE)], ({ rows: [changed] }) => {
      this.saved = changed ? Object.assign({}, row, changed, { state: text, position }) : "refused";
    });
  }
}
