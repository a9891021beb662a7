import { containerSandbox } from "./container.js";
import { localSandbox } from "./local.js";
import { restrictedSandbox } from "./restricted.js";
import type { Limits, Sandbox } from "./sandbox.js";

export interface SandboxChoice extends Limits {
  /** Where code runs. By default "container" if there is an `image`, else "local", which is unsafe. */
  readonly sandbox?: "local" | "restricted" | "container" | Sandbox;
  /** The container's. It must be on this machine already. */
  readonly image?: string;
  /** By default `podman` if it is installed, else `docker`. */
  readonly engine?: string;
}

/** A setting that the sandbox would ignore is refused, since its author counts on it for safety. */
export function chooseSandbox({ sandbox, image, engine, memoryMb, maxProcesses }: SandboxChoice): Sandbox {
  const choice = sandbox ?? (image === undefined ? "local" : "container");
  if (choice === "container") return containerSandbox({ image: image ?? "", engine, memoryMb, maxProcesses });
  if ((image ?? engine) !== undefined) throw new TypeError("image and engine are for the container sandbox");
  if (choice === "restricted") return restrictedSandbox({ memoryMb, maxProcesses });
  if ((memoryMb ?? maxProcesses) !== undefined) {
    throw new TypeError("memoryMb and maxProcesses are for the restricted and container sandboxes");
  }
  if (choice === "local") return localSandbox();
  if (typeof choice === "object") return choice;
  throw new TypeError(`Unknown sandbox ${JSON.stringify(choice)}; there are local, restricted and container`);
}
