import { tool, type Tool } from "ai";
import type { Executor } from "../executor.js";
import { defineTool, type ToolInput, type ToolOptions } from "./tool.js";

export type { ToolOptions };

/** A tool for the Vercel AI SDK, which takes a tool's name from its key in `tools`. */
export function createVercelAITool(executor: Executor, options?: Omit<ToolOptions, "name">): Tool<ToolInput, string> {
  const { description, schema, run } = defineTool(executor, options);
  return tool({ description, inputSchema: schema, execute: (input, { abortSignal }) => run(input, abortSignal) });
}
