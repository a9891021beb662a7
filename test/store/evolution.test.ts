import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../../src/environments/limits.js";
import { loadSeedFile } from "../../src/environments/seeds/files.js";
import { loadSeed } from "../../src/environments/seeds/load.js";
import { documentOf } from "../../src/files/document.js";
import { hashOf } from "../../src/store/bytes.js";
import { boolean, bytes, integer, json, text } from "../../src/store/tables.js";
import { newStore, notes, serviceWith } from "../support/notes-service.js";

test("new tables, columns and indexes reach templates, live environments, journals and setups", async () => {
  const startWith = await newStore();
  const old = await startWith({ notes });
  await old.save({
    notes: [
      { id: "a", title: "A" },
      { id: "b", title: "B" },
    ],
  });
  const [live, idle] = [await old.create({ notes: [{ id: "s", title: "S" }] }), await old.create()];
  await old.rows(live.id);
  const outdated = (await old.environments.list()).map(({ leases }) => leases[0]!.schema);
  await old.environments.delete(idle.id);
  await old.call(live.id, async ({ db }) => {
    await db.updateTable("notes").set({ title: "Edited" }).where("id", "=", "a").execute();
    await db.deleteFrom("notes").where("id", "=", "b").execute();
  });

  const gained = {
    pinned: boolean({ default: true }),
    slug: text({ nullable: true }),
    tags: json("textList")({ default: ["it's"] }),
  };
  const tables = {
    notes: { ...notes, columns: { ...gained, ...notes.columns }, indexes: [["title"]], unique: [["slug"]] },
    stars: { key: ["id"], columns: { id: integer() } },
  };
  const [now] = await Promise.all([startWith(tables), startWith(tables)]);
  const row = (id: string, title: string) => ({ id, title, body: null, pinned: true, slug: null, tags: ["it's"] });
  await now.call(live.id, async ({ db }) => void (await db.insertInto("stars").values({ id: 1 }).execute()));
  expect(await now.environments.diff(live.id)).toMatchObject({
    inserts: [{ __table__: "stars" }],
    updates: [{ before: row("a", "A"), after: row("a", "Edited") }],
    deletes: [row("b", "B")],
  });
  const [fork] = await now.environments.fork(live.id, 1);
  expect(await now.rows(fork!.environment.id)).toEqual({
    notes: [row("a", "Edited"), row("s", "S")],
    stars: [{ id: 1 }],
  });
  await now.environments.restore(live.id);
  expect(await now.rows(live.id)).toEqual({ notes: [row("a", "A"), row("b", "B"), row("s", "S")], stars: [] });
  await now.environments.delete(live.id);
  const fresh = await now.create({ notes: [{ id: "t", title: "T" }] });
  expect(await now.rows(fresh.id)).toEqual({ notes: [row("a", "A"), row("b", "B"), row("t", "T")], stars: [] });
  expect((await now.environments.get(fresh.id)).leases[0]!.schema).not.toBeOneOf(outdated);
});

test("any other change is refused and changes nothing, unless nothing stored depends on the tables", async () => {
  const startWith = await newStore();
  const old = await startWith({ notes });
  const listing = await old.save({ notes: [{ id: "a", title: "A" }] });
  const live = await old.create();
  const withColumns = (columns: object) => ({ notes: { ...notes, columns: { ...notes.columns, ...columns } } });
  const changes: [unknown, string][] = [
    [withColumns({ rank: integer() }), "notes.rank is new, and needs a default or to be nullable"],
    [withColumns({ title: integer() }), "notes.title was text and is now integer"],
    [withColumns({ title: text({ default: "" }) }), "notes.title has another default"],
    [withColumns({ body: bytes() }), "notes.body is no longer nullable"],
    [withColumns({ body: text({ nullable: true }) }), "notes.body held bytes and now holds text"],
    [{ notes: { key: ["id"], columns: { id: text() } } }, "notes.title is gone"],
    [{ notes: { ...notes, key: ["title"] } }, "notes has another key"],
    [{ notes: { ...notes, unique: [["title"]] } }, "notes (title) is newly unique"],
    [{ memos: notes }, "the table notes is gone"],
  ];
  for (const [tables, cause] of changes) await expect(startWith(tables)).rejects.toThrow(cause);
  expect((await (await startWith({ notes })).rows(live.id)).notes).toHaveLength(1);

  await old.environments.delete(live.id);
  await old.templates.remove(listing);
  const now = await startWith(withColumns({ rank: integer() }));
  await now.save({ notes: [{ id: "a", title: "A", rank: 1 }] });
  expect((await now.rows((await now.create()).id)).notes).toMatchObject([{ rank: 1 }]);
});

