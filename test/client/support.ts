import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import {
  BashExecutorProxy,
  type ExecutorOptions,
  PythonExecutorProxy,
  TypeScriptExecutorProxy,
} from "../../src/index.js";
import { lacksNamespaces } from "../support/namespace.js";
import type { Stage } from "../support/stage.js";
import { findProgram, lacks } from "../support/toolchains.js";

export const EXECUTORS = { python: PythonExecutorProxy, bash: BashExecutorProxy, typescript: TypeScriptExecutorProxy };
export type Language = keyof typeof EXECUTORS;
export const LANGUAGES = Object.keys(EXECUTORS) as Language[];

export const lacksInterpreters = () => lacks("Python, Bash and curl", ["python3", "bash", "curl"].every(findProgram));
export const lacksBubblewrap = () =>
  lacksInterpreters() || lacks("bubblewrap", findProgram("bwrap")) || lacksNamespaces();

/** Makes executors that are closed when the test ends, with a time limit that only a hang would meet. */
export function executorsOn(stage: Stage) {
  let shared: Promise<string> | undefined;
  return async (language: Language, options: ExecutorOptions = {}, environmentId?: string) => {
    const id = environmentId ?? (await (shared ??= stage.environment({ template: "slack_default" }).then((e) => e.id)));
    const executor = new EXECUTORS[language](id, { client: stage.client, timeoutMs: 150_000, ...options });
    onTestFinished(() => executor.close());
    return executor;
  };
}

export function folderWith(files: Record<string, string> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "soundstage-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Code that posts `text` in #general, by the vendor's own URL. */
export const POST = {
  python: (text: string) => `from urllib import parse, request
form = parse.urlencode({"channel": "C01GENERAL99", "text": "${text}"}).encode()
print(request.urlopen("https://slack.com/api/chat.postMessage", form).read().decode())`,
  bash: (text: string) => `curl -sS https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d 'text=${text}'`,
  typescript: (
    text: string,
  ) => `const body: URLSearchParams = new URLSearchParams({ channel: "C01GENERAL99", text: "${text}" });
console.log(await (await fetch("https://slack.com/api/chat.postMessage", { method: "POST", body })).text());`,
};

export async function postedIn(stage: Stage, environmentId: string) {
  const { inserts } = await stage.client.diffEnv(environmentId);
  return inserts.filter((row) => row.__table__ === "messages").map((row) => row.message_text);
}

/** How many processes have `word` as an argument. Linux only. */
export function processesWith(word: string) {
  return readdirSync("/proc").filter((name) => {
    try {
      return readFileSync(`/proc/${name}/cmdline`, "utf8").split("\0").includes(word);
    } catch {
      return false;
    }
  }).length;
}

/** A length of sleep, in seconds, by which one test's sleepers can be found. */
export const longSleep = () => `900.${process.hrtime.bigint()}`;

export const PATIENTLY = { timeout: 120_000 };
