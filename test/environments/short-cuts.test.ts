// A call is first tried on what the process remembers. Nothing of that may ever show.
import fc from "fast-check";
import { sql } from "kysely";
import { beforeEach, describe, expect, test } from "vitest";
import { text } from "../../src/store/tables.js";
import { keepFirstTries } from "../support/limits.js";
import { newStore, notes } from "../support/notes-service.js";

const tags = { key: ["id"], columns: { id: text() } };
const SEED = { notes: [{ id: "a", title: "A" }], tags: [{ id: "t" }] };

beforeEach(keepFirstTries);

async function twoNodes() {
  const startWith = await newStore();
  const [one, other] = [await startWith({ notes, tags }), await startWith({ notes, tags })];
  await one.save(SEED);
  return { one, other };
}

const idsIn =
  (table: string) =>
  async ({ db }: any) =>
    (await db.selectFrom(table).select("id").orderBy("id").execute()).map(({ id }: any) => id);
const add =
  (id: string) =>
  async ({ db }: any) =>
    Number((await db.insertInto("notes").values({ id, title: id }).executeTakeFirst()).numInsertedOrUpdatedRows);

describe("shared reads", () => {
  test("a read that another environment has made takes one statement, which logs it", async () => {
    const { one } = await twoNodes();
    const [first, second] = [await one.create(), await one.create()];
    await one.call(first.id, idsIn("tags"));
    await one.call(second.id, add("b"));
    const { statements } = one.database.traffic;
    expect(await one.call(second.id, idsIn("tags"))).toEqual(["t"]);
    expect(one.database.traffic.statements - statements).toBe(1);
    expect((await one.environments.requests(second.id, 1, 10)).requests).toMatchObject([
      { number: 2, response: { body: '["t"]' } },
    ]);
  });

  test("with sharing off, a read sees what is in the copy", async () => {
    const node = await (await newStore())({ notes, tags }, false);
    await node.save(SEED);
    const { id, leases } = await node.create();
    expect(await node.call(id, idsIn("tags"))).toEqual(["t"]);
    await node.database.query(`TRUNCATE ${leases[0]!.schema}.tags`);
    expect(await node.call(id, idsIn("tags"))).toEqual([]);
  });

  test.each([
    ["a query", sql`with gone as (delete from notes returning id) select count(*) from gone`],
    ["capitals", sql`DELETE FROM NOTES`],
    ["a comment and quotes", sql`/* select */ delete from "notes"`],
  ])("a write behind %s is seen by its call, by the next, and by no other environment", async (_, write) => {
    const { one } = await twoNodes();
    const [writer, reader] = [await one.create(), await one.create()];
    expect(await one.call(writer.id, idsIn("notes"))).toEqual(["a"]);
    expect(
      await one.call(writer.id, (context) => write.execute(context.db).then(() => idsIn("notes")(context))),
    ).toEqual([]);
    expect(await one.call(writer.id, idsIn("notes"))).toEqual([]);
    expect(await one.call(reader.id, idsIn("notes"))).toEqual(["a"]);
  });

  test("environments with another setup, or another version, get their own rows", async () => {
    const { one } = await twoNodes();
    const [setUp, plain] = [await one.create({ notes: [{ id: "s", title: "S" }] }), await one.create()];
    const setUpOtherwise = await one.create({ notes: [{ id: "o", title: "O" }] });
    await one.save({ notes: [{ id: "new", title: "New" }] });
    const newer = await one.create();
    for (let round = 0; round < 2; round += 1) {
      expect(await one.call(setUp.id, idsIn("notes"))).toEqual(["a", "s"]);
      expect(await one.call(setUpOtherwise.id, idsIn("notes"))).toEqual(["a", "o"]);
      expect(await one.call(plain.id, idsIn("notes"))).toEqual(["a"]);
      expect(await one.call(newer.id, idsIn("notes"))).toEqual(["new"]);
    }
  });

  test("a service may change the rows that it is given", async () => {
    const { one } = await twoNodes();
    const { id } = await one.create();
    const spoil = async ({ db }: any) => {
      const { rows } = await sql<any>`select json_build_object('ids', json_agg(id)) as found from notes`.execute(db);
      rows[0].found.ids.push("spoilt");
      return rows.splice(0);
    };
    for (let round = 0; round < 3; round += 1) {
      expect(await one.call(id, spoil)).toEqual([{ found: { ids: ["a", "spoilt"] } }]);
    }
  });

  test("a query that need not give the same again is run again", async () => {
    const { one } = await twoNodes();
    const { id } = await one.create();
    const draw = async ({ db }: any) => (await sql`select gen_random_uuid() from notes`.execute(db)).rows;
    expect(await one.call(id, draw)).not.toEqual(await one.call(id, draw));
  });

  test.each([
    ["was made", "state::jsonb - 'touched'"],
    ["was written to", `jsonb_set(state::jsonb, '{touched}', '{"rowsWritten": 0, "tables": {}}')`],
  ])("an environment that %s by an earlier release shares nothing", async (_, state) => {
    const { one } = await twoNodes();
    const [old, fresh] = [await one.create(), await one.create()];
    await one.call(old.id, add("b"));
    await one.database.query(`UPDATE soundstage.environments SET state = (${state})::json WHERE id = $1`, [old.id]);
    await one.call(old.id, ({ db }) =>
      db
        .insertInto("tags")
        .values({ id: "u" })
        .execute()
        .then(() => null),
    );
    expect(await one.call(old.id, idsIn("notes"))).toEqual(["a", "b"]);
    expect(await one.call(fresh.id, idsIn("notes"))).toEqual(["a"]);
    expect(await one.call(old.id, idsIn("notes"))).toEqual(["a", "b"]);
  });
});