test("a service reads its template's, its setup's and its own bytes, and no other environment's", async () => {
  const { save, create, call, rows, environments } = await (await newStore())({ notes });
  await save({
    notes: [
      { id: "a", title: "A", body: { text: "one " } },
      { id: "b", title: "B", body: { base64: "dHdv" } },
    ],
  });
  const [merged, other] = [await create({ merges: [{ into: "a", from: "b" }] }), await create()];
  const read = (id: string, content: string) =>
    call(id, async ({ bytes }) => (await bytes.get(hashOf(Buffer.from(content)))).toString());
  expect((await rows(merged.id)).notes).toEqual([{ id: "a", title: "A", body: hashOf(Buffer.from("one two")) }]);
  expect([await read(merged.id, "one two"), await read(other.id, "two")]).toEqual(["one two", "two"]);
  expect(await read(other.id, "one two")).toMatch("No row here names the bytes");

  await call(other.id, async ({ bytes, atomically }) => {
    await bytes.put(Buffer.from("kept"));
    await atomically(() => bytes.put(Buffer.from("undone")).then(() => Promise.reject(new Error()))).catch(() => {});
  });
  expect(await read(other.id, "kept")).toBe("kept");
  expect(await read(other.id, "undone")).toMatch("No row here names the bytes");
  await environments.delete(merged.id);
  expect(await rows((await create()).id)).toEqual(await rows(other.id));
});

test("stored bytes, and small edits of a large row, count towards an environment's limit", async () => {
  const limits = LIMITS as { logBytesPerEnvironment: number };
  const usual = limits.logBytesPerEnvironment;
  limits.logBytesPerEnvironment = 1_000_000;
  onTestFinished(() => void (limits.logBytesPerEnvironment = usual));
  const { save, create, call } = await (
    await newStore()
  )({ notes: { ...notes, columns: { ...notes.columns, n: integer({ default: 0 }) } } });
  await save({ notes: [{ id: "a", title: "x".repeat(100_000) }] });
  const writes = [
    (n: number) =>
      async ({ bytes }: any) =>
        void (await bytes.put(Buffer.alloc(400_000, n))),
    (n: number) =>
      async ({ db }: any) =>
        void (await db.updateTable("notes").set({ n }).execute()),
  ];
  for (const write of writes) {
    const { id } = await create();
    const replies = [];
    for (const n of [1, 2, 3, 4]) replies.push(await call(id, write(n)));
    expect(replies).toEqual([null, null, null, "refused"]);
  }
});

test("a seed reads files below its folders only, links followed, and none if it is no file", async () => {
  const root = mkdtempSync(join(tmpdir(), "soundstage-seed-files-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "seeds/files"), { recursive: true });
  for (const path of ["seeds/files/in.txt", "out.txt", "seeds-too.txt"]) writeFileSync(join(root, path), path);
  symlinkSync(join(root, "out.txt"), join(root, "seeds/link.txt"));
  const inside = ["files/in.txt", "seeds/files/in.txt"];
  const outside = [
    "../out.txt",
    "out.txt",
    join(root, "out.txt"),
    "link.txt",
    "../seeds-too.txt",
    "files",
    "none",
    "\0",
  ];
  const seed = { notes: [...inside, ...outside].map((file, index) => ({ id: `${index}`, title: "", file })) };
  writeFileSync(join(root, "seeds/notes.json"), JSON.stringify(seed));
  const service = serviceWith({ notes });

  const fromFile = await loadSeedFile(join(root, "seeds/notes.json"), service);
  const hash = hashOf(Buffer.from("seeds/files/in.txt"));
  expect(fromFile.rows.notes!.map(({ body }) => body)).toEqual([hash, hash, ...outside.map(() => null)]);
  expect([[...fromFile.contents.keys()], fromFile.warnings.length]).toEqual([[hash], outside.length]);
  const sent = loadSeed(
    documentOf("body", { notes: [{ id: "a", title: "", file: join(root, "seeds/files/in.txt") }] }),
    service,
  );
  expect([sent.contents.size, sent.warnings.length]).toEqual([0, 1]);
});
