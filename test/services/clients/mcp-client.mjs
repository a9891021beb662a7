// Starts the server that it is given, posts through it, and prints the channel.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const client = new Client({ name: "test", version: "1" });
const args = [process.argv[2], "--transport", "stdio"];
await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
for (const [name, input] of [
  ["conversations_add_message", { channel_id: "#general", text: "From MCP", content_type: "text/plain" }],
  ["conversations_history", { channel_id: "#general", limit: "5" }],
]) {
  console.log(JSON.stringify(await client.callTool({ name, arguments: input })));
}
await client.close();
