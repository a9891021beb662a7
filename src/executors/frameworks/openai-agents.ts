import { tool, type Tool } from "@openai/agents";
import type { Executor } from "../executor.js";
import { defineTool, type ToolOptions } from "./tool.js";

export type { ToolOptions };

/** A function tool for the OpenAI Agents SDK. */
export function createOpenAIAgentsTool(executor: Executor, options?: ToolOptions): Tool {
  const { name, description, schema, run } = defineTool(executor, options);
  return tool({ name, description, parameters: schema, execute: (input, _, call) => run(input, call?.signal) });
}
