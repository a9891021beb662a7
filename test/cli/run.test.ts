import { once } from "node:events";
import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { folderWith, postUrl } from "../capture/support.js";
import { type CommandOptions, finished, lacksNamespaces, openNamespace, SOUNDSTAGE } from "../support/namespace.js";
import { useStage } from "../support/stage.js";
import { findProgram, lacks } from "../support/toolchains.js";

const node = (script: string) => ["--", process.execPath, "--input-type=module", "-e", script];
const post = (text: string) => `await fetch(${JSON.stringify(postUrl(text))});`;
const reportIn = (stderr: string) => JSON.parse(stderr.trimEnd().split("\n").at(-1)!);

const SUITE = `
id: greetings
name: Greetings
description: One task.
seed_template: slack_default
tests:
  - id: hello
    name: Say hello
    prompt: Say hello in general, then answer "done".
    assertions:
      - { diff_type: added, entity: messages, where: { message_text: hello }, expected_count: 1 }
      - { answer: { eq: done } }
`;

describe.skipIf(lacksNamespaces())("soundstage run", () => {
  const stage = useStage({ apiKey: "management-key" });
  let namespace: Awaited<ReturnType<typeof openNamespace>>;
  beforeAll(async () => void (namespace = await openNamespace(stage)));
  afterAll(() => namespace?.close());

  const run = (args: string[], options?: CommandOptions) => namespace.run([...SOUNDSTAGE, "run", ...args], options);
  const onServer = (args: string[]) =>
    namespace.start([...SOUNDSTAGE, "run", "--server", stage.url, ...args], {
      env: { SOUNDSTAGE_API_KEY: "management-key" },
    });

  describe.skipIf(lacks("curl", findProgram("curl")))("with a throwaway server", () => {
    test("prints Slack's reply, then the diff, and leaves nothing behind", async () => {
      const TMPDIR = folderWith();
      const curl = "curl -s https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=Hello".split(" ");
      const { status, stdout, stderr } = await run(["--template", "slack_default", "--", ...curl], { env: { TMPDIR } });
      expect(JSON.parse(stdout)).toMatchObject({ ok: true, message: { text: "Hello", user: "U01AGENBOT9" } });
      expect(stderr).toMatch(/\+ slack\.messages\n.*"Hello"\n.*1 added, 0 changed, 0 removed\n$/s);
      expect(status).toBe(0);
      expect(readdirSync(TMPDIR)).toEqual([]);
    });

    test("does the same for Linear", async () => {
      const query =
        'mutation { issueCreate(input: { teamId: "7ea30000-0000-4000-8000-000000000001", title: "Hello" }) { success } }';
      const curl = ["curl", "-s", "https://api.linear.app/graphql", "--json", JSON.stringify({ query })];
      const { stdout, stderr } = await run(["--template", "linear_default", "--", ...curl]);
      expect(JSON.parse(stdout)).toEqual({ data: { issueCreate: { success: true } } });
      expect(stderr).toMatch(/\+ linear\.issues\n.*"Hello"/s);
    });

    test.each([
      ["done", 0, "Passed (2 of 2 checks)"],
      ["unsure", 1, "Failed (1 of 2 checks)"],
    ])("grades a test whose answer is %s", async (answer, status, verdict) => {
      const agent = node(`${post("hello")} console.error(process.env.SOUNDSTAGE_PROMPT); console.log("${answer}")`);
      const result = await run([
        "--testsuites",
        folderWith({ "greetings.yaml": SUITE }),
        "--test",
        "greetings/hello",
        ...agent,
      ]);
      expect(result).toMatchObject({ status, stdout: `${answer}\n` });
      expect(result.stderr).toContain("Say hello in general");
      expect(result.stderr).toContain(verdict);
    });
  });

  test("passes on input and the exit status, withholds the key, and says when nothing was captured", async () => {
    const child = onServer(["--template", "slack_base", "--", "sh", "-c", 'cat; echo "$SOUNDSTAGE_API_KEY"; exit 3']);
    const { status, stdout, stderr } = await finished(child, "typed");
    expect({ status, stdout }).toEqual({ status: 3, stdout: "typed\n" });
    expect(stderr).toMatch(/No changes.*made no call.*soundstage doctor/s);
  });

  test("--as and --clock shape the environment, which is deleted afterwards", async () => {
    const flags = ["--template", "slack_default", "linear_base", "--clock", "2030-01-02T00:00:00Z", "--json"];
    const both = reportIn((await finished(onServer([...flags, ...node(post("hi"))]))).stderr);
    expect(both).toMatchObject({ exitCode: 0, requestCount: 1, result: null });
    expect(both.diff.inserts[0].created_at).toMatch(/^2030-01-02/);
    await expect(stage.client.getEnv(both.environmentId)).rejects.toMatchObject({ status: 404 });

    const other = await finished(
      onServer(["--template", "slack_default", "--as", "U02CALLUMRE", "--json", ...node(post("hi"))]),
    );
    expect(reportIn(other.stderr).diff.inserts).toMatchObject([{ user_id: "U02CALLUMRE" }]);
  });

  test("--env shows this command's changes alone, and keeps the environment", async () => {
    const environment = await stage.environment({ template: "slack_default" });
    await environment.fetch(postUrl("earlier"));
    const { stderr } = await finished(onServer(["--env", environment.id, "--json", ...node(post("later"))]));
    expect(reportIn(stderr)).toMatchObject({ requestCount: 1, diff: { inserts: [{ message_text: "later" }] } });
    expect((await environment.diff()).inserts).toHaveLength(2);
  });

  test.each([
    ["SIGTERM", [], 'process.on("SIGTERM", () => process.exit(9));', 9],
    ["SIGINT", ["--isolate"], "", 130],
  ] as const)("%s reaches the command, and the diff is still shown", async (signal, flags, handler, status) => {
    const agent = node(`${handler} ${post("before")} console.log("ready"); setInterval(() => {}, 1000);`);
    const child = onServer(["--template", "slack_default", ...flags, ...agent]);
    const result = finished(child);
    await once(child.stdout, "data");
    child.kill(signal);
    expect(await result).toMatchObject({ status, stderr: expect.stringContaining('"before"') });
  });

  test("a missing command exits as in a shell", async () => {
    const result = await finished(onServer(["--template", "slack_base", "--", "no-such-program"]));
    expect(result).toMatchObject({ status: 127, stderr: "soundstage: Cannot run no-such-program: no such command.\n" });
  });

  test.each([
    ["-- true", "exactly one of"],
    ["--template a --test b -- true", "exactly one of"],
    ["--template a --publish 3000 -- true", "needs --isolate"],
    ["--env a --as b -- true", "cannot change an existing environment"],
    ["--env a --egress deny -- true", "needs --isolate here"],
    ["--template a --allow-host https://x -- true", "is not a host to allow"],
  ])("%s is a usage error", async (args, message) => {
    expect(await run(args.split(" "))).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
