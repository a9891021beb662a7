// No text that an agent sends to a parser is a fault of ours, or takes the process's time or memory.
// SOUNDSTAGE_FUZZ_TEXTS and SOUNDSTAGE_FUZZ_SEED make it a longer or another search.
import { expect, test } from "vitest";
import { type TestEnvironment, useStage } from "../support/stage.js";
import { type Sent, TARGETS } from "./targets.js";
import { textsOf } from "./texts.js";

const stage = useStage();

const TEXTS = Number(process.env.SOUNDSTAGE_FUZZ_TEXTS ?? 12);
const SEED = process.env.SOUNDSTAGE_FUZZ_SEED ?? "1";
/** Of processor time in this process, which holds the server, so that a busy machine makes no difference. */
const MOST_MS = Number(process.env.SOUNDSTAGE_FUZZ_MS ?? 5_000);
const MOST_GROWTH = 512 * 1024 * 1024;

/** Gives each call's status. `{{id}}` in a URL is the id in the reply before. */
async function send(env: TestEnvironment, calls: Sent[]) {
  const statuses = [];
  let id = "none";
  for (const { url, method = "POST", body, type = "application/json" } of calls) {
    const sent = body instanceof Buffer ? new Uint8Array(body) : JSON.stringify(body);
    const reply = await env.fetch(url.replace("{{id}}", id), { method, body: sent, headers: { "content-type": type } });
    const text = await reply.text();
    id = /"id": ?"(\w+)"/.exec(text)?.[1] ?? id;
    statuses.push(/^\{"(ok":false|errors)|\bng refs/.test(text) ? 400 : reply.status);
  }
  return statuses;
}

test.each(TARGETS)("$service: $name", async (target) => {
  const env = await stage.environment({ template: `${target.service}_default`, clock: "2026-03-16T09:00:00Z" });
  const play = async (text: string) => {
    await stage.client.resetEnv(env.id);
    const { runId } = await stage.client.startRun(env.id);
    const statuses = await send(env, target.calls(text));
    // This has the service work out the visible text of what was written.
    await stage.client.getRunRecord(runId);
    const expectedOutput = { assertions: [], closed_world: true };
    return { statuses, ...(await stage.client.evaluateRun({ runId, expectedOutput })) };
  };
  // Otherwise the texts would not reach the parser.
  expect((await play(target.examples[0]!)).statuses[0]).toBeLessThan(300);

  const faults = [];
  for (const text of [...target.examples, ...textsOf(target, `${SEED} ${target.service} ${target.name}`, TEXTS)]) {
    const [processor, memory] = [process.cpuUsage(), process.memoryUsage.rss()];
    const { statuses, status, failures } = await play(text);
    const { user, system } = process.cpuUsage(processor);
    const causes = [
      status === "error" && failures[0],
      statuses.some((one) => one >= 500) && `statuses ${statuses}`,
      user + system > MOST_MS * 1000 && `took ${Math.round((user + system) / 1000)} ms`,
      process.memoryUsage.rss() - memory > MOST_GROWTH && "took too much memory",
    ].filter(Boolean);
    const short = text.replace(/([^]{1,80}?)\1{9,}/, "«$1»…").slice(0, 300);
    if (causes.length > 0) faults.push(`${causes.join("; ")}: ${JSON.stringify(short)} (${text.length})`);
  }
  expect(faults).toEqual([]);
});
