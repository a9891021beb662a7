import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { describe, expect, test } from "vitest";
import { describeCapture } from "../../src/capture/describe.js";
import type { IsolationOptions } from "../../src/capture/isolation/plan.js";
import { answerQuery } from "../../src/capture/isolation/resolver.js";
import { launch } from "../../src/capture/launch.js";
import { loadAuthority } from "../../src/proxy/authority.js";
import { systemNetwork } from "../../src/net/network.js";
import { listen, recordingLogger, testProxy } from "../proxy/harness.js";
import { finished, inNamespace, lacksNamespaces, SOUNDSTAGE } from "../support/namespace.js";
import { useStage } from "../support/stage.js";
import { findProgram, lacks } from "../support/toolchains.js";
import { clientScript, probeCommand, written } from "./support.js";
import { services } from "../../src/services/registry.js";

const node = (script: string) => [process.execPath, "--input-type=module", "-e", script];

/** Prints what each `host:port` says first, or the error's code. */
const DIAL = `
  import net from "node:net";
  import tls from "node:tls";
  const dial = (host, port, secure) => new Promise((done) => (secure ? tls : net)
    .connect({ host, port, servername: secure && host, rejectUnauthorized: false })
    .on("data", (data) => done(String(data))).on("error", (error) => done(error.code)).on("close", () => done("closed")));`;

describe.skipIf(lacksNamespaces())("as an ordinary user", () => {
  const stage = useStage();

  async function run(command: string[], { cwd = ".", flags = [] as string[] } = {}) {
    const environment = await stage.environment({ template: "slack_default" });
    const args = ["run", "--server", stage.url, "--env", environment.id, "--isolate", ...flags, "--", ...command];
    return { ...(await inNamespace([...SOUNDSTAGE, ...args], { stage, cwd })), written: await written(environment) };
  }

  const python = findProgram("capture-python313/bin/python");
  test.skipIf(lacks("Python 3.13", python))("http.client is captured with no help from sitecustomize", async () => {
    const result = await run([python!, "-I", clientScript("post.py"), "http.client", "hello"]);
    expect(result).toMatchObject({ status: 0, written: ["hello"] });
  });

  for (const [name, program] of [
    ["Go own Transport", "go"],
    ["PHP file_get_contents", "php"],
  ] as const) {
    test.skipIf(lacks(program, findProgram(program)))(`${name} is captured`, async () => {
      const { command, cwd } = probeCommand(name, "hello");
      expect(await run(command, { cwd })).toMatchObject({ status: 0, written: ["hello"] });
    });
  }

  test.skipIf(lacks("curl", findProgram("curl")))("a command that drops its variables is captured", async () => {
    const { command } = probeCommand("curl", "hello");
    expect(await run(["env", "-i", ...command])).toMatchObject({ status: 0, written: ["hello"] });
  });

  test("the command has no privileges, and cannot reach the management API", async () => {
    const port = new URL(stage.url).port;
    const script = `${DIAL} import fs from "node:fs";
      console.log(process.getuid() > 0, /CapEff:\\s0+\\n/.test(fs.readFileSync("/proc/self/status", "utf8")));
      console.log(await dial("127.0.0.1", ${port}), await dial("model.example", 443));`;
    const { stdout, stderr } = await run(node(script));
    expect(stdout).toBe("true true\nECONNREFUSED ENOTFOUND\n");
    expect(stderr).toContain("Blocked: model.example");
    expect((await run(["true"], { flags: ["--allow-host", `localhost:${port}`] })).stderr).toContain("management API");
  });

  test("where the kernel forbids it, the command is not run", async () => {
    // The limit is that of a user namespace made for this test.
    const script = 'echo 0 >/proc/sys/user/max_user_namespaces && exec "$@"';
    const args = ["run", "--server", stage.url, "--template", "slack_base", "--isolate", "--", "echo", "ran"];
    const result = await inNamespace(["unshare", "--map-root-user", "sh", "-c", script, "sh", ...SOUNDSTAGE, ...args], {
      stage,
    });
    expect(result).toMatchObject({ status: 1, stdout: "" });
    expect(result.stderr).toMatch(/^soundstage: --isolate could not make a private network .*sysctl.*\n$/);
  });
});

