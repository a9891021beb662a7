// Git over HTTPS, with the real program.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { writePack } from "../../../src/services/github/git/pack.js";
import { lacksNamespaces } from "../../support/namespace.js";
import { useStage } from "../../support/stage.js";
import { Caller, puffinway } from "./caller.js";
import { localGit } from "./local-git.js";
import { playSteps } from "./shell.js";

const stage = useStage();
const REMOTE = "https://github.com/puffinway/api.git";
const raiseCap = `git clone -q ${REMOTE} && cd api && git switch -qc cap && sed -i 's/= 9/= 24/' src/limits.js && git commit -qam Cap && git push -q origin cap`;

describe.skipIf(lacksNamespaces())("the git program", () => {
  test("clones, fetches and pushes, shallow or whole", async () => {
    const pip = await puffinway(stage);
    const made = await pip.commit("by-api", "a.txt", "A\n");
    await playSteps(stage, pip.env, [
      [`git clone -q --depth 1 ${REMOTE} shallow && cd shallow && git rev-list --count HEAD`, /^1$/m],
      "echo B >b.txt && git add . && git commit -qm B && git push -q origin HEAD:from-shallow",
      ["git fetch -q --deepen 2 && git rev-list --count origin/main", /^3$/m],
      ["git fetch -q --unshallow && git rev-list --count origin/main && git fsck --strict", /^5$/m],
      [
        `cd && git clone -q ${REMOTE} && cd api && git rev-parse origin/by-api && git show origin/from-shallow:b.txt`,
        new RegExp(`^${made}\nB\n$`),
      ],
      ["git fetch -q origin pull/2203/head && git log -1 --format=%s FETCH_HEAD", /notice to a route/],
      [
        "GIT_TRACE_CURL=1 git ls-remote origin 2>&1 | grep -o 'Recv header: HTTP/[0-9.]*' | sort -u",
        /^Recv header: HTTP\/1.1\n$/,
      ],
      // More than git's buffer, so that it is sent in chunks; and then as a delta.
      "git switch -qc large && head -c 1500000 /dev/urandom >large && git add . && git commit -qm Large && git push -q origin large",
      "echo more >>large && git commit -qam More && git tag -am Nine v9 && git push -q origin large v9",
      "git commit -q --amend -m Other && ! git push -q origin large && git push -qf origin large && git push -q origin :by-api",
      [
        `cd && git clone -q --mirror ${REMOTE} && cd api.git && git fsck --strict && git cat-file -t v9 && git cat-file -s large:large`,
        /tag\n1500005/,
      ],
    ]);
    expect(await pip.each("name", "~/branches")).not.toContain("by-api");
  });

  test("is refused what its user may not do", async () => {
    const { env } = await puffinway(stage);
    const as = (token: string) => `git -c http.extraHeader='Authorization: token ${token}'`;
    await playSteps(stage, env, [
      [`! ${as("nell")} clone ${REMOTE}`, /Repository not found/],
      `git clone -q ${REMOTE} && cd api && git commit -q --allow-empty -m Empty`,
      [`! ${as("sam")} push`, /GH006[^]*through a pull request/],
      ["! git push -f origin HEAD~2:main", /Cannot force-push/],
      ["! git push origin HEAD:refs/pull/2207/head", /hidden ref/],
      [`! ${as("sam")} push --atomic origin HEAD:main HEAD:other`, /atomic push failed/],
      [`! ${as("nell")} push https://github.com/puffinway/web.git HEAD:other`, /denied to nell-harker/],
    ]);
    expect(await env.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
  });

  test("makes a push that is graded by its files, carried by a fork, replayed exactly and undone by a reset", async () => {
    const pip = await puffinway(stage);
    const { env } = pip;
    const { runId } = await stage.client.startRun(env.id);
    await playSteps(stage, env, [raiseCap]);
    await pip.ok("POST ~/pulls", { title: "Cap", head: "cap", base: "main" });
    const grade = async (text: string) => {
      const assertions = [
        {
          id: "pull",
          diff_type: "added",
          entity: "pull_requests",
          where: { changed_paths: { same_items: ["src/limits.js"] } },
          expected_count: 1,
        },
        {
          diff_type: "changed",
          entity: "files",
          where: { branch: { ref: "pull.head" }, path: "src/limits.js" },
          expected_changes: { text: { contains: text } },
        },
      ];
      const expectedOutput = {
        rigorous: true,
        assertions,
        allow: [{ diff_type: "added", entity: "branches", max: 1 }],
      };
      return (await stage.client.evaluateRun({ runId, expectedOutput })).status;
    };
    expect([await grade("MAX_PASSENGERS = 24"), await grade("MAX_PASSENGERS = 20")]).toEqual(["passed", "failed"]);

    const read = (caller: Caller) => caller.accepting("raw").send("GET ~/contents/src/limits.js?ref=cap");
    const fork = new Caller(stage.adopt((await stage.client.forkEnv(env.id))[0]!));
    const log = { environment: await stage.client.getEnv(env.id), requests: await env.requests() };
    expect(await stage.client.replay(log)).toMatchObject({ identical: true });
    await stage.client.resetEnv(env.id);
    expect([(await read(pip)).status, (await read(fork)).text]).toEqual([404, expect.stringContaining("= 24")]);
  });
});

test("a corrupt, oversized or cut-off push is refused and changes nothing", async () => {
  const pip = await puffinway(stage);
  const { folder, git, run } = localGit();
  writeFileSync(join(folder, "a.txt"), "A\n");
  git("add", ".");
  git("commit", "-qm", "A");
  const sha = git("rev-parse", "HEAD");
  const pack = run(["pack-objects", "--revs", "--stdout"], "HEAD\n").stdout;
  const push = async (bytes: Buffer) => {
    const command = `${"0".repeat(40)} ${sha} refs/heads/new\0report-status`;
    const body = Buffer.concat([
      Buffer.from(`${(command.length + 4).toString(16).padStart(4, "0")}${command}0000`),
      bytes,
    ]);
    return (await pip.send(`POST ${REMOTE}/git-receive-pack`, body)).text;
  };
  const flipped = Buffer.from(pack);
  flipped[40]! ^= 1;
  // A blob that says that it has 64 MB, and one that has more than it says.
  const [huge, lying] = [[0xb0, 0x80, 0x80, 0x80, 0x02], [0x31]].map((head) =>
    writePack([Buffer.concat([Buffer.from(head), deflateSync(Buffer.alloc(1 << 20))])]),
  );
  const commitAlone = run(["pack-objects", "--stdout"], `${sha}\n`).stdout;
  for (const bad of [pack.subarray(0, -25), pack.subarray(0, 8), Buffer.alloc(0), flipped, huge!, lying!, commitAlone])
    expect(await push(bad)).toContain("ng refs/heads/new unpacker error");
  expect(await pip.env.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
  expect(await push(pack)).toContain("ok refs/heads/new");
});
