// A task's own solution uses REST. Other ways to the same outcome must be graded alike.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { Generator } from "../../src/tasks/generator.js";
import { temporaryFolder } from "../support/process.js";
import { useStage } from "../support/stage.js";

const stage = useStage();

async function begin(family: string, level: number) {
  const testId = `task1.train.${family}.${level}.routes`;
  const task: any = new Generator().written(testId);
  const { environmentId, services } = await stage.client.initEnv({ testId });
  const { runId } = await stage.client.startRun({ envId: environmentId, testId });
  const base = new URL(services.find(({ service }) => service === "github")!.environmentUrl, stage.url).href;
  const repo = task.setup.github.repositories[0].full_name;
  const folder = temporaryFolder();
  const env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=Agent", "-c", "user.email=agent@tasks.example"];
  const git = (...args: string[]) => promisify(execFile)("git", [...identity, ...args], { cwd: folder, env });
  await git("clone", `${base}/${repo}.git`, ".");
  async function rest(method: string, path: string, body: object) {
    const reply = await fetch(`${base}/${path}`, { method, body: JSON.stringify(body) });
    expect(reply.ok, await reply.text()).toBe(true);
  }
  const writes: any[] = task.solution.calls.filter((call: any) => !call.read);
  return { task, repo, folder, git, rest, writes, grade: () => stage.client.evaluateRun(runId) };
}

const passed = { passed: true, failures: [] };

test("ready pull requests may be merged with git, and their branches deleted", async () => {
  const { task, git, writes, grade } = await begin("merge-ready-pulls", 3);
  const heads = task.setup.github.pull_requests
    .filter(({ number }: any) => writes.some(({ path }) => path.endsWith(`/${number}/merge`)))
    .map(({ head }: any) => head);
  for (const head of heads) await git("merge", "--no-edit", `origin/${head}`);
  await git("push", "origin", "main");
  await git("push", "origin", "--delete", ...heads);
  expect(await grade()).toMatchObject(passed);
});

test.each(["squash", "rebase"])("ready pull requests may be merged by %s", async (merge_method) => {
  const { rest, writes, grade } = await begin("merge-ready-pulls", 3);
  for (const { path } of writes) await rest("PUT", path, { merge_method });
  expect(await grade()).toMatchObject(passed);
});

test("reviewers may be requested one at a time", async () => {
  const { rest, writes, grade } = await begin("request-owners-reviews", 4);
  expect(writes.some(({ body }) => body.reviewers.length > 1)).toBe(true);
  for (const { path, body } of writes)
    for (const login of body.reviewers.toReversed()) await rest("POST", path, { reviewers: [login] });
  expect(await grade()).toMatchObject(passed);
});

test("a change may be carried through review in one amended commit, with replies on the way", async () => {
  const { task, repo, folder, git, rest, writes, grade } = await begin("carry-change-through-review", 4);
  const number = /pulls\/(\d+)/.exec(writes.at(-1).path)![1];
  await git("switch", "--create", "mine");
  await git("commit", "--allow-empty", "--message", "Retune");
  for (const { path, body } of task.solution.calls) {
    const file = /contents\/(.*)/.exec(path)?.[1];
    if (file && body) writeFileSync(join(folder, file), Buffer.from(body.content, "base64"));
    if (!/\/(pulls|reviews)$/.test(path)) continue;
    await git("commit", "--all", "--amend", "--no-edit");
    await git("push", "--force", "origin", "mine");
    if (body) await rest("POST", path, { ...body, head: "mine", body: writes.at(-1).body.commit_message });
    else await rest("POST", `repos/${repo}/issues/${number}/comments`, { body: "Pushed, thanks." });
  }
  await rest("PUT", writes.at(-1).path, { merge_method: "squash" });
  await git("push", "origin", "--delete", "mine");
  expect(await grade()).toMatchObject(passed);
});
