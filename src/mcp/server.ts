import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { isPlainObject } from "../files/nesting.js";
import type { ServiceTool, ToolCall } from "../services/tool.js";
import { VERSION } from "../version.js";
import type { Entrance } from "./entrances.js";

const textResult = (text: string, isError: boolean): CallToolResult => ({ content: [{ type: "text", text }], isError });

function isVendorError(tool: ServiceTool, text: string): boolean {
  try {
    const reply: unknown = JSON.parse(text);
    return isPlainObject(reply) && tool.failed?.(reply) === true;
  } catch {
    return false;
  }
}

async function call(
  entrance: Entrance,
  { method = "POST", path, headers, body }: ToolCall,
  token: string | undefined,
): Promise<CallToolResult> {
  const { tool } = entrance;
  if (method === "GET" && body !== undefined) return textResult("A GET has no body; use the query.", true);
  const init: RequestInit = {
    method,
    redirect: "manual",
    headers: { ...headers, ...(token && { authorization: tool.authorization(token) }) },
    body: typeof body === "object" ? new Uint8Array(body) : body,
  };
  // An injected fault may drop the connection. The agent learns no more of that than it would from the vendor.
  const reply = await entrance.send(path, init).catch(() => {});
  if (!reply) return textResult("There was no reply. The call may or may not have taken effect.", true);
  const { status, text } = reply;
  if (status < 300 && text !== "") return textResult(text, isVendorError(tool, text));
  const told = ["Retry-After", "Location"].flatMap((name) => {
    const value = reply.headers.get(name);
    return value === null ? [] : `, ${name} ${value}`;
  });
  return textResult(`HTTP ${status}${told.join("")}${text && `: ${text}`}`, status >= 400);
}

/** Offers an environment's services and nothing else: no diff, no grade, no other environment. */
export function createMcpServer(entrances: readonly Entrance[], tokens: ReadonlyMap<string, string>): McpServer {
  const server = new McpServer({ name: "soundstage", version: VERSION });
  for (const entrance of entrances) {
    const { service, tool } = entrance;
    server.registerTool(tool.name, { description: tool.description, inputSchema: tool.input }, (input) =>
      call(entrance, tool.callOf(input), tokens.get(service)),
    );
  }
  return server;
}
