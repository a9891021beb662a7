import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "../errors.js";
import { SandboxError } from "./sandboxes/sandbox.js";

/** A program of this machine, and the files and folders that it cannot run without. */
export interface Interpreter {
  readonly program: string;
  readonly needs: readonly string[];
}

export interface Language {
  readonly name: "python" | "bash" | "typescript";
  readonly extension: string;
  /** The interpreter's name on a PATH. */
  readonly program: string;
  readonly driver: string;
  /** For the model: what runs, and then how it calls a host tool. */
  readonly summary: string;
  readonly hostToolUse: string;
  locate(program: string | undefined): Promise<Interpreter>;
  /** What follows the program's name, up to the driver's own arguments. */
  driverArguments(driver: string): string[];
  /** Throws if the code cannot be read. */
  compile?(code: string): Promise<string>;
}

async function ask(program: string, args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args).catch((error: unknown) => {
    throw new SandboxError(`Cannot run ${program} (${messageOf(error)}). Install it, or set \`interpreter\`.`);
  });
  return stdout.trim();
}

// A virtual environment's python is a link, and is found to be in one only by that path.
const WHERE_IS_PYTHON = `
import json, os, sys
program = sys.executable if sys.prefix != sys.base_prefix else os.path.realpath(sys.executable)
needs, link = [sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix)], program
while os.path.islink(link):
    link = os.path.normpath(os.path.join(os.path.dirname(link), os.readlink(link)))
    if not link.startswith(tuple(folder + os.sep for folder in needs)):
        needs.append(link)
print(json.dumps({"program": program, "needs": needs}))`;

export const python: Language = {
  name: "python",
  extension: "py",
  program: "python3",
  driver: "driver.py",
  summary: "Runs Python code and returns what it prints.",
  hostToolUse: "These functions are already defined",
  locate: async (program = "python3") => JSON.parse(await ask(program, ["-I", "-c", WHERE_IS_PYTHON])),
  driverArguments: (driver) => ["-u", "-X", "utf8", driver],
};

export const bash: Language = {
  name: "bash",
  extension: "sh",
  program: "bash",
  driver: "driver.sh",
  summary: "Runs a Bash script and returns what it prints. Use curl for HTTP.",
  hostToolUse: "These commands are already defined",
  async locate(name = "bash") {
    const program = await ask(name, ["-c", 'echo "$BASH"']);
    return { program, needs: [program] };
  },
  driverArguments: (driver) => [driver],
};

export const typescript: Language = {
  name: "typescript",
  extension: "ts",
  program: "node",
  driver: "driver.cjs",
  summary: "Runs TypeScript on Node and returns what it prints. It may use fetch, import and top-level await.",
  hostToolUse: "These async functions are already defined",
  async locate(name) {
    const program = name === undefined ? process.execPath : await ask(name, ["-p", "process.execPath"]);
    // Conda's Node is the one that keeps its libraries apart.
    const prefix = dirname(dirname(program));
    return { program, needs: [existsSync(join(prefix, "conda-meta")) ? prefix : program] };
  },
  // Only code that is given with -e imports from the current folder.
  driverArguments: (driver) => [
    "-e",
    "require(process.argv.splice(1, 1)[0])(process.argv.pop(), (name, options) => import(name, options))",
    driver,
  ],
  compile: async (code) => (await import("./typescript.js")).toScript(code),
};
