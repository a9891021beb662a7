import {
  type CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type ValuesNode,
} from "kysely";

const adapter = new PostgresAdapter();
const compiler = new PostgresQueryCompiler();
const nothing = (): Promise<void> => Promise.resolve();
const refuse = (): never => {
  throw new Error("A service runs in the request's transaction, and neither streams nor starts its own");
};

/** A Kysely that hands its statements to `executeQuery`. */
export function queryBuilder<Tables>(executeQuery: DatabaseConnection["executeQuery"]): Kysely<Tables> {
  const connection: DatabaseConnection = { executeQuery, streamQuery: refuse };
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

const PLAIN_PARTS = new Set(["kind", "into", "columns", "values"]);

/** How many rows a statement adds, if it can do nothing else but fail. */
export function rowsAddedBy({ query }: CompiledQuery): number | undefined {
  if (query.kind !== "InsertQueryNode" || query.values?.kind !== "ValuesNode") return undefined;
  const isPlain = Object.entries(query).every(([part, node]) => node === undefined || PLAIN_PARTS.has(part));
  return isPlain ? (query.values as ValuesNode).values.length : undefined;
}
