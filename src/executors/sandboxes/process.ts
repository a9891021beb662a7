import type { Launched } from "../../capture/launch.js";
import type { SandboxExit, SandboxProcess } from "./sandbox.js";

export function sandboxProcess(
  { child }: Launched,
  exited: Promise<SandboxExit>,
  kill = (signal: NodeJS.Signals): void => void child.kill(signal),
): SandboxProcess {
  return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, kill, exited };
}
