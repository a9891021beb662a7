import { expect, onTestFinished, test } from "vitest";
import { connectPostgres } from "../../src/store/postgres.js";
import { newDatabase, onRealPostgres } from "../support/database.js";

test.skipIf(!onRealPostgres)("an error that comes after a statement's rows is still that statement's", async () => {
  const database = connectPostgres((await newDatabase())!, 1);
  onTestFinished(() => database.close());
  await database.query("CREATE TABLE numbers (n integer UNIQUE DEFERRABLE INITIALLY DEFERRED)");
  await expect(database.query("INSERT INTO numbers VALUES (1), (1)")).rejects.toMatchObject({ code: "23505" });
  expect(await database.query("INSERT INTO numbers VALUES (1) RETURNING n")).toEqual({ rows: [{ n: 1 }], written: 1 });
});

test.skipIf(!onRealPostgres).each(["fails", "succeeds"])(
  "a branch of work that outlives a transaction which %s runs nothing more",
  async (ending) => {
    const database = connectPostgres((await newDatabase())!, 1);
    onTestFinished(() => database.close());
    await database.query("CREATE TABLE numbers (n integer)");
    let branch!: Promise<unknown>;
    const ended = database.transaction(async (transaction) => {
      branch = transaction.query("SELECT 1").then(() => transaction.query("INSERT INTO numbers VALUES (1)"));
      branch.catch(() => {});
      if (ending === "fails") throw new Error("another branch failed");
    });
    await Promise.allSettled([ended]);
    await expect(branch).rejects.toThrow("The transaction has ended");
    expect((await database.query("TABLE numbers")).rows).toEqual([]);
  },
);
