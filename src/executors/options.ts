import type { SandboxChoice } from "./sandboxes/choice.js";
import type { Mount } from "./sandboxes/sandbox.js";
import type { Soundstage } from "../client/soundstage.js";
import type { SoundstageOptions } from "../client/transport.js";
import type { Approver } from "./approval.js";
import type { HostTools } from "./host-tools.js";

export interface ExecutorOptions extends SandboxChoice, Pick<SoundstageOptions, "baseUrl" | "apiKey"> {
  /** In place of `baseUrl` and `apiKey`. */
  readonly client?: Soundstage;
  /** The code's folder, which is kept. By default a temporary one, which `close` removes. */
  readonly workspace?: string;
  /** For each call. 60 seconds by default. */
  readonly timeoutMs?: number;
  /** For each of standard output and error, of which the start and the end are kept. 100,000 by default. */
  readonly maxOutputBytes?: number;
  /** Variables last from call to call. The executor must then be closed. */
  readonly stateful?: boolean;
  /** Variables for the code, which inherits none that could be a secret. */
  readonly variables?: Readonly<Record<string, string>>;
  /** The program that runs the code, such as a virtual environment's python. */
  readonly interpreter?: string;
  /** More that the code may read, such as `{ path: "node_modules", inside: "node_modules" }`. */
  readonly readOnly?: readonly (string | Mount)[];
  /** Functions of this process that the code can call by name. */
  readonly hostTools?: HostTools;
  /** Asked before each command and each file edit. */
  readonly approve?: Approver;
  /** A built-in service's name, a folder with a SKILL.md, or a folder of those. */
  readonly skills?: readonly string[];
}
