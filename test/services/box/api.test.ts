import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tool } from "../../../src/services/box/tool.js";
import { api } from "../../../src/services/box/wire/api.js";
import { useStage } from "../../support/stage.js";
import { account, exercised } from "./account.js";

const stage = useStage();
const DENIED = "403 access_denied_insufficient_permissions";
const inFolder = (id: string, more = {}) => ({ parent: { id }, ...more });
const sha1 = (bytes: Buffer | string, encoding: "hex" | "base64" = "hex") =>
  createHash("sha1").update(bytes).digest(encoding);

describe("items", () => {
  test("come in the mini form, the standard form, or with the fields asked for", async () => {
    const ann = await account(stage);
    const folder = await ann.ok("GET /folders/10");
    expect(folder).toMatchObject({
      size: 47,
      parent: { id: "0" },
      item_collection: { total_count: 2 },
      created_at: "2025-01-01T00:00:00+00:00",
    });
    expect(Object.keys(folder.item_collection.entries[1])).toEqual([
      "type",
      "id",
      "sequence_id",
      "etag",
      "name",
      "sha1",
      "file_version",
    ]);
    const file = await ann.ok("GET /files/21");
    expect(file.path_collection.entries.map(({ name }: any) => name)).toEqual(["All Files", "Work", "Plans"]);
    expect(file.tags).toBeUndefined();
    expect(await ann.ok("GET /files/21?fields=tags,nonsense")).toEqual({
      type: "file",
      id: "21",
      etag: "0",
      tags: ["money"],
    });
    const all =
      "permissions,lock,extension,has_collaborations,is_externally_owned,allowed_invitee_roles,watermark_info,comment_count,sync_state";
    expect(await ann.ok(`GET /files/21?fields=${all}`)).toMatchObject({
      extension: "csv",
      has_collaborations: false,
      permissions: { can_delete: true },
    });
    expect(await ann.ok(`GET /folders/0?fields=size,${all}`)).toMatchObject({
      etag: null,
      size: 47,
      permissions: { can_delete: false },
    });
  });

  test("are listed by type and then name, by offset or by a marker that outlasts changes", async () => {
    const ann = await account(stage);
    await ann.ok("POST /web_links", inFolder("10", { url: "https://example.com/", name: "A link" }));
    await ann.ok("POST /folders", inFolder("10", { name: "zoo" }));
    await ann.upload(inFolder("10", { name: "a.txt" }), "a");
    expect(await ann.names("/folders/10/items")).toEqual([
      "Plans",
      "zoo",
      "a.txt",
      "misfiled_crisis_notes.txt",
      "A link",
    ]);
    expect(await ann.names("/folders/10/items?sort=size&direction=DESC&offset=2&limit=1")).toEqual([
      "misfiled_crisis_notes.txt",
    ]);
    expect(await ann.ok("GET /folders/10/items?offset=9&limit=5000")).toMatchObject({
      total_count: 5,
      limit: 1000,
      entries: [],
    });
    const first = await ann.ok("GET /folders/10/items?usemarker=true&limit=3");
    expect(first.total_count).toBeUndefined();
    await ann.ok("DELETE /folders/11?recursive=true");
    expect(await ann.names(`/folders/10/items?usemarker=true&marker=${first.next_marker}`)).toEqual([
      "misfiled_crisis_notes.txt",
      "A link",
    ]);
    expect(await ann.refusal("GET /folders/10/items?usemarker=true&marker=x")).toBe("400 bad_request");
  });

  test("have names that are valid, and unique in any case across files and folders", async () => {
    const ann = await account(stage);
    for (const name of ["a/b", "..", "end ", "", "tab\t"])
      expect(await ann.refusal("POST /folders", inFolder("0", { name }))).toBe("400 item_name_invalid");
    expect(await ann.refusal("POST /folders", inFolder("0", { name: "x".repeat(256) }))).toBe("400 item_name_too_long");
    await ann.ok("POST /folders", inFolder("10", { name: "Été 100%" }));
    expect(
      (await ann.send("POST /folders", inFolder("10", { name: "éTÉ 100%" }))).json.context_info.conflicts,
    ).toMatchObject([{ name: "Été 100%" }]);
    expect((await ann.upload(inFolder("10", { name: "PLANS" }), "")).json).toMatchObject({
      code: "item_name_in_use",
      context_info: { conflicts: { id: "11" } },
    });
    await ann.ok("POST /folders", inFolder("0", { name: "Private.txt" }));
    await ann.ok("PUT /folders/11", { name: "PLANS" });
    expect((await ann.send("POST /folders", { name: "x" })).json.context_info.errors).toMatchObject([
      { reason: "missing_parameter", name: "parent" },
    ]);
  });

  test("change only in what a PUT names, under their etags", async () => {
    const ann = await account(stage);
    expect(await ann.with({ "if-match": "7" }).refusal("PUT /files/20", { name: "x" })).toBe("412 precondition_failed");
    expect((await ann.with({ "if-none-match": "0" }).send("GET /files/20")).status).toBe(304);
    expect(
      await ann.with({ "if-match": "0" }).ok("PUT /files/20", inFolder("11", { description: "", tags: [] })),
    ).toMatchObject({ etag: "1", parent: { id: "11" } });
    await ann.ok("POST /comments", { item: { type: "file", id: "21" }, message: "Hello" });
    const { updates } = await ann.env.diff();
    const own = updates.map(({ before, after, __bookkeeping__ }: any) =>
      Object.keys(after).filter(
        (name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]) && !__bookkeeping__.includes(name),
      ),
    );
    expect(own).toEqual([["parent_id"]]);
    expect(await ann.refusal("PUT /folders/10", inFolder("11"))).toBe("400 cyclical_folder_structure");
    expect(await ann.refusal("PUT /folders/0", { name: "x" })).toBe(DENIED);
  });

  test("are copied with their content", async () => {
    const ann = await account(stage);
    await ann.ok("POST /web_links", inFolder("11", { url: "https://example.com/" }));
    const copy = await ann.ok("POST /folders/10/copy", inFolder("0", { name: "Again" }));
    const [budget, link] = (await ann.ok(`GET /folders/${copy.item_collection.entries[0].id}/items`)).entries;
    expect([copy.size, link.url, (await ann.download(`/files/${budget.id}/content`)).text]).toEqual([
      47,
      "https://example.com/",
      "team,eur\nSales,5\n",
    ]);
    expect(await ann.refusal("POST /files/21/copy", inFolder("11"))).toBe("409 item_name_in_use");
    const { file_version: old } = await ann.ok("GET /files/21");
    await ann.upload({}, "new", "21");
    expect(await ann.ok("POST /files/21/copy", inFolder("0", { version: old.id }))).toMatchObject({
      sha1: old.sha1,
      description: "Yearly figures",
    });
    expect(await ann.refusal("POST /folders/10/copy", inFolder("11"))).toBe("400 cyclical_folder_structure");
  });

  test("go to the trash, and come back or are purged", async () => {
    const ann = await account(stage);
    const link = await ann.ok("POST /web_links", inFolder("0", { url: "https://example.com/" }));
    await ann.ok(`PUT /web_links/${link.id}`, { name: "Site" });
    await ann.ok("POST /tasks", { item: { id: "21" } });
    await ann.share("21", "bob@example.com", "viewer");
    expect(await ann.refusal("DELETE /folders/10")).toBe("400 folder_not_empty");
    expect(await ann.refusal("GET /files/20/trash")).toBe("404 not_trashed");
    const paths = ["/files/20", "/folders/10", `/web_links/${link.id}`];
    for (const path of paths) await ann.ok(`DELETE ${path}?recursive=true`);
    for (const path of paths)
      expect(await ann.ok(`GET ${path}/trash`)).toMatchObject({
        item_status: "trashed",
        purged_at: expect.stringContaining("2026-04-15"),
      });
    expect(await ann.refusal("GET /files/21")).toBe("404 trashed");
    expect(await ann.names("/folders/trash/items")).toEqual(["Work", "misfiled_crisis_notes.txt", "Site"]);
    expect(await ann.refusal("POST /files/20")).toBe("404 trashed");
    expect(await ann.ok("POST /files/20", inFolder("0"))).toMatchObject({ parent: { id: "0" }, trashed_at: null });
    await ann.ok("POST /folders", inFolder("0", { name: "work" }));
    expect(await ann.refusal("POST /folders/10")).toBe("409 item_name_in_use");
    await ann.ok("POST /folders/10", { name: "Old work" });
    await ann.ok(`POST /web_links/${link.id}`);
    expect((await ann.ok(`GET /web_links/${link.id}`)).name).toBe("Site");
    for (const path of paths)
      for (const request of [`DELETE ${path}?recursive=true`, `DELETE ${path}/trash`]) await ann.ok(request);
    expect(await ann.env.rows()).toMatchObject({
      box_files: [{ id: "22" }],
      box_tasks: [],
      box_collaborations: [],
      box_web_links: [],
    });
  });

  test("are each user's own favourites", async () => {
    const ann = await account(stage);
    await ann.share("10", "bob@example.com", "viewer");
    const bob = ann.as("bob");
    const [hers, his] = [
      (await ann.ok("GET /collections")).entries[0].id,
      (await bob.ok("GET /collections")).entries[0].id,
    ];
    await ann.ok("PUT /files/20", { collections: [{ id: hers }] });
    await bob.ok("PUT /files/20", { collections: [{ id: his }] });
    await bob.ok("PUT /files/20", { collections: [] });
    expect([await ann.names(`/collections/${hers}/items`), await bob.names(`/collections/${his}/items`)]).toEqual([
      ["misfiled_crisis_notes.txt"],
      [],
    ]);
    expect((await ann.ok(`GET /collections/${hers}`)).name).toBe("Favorites");
    expect(await bob.refusal(`GET /collections/${hers}/items`)).toBe("404 not_found");
  });
});

