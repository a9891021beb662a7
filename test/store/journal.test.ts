import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createLogger } from "../../src/server/logger.js";
import type { Diff } from "../../src/store/changes.js";
import { buildCopy, claimCopy } from "../../src/store/copies.js";
import type { Transaction } from "../../src/store/database.js";
import { foldDiff } from "../../src/store/diff.js";
import { catchUp, copyJournal, readChanges, undo } from "../../src/store/journal.js";
import { openStore, type Store } from "../../src/store/open.js";
import { readRows } from "../../src/store/rows.js";
import { Session } from "../../src/store/session.js";
import { boolean, date, integer, json, keyOf, number, type Rows, text, time } from "../../src/store/tables.js";
import { newDatabase } from "../support/database.js";

const tables = {
  things: {
    key: ["id"],
    columns: {
      id: text(),
      name: text({ nullable: true }),
      'odd "name"': boolean({ default: false }),
      count: integer({ default: 0 }),
      weight: number({ nullable: true }),
      seenAt: time({ nullable: true, bookkeeping: true }),
      due: date({ nullable: true }),
      extra: json()({ nullable: true }),
    },
    unique: [["name"]],
  },
  links: { key: ["a", "b"], columns: { a: text(), b: integer(), note: text({ default: "it's \\ plain" }) } },
} as const;

const seeded: Rows = {
  things: ["a", "b", "c"].map((id) => ({
    ...{ id, name: `name ${id}`, 'odd "name"': false, count: 1, weight: 0.1 },
    ...{ seenAt: "2025-01-01T00:00:00.120Z", due: "2025-02-03", extra: { list: [1, null] } },
  })),
  links: [{ a: "a", b: 1, note: "first" }],
};

let store: Store;
let schemas: string[];

beforeAll(async () => {
  const databaseUrl = await newDatabase();
  const options = { databaseUrl, dataDir: "", durable: false, connections: 2, logger: createLogger("error") };
  store = await openStore({ ...options, store: databaseUrl ? "auto" : "pglite" });
  const { database } = store;
  await database.query("INSERT INTO soundstage.template_versions VALUES ('v', 'test', '{}')");
  for (const [name, rows] of Object.entries(seeded)) {
    await database.query("INSERT INTO soundstage.template_rows VALUES ('v', $1, 0, $2)", [name, rows]);
  }
  await buildCopy(database, "v", tables);
  await buildCopy(database, "v", tables);
  schemas = await database.transaction(async (tx) => [
    (await claimCopy(tx, "v", tables))!,
    (await claimCopy(tx, "v", tables))!,
  ]);
});
afterAll(() => store.close());

const placements = (copy = 0) => ({ test: { schema: schemas[copy]!, tables } });
const rowsOf = (copy = 0) => store.database.transaction((tx) => readRows(tx, schemas[copy]!, tables));
const ALLOWANCE = {
  statementMs: 60_000,
  filesMs: 60_000,
  totalMs: 60_000,
  lockMs: 0,
  statements: 1e6,
  readBytes: 1e9,
  atOnce: 8,
};
const sessionOf = (tx: Transaction, request: number) =>
  new Session(tx, {
    placement: placements().test,
    writer: { environmentId: "parent", request, origin: "agent", service: "test" },
    allowance: ALLOWANCE,
    touched: new Set(),
  });
const diffOf = async (after: number, upTo: number) =>
  foldDiff(await store.database.transaction((tx) => readChanges(tx, "parent", placements(), { after, upTo })));
const rewind = (position: number) => store.database.transaction((tx) => undo(tx, "parent", placements(), position));

const id = fc.constantFrom("a", "b", "c", "d", "é'");
const values = fc.record(
  {
    name: fc.constantFrom(null, "name a", "name b", "x"),
    'odd "name"': fc.boolean(),
    count: fc.oneof(fc.constant(1), fc.maxSafeInteger()),
    weight: fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0)),
    seenAt: fc.option(fc.date({ min: new Date("0001-01-01"), max: new Date("9999-01-01"), noInvalidDate: true })),
    due: fc.constantFrom(null, "2025-02-03", "1999-12-31"),
    extra: fc.option(fc.dictionary(fc.string({ unit: "binary" }), fc.jsonValue({ maxDepth: 2, stringUnit: "binary" }))),
  },
  { requiredKeys: ["count"] },
);
const link = fc.record({ a: id, b: fc.integer({ min: 1, max: 2 }), note: fc.string({ unit: "binary" }) });

const write = fc.oneof(
  fc.tuple(id, values).map(
    ([id, set]) =>
      (db: any) =>
        db.insertInto("things").values({ id, ...set }),
  ),
  fc.tuple(id, values).map(
    ([id, set]) =>
      (db: any) =>
        db.updateTable("things").set(set).where("id", "=", id),
  ),
  fc.tuple(id, id).map(
    ([from, to]) =>
      (db: any) =>
        db.updateTable("things").set({ id: to }).where("id", "=", from),
  ),
  id.map((id) => (db: any) => db.deleteFrom("things").where("id", "=", id)),
  fc.integer({ min: 0, max: 2 }).map((count) => (db: any) => db.updateTable("things").set({ count })),
  link.map((row) => (db: any) => db.insertInto("links").values(row)),
  link.map(
    ({ a, b }) =>
      (db: any) =>
        db.updateTable("links").set({ b }).where("a", "=", a),
  ),
  id.map((a) => (db: any) => db.deleteFrom("links").where("a", "=", a)),
);

