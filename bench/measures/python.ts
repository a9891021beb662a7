import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { PROGRAM, startServer } from "../processes.js";
import { compareTimes } from "../report.js";

const inClone = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The virtual environment that .ci/install makes. */
const PYTHON = join(process.env.SOUNDSTAGE_TOOLS ?? join(homedir(), ".cache/soundstage-tools"), "python/bin/python");

type Pair = [ours: number[], beside: number[]];

/** The load is a Python process here, since what is measured is the Python package. */
export async function measurePython(scale: number): Promise<void> {
  const server = await startServer("soundstage", "throwaway");
  try {
    const env = { ...process.env, PYTHONPATH: inClone("python/src"), SOUNDSTAGE_COMMAND: PROGRAM };
    const args = [inClone("bench/measures/rollouts.py"), server.url, String(scale)];
    const { stdout } = await promisify(execFile)(PYTHON, args, { env });
    const { python, bash, rollout } = JSON.parse(stdout) as Record<"python" | "bash" | "rollout", Pair>;
    compareTimes("A `restricted` call of Python code from Python, beside `local`", ...python, { atMost: 2 });
    compareTimes("A `restricted` call of Bash from Python, beside `local`", ...bash, { atMost: 2 });
    compareTimes("A rollout from Python with 15 `restricted` calls, beside 15 bare interpreters", ...rollout, {
      atMost: 5,
    });
  } finally {
    await server.stop();
  }
}
