import type { Service, TextSought } from "../../services/contract.js";
import { prepared, type Queryable } from "../../store/database.js";
import type { WordIndexes } from "../templates/word-indexes.js";

/** Past this, looking each one up costs about as much as reading them all. */
const MOST_ROWS = 4_000;
/** Any row that holds a piece holds its start. */
const LONGEST_PIECE = 24;
const MOST_PIECES = 32;

const OWN_ROWS = prepared(`
  SELECT coalesce(after, before) ->> $4 AS key FROM soundstage.journal
  WHERE environment_id = $1 AND service = $2 AND table_name = $3
  UNION ALL
  SELECT jsonb_array_elements(forward::jsonb -> $3 -> 'arriving') ->> $4 FROM soundstage.setups
  WHERE environment_id = $1 AND service = $2
  LIMIT ${MOST_ROWS}`);

/** The template's rows that the index finds, and every row that the environment has written or was set up with. */
export async function likelyRows(
  { indexes, source, environmentId }: { indexes: WordIndexes; source: Queryable; environmentId: string },
  { name: service, tables }: Service,
  versionId: string,
  { table: name, columns, pieces, need }: TextSought,
): Promise<string[] | undefined> {
  const table = tables[name]!;
  if (pieces.length === 0 || pieces.length > MOST_PIECES || table.key.length > 1) return undefined;
  const starts = pieces.map((piece) => piece.slice(0, LONGEST_PIECE));
  const found = indexes.get({ versionId, name, table, columns })?.find(starts, need, MOST_ROWS);
  if (!found) return undefined;
  const { rows } = await source.query<{ key: string | null }>(OWN_ROWS, [environmentId, service, name, table.key[0]]);
  // A setup's row leaves out a key that is the column's default.
  if (rows.length === MOST_ROWS || rows.some(({ key }) => key === null)) return undefined;
  return [...new Set([...found, ...rows.map(({ key }) => key!)])];
}
