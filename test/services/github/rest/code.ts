import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import type { Stage } from "../../../support/stage.js";
import { base64, puffinway } from "../caller.js";

export function codeTests(stage: Stage) {
  test("files are read in each form, and written only over the version that was read", async () => {
    const pip = await puffinway(stage);
    const file = await pip.ok("GET ~/contents/src%2Flimits.js");
    expect(Buffer.from(file.content, "base64").toString()).toBe(
      await pip.accepting("raw").ok("GET ~/contents/src/limits.js"),
    );
    expect((await pip.send(`GET ${file.download_url}`)).text).toContain("PARTNER_BURST = 40");
    expect(await pip.each("type", "~/contents")).toEqual(["dir", "file", "file", "dir", "dir"]);
    expect((await pip.ok("GET ~/readme")).name).toBe("README.md");
    const write = { message: "Write", content: base64("é\n") };
    expect(await pip.refusal("PUT ~/contents/src/limits.js", write)).toMatch(/^422 .*"sha" wasn't supplied/s);
    expect(await pip.refusal("PUT ~/contents/src/limits.js", { ...write, sha: "0".repeat(40) })).toMatch(/^409/);
    expect(await pip.refusal("PUT ~/contents/.git/config", write)).toMatch(/^422/);
    expect((await pip.send("PUT ~/contents/src/limits.js", { ...write, sha: file.sha })).status).toBe(200);
    const { content } = await pip.ok("PUT ~/contents/docs/README.md", write);
    expect((await pip.ok("GET ~/readme/docs")).sha).toBe(content.sha);
    await pip.ok("DELETE ~/contents/docs/README.md", { message: "Remove", sha: content.sha });
    expect(await pip.refusal("GET ~/contents/docs")).toBe("404 Not Found");
    expect(Object.keys(await pip.ok("GET ~/languages"))).toEqual(["JavaScript"]);
  });

  test("the git data API makes a commit, a branch and a tag", async () => {
    const pip = await puffinway(stage);
    const main = (await pip.ok("GET ~/git/ref/heads%2Fmain")).object.sha;
    const blob = await pip.ok("POST ~/git/blobs", { content: "hello\n" });
    // What `git hash-object` gives.
    expect(await pip.ok(`GET ~/git/blobs/${blob.sha}`)).toMatchObject({
      sha: "ce013625030ba8dba906f756967f9e9ca394464a",
      size: 6,
    });
    const base_tree = (await pip.ok(`GET ~/git/commits/${main}`)).tree.sha;
    const entries = [
      { path: "bin/run", mode: "100755", type: "blob", sha: blob.sha },
      { path: "README.md", mode: "100644", type: "blob", sha: null },
    ];
    const tree = await pip.ok("POST ~/git/trees", { base_tree, tree: entries });
    expect(await pip.each("path", `~/git/trees/${tree.sha}?recursive=1`)).toContain("bin/run");
    const { sha } = await pip.ok("POST ~/git/commits", { message: "Run", tree: tree.sha, parents: [main] });
    await pip.ok("POST ~/git/refs", { ref: "refs/heads/a/b", sha });
    expect(await pip.refusal("POST ~/git/refs", { ref: "refs/heads/a", sha })).toMatch(/^422 cannot lock/);
    expect(await pip.refusal("PATCH ~/git/refs/heads/a/b", { sha: main })).toBe("422 Update is not a fast forward");
    expect(await pip.each("name", `~/commits/${sha}/branches-where-head`)).toEqual(["a/b"]);
    expect((await pip.ok("GET ~/commits/a/b")).files).toMatchObject([
      { status: "removed" },
      { filename: "bin/run", patch: "@@ -0,0 +1 @@\n+hello" },
    ]);
    await pip.ok("PATCH ~/git/refs/heads/a/b", { sha: main, force: true });
    const tag = await pip.ok("POST ~/git/tags", { tag: "v9", message: "Nine", object: sha, type: "commit" });
    await pip.ok("POST ~/git/refs", { ref: "refs/tags/v9", sha: tag.sha });
    expect((await pip.ok(`GET ~/git/tags/${tag.sha}`)).object.sha).toBe(sha);
    expect(await pip.ok("GET ~/tags")).toContainEqual(
      expect.objectContaining({ name: "v9", commit: expect.objectContaining({ sha }) }),
    );
    await pip.ok("DELETE ~/git/refs/heads/a/b");
    expect(await pip.each("ref", "~/git/matching-refs/heads/a")).toEqual([]);
  });

  test("history is listed, filtered and compared", async () => {
    const pip = await puffinway(stage);
    expect(await pip.each("author.login", "~/commits?path=src/limits.js")).toEqual(["sam-whitlock", "viktor-brandt"]);
    expect(await pip.each("commit.message", "~/commits?until=2025-12-31T00:00:00Z&author=kenji-morishita")).toEqual([
      "Add CI and code owners",
    ]);
    expect(await pip.ok("GET ~/compare/main...bulk-scans")).toMatchObject({
      status: "diverged",
      ahead_by: 1,
      behind_by: 2,
      files: { length: 2 },
    });
    expect(await pip.accepting("diff").ok("GET ~/compare/main...longer-seat-hold")).toContain(
      "+export const SEAT_HOLD_MINUTES = 15;",
    );
    expect((await pip.each("login", "~/contributors"))[0]).toBe("diego-ferreyra");
    for (const page of [
      "pull/2212.diff",
      "commit/longer-seat-hold.patch",
      "compare/main...longer-seat-hold.diff",
      "raw/longer-seat-hold/src/limits.js",
    ])
      expect(await pip.ok(`GET https://github.com/puffinway/api/${page}`)).toContain("MINUTES = 15");
  });

  test("archives hold the files", async () => {
    const pip = await puffinway(stage);
    expect(gunzipSync((await pip.download("~/tarball/v3.49.0")).bytes).toString()).toContain("noticesFor");
    expect(Object.keys(unzipSync((await pip.download("~/zipball")).bytes))).toContainEqual(
      expect.stringMatching(/\/src\/cancel.js$/),
    );
    expect((await pip.send("GET https://github.com/puffinway/api/archive/main.zip")).status).toBeLessThan(400);
  });

  test("branches are merged, renamed and brought up to date with a parent", async () => {
    const pip = await puffinway(stage);
    await pip.ok("POST ~/forks", {});
    expect((await pip.ok("POST ~/merges", { base: "main", head: "longer-seat-hold" })).parents).toHaveLength(2);
    expect((await pip.ok("GET ~/pulls/2212")).merged).toBe(true);
    expect((await pip.send("POST ~/merges", { base: "main", head: "longer-seat-hold" })).status).toBe(204);
    await pip.commit("time-zones", "src/limits.js", "Other\n");
    expect(await pip.refusal("POST ~/merges", { base: "time-zones", head: "main" })).toBe("409 Merge conflict");
    expect((await pip.ok("POST /repos/pip/api/merge-upstream", { branch: "main" })).merge_type).toBe("fast-forward");
    await pip.ok("POST ~/branches/main/rename", { new_name: "trunk" });
    expect(await pip.each("name", "~/branches?protected=true")).toEqual(["trunk"]);
    expect([(await pip.ok("GET ~/branches/trunk")).protected, (await pip.ok("GET ~/pulls/2207")).base.ref]).toEqual([
      true,
      "trunk",
    ]);
  });

  test("protection is set in whole or in part, and holds", async () => {
    const pip = await puffinway(stage);
    const rule = "~/branches/main/protection";
    const write = (path: string) => pip.send(`PUT ~/contents/${path}`, { message: "Write", content: "" });
    await pip.ok(`POST ${rule}/enforce_admins`);
    expect([(await pip.ok(`GET ${rule}/enforce_admins`)).enabled, (await write("a")).status]).toEqual([true, 409]);
    await pip.ok(`DELETE ${rule}/enforce_admins`);
    expect((await write("a")).status).toBe(201);
    await pip.ok(`PATCH ${rule}/required_status_checks`, { strict: true });
    await pip.ok(`PATCH ${rule}/required_pull_request_reviews`, { required_approving_review_count: 2 });
    expect(await pip.ok(`GET ${rule}/required_status_checks`)).toMatchObject({ strict: true, contexts: ["test"] });
    expect((await pip.ok(`GET ${rule}/required_pull_request_reviews`)).required_approving_review_count).toBe(2);
    await pip.ok(`DELETE ${rule}/required_pull_request_reviews`);
    expect((await pip.ok("GET ~/pulls/2212")).mergeable_state).toBe("behind");
    await pip.ok(`DELETE ${rule}/required_status_checks`);
    const none = { required_status_checks: null, required_pull_request_reviews: null, enforce_admins: true };
    await pip.ok(`PUT ${rule}`, {
      ...none,
      restrictions: { users: ["sam-whitlock"], teams: ["frontend"] },
      required_linear_history: true,
    });
    expect((await pip.ok(`GET ${rule}`)).restrictions.users).toMatchObject([{ login: "sam-whitlock" }]);
    expect(await pip.as("priya").refusal("PUT ~/pulls/2212/merge", {})).toBe(
      "405 Merge commits are not allowed on this repository.",
    );
    await pip.ok(`DELETE ${rule}`);
    expect(await pip.refusal(`GET ${rule}`)).toBe("404 Branch not protected");
    for (const path of ["rulesets", "rules/branches/main"]) expect(await pip.ok(`GET ~/${path}`)).toEqual([]);
  });
}
