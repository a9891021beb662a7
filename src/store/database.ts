import { LRUCache } from "lru-cache";

export interface QueryResult<R> {
  readonly rows: R[];
  /** How many rows an INSERT, UPDATE or DELETE touched. */
  readonly written: number;
}

/** SQL that each connection parses and plans once. */
export interface PreparedStatement {
  readonly name: string;
  readonly text: string;
}

export type Statement = string | PreparedStatement;

export interface Queryable {
  /** Objects and arrays among `values` are sent as JSON. */
  query<R>(statement: Statement, values?: readonly unknown[]): Promise<QueryResult<R>>;
}

/** How many more bytes of rows may be read. Past it, rows are thrown away as they come, and the statement fails. */
export interface Room {
  bytes: number;
}

/** One connection. Statements run in the order given, and need not wait for each other's replies. */
export interface Connection extends Queryable {
  query<R>(statement: Statement, values?: readonly unknown[], room?: Room): Promise<QueryResult<R>>;
  /** The schema whose plans are worth keeping on this connection, since work on it will come here again. */
  readonly homeTo?: string;
  /** Runs SQL that has no parameters and may hold several statements. It takes a round trip of its own. */
  script(sql: string): Promise<void>;
}

export interface Transaction extends Connection {
  /** Lets a statement share a round trip with the next one. If it fails, the transaction fails. */
  dontWait(statement: Promise<unknown>): void;
  /** Runs a statement once the work is done. If it is the only one, it needs neither BEGIN nor COMMIT. */
  finishWith<R>(statement: Statement, values: readonly unknown[], receive: (result: QueryResult<R>) => void): void;
}

export interface Database extends Queryable {
  readonly kind: "postgres" | "pglite";
  /** How many transactions can be under way at once. */
  readonly connections: number;
  /** What this process has sent since it started. */
  readonly traffic: { readonly statements: number; readonly roundTrips: number };
  /**
   * `work` must use only the transaction that it is given: asking for a second connection can deadlock. `schema`
   * is a hint of where it will work, which only affects speed.
   */
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>, schema?: string): Promise<Result>;
  /** Calls `receive` for each `pg_notify` on `channel`, from any process. Resolves once it is listening. */
  listen(channel: string, receive: (payload: string) => void): Promise<void>;
  close(): Promise<void>;
}

/** The database is out of reach for now. What was asked may or may not have been committed. */
export class DatabaseUnavailable extends Error {}

let preparedCount = 0;

export function prepared(text: string): PreparedStatement {
  preparedCount += 1;
  return { name: `soundstage_${preparedCount}`, text };
}

const REMEMBERED_TEXTS = 2_000;
const LONGEST_REMEMBERED = 20_000;
const seenTexts = new LRUCache<string, number>({ max: REMEMBERED_TEXTS });

/** SQL over a pooled schema. Text that recurs is prepared, on that schema's own connection. */
export function statementFor({ homeTo }: Connection, schema: string, text: string): Statement {
  if (homeTo !== schema || text.length > LONGEST_REMEMBERED) return text;
  const number = seenTexts.get(text);
  if (number !== undefined) return { name: `${schema}_${number}`, text };
  seenTexts.set(text, (preparedCount += 1));
  return text;
}

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const quoteText = (text: string): string => `E'${text.replace(/['\\]/g, "$&$&")}'`;

const BEGIN = prepared("BEGIN");
const COMMIT = prepared("COMMIT");
const ROLLBACK = prepared("ROLLBACK");

export async function runTransaction<Result>(
  connection: Connection,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  let [hasBegun, hasEnded] = [false, false];
  const failures: unknown[] = [];
  const unawaited: Promise<unknown>[] = [];
  const watch = (statement: Promise<unknown>): void => {
    unawaited.push(statement.catch((error: unknown) => failures.push(error)));
  };
  const dontWait = (statement: Promise<unknown>): void => {
    if (hasEnded) statement.catch(() => {});
    else watch(statement);
  };
  let finish: (() => Promise<void>) | undefined;
  const inside = <Sent>(send: () => Promise<Sent>): Promise<Sent> => {
    // One branch of the work may outlive another's failure. What it sent then would be committed by itself.
    if (hasEnded) return Promise.reject(new Error("The transaction has ended"));
    if (!hasBegun) watch(connection.query(BEGIN));
    hasBegun = true;
    return send();
  };
  let result: Result;
  try {
    result = await work({
      query: (statement, values, room) => inside(() => connection.query(statement, values, room)),
      script: (sql) => inside(() => connection.script(sql)),
      homeTo: connection.homeTo,
      dontWait,
      finishWith<R>(statement: Statement, values: readonly unknown[], receive: (result: QueryResult<R>) => void) {
        finish = () => connection.query<R>(statement, values).then(receive);
      },
    });
  } catch (error) {
    hasEnded = true;
    if (hasBegun) watch(connection.query(ROLLBACK));
    await Promise.all(unawaited);
    // A statement that nobody waited for is the cause of whatever failed after it.
    throw failures[0] ?? error;
  }
  hasEnded = true;
  if (finish) watch(finish());
  if (hasBegun) watch(connection.query(COMMIT));
  await Promise.all(unawaited);
  if (failures.length > 0) throw failures[0];
  return result;
}
