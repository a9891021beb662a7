import { readFile } from "node:fs/promises";
import { PGlite } from "@electric-sql/pglite";
import pLimit from "p-limit";
import { type Connection, type Database, type QueryResult, runTransaction, type Statement } from "./database.js";
import { encodeParameter, PARSERS, SESSION_SETTINGS } from "./values.js";

/** A build product. It suits one version of PGlite, which is why that is pinned. */
const EMPTY_CLUSTER = new URL("../../generated/pglite/empty.tgz", import.meta.url);

/** Postgres compiled to WebAssembly. In memory only: its data folders do not survive a kill. */
export async function startPglite(): Promise<Database> {
  const pglite = await PGlite.create({ parsers: PARSERS, loadDataDir: new Blob([await readFile(EMPTY_CLUSTER)]) });
  await pglite.exec(SESSION_SETTINGS);
  // Parameters are text already.
  const serializers = Object.fromEntries(Object.keys(pglite.serializers).map((type) => [type, String]));
  const inOrder = pLimit(1);
  const alone = pLimit(1);
  const traffic = { statements: 0, roundTrips: 0 };

  const connection: Connection = {
    query: <R>(statement: Statement, values: readonly unknown[] = []): Promise<QueryResult<R>> =>
      inOrder(async () => {
        traffic.statements += 1;
        traffic.roundTrips += 1;
        const text = typeof statement === "string" ? statement : statement.text;
        const { rows, affectedRows } = await pglite.query<R>(text, values.map(encodeParameter), { serializers });
        return { rows, written: affectedRows ?? 0 };
      }),
    script: (sql) => inOrder(async () => void (await pglite.exec(sql))),
  };

  return {
    kind: "pglite",
    connections: 1,
    traffic,
    query: (statement, values) => alone(() => connection.query(statement, values)),
    transaction: (work) => alone(() => runTransaction(connection, work)),
    listen: (channel, receive) => alone(async () => void (await pglite.listen(channel, receive))),
    close: () => alone(() => pglite.close()),
  };
}
