// The part of the service contract that offers the API as an MCP tool.
import type { z } from "zod";

/** What a tool sends. Its path is what follows the service's direct URL. */
export interface ToolCall {
  /** POST by default. */
  readonly method?: string;
  readonly path: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | Buffer;
}

/** One tool gives an agent the whole of a service's API. */
export interface ServiceTool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  callOf(input: z.output<Input>): ToolCall;
  authorization(token: string): string;
  /** Whether a JSON reply with a status of success is still the vendor's error. */
  failed?(reply: Record<string, unknown>): boolean;
}
