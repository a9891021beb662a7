// The Soundstage container of a task that `export --format harbor` wrote. The agent reaches its relay and nothing else.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { constants } from "node:fs";
import { mkdir, open, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { Command } from "commander";
import { applyCapture } from "../capture/apply.js";
import { Listeners } from "../capture/listeners.js";
import { createRelay } from "../capture/relay.js";
import { Soundstage } from "../client/soundstage.js";
import { messageOf, StartupError } from "../errors.js";
import { replaceFile } from "../files/replace-file.js";
import { startServer } from "../server/in-process.js";
import * as layout from "../suites/export/harbor/layout.js";
import type { ServerFlags } from "./support/connect.js";
import { egressFlags, pluginFlag } from "./support/flags.js";

interface Run {
  readonly baseUrl: string;
  readonly apiKey: string;
  readonly runId: string;
  readonly expectedOutput?: unknown;
}

const LIFETIME_SECONDS = 7 * 86_400;
const LONGEST_ANSWER_BYTES = 1_000_000;

async function readJson(path: string): Promise<unknown> {
  const text = await readFile(path, "utf8").catch((error: unknown) => {
    throw new StartupError(`This runs in the sidecar of an exported Harbor task (${messageOf(error)}).`);
  });
  return JSON.parse(text) as unknown;
}

async function start({ plugin: plugins, egress, allowHost: allowHosts }: ServerFlags): Promise<void> {
  const { templates, init, expectedOutput } = layout.episodeFile.parse(
    await readJson(`${layout.TASK_DIR}/episode.json`),
  );
  const stopped = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
  const apiKey = randomBytes(24).toString("hex");
  const { client, url: baseUrl, close } = await startServer({ apiKey, plugins, egress, allowHosts });
  const listeners = new Listeners();
  try {
    for (const template of templates) await client.createTemplate(template);
    const { environmentId, proxyUrl } = await client.initEnv({ ...init, ttlSeconds: LIFETIME_SECONDS });
    const { runId } = await client.startRun(environmentId);
    await applyCapture(await client.getCapture(proxyUrl), layout.PLACEMENT);
    const relay = createServer();
    listeners.serve(relay, createRelay({ proxyUrl, permits: () => true }).accept);
    await once(relay.listen(layout.RELAY_PORT, "0.0.0.0"), "listening");
    await mkdir(layout.GRADE_DIR, { recursive: true });
    const run: Run = { baseUrl, apiKey, runId, expectedOutput };
    await replaceFile(layout.RUN_FILE, (partial) => writeFile(partial, JSON.stringify(run), { mode: 0o600 }));
    await stopped;
  } finally {
    listeners.close();
    await close();
  }
}

/** The agent made this file, and may have made it a link to the assertions, or a pipe. Those count as no answer. */
async function readAnswer(): Promise<string> {
  const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
  const file = await open(layout.ANSWER_FILE, flags).catch(() => undefined);
  try {
    if (!file || !(await file.stat()).isFile()) return "";
    const { buffer, bytesRead } = await file.read(Buffer.alloc(LONGEST_ANSWER_BYTES));
    return new TextDecoder().decode(buffer.subarray(0, bytesRead));
  } finally {
    await file?.close();
  }
}

async function grade(): Promise<void> {
  const { baseUrl, apiKey, ...run } = (await readJson(layout.RUN_FILE)) as Run;
  const result = await new Soundstage({ baseUrl, apiKey }).evaluateRun({ ...run, answer: await readAnswer() });
  await writeFile(layout.RESULT_FILE, `${JSON.stringify(result, null, 2)}\n`);
  if (result.reward === null) throw new StartupError(`The run has no grade: ${result.failures.join("; ")}`);
  await writeFile(layout.REWARD_FILE, JSON.stringify({ reward: result.reward }));
}

export function command(): Command {
  const starting = new Command("start").description("Make the task's environment, and serve it to the agent");
  for (const option of [pluginFlag(), ...egressFlags()]) starting.addOption(option);
  const grading = new Command("grade").description("Grade the run, and write the reward for Harbor to collect");
  return new Command("sidecar").addCommand(starting.action(start)).addCommand(grading.action(grade));
}
