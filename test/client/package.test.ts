import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { Soundstage as Client } from "../../src/client/soundstage.js";
import { act, Soundstage, startServer, waitFor } from "../../src/index.js";
import { inNamespace, lacksNamespaces } from "../support/namespace.js";
import { useStage } from "../support/stage.js";
import { folderWith } from "./support.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const stage = useStage();
const node = (code: string, ...flags: string[]) =>
  execFileSync(process.execPath, [...flags, "--input-type=module", "-e", code], { cwd: root, encoding: "utf8" });

test("the package exports just what is public", () => {
  const paths = ["", "/langchain", "/openai-agents", "/vercel-ai"].map((path) => `"soundstage${path}"`);
  const printed = node(`for (const name of [${paths}]) console.log(Object.keys(await import(name)).join(" "))`);
  expect(printed.trim().split("\n")).toEqual([
    "AgentDiff BashExecutorProxy Episode PythonExecutorProxy SandboxError Soundstage SoundstageError " +
      "TypeScriptExecutorProxy UngradedError act containerSandbox executeMarkdown extractCodeBlocks formatResult " +
      "localSandbox restrictedSandbox startBot startServer terminalApproval waitFor",
    "createLangChainTool",
    "createOpenAIAgentsTool",
    "createVercelAITool",
  ]);
});

test("importing it loads neither the server nor a framework", () => {
  const folder = folderWith({
    "hooks.mjs": `import { appendFileSync } from "node:fs";
      export const resolve = (name, context, next) => (appendFileSync(new URL("log", import.meta.url), name + "\\n"), next(name, context));`,
  });
  node(`(await import("node:module")).register("file://${folder}/hooks.mjs"); await import("soundstage")`);
  const packages = readFileSync(`${folder}/log`, "utf8").match(/^(?!node:)[@\w].*/gm);
  expect([...new Set(packages)].sort()).toEqual(["marked", "soundstage", "yaml"]);
});

test("the client has a method for every route of the management API", async () => {
  const { paths } = JSON.parse(await stage.client.transport.text("GET", "/openapi.json"));
  const client = new Soundstage();
  const called: string[] = [];
  client.transport.send = async (path, init) => {
    called.push(`${init?.method} ${path.split("?")[0]}`);
    return { status: 418, headers: new Headers(), text: "" };
  };
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Client.prototype))) {
    if (value && !["constructor", "disposable"].includes(name)) await value.call(client, "x", "x").catch(() => {});
  }
  for (const helper of [act, waitFor]) await helper(client, "x", {} as any).catch(() => {});
  const routes = Object.entries<object>(paths)
    .filter(([path]) => path.startsWith("/api/platform/"))
    .flatMap(([path, methods]) => Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`));
  // These are other names for evaluateRun and for DELETE /env/{id}.
  const aliases = /\/(endRun|deleteEnv)$/;
  expect(routes.length).toBeGreaterThan(30);
  expect(routes.filter((route) => !aliases.test(route) && !called.includes(route.replace(/\{\w+\}/g, "x")))).toEqual(
    [],
  );
});

test("an in-process server comes with a client, and environments clean up after themselves", async () => {
  const server = await startServer({ apiKey: "a-key-for-this-test", store: "pglite" });
  try {
    const env = await server.client.initEnv({ templateName: "slack_default" });
    expect(await server.client.listEnvs()).toHaveLength(1);
    await env[Symbol.asyncDispose]();
    await env[Symbol.asyncDispose]();
    expect(await server.client.listEnvs()).toEqual([]);
    await expect(new Soundstage({ baseUrl: server.url }).listEnvs()).rejects.toMatchObject({ status: 401 });
  } finally {
    await server.close();
  }
  await expect(server.client.ready()).rejects.toThrow("Cannot reach Soundstage");
});

describe.skipIf(lacksNamespaces())("the example", () => {
  test.each([
    ["quickstart.mjs", /added to messages: Hello from an agent\npassed: true\n$/],
    ["evaluation-loop.mjs", /^post-message: passed\ncreate-channel: failed\n.*Mean reward: 0\.\d+\n$/s],
  ])("%s runs", async (name, printed) => {
    const env = { SOUNDSTAGE_BASE_URL: stage.url };
    const result = await inNamespace([process.execPath, `examples/${name}`], { stage, cwd: root, env });
    expect(result).toMatchObject({ status: 0, stderr: "", stdout: expect.stringMatching(printed) });
  });
});
