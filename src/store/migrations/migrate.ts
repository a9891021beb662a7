import { StartupError } from "../../errors.js";
import type { Database } from "../database.js";
import { ENVIRONMENT_TABLES } from "./format-1/environments.js";
import { EVENT_TABLES } from "./format-1/events.js";
import { SUITE_TABLES } from "./format-1/suites.js";
import { STORAGE_TABLES } from "./format-2/storage.js";

/** Entry n takes stored format n to n + 1. A released entry never changes. */
const MIGRATIONS: readonly string[] = [ENVIRONMENT_TABLES + SUITE_TABLES + EVENT_TABLES, STORAGE_TABLES];

export const STORED_FORMAT = MIGRATIONS.length;

const OLDEST_POSTGRES = 14;
/** The bytes of "soundstg". */
const MIGRATION_LOCK = "8317993925003473995";

interface Findings {
  major: number;
  encoding: string;
  ours: boolean;
  foreign: boolean;
}

/** Brings the database to the current format. Several servers may do so at once. */
export async function migrate(database: Database): Promise<void> {
  await database.transaction(async (transaction) => {
    await transaction.script(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const { rows } = await transaction.query<Findings>(`
      SELECT current_setting('server_version_num')::integer / 10000 AS major,
        current_setting('server_encoding') AS encoding,
        EXISTS (SELECT FROM pg_tables WHERE schemaname = 'soundstage' AND tablename = 'stored_format') AS ours,
        EXISTS (SELECT FROM pg_namespace WHERE nspname = 'soundstage') AS foreign`);
    const { major, encoding, ours, foreign } = rows[0]!;
    if (major < OLDEST_POSTGRES) {
      throw new StartupError(`The database runs Postgres ${major}. Use Postgres ${OLDEST_POSTGRES} or later.`);
    }
    if (encoding !== "UTF8") {
      throw new StartupError(`The database's encoding is ${encoding}. Use one created with ENCODING 'UTF8'.`);
    }
    if (!ours && foreign) {
      throw new StartupError(
        'The database has a schema "soundstage" that Soundstage did not make. Rename it, or use another database.',
      );
    }
    if (!ours) {
      await transaction.script(`
        CREATE SCHEMA soundstage;
        CREATE TABLE soundstage.stored_format (version integer NOT NULL);
        INSERT INTO soundstage.stored_format VALUES (0)`);
    }
    const stored = await transaction.query<{ version: number }>("SELECT version FROM soundstage.stored_format");
    const { version } = stored.rows[0]!;
    if (version > STORED_FORMAT) {
      throw new StartupError(
        `The data is in stored format ${version}, from a newer release; this one reads up to ${STORED_FORMAT}. ` +
          "Upgrade Soundstage, or use another data folder or database.",
      );
    }
    if (version === STORED_FORMAT) return;
    for (const migration of MIGRATIONS.slice(version)) await transaction.script(migration);
    await transaction.query("UPDATE soundstage.stored_format SET version = $1", [STORED_FORMAT]);
  });
}
