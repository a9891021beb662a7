import type { World } from "../services/grading.js";
import type { Change } from "../store/changes.js";
import type { Json, Row } from "../store/tables.js";
import type { ServiceDescription } from "./entities.js";

/** An environment's present rows and bytes. */
export interface RowSource {
  /** In the order of their keys. */
  rows(service: string, table: string, where: Row): Promise<Row[]>;
  bytes(service: string, hash: string): Promise<Buffer | undefined>;
}

/** After this many questions to one table, all of it is read, so that an agent cannot cause a query for each word. */
const MOST_QUERIES = 30;

/** Rows that can be asked for by any columns, at the cost of one pass for each set of columns. */
class IndexedRows {
  readonly #indexes = new Map<string, Map<string, Row[]>>();

  constructor(private readonly rows: readonly Row[]) {}

  where(values: Row): Row[] {
    const columns = Object.keys(values);
    const keyIn = (row: Row): string => JSON.stringify(columns.map((column) => row[column]));
    let index = this.#indexes.get(String(columns));
    if (!index) {
      this.#indexes.set(String(columns), (index = new Map<string, Row[]>()));
      for (const row of this.rows) {
        const key = keyIn(row);
        if (!index.get(key)?.push(row)) index.set(key, [row]);
      }
    }
    return index.get(keyIn(values)) ?? [];
  }
}

function cached<Value>(make: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => (values.has(key) ? values : values.set(key, make(key))).get(key)!;
}

export function worldOf(
  { name }: ServiceDescription,
  journal: readonly Change[],
  source: RowSource | undefined,
): World {
  const lastWrites = cached((table) => {
    const writes = journal.filter((change) => change.service === name && change.table === table);
    return [...new Map(writes.map((change) => [change.key, change])).values()];
  });
  const deleted = cached(
    (table) => new IndexedRows(lastWrites(table).flatMap(({ before, after }) => (after ? [] : [before!]))),
  );
  const whole = cached(async (table) => {
    const rows = source
      ? await source.rows(name, table, {})
      : lastWrites(table).flatMap(({ after }) => (after ? [after] : []));
    return new IndexedRows(rows);
  });
  const asked = cached(() => new Map<string, Promise<Row[]>>());

  async function rows(table: string, where: Row = {}): Promise<Row[]> {
    const [answers, question] = [asked(table), JSON.stringify(where)];
    if (answers.has(question)) return [...(await answers.get(question)!)];
    if (!source || question === "{}" || answers.size >= MOST_QUERIES) return [...(await whole(table)).where(where)];
    answers.set(question, source.rows(name, table, where));
    return rows(table, where);
  }
  const defined = (where: object): Row =>
    Object.fromEntries(Object.entries(where).map(([column, value]) => [column, (value as Json) ?? null]));

  return {
    rows: (table, where = {}) => rows(table, defined(where)),
    find: async (table, where) => (await rows(table, defined(where)))[0] ?? deleted(table).where(defined(where))[0],
    bytes: async (hash) => source?.bytes(name, hash),
  };
}
