import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { type CaptureOptions, openCapture } from "../../capture/capture.js";
import type { CaptureDocument } from "../../protocol/capture.js";
import { listen, whenSettled } from "../../client/listening.js";
import type { Soundstage } from "../../client/soundstage.js";
import { spawnIn } from "../../capture/launch.js";
import { copySkills, describeSkills, type Skill } from "../../executors/skills.js";
import { codeOf, messageOf, StartupError } from "../../errors.js";
import type { Agent, Attempt } from "./agent.js";
import type { Reaper } from "./reaper.js";
import { type Transcript, transcriptSchema } from "./transcript.js";

const LONGEST_ANSWER = 256 * 1024;
const LONGEST_STDERR = 16 * 1024;
const LARGEST_TRANSCRIPT = 32 * 1024 * 1024;

export interface CommandAgentOptions {
  readonly command: readonly string[];
  readonly timeoutSeconds: number;
  readonly isolate: CaptureOptions["isolate"];
  readonly skills: readonly Skill[];
  /** Set for a command that takes events. With `untilPassed`, it is ended once its test passes. */
  readonly bot?: {
    readonly client: Soundstage;
    readonly eventsUrl?: readonly string[];
    readonly untilPassed?: boolean;
  };
  captureOf(environmentId: string): Promise<CaptureDocument>;
  readonly reaper?: Reaper;
}

/** Reads `stream`, and keeps its last `length` characters. */
function tailOf(stream: Readable, length: number): () => string {
  let text = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    text += chunk;
    if (text.length > 2 * length) text = text.slice(-length);
  });
  return () => text.slice(-length).toWellFormed();
}

async function readTranscript(path: string): Promise<{ transcript: Transcript | null; warning?: string }> {
  const file = await stat(path).catch(() => undefined);
  if (!file) return { transcript: null };
  try {
    if (!file.isFile() || file.size > LARGEST_TRANSCRIPT) throw new Error("expected a file of at most 32 MiB");
    const written: unknown = JSON.parse(await readFile(path, "utf8"));
    const parsed = transcriptSchema.safeParse(Array.isArray(written) ? { messages: written } : written);
    if (parsed.success) return { transcript: parsed.data };
    throw new Error("expected {messages, tools} in the form of OpenAI's chat API");
  } catch (error) {
    return { transcript: null, warning: `the agent's transcript was left out: ${messageOf(error)}` };
  }
}

/** Runs a command, captured, for each episode. Its standard output is its answer. */
export function commandAgent({
  command,
  timeoutSeconds,
  isolate,
  skills,
  bot,
  captureOf,
  reaper,
}: CommandAgentOptions): Agent {
  // By way of a variable, so that every trial has the same prompt.
  const skillNote = skills.length > 0 ? `\n\n${describeSkills(skills, "$SOUNDSTAGE_SKILLS_DIR")}` : "";
  return async ({ test, trial, environmentId, runId, signal }): Promise<Attempt> => {
    const listening =
      bot && (await listen(bot.client, await bot.client.getEnv(environmentId), { ...bot, bySocket: !bot.eventsUrl }));
    const published =
      typeof isolate === "object" && listening?.port ? { ...isolate, publish: [listening.port] } : isolate;
    const capture = await openCapture(await captureOf(environmentId), { isolate: published });
    reaper?.watch({ environmentId, folder: capture.dir });
    const transcriptFile = join(capture.dir, "transcript.json");
    const skillFolder = join(capture.dir, "skills");
    const variables = {
      ...capture.variables,
      ...listening?.variables,
      SOUNDSTAGE_PROMPT: (test.prompt + skillNote).replaceAll("\0", ""),
      ...(skills.length > 0 && { SOUNDSTAGE_SKILLS_DIR: skillFolder }),
      SOUNDSTAGE_TEST_ID: test.key,
      SOUNDSTAGE_TRIAL: String(trial),
      SOUNDSTAGE_TRANSCRIPT: transcriptFile,
    };
    const ending = new AbortController();
    const end = () => ending.abort();
    const timer = setTimeout(end, timeoutSeconds * 1000);
    signal.addEventListener("abort", end);
    try {
      if (skills.length > 0) await copySkills(skills, skillFolder);
      signal.throwIfAborted();
      const { child, exited } = await spawnIn({ ...capture, variables }, command, {
        stdio: ["ignore", "pipe", "pipe"],
        signal: ending.signal,
      }).catch((error: unknown) => {
        const cause = { ENOENT: "no such command", EACCES: "it is not executable" }[codeOf(error) ?? ""];
        throw cause ? new StartupError(`Cannot run ${command[0]}: ${cause}.`) : error;
      });
      reaper?.watch({ environmentId, folder: capture.dir, pid: child.pid });
      const answer = tailOf(child.stdout!, LONGEST_ANSWER);
      const stderr = tailOf(child.stderr!, LONGEST_STDERR);
      const passes = async (): Promise<boolean> =>
        (await bot!.client.evaluateRun({ runId, answer: answer().trim(), expectedOutput: test.expected_output }))
          .passed;
      // If the server is lost, the grading that follows says so.
      const settling = bot?.untilPassed
        ? whenSettled(bot.client, environmentId, passes, ending.signal)
            .catch(() => false)
            .finally(end)
        : false;
      const { status, aborted } = await exited;
      // Its id may now be given to another process.
      reaper?.watch({ environmentId, folder: capture.dir });
      end();
      const hasPassed = await settling;
      const exit = { exitCode: hasPassed && aborted ? 0 : status, timedOut: aborted && !hasPassed, stderr: stderr() };
      return { answer: answer().trim(), exit, ...(await readTranscript(transcriptFile)) };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      await capture.close();
      reaper?.forget(environmentId);
    }
  };
}