describe("a guess at an environment", () => {
  test.each([
    ["a read that is shared", idsIn("notes")],
    ["a read of its copy", async ({ db }: any) => (await sql`select now(), id from notes`.execute(db)).rows],
    ["a write", add("intruder")],
  ])("that another node has deleted allows neither %s nor a look at the copy's next tenant", async (_, work) => {
    const { one, other } = await twoNodes();
    const gone = await one.create();
    await one.call(gone.id, idsIn("notes"));
    await other.environments.delete(gone.id);
    const tenant = await other.create();
    expect(tenant.leases[0]!.schema).toBe(gone.leases[0]!.schema);
    await other.call(tenant.id, add("secret"));
    const seen: unknown[] = [];
    await expect(one.call(gone.id, async (context) => seen.push(await work(context)))).rejects.toThrow("was deleted");
    expect(JSON.stringify(seen)).not.toContain("secret");
    expect(await other.call(tenant.id, idsIn("notes"))).toEqual(["a", "secret"]);
  });

  test("that another node has written to, or taken back and written to, gives no stale read", async () => {
    const { one, other } = await twoNodes();
    for (const isReset of [false, true]) {
      const { id } = await one.create();
      expect(await one.call(id, idsIn("notes"))).toEqual(["a"]);
      if (isReset) await other.environments.restore(id);
      await other.call(id, add("b"));
      expect(await one.call(id, idsIn("notes"))).toEqual(["a", "b"]);
      expect((await one.environments.get(id)).position).toBe(isReset ? 2 : 3);
    }
  });

  test.each([
    ["a read that is shared", idsIn("notes")],
    ["a write", add("late")],
  ])("that has expired does not allow %s", async (_, work) => {
    const { one } = await twoNodes();
    await one.environments.delete((await one.create()).id);
    const { id } = await one.environments.create({ templates: [{ name: "mine" }], ttlSeconds: 2 });
    // On a busy machine it may have expired already.
    await one.call(id, idsIn("notes")).catch(({ message }) => expect(message).toContain("has expired"));
    await one.database.query("SELECT pg_sleep_until(expires_at) FROM soundstage.environments");
    await expect(one.call(id, work)).rejects.toThrow("has expired");
  });

  test("a failure after the commit does not have the call run again", async () => {
    const { one } = await twoNodes();
    const { id } = await one.create();
    await one.call(id, idsIn("notes"));
    one.environments.once("request", () => {
      throw new Error("a listener failed");
    });
    const addAny = (context: any) => add(context.ids.uuid())(context);
    await expect(one.call(id, addAny)).rejects.toThrow("a listener failed");
    expect(await one.call(id, idsIn("notes"))).toHaveLength(2);
  });

  test("an insert that fails is a fault of its own call, and its other writes are taken back", async () => {
    const { one } = await twoNodes();
    const { id } = await one.create();
    await one.call(id, idsIn("notes"));
    expect(await one.call(id, (context) => add("b")(context).then(() => add("a")(context)))).toContain("duplicate key");
    expect(await one.call(id, idsIn("notes"))).toEqual(["a"]);
  });
});

test("two nodes that take turns at environments, forks and restores give what a plain model does", async () => {
  const { one, other } = await twoNodes();
  const step = fc.record({
    node: fc.constantFrom(one, one, other),
    at: fc.nat(),
    does: fc.constantFrom("read", "read", "read", "add", "add, then refuse", "clear", "snapshot", "restore", "fork"),
  });
  const refuse = (id: string) => (context: any) =>
    context.atomically(() => add(id)(context).then(() => Promise.reject(new Error("no")))).catch(() => "refused");
  const agrees = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (steps) => {
    const start = { ids: ["a"], calls: 0 };
    const worlds = [
      { id: (await one.create()).id, now: start, saved: { at: start, id: undefined as string | undefined } },
    ];
    for (const [index, { node, at, does }] of steps.entries()) {
      const world = worlds[at % worlds.length]!;
      const { id, now } = world;
      const name = `n${String(index).padStart(2, "0")}`;
      const call = async (work: (context: any) => Promise<unknown>, reply: unknown, ids = now.ids) => {
        expect(await node.call(id, work)).toEqual(reply);
        world.now = { ids, calls: now.calls + 1 };
      };
      if (does === "read") await call(idsIn("notes"), now.ids);
      else if (does === "add") await call(add(name), 1, [...now.ids, name]);
      else if (does === "add, then refuse") await call(refuse(name), "refused");
      else if (does === "clear") await call(async ({ db }) => void (await db.deleteFrom("notes").execute()), null, []);
      else if (does === "snapshot") world.saved = { at: now, id: await node.environments.snapshot(id) };
      else if (does === "restore")
        await node.environments.restore(id, world.saved.id).then(() => (world.now = world.saved.at));
      else {
        const [fork] = await node.environments.fork(id, 1);
        worlds.push({ id: fork!.environment.id, now, saved: { at: start, id: undefined } });
      }
    }
    for (const { id, now } of worlds) {
      expect((await one.rows(id)).notes!.map((note) => note.id)).toEqual(now.ids);
      expect((await other.environments.requests(id, 0, 100)).requests).toHaveLength(now.calls);
      await one.environments.delete(id);
    }
  });
  await fc.assert(agrees, { seed: 1, numRuns: 25 });
});
