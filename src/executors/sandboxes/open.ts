import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import type { Soundstage } from "../../client/soundstage.js";
import { type OpenSandbox, type Sandbox, SandboxError, type SandboxSetup } from "./sandbox.js";

/** Opens a sandbox whose commands are captured in an environment. The workspace is made if it is missing. */
export async function openSandbox(
  sandbox: Sandbox,
  { client, environmentId }: { client: Soundstage; environmentId: string },
  setup: Omit<SandboxSetup, "capture">,
): Promise<OpenSandbox> {
  const badName = Object.keys(setup.variables).find((name) => !/^[A-Za-z_]\w*$/.test(name));
  if (badName !== undefined) throw new SandboxError(`${JSON.stringify(badName)} cannot be the name of a variable.`);
  const capture = await client.getCapture(environmentId);
  const workspace = resolve(setup.workspace);
  await mkdir(workspace, { recursive: true });
  return sandbox.open({ ...setup, capture, workspace });
}
