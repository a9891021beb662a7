// An agent in an episode of another service may need the real GitHub, to clone or to install.
import { createServer } from "node:http";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { openCapture } from "../../../src/capture/capture.js";
import { fetchCapture } from "../../../src/capture/fetch.js";
import { HOSTS } from "../../../src/services/github/hosts.js";
import { services } from "../../../src/services/registry.js";
import { listen, reply, testProxy } from "../../proxy/harness.js";
import { useStage } from "../../support/stage.js";

const stage = useStage();
const REAL = `ghp_${"r".repeat(36)}`;

test.each([
  ["slack", "forwarded"],
  ["github", "simulated"],
])("with %s, GitHub's hosts are %s", async (held, expected) => {
  // Every outside host is this local server.
  const port = await listen(createServer((_request, response) => response.end("forwarded")));
  const network = { resolve: async () => ["93.184.216.34"], dial: async () => connect(port, "127.0.0.1") };
  const proxy = await testProxy({
    services: [...services],
    held: [held],
    serve: async () => reply("simulated"),
    egress: { network },
  });
  for (const host of HOSTS) expect(await (await proxy.fetch(`http://${host}/a/b`)).text(), host).toBe(expected);
});

test.each([
  ["slack_base", { GITHUB_TOKEN: REAL }, REAL],
  ["slack_base", {}, undefined],
  ["github_base", { GITHUB_TOKEN: REAL }, "ghp_soundstage"],
  ["github_base", {}, "ghp_soundstage"],
])("in %s, a command that is given %j has the token %s", async (template, inherit, expected) => {
  const { id } = await stage.environment({ template });
  const capture = await openCapture(await fetchCapture(stage.client, id), { inherit });
  await capture.close();
  expect(capture.variables.GITHUB_TOKEN).toBe(expected);
});
