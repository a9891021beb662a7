import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { inNamespace, lacksNamespaces, SOUNDSTAGE } from "../../support/namespace.js";
import { soundstage, temporaryFolder } from "../../support/process.js";
import { useStage } from "../../support/stage.js";
import { findProgram, lacks } from "../../support/toolchains.js";

const stage = useStage();
const inApps = (name: string) => fileURLToPath(new URL(`apps/${name}`, import.meta.url));
const python = findProgram("bolt-python/bin/python");
const APPS = { JavaScript: [process.execPath, inApps("expenses.mjs")], Python: [python!, inApps("expenses.py")] };
const env = { SLACK_BOT_TOKEN: "xoxb-any" };
const bySocket = { env: { ...env, SLACK_APP_TOKEN: "xapp-any" }, stage };
// The server must reach the app, so the app's own network is the one that keeps it in.
const BY_HTTP = ["--isolate", "--events-url", "http://localhost:{port}/slack/events"];
const reportIn = (stderr: string) => JSON.parse(stderr.trimEnd().split("\n").at(-1)!);

describe.skipIf(lacksNamespaces() || lacks("Bolt for Python", python))("a Bolt app", () => {
  let testId: string;
  beforeAll(async () => {
    const { id } = await stage.client.createTestSuite(parse(readFileSync(inApps("expenses.yaml"), "utf8")));
    testId = (await stage.client.getTestSuite(id)).tests[0]!.id;
  });
  const run = (...flags: string[]) => [
    "run",
    "--json",
    "--server",
    stage.url,
    "--test",
    testId,
    "--until-passed",
    ...flags,
  ];

  test.each(Object.entries(APPS))("in %s passes its test over Socket Mode", async (_, app) => {
    const { status, stderr } = await inNamespace([...SOUNDSTAGE, ...run("--timeout", "60", "--", ...app)], bySocket);
    expect(reportIn(stderr), stderr).toMatchObject({
      result: { failures: [], passed: true },
      endedBy: "condition",
      refusedSteps: [],
      leniencies: [],
    });
    expect(status).toBe(0);
  });

  test.each(Object.entries(APPS))("in %s passes its test over HTTP", async (_, app) => {
    const { stderr } = await soundstage(run("--timeout", "60", ...BY_HTTP, "--", ...app), env);
    expect(reportIn(stderr), stderr).toMatchObject({ result: { failures: [], passed: true }, endedBy: "condition" });
  });

  test("is ended by eval once it has passed", async () => {
    const out = join(temporaryFolder(), "out");
    const flags = [
      "--server",
      stage.url,
      "--out",
      out,
      "--until-passed",
      "--timeout",
      "60",
      "--threshold",
      "100%",
      ...BY_HTTP,
    ];
    const { status, stdout, stderr } = await soundstage(
      ["eval", inApps("expenses.yaml"), ...flags, "--json", "--", ...APPS.JavaScript],
      env,
    );
    expect(status, stdout + stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ timedOut: 0 });
  });

  test("is started, used and quoted by the SDK", async () => {
    const { stdout, stderr } = await inNamespace([process.execPath, inApps("with-sdk.mjs")], {
      stage,
      env: { SOUNDSTAGE_BASE_URL: stage.url },
    });
    expect(JSON.parse(stdout || "{}"), stderr).toEqual({
      unstarted: expect.stringMatching(/did not open a socket.*status 1.*signingSecret/s),
      home: "Nothing to approve",
      unheard: expect.stringContaining("failed at command: operation_timeout"),
      missed: expect.stringMatching(/reactions\.add.*views\.publish/s),
    });
  });
});

test.skipIf(lacksNamespaces())("run --server shows a refused step, and what happened in place of --until", async () => {
  const [script, until] = ["script.json", "until.json"].map((name) => join(temporaryFolder(), name)) as [
    string,
    string,
  ];
  writeFileSync(script, JSON.stringify([{ as: "U02INGRIDHA", action: "click", with: { label: "Approve" } }]));
  writeFileSync(until, JSON.stringify([{ entity: "messages" }]));
  const flags = [
    "--server",
    stage.url,
    "--template",
    "slack_default",
    "--script",
    script,
    "--until",
    until,
    "--timeout",
    "0.2",
  ];
  const { status, stderr } = await inNamespace([...SOUNDSTAGE, "run", ...flags, "--", "sleep", "100"], { stage });
  expect(stderr).toMatch(/click was refused: not_found.*no button.*ran out of time.*--until did not come to hold/s);
  expect(status).toBe(124);
});
