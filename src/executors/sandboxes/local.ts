import { existsSync } from "node:fs";
import { mkdir, rm, rmdir, symlink } from "node:fs/promises";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { openCapture } from "../../capture/capture.js";
import { spawnIn } from "../../capture/launch.js";
import { codeOf, messageOf } from "../../errors.js";
import { sandboxProcess } from "./process.js";
import { type Mount, type OpenSandbox, type Sandbox, SandboxError, type SandboxSetup } from "./sandbox.js";

/** What programs need in order to start. Any other variable may be a secret. */
const HARMLESS =
  /^(PATH|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|LD_LIBRARY_PATH|VIRTUAL_ENV|CONDA_PREFIX|PYENV_VERSION|JAVA_HOME|SYSTEMROOT|COMSPEC|PATHEXT)$/i;

async function link(workspace: string, { path, inside }: Required<Mount>): Promise<string> {
  if (isAbsolute(inside)) throw new SandboxError(`The local sandbox cannot show ${path} at ${inside}.`);
  const place = join(workspace, inside);
  await mkdir(dirname(place), { recursive: true });
  // A killed run leaves its link dangling, and a confined one leaves an empty mount point.
  await (existsSync(place) ? rmdir(place) : rm(place)).catch(() => {});
  await symlink(resolve(path), place, "junction").catch((error: unknown) => {
    throw codeOf(error) === "EEXIST" ? new SandboxError(`The workspace already has ${inside}. Move it away.`) : error;
  });
  return place;
}

async function open({ capture: document, workspace, readOnly, variables }: SandboxSetup): Promise<OpenSandbox> {
  const harmless = Object.entries(process.env).filter(([name]) => HARMLESS.test(name));
  const inherit = { ...Object.fromEntries(harmless), HOME: workspace };
  const capture = await openCapture(document, { inherit, variables });
  const links: string[] = [];
  async function close(): Promise<void> {
    await capture.close();
    // The code may have put something of its own there, which stays.
    await Promise.allSettled(links.map((place) => rm(place)));
  }

  try {
    for (const { path, inside } of readOnly) if (inside) links.push(await link(workspace, { path, inside }));
  } catch (error) {
    await close();
    throw error;
  }
  return {
    close,
    async start(command, options) {
      const launched = await spawnIn(capture, command, { ...options, cwd: workspace }).catch((error: unknown) => {
        throw new SandboxError(`Cannot run ${command[0]}: ${messageOf(error)}`, { cause: error });
      });
      return sandboxProcess(launched, launched.exited);
    },
  };
}

/** Unsafe: an ordinary child process, which can read and change all that this user can. */
export function localSandbox(): Sandbox {
  return { programs: "host", open };
}
