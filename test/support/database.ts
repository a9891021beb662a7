import { randomBytes } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";

export const onRealPostgres = inject("postgresUrl") !== null;

export async function sql(url: string, text: string, values: unknown[] = []): Promise<any[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

const made: string[] = [];

/** A new database whose owner is no superuser. Undefined on PGlite. */
export async function newDatabase(): Promise<string | undefined> {
  const adminUrl = inject("postgresUrl");
  if (adminUrl === null) return undefined;
  const name = `test_${randomBytes(6).toString("hex")}`;
  await sql(adminUrl, `CREATE ROLE ${name} LOGIN`);
  await sql(adminUrl, `CREATE DATABASE ${name} OWNER ${name}`);
  made.push(name);
  return Object.assign(new URL(adminUrl), { username: name, pathname: `/${name}` }).href;
}

export async function dropDatabases(): Promise<void> {
  for (const name of made.splice(0)) await sql(inject("postgresUrl")!, `DROP DATABASE ${name} WITH (FORCE)`);
}

/** Runs `work` while a database from `newDatabase` has no connection and takes none. */
export async function duringOutage(url: string, work: () => Promise<unknown>): Promise<void> {
  const [adminUrl, name] = [inject("postgresUrl")!, new URL(url).pathname.slice(1)];
  await sql(adminUrl, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  try {
    await sql(adminUrl, "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = $1", [name]);
    await work();
  } finally {
    await sql(adminUrl, `ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  }
}
