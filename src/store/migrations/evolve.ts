import { StartupError } from "../../errors.js";
import type { Database } from "../database.js";
import { ddlHash } from "../ddl.js";
import { alterSql, type Layout, layoutOf, obstacles, readLayout } from "../layouts.js";
import type { Tables } from "../tables.js";

interface Owner {
  readonly name: string;
  readonly tables: Tables;
}

interface Copy {
  readonly service: string;
  readonly schema: string;
  readonly leased: boolean;
}

const MOST_LISTED = 5;

const OUTDATED = `
  SELECT service, schema_name AS schema, idle_since IS NULL AS leased
  FROM soundstage.copies JOIN soundstage.template_versions ON id = version_id
  WHERE coalesce(altered_to, built_with) <> $1::json ->> service AND idle_since IS DISTINCT FROM '-infinity'`;

const DEPENDANTS = `
  SELECT (SELECT count(*) FROM soundstage.environments, json_array_elements(leases) lease
          WHERE lease ->> 'service' = $1 AND expires_at > now()) AS environments,
    (SELECT count(*) FROM soundstage.templates WHERE service = $1) AS templates`;

// Its seed files are read again when they are needed. Expired environments lose their copies when they are deleted.
const FORGET = `
  WITH versions AS (DELETE FROM soundstage.template_versions WHERE service = $1 RETURNING id),
    rows AS (DELETE FROM soundstage.template_rows WHERE version_id IN (TABLE versions)),
    holds AS (DELETE FROM soundstage.byte_holds WHERE owner IN (TABLE versions))
  UPDATE soundstage.copies SET altered_to = '', idle_since = CASE WHEN idle_since IS NOT NULL THEN timestamptz '-infinity' END
  WHERE version_id IN (TABLE versions)`;

/** False if the service's stored rows cannot go on, and nobody will miss them. Throws if somebody would. */
async function canGoOn(database: Database, { name, tables }: Owner, earlier: Layout): Promise<boolean> {
  const causes = [...obstacles(earlier, layoutOf(tables))];
  if (causes.length === 0) return true;
  const { rows } = await database.query<{ environments: number; templates: number }>(DEPENDANTS, [name]);
  const { environments, templates } = rows[0]!;
  if (environments + templates === 0) return false;
  throw new StartupError(
    `The tables of ${name} no longer fit its stored data (live environments: ${environments}, templates: ${templates}): ` +
      `${causes.slice(0, MOST_LISTED).join("; ")}. Only new tables, indexes, and columns that are nullable or have a ` +
      "default are applied. Start with the earlier tables and delete that data, or use another data folder or database.",
  );
}

/** A transaction for each copy, since one could not hold the locks of them all. */
function alterCopy(database: Database, schema: string, tables: Tables): Promise<void> {
  return database.transaction(async (transaction) => {
    const mark = `UPDATE soundstage.copies SET altered_to = $2
      WHERE schema_name = $1 AND coalesce(altered_to, built_with) <> $2`;
    if ((await transaction.query(mark, [schema, ddlHash(tables)])).written === 0) return;
    const sql = alterSql(schema, await readLayout(transaction, schema), tables);
    if (sql !== "") await transaction.script(sql);
  });
}

/**
 * Brings live environments up to their services' tables, or refuses before anything is changed. Templates, journals
 * and results are JSON, and gain new columns as they are read. Several servers may do this at once.
 */
export async function evolveTables(database: Database, services: readonly Owner[]): Promise<void> {
  const hashes = Object.fromEntries(services.map(({ name, tables }) => [name, ddlHash(tables)]));
  const stored = await database.query<{ service: string; layout: Layout }>("SELECT * FROM soundstage.layouts");
  const { rows: copies } = await database.query<Copy>(OUTDATED, [hashes]);
  const plans = [];
  for (const service of services) {
    const own = copies.filter((copy) => copy.service === service.name);
    const recorded = stored.rows.find((row) => row.service === service.name)?.layout;
    const live = own.filter(({ leased }) => leased);
    // Stored format 1 recorded none.
    const earlier = recorded ?? (live[0] ? await readLayout(database, live[0].schema) : {});
    const isRecorded = JSON.stringify(recorded) === JSON.stringify(layoutOf(service.tables));
    plans.push({ service, own, live, isRecorded, goesOn: await canGoOn(database, service, earlier) });
  }
  for (const { service, own, live, isRecorded, goesOn } of plans) {
    if (!goesOn) await database.query(FORGET, [service.name]);
    if (!isRecorded) {
      const record = "INSERT INTO soundstage.layouts VALUES ($1, $2) ON CONFLICT (service) DO UPDATE SET layout = $2";
      await database.query(record, [service.name, layoutOf(service.tables)]);
    }
    if (!goesOn || own.length === 0) continue;
    for (const { schema } of live) await alterCopy(database, schema, service.tables);
    const retire = `UPDATE soundstage.copies SET idle_since = '-infinity'
      WHERE schema_name IN (SELECT json_array_elements_text($1)) AND idle_since IS NOT NULL`;
    await database.query(retire, [own.map(({ schema }) => schema)]);
  }
}
