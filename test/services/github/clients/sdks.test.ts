import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { lacksNamespaces, runIsolated } from "../../../support/namespace.js";
import { useStage } from "../../../support/stage.js";
import { findProgram, lacks } from "../../../support/toolchains.js";

const stage = useStage();
const python = findProgram("github-python/bin/python");

async function expectJobDone(program: string, script: string) {
  const env = await stage.environment({ template: "github_default" });
  const { status, stdout, stderr } = await runIsolated(stage, env.id, [
    program,
    fileURLToPath(new URL(script, import.meta.url)),
  ]);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ listed: 11, refused: 422, additions: 1, state: "closed", assets: [7] });
  expect((await env.requests()).flatMap(({ gaps }) => gaps ?? [])).toEqual([]);
}

describe.skipIf(lacksNamespaces())("with no network but the proxy", () => {
  test("Octokit does a whole job", () => expectJobDone(process.execPath, "job.mjs"));

  test.skipIf(lacks("PyGithub", python))("PyGithub does a whole job", () => expectJobDone(python!, "job.py"));
});
