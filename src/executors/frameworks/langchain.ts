import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import type { Executor } from "../executor.js";
import { defineTool, type ToolOptions } from "./tool.js";

export type { ToolOptions };

/** A tool for LangChain and LangGraph. */
export function createLangChainTool(executor: Executor, options?: ToolOptions): StructuredToolInterface {
  const { name, description, schema, run } = defineTool(executor, options);
  return tool((input, config) => run(input, config.signal), { name, description, schema });
}
