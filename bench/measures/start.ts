import { spawn } from "node:child_process";
import { once } from "node:events";
import { GENERAL } from "../services/slack.js";
import { PROGRAM } from "../processes.js";
import { figure, printRow } from "../report.js";
import { interleave, median } from "../statistics.js";

const COMMAND = ["curl", "-s", "https://slack.com/api/chat.postMessage"];

async function firstReply(store: string): Promise<number> {
  const start = performance.now();
  const flags = ["--template", "slack_default", "--store", store, "--egress", "deny"];
  const form = ["-d", `channel=${GENERAL}`, "-d", "text=Hello"];
  const child = spawn(process.execPath, [PROGRAM, "run", ...flags, "--", ...COMMAND, ...form], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const [reply] = (await Promise.race([once(child.stdout, "data"), exited])) as [unknown];
  const elapsed = performance.now() - start;
  await exited;
  if (!String(reply).startsWith('{"ok":true')) throw new Error(`soundstage run printed ${String(reply)}`);
  return elapsed;
}

export async function measureStart(scale: number): Promise<void> {
  const stores = ["postgres", "pglite"];
  const times = await interleave(
    Math.ceil(scale),
    stores.map((store) => () => firstReply(store)),
  );
  for (const [index, store] of stores.entries()) {
    printRow(`From \`soundstage run\` to the first reply, ${store}`, `${figure(median(times[index]!) / 1000)} s`);
  }
}
