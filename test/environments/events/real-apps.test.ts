import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { finished, inNamespace, lacksNamespaces, openNamespace, SOUNDSTAGE } from "../../support/namespace.js";
import { temporaryFolder } from "../../support/process.js";
import { until } from "./support.js";

const CLOCK = "2026-03-16T09:00:00Z";
const run = (...flags: string[]) => [...SOUNDSTAGE, "run", "--json", "--clock", CLOCK, ...flags];
const app = (name: string) => ["--", process.execPath, fileURLToPath(new URL(`apps/${name}.mjs`, import.meta.url))];
const reportIn = (stderr: string) => JSON.parse(stderr.trimEnd().split("\n").at(-1)!);

function fileWith(text: string) {
  const path = join(temporaryFolder(), "list.yaml");
  writeFileSync(path, text);
  return path;
}

const MENTION = `
- as: U02INGRIDHA
  path: chat.postMessage
  body: { channel: C01GENERAL99, text: "<@U01AGENBOT9> are you there?" }
`;

describe.skipIf(lacksNamespaces())("under soundstage run", () => {
  const socketMode = { SLACK_APP_TOKEN: "xapp-1-any" };
  const http = ["--events-url", "http://localhost:3000/slack/events"];

  test.each([
    ["Socket Mode", [], socketMode],
    ["HTTP mode", http, {}],
    ["Socket Mode, isolated", ["--isolate"], socketMode],
    ["HTTP mode, isolated", [...http, "--isolate", "--publish", "3000"], {}],
  ])("a Bolt app answers a mention in %s", async (_, flags, env) => {
    const command = run("--template", "slack_default", "--script", fileWith(MENTION), ...flags, ...app("bolt"));
    const { status, stderr } = await inNamespace(command, { env: { SLACK_BOT_TOKEN: "xoxb-any", ...env } });
    expect(status, stderr).toBe(0);
    const [mention, answer] = reportIn(stderr).diff.inserts;
    expect(mention).toMatchObject({ user_id: "U02INGRIDHA", __script__: true });
    expect(answer).toMatchObject({ message_text: "Hello, <@U02INGRIDHA>", parent_id: mention.message_id });
  });

  test("Linear's verifier accepts a delivery", async () => {
    const command = run(
      "--template",
      "linear_default",
      "--events-url",
      "linear=http://localhost:3000",
      ...app("linear"),
    );
    const { status, stdout, stderr } = await inNamespace(command);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ action: "create", data: { title: "Signed and sealed" } });
  });

  test("the agent's own webhook goes only where egress allows, and follows no redirect", async () => {
    const namespace = await openNamespace();
    onTestFinished(namespace.close);
    const child = namespace.start(
      run("--template", "linear_default", "--allow-host", "localhost:4001", ...app("own-webhooks")),
    );
    const ending = finished(child);
    let seen = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (seen += text));
    const signs = [/4001\/hook/, /it answered 307/, /localhost:4002 is not a public address.*Giving up/];
    await until(() => child.exitCode !== null || signs.every((sign) => sign.test(seen)));
    child.kill();
    expect((await ending).stdout.trim().split("\n").sort(), seen).toEqual(["4001/hook", "4001/moved"]);
  });

  test("--faults takes a file, and a bad one is named by its line", async () => {
    const script = "console.log((await fetch('https://slack.com/api/auth.test')).status)";
    const withFaults = (text: string) =>
      inNamespace([
        ...run("--template", "slack_default", "--faults", fileWith(text)),
        ...["--", process.execPath, "--input-type=module", "-e", script],
      ]);
    expect((await withFaults("- { type: rate_limit, nth: 1 }")).stdout).toBe("429\n");
    expect((await withFaults("- type: drop\n  nth: 0")).stderr).toContain("list.yaml:2: [0].nth");
  });
});
