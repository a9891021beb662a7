import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { VERSION } from "../version.js";
import type { Entrance } from "./entrances.js";
import type { ServiceCall, ServiceTool } from "./tools.js";

const textResult = (text: string, isError: boolean): CallToolResult => ({ content: [{ type: "text", text }], isError });

function isVendorError(tool: ServiceTool, text: string): boolean {
  try {
    return tool.failed(JSON.parse(text) as Record<string, unknown>);
  } catch {
    return true;
  }
}

async function call(
  entrance: Entrance,
  tool: ServiceTool,
  { path, contentType, body }: ServiceCall,
  token: string | undefined,
): Promise<CallToolResult> {
  const headers = { "content-type": contentType, ...(token && { authorization: tool.authorization(token) }) };
  // An injected fault may drop the connection. The agent learns no more of that than it would from the vendor.
  const reply = await entrance.send(tool, path, { method: "POST", redirect: "manual", headers, body }).catch(() => {});
  if (!reply) return textResult("There was no reply. The call may or may not have taken effect.", true);
  if (reply.status < 300) return textResult(reply.text, isVendorError(tool, reply.text));
  const wait = reply.headers.get("retry-after");
  return textResult(`HTTP ${reply.status}${wait ? `, Retry-After ${wait}` : ""}: ${reply.text}`, true);
}

/** Offers an environment's services and nothing else: no diff, no grade, no other environment. */
export function createMcpServer(entrance: Entrance, tokens: ReadonlyMap<string, string>): McpServer {
  const server = new McpServer({ name: "soundstage", version: VERSION });
  for (const tool of entrance.tools) {
    server.registerTool(tool.name, { description: tool.description, inputSchema: tool.input }, (input) =>
      call(entrance, tool, tool.callOf(input), tokens.get(tool.service)),
    );
  }
  return server;
}
