import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loadSeedFile } from "../../../src/environments/seeds/files.js";
import { loadSeed } from "../../../src/environments/seeds/load.js";
import { importFile } from "../../../src/importing/import-file.js";
import { box } from "../../../src/services/box/manifest.js";
import { applyPatch, patch } from "../../../src/services/box/metadata/patch.js";
import { compileQuery } from "../../../src/services/box/metadata/query.js";
import { ApiError } from "../../../src/services/kit/errors.js";
import { IMPORT_LIMITS } from "../../../src/services/kit/importing/limits.js";

const scratch = mkdtempSync(join(tmpdir(), "soundstage-box-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const box_users = [{ id: "1", name: "Ann" }];
const load = (value: object, sources = {}): any =>
  loadSeed({ name: "seed", value, lineOf: () => undefined, sourceOf: () => undefined }, box as never, sources);

function folderOf(name: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    writeFileSync(join(scratch, name, path), content);
  }
  return join(scratch, name);
}

describe("a seed", () => {
  test("may be as terse as the manual's", () => {
    const { rows } = load(parse(/```yaml\n(.*?)```/s.exec(readFileSync("docs/services/box.md", "utf8"))![1]!));
    expect(rows.box_folders.map(({ name }: any) => name).sort()).toEqual(["2026", "All Files", "Contracts"]);
    expect(rows.box_files).toContainEqual(expect.objectContaining({ name: "Lease.md", size: 26, extension: "md" }));
    expect(rows.box_files).toContainEqual(
      expect.objectContaining({ text: null, shared_link: expect.objectContaining({ effective_access: "open" }) }),
    );
  });

  test("is left as it is once whole", async () => {
    const { rows, contents, fingerprint } = await loadSeedFile("seeds/box_default.yaml");
    expect(load(structuredClone(rows), { contents }).fingerprint).toBe(fingerprint);
  });

  test("names files below the seed folders alone, and keeps the sizes that it gives", async () => {
    const paths = ["examples/box/seeds/filesystem/a.txt", "missing.txt", "../outside/secret.txt", "link.txt"];
    const value = {
      box_users,
      box_files: paths.map((_, id) => ({ id, name: `${id}.txt`, size: 99 })),
      box_file_versions: paths.map((local_path, file_id) => ({ file_id, local_path, size: 99 })),
    };
    const folder = folderOf("seeds", { "box_own.json": JSON.stringify(value), "filesystem/a.txt": "Here" });
    symlinkSync(join(folderOf("outside", { "secret.txt": "Secret" }), "secret.txt"), join(folder, "link.txt"));
    const { rows, warnings } = await loadSeedFile(join(folder, "box_own.json"));
    expect(rows.box_files!.map(({ text, size }) => [text, size])).toEqual([
      ["Here", 99],
      [null, 99],
      [null, 99],
      [null, 99],
    ]);
    expect([warnings.length, load(value).warnings.length]).toEqual([3, 4]);
  });

  test.each([
    [{ box_files: [{ name: "a/b" }] }, /name: must have/],
    [{ box_files: [{ name: "A" }], box_folders: [{ name: "a" }] }, /in this folder twice/],
    [
      {
        box_folders: [
          { id: "5", name: "a", parent_id: "6" },
          { id: "6", name: "b", parent_id: "5" },
        ],
      },
      /circle/,
    ],
    [{ box_comments: [{ item: "No/such.txt", message: "x" }] }, /no item has the path/],
    [{ box_folders: [{ name: "a" }], box_collaborations: [{ item: "a", accessible_by_id: "9" }] }, /no user or group/],
    [
      { box_folders: [{ name: "a" }], box_collaborations: [{ item: "a", login: "x@example.com", role: "boss" }] },
      /role: must be one of/,
    ],
    [{ box_folders: [{ name: "a", shared_link: { access: "public" } }] }, /access must be one of/],
    [{ box_folders: [{ name: "a" }], box_metadata: [{ item: "a", template_key: "none" }] }, /no template/],
    [{ box_users: [] }, /needs a user/],
  ])("with %j is refused, and says why", (rows, message) =>
    expect(() => load({ box_users, ...rows })).toThrow(message),
  );
});

describe("a folder on disk", () => {
  test("becomes a seed with the same bytes, under names that Box takes", async () => {
    const picture = Buffer.from([0x89, 0x50, 0, 0xff]);
    const files = {
      "Cafe\u0301/notes.txt": Buffer.from("\ufeffBonjour", "utf16le"),
      "a.png": picture,
      "A.png": "",
      "back\\slash": "x",
      ".env": "KEY=1",
      "Thumbs.db": "",
    };
    const folder = folderOf("disk", files);
    symlinkSync(scratch, join(folder, "loop"));
    const { document, notes } = await box.importer!.convert(folder, { as: "me@example.com" });
    const { rows, contents, summary } = load(document.value);
    expect(rows.box_files.map(({ name, text }: any) => [name, text]).sort()).toEqual([
      ["A.png", ""],
      ["a (1).png", null],
      ["back_slash", "x"],
      ["notes.txt", "Bonjour"],
    ]);
    expect(rows.box_folders.map(({ name }: any) => name)).toContain("Café");
    expect([...contents.values()]).toContainEqual(picture);
    expect(summary.people).toMatchObject([{ email: "me@example.com" }]);
    expect(notes.filter(({ kind }) => kind === "left out").map(({ what }) => what)).toEqual([
      "hidden files and folders",
      "links and special files",
    ]);
  });

  test("is not taken for mail or calendars because it holds a few", async () => {
    const mail = "From: a@x.example\nTo: b@x.example\nSubject: Hello\n\nHello.";
    const mixed = folderOf("mixed", { "a.txt": "a", "b.txt": "b", "c.eml": mail, "d.ics": "" });
    await expect(importFile(mixed)).rejects.toThrow(
      "could be read for gmail or calendar or box; choose one with --service",
    );
    expect((await importFile(mixed, { service: "box" })).seed.rows.box_files).toHaveLength(4);
    expect((await importFile(mixed, { service: "gmail" })).seed.rows.gmail_messages).toHaveLength(1);
    expect((await importFile(folderOf("mail", { "c.eml": mail }))).seed.service).toBe("gmail");
  });

  test("is refused if it is empty or too large", async () => {
    await expect(box.importer!.convert(folderOf("empty", { ".hidden": "" }), {})).rejects.toThrow(/holds no files/);
    const limits = { ...IMPORT_LIMITS, unpackedBytes: 5 };
    await expect(box.importer!.convert(folderOf("large", { a: "123", b: "456" }), { limits })).rejects.toThrow(
      /more than 5 bytes/,
    );
  });
});

describe("metadata's languages", () => {
  const fields = [
    { key: "n", type: "float" },
    { key: "s", type: "string" },
  ] as never;
  const parameters = { one: 1, two: 2, like: "a%c_", slow: "%a".repeat(100) };
  const onlyRefuses = (work: () => unknown) => {
    try {
      work();
    } catch (error) {
      expect(error).toBeInstanceOf(ApiError);
    }
  };

  test.each([
    ["n = :one AND s LIKE :like", true],
    ["n > :one OR NOT (s ILIKE :like)", false],
    ["n NOT IN (:two) and s is not null", true],
    ["n = :two AND n = :two OR n = :one", true],
    ["s LIKE :slow", false],
  ])("%s is %s", (query, holds) => expect(compileQuery(query, parameters, fields)({ n: 1, s: "abbcd" })).toBe(holds));

  test("a missing value meets neither a condition nor its opposite", () => {
    expect(["n = :one", "NOT n = :one"].map((query) => compileQuery(query, parameters, fields)({}))).toEqual([
      false,
      false,
    ]);
  });

  test("any query or patch either works or gets Box's error", () => {
    const word = fc.constantFrom(..."n s x :one :like :no ( ) , = <> < AND OR NOT IN LIKE IS NULL '".split(" "));
    fc.assert(
      fc.property(fc.array(word, { maxLength: 9 }), (words) =>
        onlyRefuses(() => compileQuery(words.join(" "), parameters, fields)({ n: 1 })),
      ),
      { seed: 1, numRuns: 2000 },
    );
    const path = fc.constantFrom("/a", "/list", "/list/0", "/list/-", "/list/7", "/a/0", "/__proto__");
    const step = fc.record(
      {
        op: fc.constantFrom("add", "replace", "remove", "test", "move", "copy"),
        path,
        from: path,
        value: fc.constantFrom("x", 1, ["y"]),
      },
      { requiredKeys: ["op", "path"] },
    );
    fc.assert(
      fc.property(fc.array(step, { maxLength: 4 }), (steps) =>
        onlyRefuses(() => applyPatch({ a: "x", list: ["x"] }, patch.parse(steps))),
      ),
      { seed: 1, numRuns: 2000 },
    );
  });
});
