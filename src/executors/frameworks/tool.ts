import { z } from "zod";
import { type Executor, formatResult } from "../executor.js";

export interface ToolOptions {
  /** "code", the default, makes a tool that runs code; "edit" makes one that writes and edits files. */
  readonly kind?: "code" | "edit";
  /** By default `execute_python`, `execute_bash`, `execute_typescript` or `edit_file`. */
  readonly name?: string;
  /** By default the executor's `instructions`. */
  readonly description?: string;
}

export type ToolInput = Record<string, string>;

/** A tool, as every framework needs it. */
export interface ToolDefinition {
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodObject<Record<string, z.ZodString>>;
  run(input: ToolInput, signal: AbortSignal | undefined): Promise<string>;
}

function codeTool(executor: Executor): ToolDefinition {
  return {
    name: `execute_${executor.language}`,
    description: executor.instructions,
    schema: z.object({ code: z.string().describe(`The ${executor.language} code to run`) }),
    run: async ({ code = "" }, signal) => formatResult(await executor.execute(code, { signal })),
  };
}

function editTool(executor: Executor): ToolDefinition {
  if (!executor.editFile) throw new TypeError("This executor cannot edit files");
  return {
    name: "edit_file",
    description: "Writes a text file in the workspace, or replaces one passage of it.",
    // Strict function calling allows no optional field.
    schema: z.object({
      path: z.string().describe("Relative to the workspace"),
      old_text: z.string().describe("Must be in the file exactly once. Empty, to write the whole file"),
      new_text: z.string(),
    }),
    run: async ({ path = "", old_text: oldText, new_text: newText = "" }, signal) =>
      formatResult(await executor.editFile!({ path, oldText, newText }, { signal })),
  };
}

export function defineTool(executor: Executor, { kind, name, description }: ToolOptions = {}): ToolDefinition {
  const tool = kind === "edit" ? editTool(executor) : codeTool(executor);
  return { ...tool, name: name ?? tool.name, description: description ?? tool.description };
}
