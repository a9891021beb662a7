import pg from "pg";
import { codeOf, messageOf } from "../errors.js";
import {
  type Connection,
  type Database,
  DatabaseUnavailable,
  type QueryResult,
  quoteName,
  runTransaction,
  type Statement,
} from "./database.js";
import { Lanes } from "./lanes.js";
import { encodeParameter, PARSERS, SESSION_SETTINGS } from "./values.js";

const CONNECT_TIMEOUT_MS = 10_000;
const RELISTEN_AFTER_MS = 500;
/** A node that hangs or vanishes midway must not hold an environment's lock for ever. */
const ABANDONED_TRANSACTION = "60s";
/** Lost connections, a server that is stopping or starting, no free slot. */
const OUTAGE_CODES = /^(08|57P0|53300|25P03)/;
/** A backend never forgets a plan or a schema's catalogue entries, so past any of these it is replaced. */
const MOST_CACHED = { plans: 600, schemas: 100, uses: 50_000 };
const WRITES = new Set(["INSERT", "UPDATE", "DELETE"]);

const types = new pg.TypeOverrides();
for (const [id, parse] of Object.entries(PARSERS)) types.setTypeParser(Number(id), parse);

function isOutage(error: unknown): boolean {
  return !(error instanceof pg.DatabaseError) || OUTAGE_CODES.test(codeOf(error) ?? "");
}

function unavailable(cause: unknown): DatabaseUnavailable {
  return new DatabaseUnavailable(messageOf(cause), { cause });
}

/** Holds the socket's writes until the current tick ends, so that statements given together leave together. */
function gatherWrites(client: pg.Client): void {
  const { stream } = client.connection;
  if (stream.writableCorked > 0) return;
  stream.cork();
  process.nextTick(() => stream.uncork());
}

function resultOf<R>({ rows, command, rowCount }: pg.QueryResult): QueryResult<R> {
  return { rows: rows as R[], written: WRITES.has(command) ? (rowCount ?? 0) : 0 };
}

/** One connection, opened when it is needed and again when it is lost. */
function poolOfOne(config: pg.ClientConfig): pg.Pool {
  return new pg.Pool({
    ...config,
    max: 1,
    maxUses: MOST_CACHED.uses,
    idleTimeoutMillis: 0,
    pipeline: true,
    onConnect: async (client) => {
      // The statement in flight, or the next one, reports a lost connection.
      client.on("error", () => {});
      await client.query(`${SESSION_SETTINGS}; SET idle_in_transaction_session_timeout = '${ABANDONED_TRANSACTION}'`);
    },
  }).on("error", () => {});
}

export function connectPostgres(url: string, maxConnections: number): Database {
  const config = {
    connectionString: url,
    application_name: "soundstage",
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    types,
  };
  const lanes = new Lanes(maxConnections);
  const pools = Array.from({ length: maxConnections }, () => poolOfOne(config));
  const cached = new WeakMap<pg.PoolClient, { plans: Set<string>; schemas: Set<string> }>();
  const listeners = new Set<pg.Client>();
  let closed = false;

  async function withConnection<Result>(
    work: (connection: Connection) => Promise<Result>,
    schema?: string,
  ): Promise<Result> {
    const home = schema === undefined ? undefined : lanes.homeOf(schema);
    const lane = await lanes.take(home);
    const client = await pools[lane]!.connect().catch((error: unknown) => {
      lanes.release(lane);
      throw unavailable(error);
    });
    if (!cached.has(client)) cached.set(client, { plans: new Set(), schemas: new Set() });
    const { plans, schemas } = cached.get(client)!;
    if (schema !== undefined) schemas.add(schema);
    let broken = false;
    const fail = (error: unknown): never => {
      if (!isOutage(error)) throw error;
      broken = true;
      throw unavailable(error);
    };
    const query = <R>(statement: Statement, values: readonly unknown[] = []): Promise<QueryResult<R>> => {
      const { name, text } = typeof statement === "string" ? { name: undefined, text: statement } : statement;
      if (name !== undefined) plans.add(name);
      gatherWrites(client as unknown as pg.Client);
      return client.query({ name, text, values: values.map(encodeParameter) }).then(resultOf<R>, fail);
    };
    try {
      return await work({ query, script: (sql) => query(sql).then(() => {}), homeTo: lane === home ? schema : undefined });
    } finally {
      client.release(broken || plans.size > MOST_CACHED.plans || schemas.size > MOST_CACHED.schemas);
      lanes.release(lane);
    }
  }

  async function listen(channel: string, receive: (payload: string) => void): Promise<void> {
    const client = new pg.Client(config);
    client.on("error", () => {});
    client.on("notification", ({ payload }) => receive(payload ?? ""));
    try {
      await client.connect();
      await client.query(`LISTEN ${quoteName(channel)}`);
    } catch (error) {
      void client.end();
      throw unavailable(error);
    }
    if (closed) return client.end();
    listeners.add(client);
    const again = (): void => {
      if (!closed) setTimeout(() => void listen(channel, receive).catch(again), RELISTEN_AFTER_MS).unref();
    };
    client.once("end", () => {
      listeners.delete(client);
      again();
    });
  }

  return {
    kind: "postgres",
    query: (statement, values) => withConnection((connection) => connection.query(statement, values)),
    transaction: (work, schema) => withConnection((connection) => runTransaction(connection, work), schema),
    listen,
    async close() {
      closed = true;
      await Promise.all([...pools, ...listeners].map((open) => open.end()));
    },
  };
}
