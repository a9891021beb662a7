import pg from "pg";
import { codeOf, messageOf, TooCostly } from "../errors.js";
import { Batcher } from "./batches.js";
import {
  type Connection,
  type Database,
  DatabaseUnavailable,
  quoteName,
  type Room,
  runTransaction,
  type Statement,
} from "./database.js";
import { ConnectionSlots } from "./connection-slots.js";
import { Pulse } from "./pulse.js";
import { SESSION_SETTINGS } from "./values.js";

const CONNECT_TIMEOUT_MS = 10_000;
const RELISTEN_AFTER_MS = 500;
const SPARE_IDLE_MS = 10_000;
/** A node that hangs or vanishes midway must not hold an environment's lock for ever. */
const ABANDONED_TRANSACTION = "60s";
/** Lost connections, a server that is stopping or starting, no free slot. */
const OUTAGE_CODES = /^(08|57P0|53300|25P03)/;
/** A backend never forgets a plan or a schema's catalogue entries, so past any of these it is replaced. */
const MOST_CACHED = { plans: 600, schemas: 100, uses: 50_000 };

function isOutage(error: unknown): boolean {
  if (error instanceof TooCostly) return false;
  return !(error instanceof pg.DatabaseError) || OUTAGE_CODES.test(codeOf(error) ?? "");
}

function unavailable(cause: unknown): DatabaseUnavailable {
  return new DatabaseUnavailable(messageOf(cause), { cause });
}

/** One connection, opened when it is needed and again when it is lost. */
function poolOfOne(config: pg.ClientConfig, idleTimeoutMillis: number): pg.Pool {
  return new pg.Pool({
    ...config,
    max: 1,
    maxUses: MOST_CACHED.uses,
    idleTimeoutMillis,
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
  };
  const slots = new ConnectionSlots(maxConnections, maxConnections);
  const pools = Array.from({ length: 2 * maxConnections }, (_, slot) =>
    poolOfOne(config, slot < maxConnections ? 0 : SPARE_IDLE_MS),
  );
  const pulse = new Pulse(config);
  const traffic = { statements: 0, roundTrips: 0 };
  const answered = (statements: number): void => {
    pulse.heard();
    traffic.statements += statements;
    traffic.roundTrips += 1;
  };
  const cached = new WeakMap<pg.PoolClient, { batcher: Batcher; schemas: Set<string> }>();
  const listeners = new Set<pg.Client>();
  let closed = false;

  /** Gives up if Postgres is found frozen meanwhile. */
  function connect(slot: number): Promise<pg.PoolClient> {
    if (pulse.outage) return Promise.reject(pulse.outage);
    const pool = pools[slot]!;
    if (pool.idleCount > 0) return pool.connect();
    return new Promise((resolve, reject) => {
      let abandoned = false;
      const unwatch = pulse.watch((outage) => ((abandoned = true), reject(outage)));
      pool
        .connect()
        .then((client) => (abandoned ? client.release() : resolve(client)), reject)
        .finally(unwatch);
    });
  }

  async function withConnection<Result>(
    work: (connection: Connection) => Promise<Result>,
    schema?: string,
  ): Promise<Result> {
    const home = schema === undefined ? undefined : slots.homeOf(schema);
    const slot = await slots.take(home);
    let client: pg.PoolClient;
    try {
      client = await connect(slot);
    } catch (error) {
      const wasSpare = slot >= maxConnections;
      if (wasSpare) slots.barSpares(SPARE_IDLE_MS);
      slots.release(slot);
      if (wasSpare) return withConnection(work, schema);
      throw unavailable(error);
    }
    if (!cached.has(client)) cached.set(client, { batcher: new Batcher(client, answered), schemas: new Set() });
    const { batcher, schemas } = cached.get(client)!;
    if (schema !== undefined) schemas.add(schema);
    let broken = false;
    const fail = (error: unknown): never => {
      if (!isOutage(error)) throw error;
      broken = true;
      throw pulse.outage ?? unavailable(error);
    };
    const unwatch = pulse.watch(() => (client as unknown as pg.Client).connection.stream.destroy());
    try {
      return await work({
        query: <R>(statement: Statement, values: readonly unknown[] = [], room?: Room) =>
          batcher.run<R>(statement, values, room).catch(fail),
        script: (sql) => batcher.run(sql, undefined).then(() => {}, fail),
        homeTo: slot === home ? schema : undefined,
      });
    } finally {
      unwatch();
      client.release(broken || batcher.preparedCount > MOST_CACHED.plans || schemas.size > MOST_CACHED.schemas);
      slots.release(slot);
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
    connections: maxConnections,
    traffic,
    query: (statement, values) => withConnection((connection) => connection.query(statement, values)),
    transaction: (work, schema) => withConnection((connection) => runTransaction(connection, work), schema),
    listen,
    async close() {
      closed = true;
      pulse.stop();
      await Promise.all([...pools, ...listeners].map((open) => open.end()));
    },
  };
}
