import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { messageOf } from "../errors.js";

/** Its arguments and its result cross as JSON. The arguments come from the model's code, so check them. */
export type HostFunction = (...args: never[]) => unknown;
export type HostTool = HostFunction | { readonly description: string; readonly run: HostFunction };
export type HostTools = Readonly<Record<string, HostTool>>;

const MAX_ARGUMENT_BYTES = 16 * 2 ** 20;

export function checkHostTools(tools: HostTools): void {
  for (const [name, tool] of Object.entries(tools)) {
    if (!/^[A-Za-z]\w*$/.test(name)) throw new TypeError(`${JSON.stringify(name)} cannot be the name of a host tool`);
    if (typeof tool !== "function" && typeof tool?.run !== "function") {
      throw new TypeError(`The host tool ${name} must be a function, or { description, run }`);
    }
  }
}

export function listHostTools(tools: HostTools): string[] {
  return Object.entries(tools).map(
    ([name, tool]) => `- ${name}${"description" in tool ? `: ${tool.description}` : ""}`,
  );
}

async function readBody(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= MAX_ARGUMENT_BYTES) chunks.push(chunk);
  }
  if (size > MAX_ARGUMENT_BYTES) throw new Error(`the arguments are over ${MAX_ARGUMENT_BYTES} bytes`);
  return Buffer.concat(chunks).toString();
}

/** Bash has only strings, so it sends a form, and gets a string back bare. */
async function answer(tools: HostTools, name: string, request: IncomingMessage): Promise<string> {
  const body = await readBody(request);
  const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
  if (!tool) throw new Error("there is no such host tool");
  const isJson = request.headers["content-type"] === "application/json";
  const args = (isJson ? JSON.parse(body) : new URLSearchParams(body).getAll("argument")) as never[];
  const value = await (typeof tool === "function" ? tool(...args) : tool.run(...args));
  return !isJson && typeof value === "string" ? value : (JSON.stringify(value) ?? "null");
}

/** Serves the tools on a Unix socket, which needs no network, until the returned function is called. */
export async function serveHostTools(tools: HostTools, socketPath: string): Promise<() => void> {
  const server = createServer((request, response) => {
    const name = request.url?.slice(1) ?? "";
    answer(tools, name, request).then(
      (text) => response.end(text),
      (error: unknown) => response.writeHead(500).end(`${name} failed: ${messageOf(error)}`),
    );
  });
  await once(server.listen(socketPath), "listening");
  return () => server.close().closeAllConnections();
}