describe("content", () => {
  test("is uploaded, and downloaded by a signed redirect and by range", async () => {
    const ann = await account(stage);
    const { upload_url } = await ann.ok("OPTIONS /files/content", inFolder("10", { name: "n.txt", size: 10 }));
    expect(upload_url).toBe("https://upload.box.com/api/2.0/files/content");
    expect(
      (await ann.with({ "content-md5": sha1("other") }).upload(inFolder("10", { name: "n.txt" }), "0123456789")).json
        .code,
    ).toBe("bad_digest");
    const { status, json } = await ann.upload(inFolder("10", { name: "n.txt" }), "0123456789");
    expect([status, json.entries[0].sha1]).toEqual([201, sha1("0123456789")]);
    const path = `/files/${json.entries[0].id}/content`;
    for (const [range, code, text] of [
      ["bytes=2-4", 206, "234"],
      ["bytes=-2", 206, "89"],
      ["bytes=8-99", 206, "89"],
      ["lines=1", 200, "0123456789"],
    ] as const) {
      expect(await ann.download(path, { range })).toMatchObject({ status: code, text });
    }
    expect((await ann.download(path, { range: "bytes=10-" })).status).toBe(416);
    const location = (await ann.send(`GET ${path}`)).headers.get("location")!;
    expect(location).toMatch(/^https:\/\/dl\.boxcloud\.com\//);
    expect(await ann.refusal(`GET ${location.replace(/\.\d/, ".9")}`)).toBe("404 not_found");
    await ann.env.advance(1000);
    expect(await ann.refusal(`GET ${location}`)).toBe("404 not_found");
  });

  test("can be asserted on, even past the cap on the column", async () => {
    const ann = await account(stage);
    const { runId } = await stage.client.startRun({ envId: ann.env.id });
    await ann.upload({}, Buffer.from("\ufeffÉtape 2", "utf16le"), "20");
    await ann.upload(inFolder("11", { name: "long.txt" }), `${"x ".repeat(60_000)}needle`);
    await ann.upload(inFolder("11", { name: "image.png" }), Buffer.from([0x89, 0x50, 0, 0xff]));
    const assertions = [
      { diff_type: "changed", entity: "box_files", expected_changes: { version_number: "2", text: "Étape 2" } },
      {
        diff_type: "added",
        entity: "box_files",
        where: { folder: "Work/Plans", visible_text: { word: "needle" } },
        expected_count: 1,
      },
      { diff_type: "added", entity: "box_files", where: { extension: "png", text: null }, expected_count: 1 },
    ];
    expect(
      (await stage.client.evaluateRun({ runId, expectedOutput: { assertions, closed_world: true } as never })).failures,
    ).toEqual([]);
  });

  test("has versions, which can be promoted, trashed and restored", async () => {
    const ann = await account(stage);
    expect((await ann.upload({ name: "Budget.txt" }, "second", "21")).status).toBe(200);
    const { entries } = await ann.ok("GET /files/21/versions");
    expect(entries).toMatchObject([{ name: "Budget.csv", size: 17 }]);
    const version = `/files/21/versions/${entries[0].id}`;
    expect((await ann.download(`/files/21/content?version=${entries[0].id}`)).text).toContain("Sales");
    expect(await ann.refusal(`GET /files/20/content?version=${entries[0].id}`)).toBe("404 not_found");
    await ann.ok(`DELETE ${version}`);
    expect((await ann.ok(`GET ${version}`)).trashed_by.id).toBe("1");
    await ann.ok(`PUT ${version}`, { trashed_at: null });
    await ann.ok("POST /files/21/versions/current", { type: "file_version", id: entries[0].id });
    expect(await ann.ok("GET /files/21?fields=name,version_number,size")).toMatchObject({
      name: "Budget.csv",
      version_number: "3",
      size: 17,
    });
  });

  test("is uploaded in parts", async () => {
    const ann = await account(stage);
    const whole = Buffer.alloc(20_000_000, "ferry ");
    const begin = (file_size: number) =>
      ["POST /files/upload_sessions", { folder_id: "10", file_name: "big.txt", file_size }] as const;
    expect(await ann.refusal(...begin(5))).toBe("400 file_size_too_small");
    const { session_endpoints: urls, part_size: size } = await ann.ok(...begin(whole.length));
    const put = (start: number, bytes = whole.subarray(start, start + size), digest = sha1(bytes, "base64")) =>
      ann
        .with({
          digest: `sha=${digest}`,
          "content-range": `bytes ${start}-${start + bytes.length - 1}/${whole.length}`,
        })
        .send(`PUT ${urls.upload_part}`, bytes);
    expect((await put(1, Buffer.from("x"))).status).toBe(416);
    expect((await put(2 * size, undefined, "AAAA")).status).toBe(412);
    for (const start of [2 * size, 0, size]) await put(start);
    const { entries: parts } = await ann.ok(`GET ${urls.list_parts}`);
    expect((await ann.ok(`GET ${urls.status}`)).num_parts_processed).toBe(3);
    expect(await ann.as("bob").refusal(`GET ${urls.status}`)).toBe("404 not_found");
    const committer = ann.with({ digest: `sha=${sha1(whole, "base64")}` });
    expect(await committer.refusal(`POST ${urls.commit}`, { parts: parts.slice(1) })).toBe("400 parts_mismatch");
    expect((await committer.ok(`POST ${urls.commit}`, { parts })).entries).toMatchObject([
      { size: whole.length, sha1: sha1(whole) },
    ]);
    const again = await ann.ok("POST /files/20/upload_sessions", { file_size: whole.length });
    await ann.ok(`DELETE ${again.session_endpoints.abort}`);
    expect((await ann.env.rows()).box_upload_sessions).toEqual([]);
  });

  test("can be read as extracted text, and through the MCP tool's direct URL", async () => {
    const ann = await account(stage);
    const [entry] = (await ann.with({ "x-rep-hints": "[extracted_text]" }).ok("GET /files/20?fields=representations"))
      .representations.entries;
    expect((await ann.ok(`GET ${entry.info.url}`)).status.state).toBe("success");
    expect((await ann.send(`GET ${entry.content.url_template.replace("{+asset_path}", "")}`)).text).toBe(
      "The ferries were running late.",
    );
    const base = `${stage.url}/api/env/${ann.env.id}/services/box`;
    const { path, ...call } = tool.callOf(
      tool.input.parse({ method: "POST", path: "/2.0/files/20/content", file_text: "On time" }),
    );
    expect((await fetch(base + path, call as never)).status).toBe(200);
    expect(await (await fetch(`${base}/2.0/files/20/content`)).text()).toBe("On time");
  });
});

describe("search", () => {
  test("follows Box's rules for words, operators and filters", async () => {
    const ann = await account(stage);
    await ann.ok("POST /comments", { item: { type: "file", id: "21" }, message: "Approved by the harbour master" });
    await ann.upload(inFolder("11", { name: "Ferry log.md" }), `${"pad ".repeat(2600)}kraken`);
    const [NOTES, BUDGET, LOG] = ["misfiled_crisis_notes.txt", "Budget.csv", "Ferry log.md"];
    const cases: Record<string, string[]> = {
      crisis: [NOTES],
      cris: [NOTES],
      risis: [],
      runni: [],
      ferry: [LOG, NOTES],
      kraken: [],
      "budget late": [BUDGET, NOTES],
      "ferry AND late": [NOTES],
      "ferry AND NOT late": [LOG],
      "ferry NOT late": [LOG],
      '"running late"': [NOTES],
      '"late running"': [],
      "money OR nothing": [BUDGET],
      harbour: [BUDGET],
      "misfiled_crisis_notes.txt": [NOTES],
      "%25": [],
      "ferry&content_types=file_content": [NOTES],
      "ferry&file_extensions=MD,pdf": [LOG],
      "ferry&ancestor_folder_ids=11": [LOG],
      "ferry&size_range=,100": [NOTES],
      "ferry&created_at_range=2026-01-01T00:00:00Z,": [LOG],
      "ferry&sort=modified_at&direction=ASC": [NOTES, LOG],
      "plan&type=folder": ["Plans"],
    };
    for (const [query, names] of Object.entries(cases))
      expect(await ann.names(`/search?query=${query}`), query).toEqual(names);
    expect(await ann.refusal("GET /search")).toBe("400 bad_request");
    await ann.ok("DELETE /folders/11?recursive=true");
    expect([
      await ann.names("/search?query=ferry"),
      await ann.names("/search?query=ferry&trash_content=trashed_only"),
    ]).toEqual([[NOTES], [LOG]]);
  });

  test("answers any query without a fault", async () => {
    const ann = await account(stage);
    const piece = fc.oneof(
      fc.constantFrom("AND", "OR", "NOT", '"', "(", "\\", "*", "ferry", "炉", "İ", "\0"),
      fc.string({ unit: "binary", maxLength: 4 }),
    );
    for (const pieces of fc.sample(fc.array(piece, { maxLength: 8 }), { seed: 1, numRuns: 60 })) {
      expect([200, 400]).toContain(
        (await ann.send(`GET /search?${new URLSearchParams({ query: pieces.join(" ") })}`)).status,
      );
    }
  });
});

describe("sharing", () => {
  test("gives each role its rights, all the way down", async () => {
    const ann = await account(stage);
    const bob = ann.as("bob");
    expect(await bob.refusal("GET /files/21")).toBe("404 not_found");
    const { id } = await ann.share("11", "bob@example.com", "uploader");
    const expected = {
      uploader: "upload",
      previewer: "comment",
      "previewer uploader": "comment upload",
      viewer: "comment download",
      "viewer uploader": "comment download upload",
      editor: "comment download upload edit",
      "co-owner": "comment download upload edit manage",
    };
    for (const [role, rights] of Object.entries(expected)) {
      await ann.ok(`PUT /collaborations/${id}`, { role });
      const tries = {
        comment: await bob.send("POST /comments", { item: { type: "file", id: "21" }, message: role }),
        download: await bob.send("GET /files/21/content"),
        upload: await bob.upload(inFolder("11", { name: role }), role),
        edit: await bob.send("PUT /files/21", { description: role }),
        manage: await bob.send("PUT /folders/11", { can_non_owners_invite: false }),
      };
      expect(
        Object.entries(tries)
          .flatMap(([right, { status }]) => (status === 403 ? [] : right))
          .join(" "),
        role,
      ).toBe(rights);
      expect((await bob.names("/search?query=sales")).length, role).toBe(role === "uploader" ? 0 : 1);
    }
    expect(await bob.names("/folders/0/items")).toEqual(["Plans", "Private.txt"]);
    expect(await bob.ok("GET /folders/11")).toMatchObject({ parent: null, path_collection: { total_count: 1 } });
    expect(await bob.refusal("DELETE /folders/11?recursive=true")).toBe(DENIED);
    expect((await bob.ok("PUT /files/22", inFolder("11"))).owned_by.id).toBe("1");
    expect((await ann.ok("GET /files/21/collaborations")).entries).toMatchObject([{ id, item: { id: "11" } }]);
    expect(
      await ann.refusal("POST /collaborations", {
        item: { type: "folder", id: "11" },
        accessible_by: { id: "2" },
        role: "viewer",
      }),
    ).toBe("400 user_already_collaborator");
    await bob.ok(`DELETE /collaborations/${id}`);
    expect(await bob.names("/folders/0/items")).toEqual([]);
  });

  test("leaves an outsider pending, ends when it expires, and can pass ownership", async () => {
    const ann = await account(stage);
    const out = ann.as("out");
    expect(await ann.share("10", "new@elsewhere.example", "viewer")).toMatchObject({
      status: "pending",
      invite_email: "new@elsewhere.example",
      item: null,
    });
    const { id } = await ann.share("10", "out@elsewhere.example", "viewer", { expires_at: "2026-03-16T09:10:00Z" });
    expect(await out.refusal("GET /folders/10")).toBe("404 not_found");
    expect((await out.ok("GET /collaborations?status=pending")).total_count).toBe(1);
    expect(await ann.refusal(`PUT /collaborations/${id}`, { status: "accepted" })).toBe(DENIED);
    await out.ok(`PUT /collaborations/${id}`, { status: "accepted" });
    expect((await out.ok(`GET /collaborations/${id}`)).item.name).toBe("Work");
    await ann.env.advance(700);
    expect(await out.refusal("GET /folders/10")).toBe("404 not_found");
    await ann.ok(`PUT /collaborations/${(await ann.share("10", "cat@example.com", "editor")).id}`, { role: "owner" });
    expect((await ann.ok("GET /files/21")).owned_by.id).toBe("3");
    expect((await ann.ok("GET /folders/10/collaborations")).entries.at(-1)).toMatchObject({
      role: "editor",
      accessible_by: { id: "1" },
    });
  });

  test("by link lets in whom its access and password allow", async () => {
    const ann = await account(stage);
    const link = async (shared_link: object | null, path = "/files/20") =>
      (await ann.ok(`PUT ${path}`, { shared_link })).shared_link;
    const { url, download_url } = await link({ access: "company" });
    const visit = (token: string, more = "", at = url) => ann.as(token).with({ boxapi: `shared_link=${at}${more}` });
    expect((await visit("bob").ok("GET /shared_items")).id).toBe("20");
    expect((await visit("bob").download("/files/20/content")).status).toBe(200);
    expect(await visit("out").refusal("GET /shared_items")).toBe("404 not_found");
    expect(await ann.refusal(`GET ${download_url}`)).toBe("404 not_found");
    expect((await link({ access: "open" })).url).toBe(url);
    expect((await ann.download(download_url)).text).toContain("ferries");
    expect(await link({ password: "Secret123", permissions: { can_download: false } })).not.toHaveProperty("password");
    expect(await visit("out").refusal("GET /shared_items")).toBe("403 incorrect_shared_item_password");
    expect(await visit("out", "&shared_link_password=Secret123").refusal("GET /files/20/content")).toBe(DENIED);
    expect((await ann.ok("PUT /files/20", { name: "kept.txt" })).shared_link.url).toBe(url);
    expect(await link(null)).toBeNull();
    const folder = await link({ unshared_at: "2026-03-17T00:00:00Z" }, "/folders/10");
    expect(await visit("out", "", folder.url).names("/folders/11/items")).toEqual(["Budget.csv"]);
    await ann.env.advance(86_400);
    expect((await ann.ok("GET /folders/10")).shared_link).toBeNull();
  });

  test("stops at a lock", async () => {
    const ann = await account(stage);
    await ann.share("10", "bob@example.com", "editor");
    expect(
      (await ann.ok("PUT /files/20?fields=lock", { lock: { access: "lock", is_download_prevented: true } })).lock
        .created_by.id,
    ).toBe("1");
    expect((await ann.as("bob").upload({}, "mine", "20")).json.code).toBe("access_denied_item_locked");
    expect(await ann.as("bob").refusal("POST /files/20/copy", inFolder("0"))).toBe(DENIED);
    await ann.ok("PUT /files/20", { lock: null });
    await ann.as("bob").ok("DELETE /files/20");
  });

  test("through a hub shows its items to its collaborators", async () => {
    const plain = await account(stage);
    expect(await plain.refusal("GET /hubs")).toBe("400 missing_api_version");
    const ann = plain.with({ "box-version": "2025.0" });
    const { id } = await ann.ok("POST /hubs", { title: "Planning" });
    await ann.ok(`PUT /hubs/${id}`, { description: "For next year" });
    const step = (action: string, type: string, id: string) => ({ action, item: { type, id } });
    const operations = [
      step("add", "folder", "11"),
      step("add", "file", "20"),
      step("add", "file", "22"),
      step("remove", "file", "20"),
    ];
    const { status, json } = await ann.send(`POST /hubs/${id}/manage_items`, { operations });
    expect([status, ...json.operations.map((one: any) => one.status)]).toEqual([207, 200, 200, 404, 200]);
    const bob = ann.as("bob");
    expect(await bob.refusal(`GET /hubs/${id}`)).toBe("404 not_found");
    const invitation = `/hub_collaborations/${(await ann.ok("POST /hub_collaborations", { hub: { id }, accessible_by: { id: "2" }, role: "editor" })).id}`;
    await ann.ok(`PUT ${invitation}`, { role: "viewer" });
    expect([
      (await bob.ok(`GET ${invitation}`)).role,
      (await bob.ok(`GET /hub_collaborations?hub_id=${id}`)).entries.length,
    ]).toEqual(["viewer", 1]);
    expect(await bob.names(`/hub_items?hub_id=${id}`)).toEqual(["Plans"]);
    expect((await bob.download("/files/21/content")).status).toBe(200);
    expect(await bob.refusal(`DELETE /hubs/${id}`)).toBe(DENIED);
    await bob.ok(`POST /hubs/${id}/copy`, { title: "Bob's" });
    expect((await bob.ok("GET /hubs?scope=view_only&query=next")).entries).toMatchObject([{ id }]);
    expect((await ann.ok("GET /enterprise_hubs?limit=1")).next_marker).toBeTruthy();
    expect((await bob.ok(`GET /hubs/${id}`)).description).toBe("For next year");
    await ann.ok(`DELETE ${invitation}`);
    await ann.ok(`DELETE /hubs/${id}`);
  });
});

describe("discussion", () => {
  test("has comments with replies and mentions, which only their author edits", async () => {
    const ann = await account(stage);
    await ann.share("10", "bob@example.com", "editor");
    const first = await ann
      .as("bob")
      .ok("POST /comments", { item: { type: "file", id: "20" }, tagged_message: "@[1:Ann] look" });
    const reply = await ann.ok("POST /comments", { item: { type: "comment", id: first.id }, message: "Seen" });
    expect([first.message, reply.is_reply_comment, reply.item.id]).toEqual(["@Ann look", true, "20"]);
    expect(await ann.refusal(`PUT /comments/${first.id}`, { message: "x" })).toBe(DENIED);
    expect(await ann.as("bob").refusal(`DELETE /comments/${reply.id}`)).toBe(DENIED);
    await ann.ok(`PUT /comments/${reply.id}`, { message: "Done" });
    expect((await ann.ok("GET /files/20/comments")).entries.map(({ message }: any) => message)).toEqual([
      "@Ann look",
      "Done",
    ]);
    await ann.ok(`DELETE /comments/${first.id}`);
    expect([
      (await ann.ok(`GET /comments/${reply.id}`)).message,
      (await ann.ok("GET /files/20?fields=comment_count")).comment_count,
    ]).toEqual(["Done", 1]);
  });

  test("has tasks, which are finished through their assignments", async () => {
    const ann = await account(stage);
    await ann.share("10", "bob@example.com", "viewer");
    const { id } = await ann.ok("POST /tasks", {
      item: { type: "file", id: "20" },
      due_at: "2026-04-01T10:00:00-08:00",
    });
    expect(await ann.ok(`PUT /tasks/${id}`, { message: "Read", is_completed: true })).toMatchObject({
      is_completed: false,
      due_at: "2026-04-01T18:00:00+00:00",
    });
    const assign = (assign_to: object) =>
      ["POST /task_assignments", { task: { type: "task", id }, assign_to }] as const;
    expect(await ann.refusal(...assign({ id: "3" }))).toBe("403 task_assignee_not_allowed");
    const [his, hers] = [
      await ann.ok(...assign({ login: "BOB@example.com" })),
      await ann.ok(...assign({ id: "1" })),
    ].map((one) => `/task_assignments/${one.id}`);
    expect(await ann.refusal(`PUT ${his}`, { resolution_state: "approved" })).toBe(DENIED);
    await ann.as("bob").ok(`PUT ${his}`, { resolution_state: "approved" });
    expect([(await ann.ok(`GET ${his}`)).resolution_state, (await ann.ok(`GET /tasks/${id}`)).is_completed]).toEqual([
      "approved",
      false,
    ]);
    await ann.ok(`DELETE ${hers}`);
    expect((await ann.ok("GET /files/20/tasks")).entries).toMatchObject([{ is_completed: true }]);
    expect((await ann.ok(`GET /tasks/${id}/assignments`)).total_count).toBe(1);
    await ann.ok(`DELETE /tasks/${id}`);
  });

  test("shows in the events of those who can see it", async () => {
    const ann = await account(stage);
    await ann.ok("POST /folders", inFolder("0", { name: "Before" }));
    const { next_stream_position: now } = await ann.ok("GET /events?stream_position=now");
    await ann.as("bob").ok("PUT /files/22", { name: "Hidden.txt" });
    await ann.ok("PUT /files/20", { name: "Seen.txt" });
    await ann.ok("POST /comments", { item: { type: "file", id: "21" }, message: "Hello" });
    const types = async (query: string) =>
      (await ann.ok(`GET /events?stream_position=${now}&${query}`)).entries.map(({ event_type }: any) => event_type);
    expect(await types("")).toEqual(["ITEM_RENAME", "COMMENT_CREATE"]);
    expect(await types("stream_type=changes")).toEqual(["ITEM_RENAME"]);
    expect(await types("stream_type=admin_logs&event_type=RENAME")).toEqual(["RENAME", "RENAME"]);
    expect(await ann.as("bob").refusal("GET /events?stream_type=admin_logs")).toBe(DENIED);
    expect((await ann.ok("GET /recent_items")).entries).toMatchObject([
      { item: { id: "21" }, interaction_type: "item_comment" },
      { item: { id: "20" } },
    ]);
  });
});

test("metadata is checked against its template, patched, and queried", async () => {
  const ann = await account(stage);
  const fields = [
    { type: "float", key: "amount", displayName: "Amount" },
    { type: "enum", key: "state", displayName: "State", options: [{ key: "open" }] },
  ];
  const definition = { scope: "enterprise", displayName: "Sales deal", fields, copyInstanceOnItemCopy: true };
  expect(await ann.as("bob").refusal("POST /metadata_templates/schema", definition)).toBe(DENIED);
  const template = await ann.ok("POST /metadata_templates/schema", definition);
  const schema = "/metadata_templates/enterprise/salesDeal/schema";
  await ann.ok(`PUT ${schema}`, [{ op: "addEnumOption", fieldKey: "state", data: { key: "won" } }]);
  const on = (item: string) => `${item}/metadata/enterprise/salesDeal`;
  expect(await ann.refusal(`POST ${on("/files/20")}`, { state: "lost" })).toBe("400 schema_validation_failed");
  const instance = await ann.ok(`POST ${on("/files/20")}`, { amount: 5, state: "open" });
  await ann.ok(`POST ${on("/folders/11")}`, { amount: 50 });
  await ann.ok("POST /files/20/metadata/global/properties", { anything: "goes" });
  expect(await ann.refusal(`POST ${on("/files/20")}`, {})).toBe("409 tuple_already_exists");
  expect(await ann.refusal(`PUT ${on("/files/20")}`, [{ op: "test", path: "/amount", value: 6 }])).toBe(
    "409 failed_json_patch_application",
  );
  expect(await ann.ok(`PUT ${on("/files/20")}`, [{ op: "replace", path: "/state", value: "won" }])).toMatchObject({
    amount: 5,
    state: "won",
    $version: 1,
  });
  await ann.ok(`PUT ${on("/folders/11")}`, [{ op: "add", path: "/amount", value: 60 }]);

  const query = {
    from: `${template.scope}.salesDeal`,
    ancestor_folder_id: "0",
    order_by: [{ field_key: "amount", direction: "DESC" }],
  };
  const found = async (text: string, caller = ann) =>
    (
      await caller.ok("POST /metadata_queries/execute_read", { ...query, query: text, query_params: { n: 5 } })
    ).entries.map(({ id }: any) => id);
  expect([await found("amount >= :n"), await found("state IS NULL"), await found("", ann.as("bob"))]).toEqual([
    ["11", "20"],
    ["11"],
    [],
  ]);
  const filter = JSON.stringify([{ scope: "enterprise", templateKey: "salesDeal", filters: { amount: { gt: 10 } } }]);
  expect(await ann.names(`/search?mdfilters=${filter}`)).toEqual(["Plans"]);
  expect(
    (await ann.ok("POST /files/20/copy?fields=metadata.enterprise.salesDeal", inFolder("0"))).metadata.enterprise
      .salesDeal.amount,
  ).toBe(5);

  for (const path of ["/enterprise", "/global", `?metadata_instance_id=${instance.$id}`])
    expect((await ann.ok(`GET /metadata_templates${path}`)).entries).toHaveLength(1);
  expect(await ann.ok(`GET /metadata_templates/${template.id}`)).toEqual(await ann.ok(`GET ${schema}`));
  for (const [item, left] of [
    ["/files/20", 1],
    ["/folders/11", 0],
  ] as const) {
    expect((await ann.ok(`GET ${on(item)}`)).$template).toBe("salesDeal");
    await ann.ok(`DELETE ${on(item)}`);
    expect((await ann.ok(`GET ${item}/metadata`)).entries).toHaveLength(left);
  }
  await ann.ok(`DELETE ${schema}`);
  expect((await ann.env.rows()).box_metadata).toMatchObject([{ scope: "global" }]);
});

describe("people", () => {
  test("are managed by an admin, and gain what their groups have", async () => {
    const ann = await account(stage);
    const bob = ann.as("bob");
    expect(await bob.refusal("POST /users", { name: "Dee", login: "dee@example.com" })).toBe(DENIED);
    expect(await bob.refusal("PUT /users/2", { role: "coadmin" })).toBe(DENIED);
    const dee = await ann.ok("POST /users", { name: "Dee", login: "dee@example.com" });
    await ann.ok(`PUT /users/${dee.id}`, { job_title: "Purser" });
    expect((await bob.ok(`GET /users/${dee.id}?fields=job_title,enterprise`)).job_title).toBe("Purser");
    expect(await bob.names("/users?filter_term=cl")).toEqual(["Cat Clerk"]);
    const group = await ann.ok("POST /groups", { name: "Crew" });
    await ann.ok(`PUT /groups/${group.id}`, { description: "All hands" });
    const membership = `/group_memberships/${(await ann.ok("POST /group_memberships", { user: { id: "2" }, group })).id}`;
    await ann.ok("POST /collaborations", {
      item: { type: "folder", id: "10" },
      accessible_by: { type: "group", id: group.id },
      role: "viewer",
    });
    expect(await bob.names("/folders/0/items")).toEqual(["Work", "Private.txt"]);
    expect(await bob.refusal(`PUT ${membership}`, { role: "admin" })).toBe(DENIED);
    await ann.ok(`PUT ${membership}`, { role: "admin" });
    expect([(await bob.ok(`GET ${membership}`)).role, (await bob.ok(`GET /groups/${group.id}`)).name]).toEqual([
      "admin",
      "Crew",
    ]);
    for (const path of [
      "/groups",
      `/groups/${group.id}/memberships`,
      `/groups/${group.id}/collaborations`,
      "/users/2/memberships",
    ])
      expect((await ann.ok(`GET ${path}`)).total_count).toBe(1);
    await ann.ok(`DELETE ${membership}`);
    expect(await bob.refusal("GET /folders/10")).toBe("404 not_found");
    await ann.ok(`DELETE /groups/${group.id}`);
    expect(await ann.refusal("DELETE /users/2")).toBe("400 bad_request");
    expect((await ann.ok("PUT /users/2/folders/0", { owned_by: { id: "3" } })).item_collection.entries).toMatchObject([
      { id: "22" },
    ]);
    await ann.ok("DELETE /users/2");
    expect(await bob.refusal("GET /users/me")).toBe("401");
  });

  test("get tokens that give no more than their secret does", async () => {
    const ann = await account(stage, { as: "3" });
    const ask = (fields: Record<string, string>) =>
      [
        "POST https://api.box.com/oauth2/token",
        new URLSearchParams({ client_id: "id", client_secret: "any", ...fields }),
      ] as const;
    const whoIs = async ({ access_token }: any) => (await ann.as(access_token).ok("GET /users/me")).id;
    const client = { grant_type: "client_credentials", box_subject_type: "user" };
    expect(await whoIs(await ann.ok(...ask({ ...client, box_subject_id: "987654" })))).toBe("3");
    expect(await whoIs(await ann.ok(...ask({ grant_type: "client_credentials", client_secret: "bobs-secret" })))).toBe(
      "2",
    );
    expect(await ann.refusal(...ask({ ...client, box_subject_id: "1" }))).toBe("400 invalid_grant");
    expect(await ann.with({ "as-user": "1" }).refusal("GET /users/me")).toBe(DENIED);
    expect((await ann.as("ann").with({ "as-user": "2" }).ok("GET /users/me")).id).toBe("2");
    const first = await ann.ok(...ask({ grant_type: "authorization_code", code: "c" }));
    const refresh = ask({ grant_type: "refresh_token", refresh_token: first.refresh_token });
    const second = await ann.ok(...refresh);
    expect(await ann.refusal(...refresh)).toBe("400 invalid_grant");
    await ann.ok("POST https://api.box.com/oauth2/revoke", new URLSearchParams({ token: second.access_token }));
    const { status, headers, text } = await ann.as(second.access_token).send("GET /users/me");
    expect([status, headers.get("www-authenticate"), text]).toEqual([
      401,
      expect.stringContaining("invalid_token"),
      "",
    ]);
  });

  test("need a listed token with the right scope under strictAuth", async () => {
    const ann = await account(stage, { strictAuth: true });
    expect(await ann.as("anything").refusal("GET /users/me")).toBe("401");
    expect((await ann.as("reader").download("/files/20/content")).status).toBe(200);
    expect(await ann.as("reader").refusal("DELETE /files/20")).toBe("403");
  });
});

test("a setup's terse rows join the template's", async () => {
  const setup = {
    box: {
      box_files: [{ name: "New.txt", folder: "work/Plans/2027", text: "Kelpie" }],
      box_file_versions: [{ item: "Work/Plans/Budget.csv", text: "later", created_at: "2026-01-01" }],
      box_comments: [{ item: "Work/misfiled_crisis_notes.txt", message: "Kelpie", created_by_id: "bob@example.com" }],
      box_collaborations: [{ item: "Work", login: "bob@example.com", role: "viewer" }],
    },
  };
  const bob = (await account(stage, { setup })).as("bob");
  expect((await bob.names("/search?query=kelpie")).sort()).toEqual(["New.txt", "misfiled_crisis_notes.txt"]);
  expect([
    (await bob.download("/files/21/content")).text,
    (await bob.ok("GET /files/21/versions")).total_count,
  ]).toEqual(["later", 1]);
  await expect(
    account(stage, { setup: { box: { box_files: [{ name: "BUDGET.csv", parent_id: "11" }] } } }),
  ).rejects.toThrow(/twice/);
});

test("what Box has and the replica lacks is a gap; what Box lacks is not", async () => {
  const ann = await account(stage);
  expect(await ann.refusal("GET /webhooks")).toBe("400 not_implemented");
  expect(await ann.refusal("PUT /files/20", { disposition_at: "2030-01-01T00:00:00Z" })).toBe("400 not_implemented");
  expect(await ann.refusal("GET https://app.box.com/s/abc")).toBe("400 not_implemented");
  expect([await ann.refusal("GET /nonsense"), await ann.refusal("PATCH /files/20", {})]).toEqual([
    "404 not_found",
    "405 method_not_allowed",
  ]);
});

test("every operation has the SDK's name for its route, and has been tried above", () => {
  const { operations, described } = api.definition;
  const routes = new Map(described!.map(({ name, route }) => [name, route]));
  const strangers = operations.filter(({ name, route }) => routes.get(name) !== route).map(({ name }) => name);
  expect(
    strangers.filter((name) => !/^(downloads\.(content|shared)|representations|uploads\.preflight)/.test(name)),
  ).toEqual([]);
  expect(operations.map(({ name }) => name).filter((name) => !exercised.has(name))).toEqual(["downloads.sharedPage"]);
});
