// Every client here runs in a network with loopback alone, so one that ignored the proxy would fail, not leak.
import { spawnSync } from "node:child_process";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Capture, openCapture } from "../../src/capture/capture.js";
import { fetchCapture } from "../../src/capture/fetch.js";
import { type Isolation, loopbackNetwork } from "../../src/capture/isolation/loopback.js";
import { spawnIn } from "../../src/capture/launch.js";
import { finished, lacksNamespaces } from "../support/namespace.js";
import { type TestEnvironment, useStage } from "../support/stage.js";
import { findProgram, lacks } from "../support/toolchains.js";
import { clientScript, folderWith, postUrl, probeCommand, written } from "./support.js";

describe.skipIf(lacksNamespaces())("unmodified clients", () => {
  const stage = useStage();
  let environment: TestEnvironment;
  let capture: Capture;
  let network: Isolation;

  beforeAll(async () => {
    environment = await stage.environment({ templates: ["slack_default", "linear_default"] });
    // With these as they are, nearly every client would go direct.
    const inherit = { ...process.env, NO_PROXY: "slack.com,.app", no_proxy: "*", https_proxy: "http://127.0.0.1:9" };
    capture = await openCapture(await fetchCapture(stage.client, environment.id), { inherit });
    network = await loopbackNetwork([stage.server.proxyPort, capture.relay.port]);
  });
  afterAll(() => Promise.all([capture?.close(), network?.close()]));

  async function run(command: string[], { cwd = ".", variables = capture.variables } = {}) {
    return finished((await spawnIn({ variables, wrap: network.wrap }, command, { cwd, stdio: "pipe" })).child);
  }

  async function expectWrite(text: string, ...how: Parameters<typeof run>) {
    const { status, stderr } = await run(...how);
    expect(status, stderr).toBe(0);
    expect((await written(environment)).filter((one) => one === text)).toEqual([text]);
  }

  const programs = {
    curl: "curl",
    wget: "wget",
    "Go default client": "go",
    "Java HttpURLConnection": "javac",
    "Java HttpClient": "javac",
    "Ruby Net::HTTP": "ruby",
    "PHP curl": "php",
  };
  for (const [name, program] of Object.entries(programs)) {
    test.skipIf(lacks(program, findProgram(program)))(name, async () => {
      const { command, cwd } = probeCommand(name, name);
      await expectWrite(name, command, { cwd });
    });
  }

  for (const [runtime, path] of [
    [`Node ${parseInt(process.versions.node)}`, process.execPath],
    ["Node 24 from conda-forge", findProgram("node24/bin/node")],
  ] as const) {
    const clients = ["fetch", "https", "https with its own agent", "http2", "axios"];
    const sdks = ["@slack/web-api 7", "@slack/web-api 8", "@linear/sdk"];
    test.skipIf(lacks(runtime, path)).each([...clients, ...sdks])(`${runtime}: %s`, (client) =>
      expectWrite(`${runtime} ${client}`, [path!, clientScript("node.mjs"), client, `${runtime} ${client}`]),
    );
  }

  for (const version of ["3.11", "3.13"]) {
    const path = findProgram(`capture-python${version.replace(".", "")}/bin/python`);
    const clients = [
      "urllib",
      "http.client",
      "urllib3",
      "requests",
      "httpx",
      "aiohttp",
      "slack_sdk",
      "slack_sdk async",
    ];
    test.skipIf(lacks(`Python ${version}`, path)).each(clients)(`Python ${version}: %s`, (client) =>
      expectWrite(`${version} ${client}`, [path!, clientScript("post.py"), client, `${version} ${client}`]),
    );

    test.skipIf(!path)(`Python ${version}: requests needs only HTTPS_PROXY and the CA`, () => {
      const variables = { HTTPS_PROXY: environment.proxyUrl, REQUESTS_CA_BUNDLE: stage.caFile };
      return expectWrite(version, [path!, clientScript("post.py"), "requests", version], { variables });
    });
  }

  test.skipIf(!findProgram("curl"))("curl needs only HTTPS_PROXY and the CA", () => {
    const variables = { HTTPS_PROXY: environment.proxyUrl, CURL_CA_BUNDLE: stage.caFile };
    return expectWrite("by hand", [findProgram("curl")!, "-sS", postUrl("by hand")], { variables });
  });

  test("Node carries a large body both ways, and never sends plain HTTP to the real host", async () => {
    const script = `
      const body = new URLSearchParams({ padding: "x".repeat(2e6) });
      const reply = await (await fetch("https://slack.com/api/api.test", { method: "POST", body })).json();
      console.log(reply.args.padding.length, await fetch("http://slack.com/").catch((error) => error.cause.message));`;
    const { stdout } = await run([process.execPath, "--input-type=module", "-e", script]);
    expect(stdout).toBe("2000000 Soundstage captures slack.com in Node only over https:// or wss://\n");
  });

  const python = findProgram("python3");
  test.skipIf(lacks("Python", python))("Python still runs the user's own sitecustomize", async () => {
    const own = folderWith({ "sitecustomize.py": "mark = 'own'" });
    const variables = { ...capture.variables, PYTHONPATH: `${capture.variables.PYTHONPATH}:${own}` };
    const code =
      "import sitecustomize, socket; print(sitecustomize.mark, socket.getaddrinfo('slack.com', 443)[0][4][1])";
    expect(await run([python!, "-c", code], { variables })).toMatchObject({
      stdout: `own ${capture.relay.port}\n`,
      stderr: "",
    });
  });

  test.skipIf(!findProgram("keytool"))("Java's trust store is sound, and keeps the public roots", () => {
    const args = ["-list", "-keystore", `${capture.dir}/truststore.jks`, "-storepass", "changeit"];
    expect(spawnSync("keytool", args, { encoding: "utf8" }).stdout.match(/trustedCertEntry/g)?.length).toBeGreaterThan(
      100,
    );
  });
});
