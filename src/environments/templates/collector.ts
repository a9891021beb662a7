import type { Database, Queryable } from "../../store/database.js";

const FREED_AT_ONCE = 100;

const UNNAMED = `NOT EXISTS (SELECT FROM soundstage.version_names WHERE version_id = version.id)
  AND NOT EXISTS (SELECT FROM soundstage.templates WHERE version_id = version.id)`;

const UNUSED = `
  SELECT id FROM soundstage.template_versions version WHERE ${UNNAMED} AND id NOT IN (
    SELECT lease ->> 'versionId' FROM soundstage.environments, json_array_elements(leases) lease)`;

const AMONG = "id = ANY (ARRAY(SELECT json_array_elements_text($1)))";

const FREE = `
  WITH versions AS (DELETE FROM soundstage.template_versions WHERE id IN (${UNUSED} AND ${AMONG}) RETURNING id),
    rows AS (DELETE FROM soundstage.template_rows WHERE version_id IN (TABLE versions)),
    holds AS (DELETE FROM soundstage.byte_holds WHERE owner IN (TABLE versions))
  UPDATE soundstage.copies SET altered_to = '', idle_since = CASE WHEN idle_since IS NOT NULL THEN timestamptz '-infinity' END
  WHERE version_id IN (TABLE versions)`;

async function idsOf(source: Queryable, select: string, values?: unknown[]): Promise<string[]> {
  return (await source.query<{ id: string }>(select, values)).rows.map(({ id }) => id);
}

/** Frees the rows, bytes and copies of the versions of deleted templates, once no environment has them. */
export class VersionCollector {
  /** An environment that was being made as its template was deleted shows by the next round. */
  private unusedBefore = new Set<string>();

  constructor(private readonly database: Database) {}

  /** Any number of servers may do so at once. */
  async run(): Promise<void> {
    const unused = await idsOf(this.database, UNUSED);
    const due = unused.filter((id) => this.unusedBefore.has(id)).slice(0, FREED_AT_ONCE);
    this.unusedBefore = new Set(unused);
    if (due.length === 0) return;
    await this.database.transaction(async (transaction) => {
      // Whoever stores one again, or builds a copy of it, has it locked. Only a second statement sees what they did.
      const lock = `SELECT id FROM soundstage.template_versions WHERE ${AMONG} FOR UPDATE SKIP LOCKED`;
      await transaction.query(FREE, [await idsOf(transaction, lock, [due])]);
    });
  }
}
