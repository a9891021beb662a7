/** The spelling is that of the Python package, so that a model sees the same in both. */
export interface ExecutionResult {
  readonly status: "success" | "error";
  readonly stdout: string;
  readonly stderr: string;
  /** 124 if the time ran out, 126 if it was not run, as when approval was refused. */
  readonly exit_code: number;
  /** The paths, on the host, of the pictures that stateful Python code made. */
  readonly images?: readonly string[];
}

export interface ExecuteOptions {
  /** Aborting kills the code, and the call rejects. */
  readonly signal?: AbortSignal;
}

export interface FileEdit {
  /** Relative to the workspace. */
  readonly path: string;
  /** Must be in the file exactly once. Without it, the whole file is written. */
  readonly oldText?: string;
  readonly newText: string;
}

/** All that `executeMarkdown` and the framework tools need. Implement it to run code in a way of your own. */
export interface Executor {
  /** As a Markdown fence would name it. */
  readonly language: string;
  /** What a model must know to use it, for a tool's description or a prompt. */
  readonly instructions: string;
  /** A failure of the code is a result. Rejects only if the code could not be tried. */
  execute(code: string, options?: ExecuteOptions): Promise<ExecutionResult>;
  editFile?(edit: FileEdit, options?: ExecuteOptions): Promise<ExecutionResult>;
}

export const TIMED_OUT = 124;
export const NOT_RUN = 126;

export function resultOf(exitCode: number, stdout: string, stderr: string): ExecutionResult {
  return { status: exitCode === 0 ? "success" : "error", stdout, stderr, exit_code: exitCode };
}

export const failure = (message: string, exitCode = 1): ExecutionResult => resultOf(exitCode, "", `${message}\n`);

/** Adds a line of our own to standard error. */
export function withNote(result: ExecutionResult, note: string | undefined): ExecutionResult {
  if (!note) return result;
  const separator = result.stderr === "" || result.stderr.endsWith("\n") ? "" : "\n";
  return { ...result, stderr: `${result.stderr}${separator}${note}\n` };
}

/** A result as text for a model. */
export function formatResult({ status, stdout, stderr, exit_code, images = [] }: ExecutionResult): string {
  const sections = [
    stdout.trimEnd(),
    stderr.trim() && `stderr:\n${stderr.trimEnd()}`,
    ...images.map((path) => `Saved an image: ${path}`),
    status === "error" && `Failed with exit code ${exit_code}.`,
  ];
  return sections.filter(Boolean).join("\n") || "Succeeded with no output.";
}
