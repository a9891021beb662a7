// Third parties' programs, unmodified, in networks from which nothing else can be reached.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { inNamespace, lacksNamespaces, SOUNDSTAGE } from "../../support/namespace.js";
import { soundstage, temporaryFolder } from "../../support/process.js";
import { useStage } from "../../support/stage.js";
import { findProgram, lacks, TOOLS } from "../../support/toolchains.js";

const stage = useStage();
const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const reportIn = (stderr: string) => JSON.parse(stderr.trimEnd().split("\n").at(-1)!);
const lacksTool = (path: string) => lacks(path, existsSync(join(TOOLS, path)));

/** With no `--isolate`, so a client that leaked would fail. */
async function run(template: string, command: string[], env = {}) {
  const flags = ["--json", "--server", stage.url, "--template", template];
  const { status, stdout, stderr } = await inNamespace([...SOUNDSTAGE, "run", ...flags, "--", ...command], {
    stage,
    env,
  });
  expect(status, stdout + stderr).toBe(0);
  const { diff, gaps } = reportIn(stderr);
  expect(gaps).toEqual([]);
  return { stdout, inserts: diff.inserts };
}
const having = (...rows: object[]) => expect.arrayContaining(rows.map((row) => expect.objectContaining(row)));

describe.skipIf(lacksNamespaces())("under run", () => {
  test.skipIf(lacksTool("chat-sdk")).each(["slack", "linear"])(
    "the Chat SDK serves a person in %s",
    async (service) => {
      const suite = parse(readFileSync(here("chat.yaml"), "utf8"));
      const tests = suite.tests.filter(({ id }) => id === service);
      const { id } = await stage.client.createTestSuite({ ...suite, name: service, tests });
      const testId = (await stage.client.getTestSuite(id)).tests[0]!.id;
      const folder = temporaryFolder();
      symlinkSync(join(TOOLS, "chat-sdk/node_modules"), join(folder, "node_modules"));
      copyFileSync(here("chat.mjs"), join(folder, "chat.mjs"));
      const flags = ["--server", stage.url, "--test", testId, "--until-passed", "--timeout", "40", "--isolate"];
      const { stdout, stderr } = await soundstage(
        [
          "run",
          "--json",
          ...flags,
          "--events-url",
          "http://localhost:{port}/",
          "--",
          process.execPath,
          join(folder, "chat.mjs"),
          service,
        ],
        {
          SLACK_BOT_TOKEN: "xoxb-any",
          LINEAR_CLIENT_CREDENTIALS_CLIENT_ID: "id",
          LINEAR_CLIENT_CREDENTIALS_CLIENT_SECRET: "secret",
        },
      );
      expect(reportIn(stderr), stdout + stderr).toMatchObject({ result: { passed: true, gaps: [] }, refusedSteps: [] });
    },
  );

  test.skipIf(lacksTool("slack-go"))(
    "slack-go posts an attachment and uploads a file",
    { timeout: 240_000 },
    async () => {
      const folder = temporaryFolder();
      for (const name of ["go.mod", "go.sum"]) copyFileSync(join(TOOLS, "slack-go", name), join(folder, name));
      copyFileSync(here("main.go"), join(folder, "main.go"));
      execFileSync("go", ["build", "-o", "client"], { cwd: folder, env: { ...process.env, GOPROXY: "off" } });
      const { inserts } = await run("slack_default", [join(folder, "client")]);
      expect(inserts).toEqual(having({ attachments: having({ text: "Build passed" }) }, { name: "log.txt", size: 9 }));
    },
  );

  test.skipIf(lacksTool("bolt-python"))("linear-api reads an issue and files another", async () => {
    const code = `from linear_api import LinearClient, LinearIssueInput
client = LinearClient(api_key="lin_api_any")
issue = client.issues.get("ENG-2")
client.issues.create(LinearIssueInput(title="Follow up", teamName=issue.team.name))`;
    const { inserts } = await run("linear_default", [findProgram("bolt-python/bin/python")!, "-c", code]);
    expect(inserts).toEqual(having({ title: "Follow up" }));
  });

  test.skipIf(lacksTool("slack-mcp-server"))("slack-mcp-server posts a message", async () => {
    const server = join(TOOLS, "slack-mcp-server/node_modules/slack-mcp-server/bin/index.js");
    const env = {
      SLACK_MCP_XOXP_TOKEN: "xoxp-any",
      SLACK_MCP_ADD_MESSAGE_TOOL: "true",
      XDG_CACHE_HOME: temporaryFolder(),
    };
    const { stdout, inserts } = await run("slack_default", [process.execPath, here("mcp-client.mjs"), server], env);
    expect(stdout).toContain("From MCP");
    expect(inserts).toEqual(having({ message_text: "From MCP" }));
  });

  test.skipIf(lacksTool("bun"))("doctor tells Bun's fetch from its node:https, which leaks", async () => {
    const PATH = `${join(TOOLS, "bun/node_modules/@oven/bun-linux-x64/bin")}:${process.env.PATH}`;
    const { stdout } = await inNamespace([...SOUNDSTAGE, "doctor", "--json", "bun"], { env: { PATH } });
    expect(JSON.parse(stdout).clients).toMatchObject([
      { client: "Bun fetch", proxyVariable: true, run: true },
      { client: "Bun https", proxyVariable: false, run: false, isolate: true },
    ]);
  });
});
