import { expect, onTestFinished, test } from "vitest";
import { connectPostgres } from "../../src/store/postgres.js";
import { Session } from "../../src/store/session.js";
import { newDatabase, onRealPostgres } from "../support/database.js";

test.skipIf(!onRealPostgres)("a large file gets the time that it needs, and the next statement does not", async () => {
  const database = connectPostgres((await newDatabase())!, 1);
  onTestFinished(() => database.close());
  await database.transaction(async (transaction) => {
    const session = new Session(transaction, {
      placement: { schema: "public", tables: {} },
      writer: { environmentId: "one", request: 1, origin: "agent", service: "test" },
      allowance: {
        statementMs: 900,
        filesMs: 60_000,
        totalMs: 900,
        lockMs: 0,
        statements: 9,
        readBytes: 1e9,
        atOnce: 1,
      },
      touched: new Set(),
    });
    const slowly = "SELECT pg_sleep(1.2), repeat('x', 32 << 20) AS content";
    expect((await session.core("reading files").query<any>(slowly)).rows[0].content).toHaveLength(32 << 20);
    expect((await session.core().query("SELECT 1 AS one")).rows).toEqual([{ one: 1 }]);
    await expect(session.core().query("SELECT pg_sleep(1.2)")).rejects.toThrow("statement timeout");
    await session.close(false);
  });
});
