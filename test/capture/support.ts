import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { probes } from "../../src/doctor/probes.js";
import type { TestEnvironment } from "../support/stage.js";

export const WAIT = { timeout: 60_000 };

export const clientScript = (name: string) => fileURLToPath(new URL(`clients/${name}`, import.meta.url));

export const postUrl = (text: string) =>
  `https://slack.com/api/chat.postMessage?${new URLSearchParams({ channel: "C01GENERAL99", text })}`;

/** The texts of new messages and the titles of new issues. */
export async function written(environment: TestEnvironment) {
  return (await environment.diff()).inserts.flatMap((row) => row.message_text ?? row.title ?? []);
}

/** A folder that lasts for one test. */
export function folderWith(files: Record<string, string> = {}, prefix = "soundstage-test-") {
  const dir = mkdtempSync(join(tmpdir(), prefix));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

/** One of the doctor's clients, aimed at Slack. */
export function probeCommand(name: string, text: string) {
  const { program, args, files } = probes.find((probe) => probe.name === name)!;
  return { command: [program, ...args, postUrl(text)], cwd: folderWith(files) };
}
