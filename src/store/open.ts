import { join } from "node:path";
import type { Logger } from "pino";
import { codeOf, messageOf, StartupError } from "../errors.js";
import { type Cluster, startCluster } from "./cluster/cluster.js";
import { type Database, DatabaseUnavailable } from "./database.js";
import { migrate } from "./migrations/migrate.js";
import { connectPostgres } from "./postgres.js";

export interface StoreOptions {
  readonly databaseUrl?: string;
  /** `auto` prefers installed Postgres programs to PGlite; the others insist. A database URL overrides `auto`. */
  readonly store: "auto" | "postgres" | "pglite";
  readonly dataDir: string;
  readonly durable: boolean;
  readonly connections: number;
  readonly logger: Logger;
}

export interface Store {
  readonly database: Database;
  /** How other processes reach the same data. PGlite has no such way. */
  readonly url?: string;
  /** Where the data is, for the start-up line. Holds no password. */
  readonly description: string;
  close(): Promise<void>;
}

const INSUFFICIENT_PRIVILEGE = "42501";

function withoutSecrets(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  return parsed ? `${parsed.searchParams.get("host") ?? parsed.host}${parsed.pathname}` : "DATABASE_URL";
}

function explain(error: unknown, place: string): unknown {
  if (error instanceof DatabaseUnavailable) {
    return new StartupError(
      `Cannot reach the database at ${place} (${messageOf(error)}). Start it, or correct DATABASE_URL.`,
    );
  }
  if (codeOf(error) === INSUFFICIENT_PRIVILEGE) {
    return new StartupError(`The database refused (${messageOf(error)}). Grant the user CREATE on the database.`);
  }
  return error;
}

async function openPostgres(url: string, description: string, options: StoreOptions, own?: Cluster): Promise<Store> {
  const database = connectPostgres(url, options.connections);
  const close = async (): Promise<void> => {
    await database.close();
    await own?.stop();
  };
  try {
    await migrate(database);
  } catch (error) {
    await close();
    throw explain(error, withoutSecrets(url));
  }
  return { database, url, description, close };
}

/** Opens the first that applies: the given database, a private cluster in the data folder, PGlite in memory. */
export async function openStore(options: StoreOptions): Promise<Store> {
  const { databaseUrl, store, durable, logger } = options;
  if (store !== "pglite") {
    if (databaseUrl) {
      if (!/^postgres(ql)?:\/\//.test(databaseUrl)) {
        throw new StartupError("DATABASE_URL is not a Postgres URL. Write it as postgresql://user:password@host/name.");
      }
      return openPostgres(databaseUrl, `Postgres at ${withoutSecrets(databaseUrl)}`, options);
    }
    const folder = join(options.dataDir, "postgres");
    const onCrash = (output: string): void => logger.error(`Postgres stopped (${output}); starting it again`);
    const cluster = await startCluster({ folder, durable, onCrash });
    if (cluster) return openPostgres(cluster.url, `Postgres ${cluster.major} in ${folder}`, options, cluster);
    if (store === "postgres") {
      throw new StartupError("No Postgres programs were found. Install Postgres 14 or later, or set DATABASE_URL.");
    }
  }
  const { startPglite } = await import("./pglite.js");
  const database = await startPglite();
  await migrate(database);
  const description = "PGlite in memory: nothing is kept. To keep data, install Postgres or set DATABASE_URL";
  return { database, description, close: () => database.close() };
}