describe.skipIf(lacksNamespaces())("the ways in and out", () => {
  /** Every host outside is played by a server of the test's own. */
  async function start(script: string, isolate: IsolationOptions) {
    const authority = await loadAuthority({ domains: ["example"], logger: recordingLogger().logger });
    const secure = await listen(createTlsServer(authority.leaf("model.example"), (socket) => socket.end("model")));
    const plain = await listen(createServer((socket) => socket.end("plain")));
    const network = {
      resolve: async () => ["93.184.216.34"],
      dial: (_: unknown, port: number) => systemNetwork.dial(["127.0.0.1"], port === 443 ? secure : plain),
    };
    const proxy = await testProxy({ egress: { network } });
    const document = describeCapture({
      proxyUrl: `http://agent:key-a@127.0.0.1:${proxy.port}`,
      certificate: proxy.ca,
      services,
      held: [],
      seedTokens: [],
    });
    const options = { isolate, stdio: "pipe" } as const;
    return launch(document, node(DIAL + script), options);
  }

  async function output(script: string, isolate: IsolationOptions) {
    const { child, exited } = await start(script, isolate);
    const [{ stdout, stderr }] = await Promise.all([finished(child), exited]);
    return stdout + stderr;
  }

  test("a decoy cannot be reached by address, unless it is allowed", async () => {
    const decoy = await listen(createServer((socket) => socket.end("decoy")));
    const script = `console.log(await dial("127.0.0.1", ${decoy}), await dial("93.184.216.34", 5432))`;
    expect(await output(script, {})).toBe("ECONNREFUSED ENETUNREACH\n");
    expect(await output(script, { allowHosts: [`localhost:${decoy}`, "93.184.216.34:5432"] })).toBe("decoy plain\n");
  });

  test("allowed hosts are reachable by clients that know no proxy, and no others are", async () => {
    const script = `console.log(await dial("model.example", 443, true), await dial("eu.cloud.example", 443, true),
      await dial("db.example", 5432), await dial("db.example", 443, true), await dial("other.example", 443, true))`;
    const allowHosts = ["model.example", "*.cloud.example", "db.example:5432"];
    expect(await output(script, { allowHosts })).toBe("model model plain ECONNREFUSED ENOTFOUND\n");
    expect(await output('console.log(await dial("other.example", 443, true))', { egress: "allow" })).toBe("model\n");
  });

  test("the proxy inside keeps to the list, and the real credential stays outside", async () => {
    const script = `
      const proxy = new URL(process.env.HTTPS_PROXY);
      for (const host of ["other.example", "model.example", "edge.slack.com"]) {
        const socket = net.connect(proxy.port, proxy.hostname);
        socket.write("CONNECT " + host + ":443 HTTP/1.1\\r\\n\\r\\n");
        console.log(await new Promise((done) => socket.once("data", (data) => done(String(data).split(" ")[1]))));
        socket.destroy();
      }
      console.log(JSON.stringify(process.env).includes("key-a"));`;
    const blocked: string[] = [];
    const isolate = { allowHosts: ["model.example"], onBlocked: (host: string) => void blocked.push(host) };
    expect(await output(script, isolate)).toBe("403\n200\n200\nfalse\n");
    expect(blocked).toEqual(["other.example"]);
  });

  test("a published port lets a webhook in", async () => {
    const probe = createHttpServer();
    const port = await listen(probe);
    await expect(start("", { publish: [port] })).rejects.toThrow(`Cannot publish port ${port} (EADDRINUSE)`);
    await once(probe.close(), "close");

    const bot = `import http from "node:http";
      const server = http.createServer((request, response) => request.pipe(response).on("close", () => server.close()));
      server.listen(${port}, () => console.log("ready"));`;
    const { child, exited } = await start(bot, { publish: [port] });
    await once(child.stdout!, "data");
    const reply = await fetch(`http://127.0.0.1:${port}/events`, { method: "POST", body: "event" });
    expect(await reply.text()).toBe("event");
    child.kill();
    await exited;
  });
});

test("a cut or overlong DNS query gets no reply", () => {
  const query = Buffer.from([0, 7, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 97, 0, 0, 1, 0, 1]);
  const answer = (bytes: Buffer) => answerQuery(bytes, () => "127.0.0.9");
  expect([...answer(query)!.subarray(-4)]).toEqual([127, 0, 0, 9]);
  for (let length = 0; length < query.length; length++) expect(answer(query.subarray(0, length))).toBeUndefined();
  expect(answer(Buffer.alloc(300, 0xff))).toBeUndefined();
});
