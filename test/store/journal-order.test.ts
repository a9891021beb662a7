import { sql } from "kysely";
import { expect, test } from "vitest";
import { integer, text } from "../../src/store/tables.js";
import { newStore, notes } from "../support/notes-service.js";

const places = { key: ["list", "place"], columns: { list: text(), place: integer(), title: text({ default: "" }) } };
const merges = { key: ["id"], columns: { id: text() } };

/** Its rows are stored against the order of their keys. */
async function start() {
  const node = await (await newStore())({ notes, places, merges });
  await node.save({ notes: [] });
  const { id } = await node.create();
  const run = (...statements: string[]) =>
    node.call(id, ({ db }) => Promise.all(statements.map((statement) => sql.raw(statement).execute(db))).then(() => 0));
  await run("insert into places (list, place) values ('b', 2), ('b', 1), ('a', 10), ('a', 9)");
  const changes = async () => (await node.environments.requests(id, 0, 10)).requests.at(-1)!.changes;
  return { node, id, run, changes };
}

const names = (rows: any[]) => rows.map((row) => row.after ?? row).map(({ list, place }) => `${list}${place}`);

/** No index serves it, so it meets the rows as they are stored. */
const ALL = "where title <> 'none'";

test("the rows that one statement adds stay as it gave them, and those that it changes go by their keys", async () => {
  const { run, changes } = await start();
  expect(names((await changes()).inserts)).toEqual(["b2", "b1", "a10", "a9"]);
  expect(await run(`update places set title = 'new' ${ALL}`)).toBe(0);
  expect(names((await changes()).updates)).toEqual(["a9", "a10", "b1", "b2"]);
  expect(await run(`update places set list = upper(list) ${ALL}`)).toBe(0);
  expect(names((await changes()).inserts)).toEqual(["A9", "A10", "B1", "B2"]);
  expect(await run(`delete from places ${ALL}`)).toBe(0);
  expect(names((await changes()).deletes)).toEqual(["A9", "A10", "B1", "B2"]);
});

test("statements keep their own order, also after one that was taken back", async () => {
  const { node, id, changes } = await start();
  await node.call(id, async ({ db, atomically }) => {
    await db.insertInto("notes").values({ id: "first", title: "" }).execute();
    await atomically(async () => {
      await sql`delete from places`.execute(db);
      throw new Error("No");
    }).catch(() => {});
    await Promise.all(
      ["b", "a"].map((list) => sql`update places set title = 'new' where lower(list) = ${list}`.execute(db)),
    );
  });
  expect(names((await changes()).updates)).toEqual(["b1", "b2", "a9", "a10"]);
});

test("rows that take each other's keys stay in the order that made it possible", async () => {
  const { node, id, run } = await start();
  expect(await run(`update places set place = place + 1 ${ALL}`)).toBe(0);
  expect(names((await node.environments.diff(id)).inserts).sort()).toEqual(["a10", "a11", "b2", "b3"]);
});

test("a call in which a WITH clause writes is left as it happened", async () => {
  const { run, changes } = await start();
  const uncounted = `with early as (update places set title = 'early' ${ALL} returning *) select 1 from early`;
  expect(await run(uncounted, `update places set title = 'late' ${ALL}`)).toBe(0);
  expect(names((await changes()).updates)).toEqual(["b2", "b1", "a10", "a9"]);
});
