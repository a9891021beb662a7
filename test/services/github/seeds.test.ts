import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { importFile } from "../../../src/importing/import-file.js";
import { useStage } from "../../support/stage.js";
import { Caller } from "./caller.js";
import { localGit } from "./local-git.js";

const stage = useStage();
const open = async (seed: Record<string, unknown>) => new Caller(await stage.environment({ service: "github", seed }));

test("a seed may be as terse as the manual's", async () => {
  const seed = parse(/## Seeds\n\n```yaml\n(.*?)```/s.exec(readFileSync("docs/services/github.md", "utf8"))![1]!);
  const ada = await open(seed);
  const [pull] = await ada.ok("GET /repos/tiny/app/pulls");
  expect(await ada.ok(`GET ${pull.url}`)).toMatchObject({ mergeable_state: "clean", changed_files: 1 });
  expect(await ada.accepting("raw").ok("GET /repos/tiny/app/contents/port.txt?ref=v1.0.0")).toBe("80\n");
});

test.each([
  [{ repositories: [{ full_name: "ada/app", files: { ".git/config": "" } }] }, /malformed path/],
  [{ repositories: [{ full_name: "nobody/app" }] }, /no user or organisation is called nobody/],
  [
    { repositories: [{ full_name: "ada/app", files: { a: "" } }], tags: [{ repo: "app", name: "v1", ref: "none" }] },
    /no branch, tag or commit/,
  ],
])("a faulty seed is refused with its cause: %j", async (rows, cause) => {
  await expect(open({ users: [{ login: "ada" }], ...rows })).rejects.toThrow(cause);
});

describe("importing a local repository", () => {
  function project() {
    const local = localGit("my app");
    const { folder, git } = local;
    mkdirSync(join(folder, "bin"));
    writeFileSync(join(folder, "bin/run"), "#!/bin/sh\r\n");
    chmodSync(join(folder, "bin/run"), 0o755);
    writeFileSync(join(folder, "Größe.bin"), Buffer.from([0, 255]));
    symlinkSync("bin/run", join(folder, "link"));
    git("add", ".");
    git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor`);
    git("commit", "-qm", "Start");
    git("tag", "-am", "One", "v1");
    git("tag", "of-a-file", "HEAD:link");
    git("switch", "-qc", "topic/a");
    git("commit", "-q", "--allow-empty", "-m", "Topic", "--author", "Bo <7+bo-b@users.noreply.github.com>");
    return local;
  }

  test("keeps its hashes, branches, tags and authors", async () => {
    const { folder, git } = project();
    const { written, notes } = await importFile(folder, { as: "zoe@tiny.example" });
    expect(notes).toContainEqual({ kind: "left out", what: "tags of a file or a tree", count: 1 });
    const [zoe, repo] = [await open(written), "/repos/example/my-app"];
    expect([(await zoe.ok("GET /user")).login, (await zoe.ok(`GET ${repo}`)).default_branch]).toEqual([
      "zoe-quill",
      "main",
    ]);
    expect(await zoe.each("sha", `${repo}/commits?sha=topic/a`)).toEqual(git("rev-list", "HEAD").split("\n"));
    expect(await zoe.each("author.login", `${repo}/commits?sha=topic/a`)).toEqual(["bo-b", "zoe-quill"]);
    expect((await zoe.ok(`GET ${repo}/git/ref/tags/v1`)).object.sha).toBe(git("rev-parse", "v1"));
    expect(await zoe.each("mode", `${repo}/git/trees/main?recursive=1`)).toEqual([
      "100644",
      "040000",
      "100755",
      "120000",
      "160000",
    ]);
  });

  test("gives the same from a bare copy and from a clone, which is named after its origin", async () => {
    const { folder, git } = project();
    git("clone", "-q", "--bare", ".", "../bare/my app.git");
    git("clone", "-q", "-b", "main", ".", "../clone");
    git("-C", "../clone", "remote", "set-url", "origin", "git@github.com:tiny/app.git");
    const [own, bare, clone] = await Promise.all(
      [".", "../bare/my app.git", "../clone"].map(async (path) => (await importFile(join(folder, path))).seed.rows),
    );
    expect(bare).toEqual(own);
    expect(clone!.branches!.map(({ repo, name, sha }) => [repo, name, sha])).toEqual(
      own!.branches!.map(({ name, sha }) => ["tiny/app", name, sha]),
    );
  });

  test("refuses one that is shallow, partial, empty or hashed another way", async () => {
    const { folder, git } = project();
    git("clone", "-q", "--depth", "1", `file://${folder}`, "../shallow");
    await expect(importFile(join(folder, "../shallow"))).rejects.toThrow(/shallow clone; run `git fetch --unshallow`/);
    git("config", "remote.origin.promisor", "true");
    await expect(importFile(folder)).rejects.toThrow(/partial clone/);
    await expect(importFile(localGit().folder)).rejects.toThrow(/has no commits/);
    await expect(importFile(localGit("app", "--object-format=sha256").folder)).rejects.toThrow(/only SHA-1/);
  });
});