/** Some writes break a key, and some requests give up: both must leave nothing. */
const request = fc.record({
  writes: fc.array(write, { minLength: 1, maxLength: 3 }),
  keep: fc.integer({ min: 0, max: 5 }),
});

function compareTables(before: Rows, after: Rows): Diff {
  const diff: Diff = { inserts: [], updates: [], deletes: [] };
  for (const [name, table] of Object.entries(tables)) {
    const place = { __table__: name, __service__: "test" };
    const twin = (rows: Rows, row: any) => rows[name]!.find((other) => keyOf(table, other) === keyOf(table, row));
    for (const row of after[name]!) {
      const old = twin(before, row);
      if (!old) diff.inserts.push({ ...row, ...place });
      else if (!isDeepStrictEqual(old, row)) diff.updates.push({ ...place, before: old, after: row });
    }
    diff.deletes.push(...before[name]!.filter((row) => !twin(after, row)).map((row) => ({ ...row, ...place })));
  }
  return diff;
}

const unordered = ({ inserts, updates, deletes }: Diff) =>
  [inserts, updates, deletes].map((rows) => rows.map(({ __bookkeeping__, ...row }) => JSON.stringify(row)).sort());

test("for random writes, the journal's diff is the tables' difference, and undo gives back the template", async () => {
  let differing = 0;
  const property = fc.asyncProperty(
    fc.array(request, { minLength: 1, maxLength: 8 }),
    fc.nat(),
    async (requests, pick) => {
      const states = [await rowsOf()];
      expect(states[0]).toEqual(seeded);
      for (const [index, { writes, keep }] of requests.entries()) {
        await store.database.transaction(async (tx) => {
          const session = sessionOf(tx, index + 1);
          for (const build of writes)
            await build(session.kysely("plain"))
              .execute()
              .catch(() => {});
          await session.close(keep > 0);
        });
        states.push(await rowsOf());
      }
      const [middle, end] = [pick % states.length, requests.length];
      for (const [from, to] of [
        [0, end],
        [0, middle],
        [middle, end],
      ] as const) {
        expect(unordered(await diffOf(from, to))).toEqual(unordered(compareTables(states[from]!, states[to]!)));
      }
      if (!isDeepStrictEqual(states[0], states[end])) differing += 1;

      const child = { id: "child", placements: placements(1) };
      await store.database.transaction((tx) => {
        copyJournal(tx, "parent", child.id, middle);
        return catchUp(tx, child.id, "test", child.placements.test);
      });
      expect(await rowsOf(1)).toEqual(states[middle]);
      await store.database.transaction((tx) => undo(tx, "child", child.placements, 0));
      expect(await rowsOf(1)).toEqual(seeded);

      await rewind(middle);
      expect(await rowsOf()).toEqual(states[middle]);
      await rewind(0);
      expect(await rowsOf()).toEqual(seeded);
    },
  );
  await fc.assert(property, { seed: 2026, numRuns: 120, endOnFailure: true });
  expect(differing).toBeGreaterThan(60);
});

test("a column is bookkeeping only if nothing else changed it", async () => {
  await store.database.transaction(async (tx) => {
    const session = sessionOf(tx, 1);
    const [plain, bookkeeping] = [session.kysely<any>("plain"), session.kysely<any>("bookkeeping")];
    await bookkeeping.updateTable("things").set({ count: 2, weight: 2 }).where("id", "=", "a").execute();
    await plain.updateTable("things").set({ count: 3, seenAt: null }).where("id", "=", "a").execute();
    await bookkeeping
      .insertInto("things")
      .values([{ id: "kept" }, { id: "edited" }])
      .execute();
    await plain.updateTable("things").set({ count: 9 }).where("id", "=", "edited").execute();
    await session.close(true);
  });
  const { updates, inserts } = await diffOf(0, 1);
  await rewind(0);
  expect(updates[0]!.__bookkeeping__).toEqual(["weight", "seenAt"]);
  expect(inserts.map((row) => [row.id, row.__bookkeeping__])).toEqual([
    ["kept", true],
    ["edited", undefined],
  ]);
});

test("atomically takes back only its own writes", async () => {
  await store.database.transaction(async (tx) => {
    const session = sessionOf(tx, 1);
    const add = (id: string) => session.kysely<any>("plain").insertInto("things").values({ id }).execute();
    const addAndFail = (id: string) => session.atomically(() => add(id).then(() => Promise.reject(new Error("no"))));
    await expect(addAndFail("first")).rejects.toThrow("no");
    await session.atomically(() => add("second"));
    await expect(addAndFail("third")).rejects.toThrow("no");
    await session.close(true);
    expect(session.written).toBe(1);
  });
  const { inserts } = await diffOf(0, 1);
  await rewind(0);
  expect(inserts.map((row) => row.id)).toEqual(["second"]);
});

test("a closed session runs nothing, and a write that no request owns fails", async () => {
  await store.database.transaction(async (tx) => {
    const session = sessionOf(tx, 1);
    const db = session.kysely<any>("plain");
    await session.close(true);
    await expect(db.deleteFrom("things").execute()).rejects.toThrow("has ended");
  });
  await expect(store.database.query(`DELETE FROM ${schemas[0]}.things`)).rejects.toThrow();
  expect(await rowsOf()).toEqual(seeded);
});
