import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { lacksNamespaces, runIsolated } from "../../../support/namespace.js";
import { useStage } from "../../../support/stage.js";
import { findProgram, lacks } from "../../../support/toolchains.js";

const stage = useStage();
const python = findProgram("jira-python/bin/python");

/** Each client searches, files an epic with a story, and schedules, starts, comments on and attaches to the story. */
async function expectJobDone(program: string, script: string, readBack = "A or B") {
  const env = await stage.environment({ template: "jira_default" });
  const { status, stdout, stderr } = await runIsolated(stage, env.id, [
    program,
    fileURLToPath(new URL(script, import.meta.url)),
  ]);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual(["OPS-11", readBack]);
  const { inserts } = await env.diff();
  const added = (table: string) => inserts.filter((row) => row.__table__ === table);
  expect(added("issues")).toMatchObject([
    { key: "IT-33", type: "Epic", summary: "New phones" },
    {
      summary: "Choose a model",
      description: "Under 300 pounds",
      parent_key: "IT-33",
      sprint_id: "12",
      status: "In Progress",
    },
  ]);
  expect([...added("comments"), ...added("attachments")]).toMatchObject([
    { body: "Started" },
    { filename: "models.txt", text: "A or B" },
  ]);
  expect((await env.requests()).flatMap(({ gaps }) => gaps)).toEqual([]);
}

describe.skipIf(lacksNamespaces())("with no network but the proxy", () => {
  test("jira.js does a whole job", () => expectJobDone(process.execPath, "job.mjs"));

  test.skipIf(lacks("Jira's Python clients", python)).each([
    ["jira", "python_jira.py", "A or B"],
    ["atlassian-python-api", "atlassian_api.py", "A or B"],
    ["mcp-atlassian", "mcp_job.py", "models.txt"],
  ])("%s does a whole job", (_, script, readBack) => expectJobDone(python!, script, readBack));
});
