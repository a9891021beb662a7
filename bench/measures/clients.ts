import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { initEnv } from "../episode.js";
import { PROGRAM, startServer } from "../processes.js";
import { compareTimes } from "../report.js";
import { GENERAL } from "../services/slack.js";

/** The virtual environment that .ci/install makes. */
const PYTHON = join(process.env.SOUNDSTAGE_TOOLS ?? join(homedir(), ".cache/soundstage-tools"), "python/bin/python");
const SCRIPT = fileURLToPath(new URL("../../bench/measures/posts.py", import.meta.url));

/** A POST from each common client, through the proxy and by the direct URL in turn, on connections that stay open. */
export async function measureClients(): Promise<void> {
  const server = await startServer("soundstage", "durable");
  const { environmentId, proxyUrl } = await initEnv(server, "slack_default");
  const direct = `${server.url}/api/env/${environmentId}/services/slack`;
  const folder = mkdtempSync(join(tmpdir(), "soundstage-bench-"));
  const ca = join(folder, "ca.pem");
  writeFileSync(ca, server.certificate);
  const alone = { HTTPS_PROXY: proxyUrl, SSL_CERT_FILE: ca, REQUESTS_CA_BUNDLE: ca, CURL_CA_BUNDLE: ca };
  const posts = [PYTHON, SCRIPT, direct, GENERAL];
  for (const [how, [program, ...args], variables] of [
    [
      "under `run`",
      [process.execPath, PROGRAM, "run", "--server", server.url, "--env", environmentId, "--", ...posts, "requests"],
      {},
    ],
    ["with `HTTPS_PROXY` alone", [...posts, "requests", "httpx", "aiohttp", "curl"], alone],
  ] as const) {
    const { stdout } = await promisify(execFile)(program, args, { env: { PATH: process.env.PATH, ...variables } });
    for (const [client, pair] of Object.entries(JSON.parse(stdout) as Record<string, [number[], number[]]>)) {
      compareTimes(`A POST from ${client} ${how}; by the direct URL`, ...pair, { atMost: 1.5 });
    }
  }
  rmSync(folder, { recursive: true });
  await server.stop();
}
