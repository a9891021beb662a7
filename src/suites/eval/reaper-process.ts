// Reads what the episodes of an evaluation hold. Its input ends when that process does, however it does.
import { rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { killTree } from "../../capture/process-tree.js";
import { type SoundstageOptions, Transport } from "../../client/transport.js";
import type { ReaperLine, Remains } from "./reaper.js";

const TIMEOUT_MS = 10_000;

let server: SoundstageOptions = {};
const episodes = new Map<string, Remains>();

for await (const text of createInterface(process.stdin)) {
  const line = JSON.parse(text) as ReaperLine;
  if ("server" in line) server = line.server;
  else if (line.remains) episodes.set(line.environmentId, line.remains);
  else episodes.delete(line.environmentId);
}

for (const { pid } of episodes.values()) killTree({ pid });
await Promise.allSettled(
  [...episodes.values()].flatMap(({ folder, environmentId }) => [
    rm(folder, { recursive: true, force: true, maxRetries: 3 }),
    ...(server.baseUrl
      ? [new Transport({ ...server, timeoutMs: TIMEOUT_MS }).call("DELETE", `/env/${environmentId}`)]
      : []),
  ]),
);
