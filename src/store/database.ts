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

/** One connection. Statements run in the order given, and need not wait for each other's replies. */
export interface Connection extends Queryable {
  /** Runs SQL that has no parameters and may hold several statements. */
  script(sql: string): Promise<void>;
}

export interface Transaction extends Connection {
  /** Lets a statement share a round trip with the next one. If it fails, the transaction fails. */
  dontWait(statement: Promise<unknown>): void;
}

export interface Database extends Queryable {
  readonly kind: "postgres" | "pglite";
  /** `work` must use only the transaction that it is given: asking for a second connection can deadlock. */
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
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

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const quoteText = (text: string): string => `E'${text.replace(/['\\]/g, "$&$&")}'`;

export async function runTransaction<Result>(
  connection: Connection,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  const failures: unknown[] = [];
  const unawaited: Promise<unknown>[] = [];
  const dontWait = (statement: Promise<unknown>): void => {
    unawaited.push(statement.catch((error: unknown) => failures.push(error)));
  };
  dontWait(connection.script("BEGIN"));
  let result: Result;
  try {
    result = await work({ query: connection.query, script: connection.script, dontWait });
  } catch (error) {
    dontWait(connection.script("ROLLBACK"));
    await Promise.all(unawaited);
    // A statement that nobody waited for is the cause of whatever failed after it.
    throw failures[0] ?? error;
  }
  dontWait(connection.script("COMMIT"));
  await Promise.all(unawaited);
  if (failures.length > 0) throw failures[0];
  return result;
}
