import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLOCK, GENERAL } from "../support/company.js";
import { inNamespace, lacksNamespaces, SOUNDSTAGE } from "../support/namespace.js";
import { soundstage, temporaryFolder } from "../support/process.js";
import { useStage } from "../support/stage.js";
import { findProgram, lacks } from "../support/toolchains.js";

const stage = useStage();
const cli = (...args: string[]) => soundstage(args, { SOUNDSTAGE_BASE_URL: stage.url });
const output = async (...args: string[]) => {
  const { status, stdout, stderr } = await cli(...args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
};

test("create, list, diff, save a log, replay, reset and delete", async () => {
  const env = stage.adopt(
    JSON.parse(await output("env", "create", "--template", "slack_default", "--clock", CLOCK, "--json")),
  );
  await env.slack("chat.postMessage", { channel: GENERAL, text: "red \x1b[31m \x9b alert" });
  await env.slack("conversations.setTopic", { channel: GENERAL, topic: "New" });
  expect(await output("env", "list")).toMatch(new RegExp(`${env.id} +slack_default +2`));

  const diff = await output("env", "diff", env.id);
  expect(diff).toContain("+ slack.messages");
  expect(diff).toContain(String.raw`message_text  "red \u001b[31m \u009b alert"`);
  expect(diff).toMatch(/~ slack.channels "C01GENERAL99"\n +topic_text +".*" -> "New"\n1 added, 1 changed, 0 removed/);

  const file = join(temporaryFolder(), "log.json");
  writeFileSync(file, await output("env", "requests", env.id, "--json"));
  expect(readFileSync(file, "utf8")).not.toContain(new URL(env.proxyUrl).password);
  expect(await output("env", "replay", file)).toBe("Identical over 2 requests.\n");
  writeFileSync(file, readFileSync(file, "utf8").replace("topic=New", "topic=Old"));
  expect(await cli("env", "replay", file)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Request 2 differs"),
  });

  await output("env", "reset", env.id);
  expect(await output("env", "diff", env.id)).toBe("No changes.\n");
  await output("env", "delete", env.id);
  expect(await cli("env", "diff", env.id)).toMatchObject({ status: 1, stderr: expect.stringContaining("was deleted") });
});

test.skipIf(lacksNamespaces() || lacks("curl", findProgram("curl")))("the export lines capture a shell", async () => {
  const script = `eval "$("$@" env create --template slack_default --export)" &&
    curl -sS https://slack.com/api/chat.postMessage -d channel=${GENERAL} -d text=Exported &&
    "$@" env diff "$SOUNDSTAGE_ENVIRONMENT_ID"`;
  const env = { SOUNDSTAGE_BASE_URL: stage.url, TMPDIR: temporaryFolder() };
  const { stdout, stderr } = await inNamespace(["sh", "-c", script, "sh", ...SOUNDSTAGE], { stage, env });
  expect(stderr).toBe("");
  expect(stdout).toContain('message_text  "Exported"');
});

test("a template is exported, imported under another name, and listed", async () => {
  const file = join(temporaryFolder(), "copy.json");
  await output("template", "export", "linear_default", "--out", file);
  expect(await output("template", "import", file)).toMatch(/^Imported copy: .*\d+ issues/);
  expect(await output("template", "list")).toMatch(/^copy +linear/m);
  const [copy, original] = await Promise.all(["copy", "linear_default"].map((name) => stage.client.getTemplate(name)));
  expect(copy!.fingerprint).toBe(original!.fingerprint);
});

test.each([[[]], [["nonsense"]], [["env", "create"]], [["env", "diff"]], [["serve", "--port", "http"]]])(
  "%j is a usage error",
  async (args) => expect((await cli(...args)).status).toBe(2),
);

test("every command has help", async () => {
  const names = [...(await output("--help")).matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name!);
  expect(names).toEqual(expect.arrayContaining(["serve", "run", "eval", "check", "env", "template", "mcp", "doctor"]));
  for (const name of names.filter((name) => name !== "help"))
    expect(await output(name, "--help")).toContain(`soundstage ${name}`);
});
