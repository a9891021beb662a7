import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Soundstage } from "../../src/client/soundstage.js";
import { SOUNDSTAGE } from "./namespace.js";

const [NODE, PROGRAM] = SOUNDSTAGE as [string, string];

const environmentWith = (env: NodeJS.ProcessEnv) => ({ ...process.env, DATABASE_URL: undefined, ...env });

/** A folder that lasts until the test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "soundstage-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** Runs the command line to its end. For commands that start no agent. */
export function soundstage(args: string[], env: NodeJS.ProcessEnv = {}) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    execFile(NODE, [PROGRAM, ...args], { env: environmentWith(env), maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
      resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

export interface ServerProcess {
  child: ChildProcess;
  url: string;
  proxyPort: number;
  client: Soundstage;
  log(): string;
  /** Resolves with the exit status. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** `soundstage serve` as a process, on free ports, until the test ends. */
export async function serve(args: string[], env: NodeJS.ProcessEnv = {}): Promise<ServerProcess> {
  const flags = ["serve", "--port", "0", "--proxy-port", "0", "--egress", "deny", ...args];
  const child = spawn(NODE, [PROGRAM, ...flags], { env: environmentWith(env), stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "close").then(([status]) => status as number | null);
  const stop = (signal: NodeJS.Signals = "SIGTERM") => (child.kill(signal), exited);
  onTestFinished(async () => void (await stop()));
  let log = "";
  const [, url, proxyPort] = await new Promise<string[]>((resolve, reject) => {
    child.stderr.on("data", (chunk) => {
      const line = /Listening on (\S+), with the proxy on port (\d+)/.exec((log += chunk));
      if (line) resolve(line);
    });
    void exited.then(() => reject(new Error(`The server ended:\n${log}`)));
  });
  const client = new Soundstage({ baseUrl: url, apiKey: env.SOUNDSTAGE_API_KEY });
  return { child, url: url!, proxyPort: Number(proxyPort), client, log: () => log, stop };
}

/** Calls a Slack method by an environment's direct URL on one server. */
export async function callSlack(
  server: { url: string },
  environmentId: string,
  method: string,
  fields: Record<string, string> = {},
) {
  const url = `${server.url}/api/env/${environmentId}/services/slack/${method}`;
  const response = await fetch(url, { method: "POST", body: new URLSearchParams(fields) });
  return { status: response.status, body: (await response.json()) as any };
}
