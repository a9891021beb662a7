import { posix } from "node:path";
import { type Approver, ifApproved } from "./approval.js";
import { type ExecutionResult, failure, type FileEdit } from "./executor.js";

export const MAX_FILE_BYTES = 4 * 2 ** 20;

/** Runs a command where the code runs. */
export type RunCommand = (command: string[], input: string) => Promise<ExecutionResult>;

// Done inside the sandbox, so that a link in the workspace cannot lead an edit to a file of the host's.
const ABSENT = 66;
const READ = `[ -e "$1" ] || exit ${ABSENT}; exec cat "$1"`;
const WRITE = 'mkdir -p "${1%/*}" && exec cat >"$1"';

export async function editFile(
  { path: given, oldText, newText }: FileEdit,
  run: RunCommand,
  approve: Approver | undefined,
): Promise<ExecutionResult> {
  const path = posix.normalize(given).replace(/^\/workspace\//, "");
  if (/^(\/|\.\.?(\/|$))|\0/.test(path)) return failure(`${given} is not a file in the workspace.`);
  const shell = (script: string, input = ""): Promise<ExecutionResult> =>
    run(["sh", "-c", script, "edit", `./${path}`], input);

  const read = await shell(READ);
  if (read.status === "error" && read.exit_code !== ABSENT) return read;
  const before = read.exit_code === ABSENT ? null : read.stdout;
  if (before !== null && (Buffer.byteLength(before) >= MAX_FILE_BYTES || before.includes("\uFFFD"))) {
    return failure(`${path} is too large to edit, or is not UTF-8 text.`);
  }
  let content = newText;
  if (oldText) {
    if (before === null) return failure(`There is no file ${path}.`);
    const parts = before.split(oldText);
    if (parts.length !== 2) return failure(`The old text is in ${path} ${parts.length - 1} times, not once.`);
    content = parts.join(newText);
  }
  return ifApproved(approve, { kind: "file_edit", path, previous: before, content }, async (approved) => {
    const written = await shell(WRITE, approved);
    return written.status === "success" ? { ...written, stdout: `Wrote ${path}.\n` } : written;
  });
}
