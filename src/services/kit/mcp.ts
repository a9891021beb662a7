// A vendor's hosted MCP server, over streamable HTTP with no sessions. Its tools call the vendor's own API, so calls
// are recorded, graded and hit by faults under that API's names.
import { type CallToolResult, createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Json, Tables } from "../../store/tables.js";
import type { ServiceContext, WireRequest, WireResponse } from "../contract.js";
import { isObject } from "./bodies.js";
import { VendorError } from "./errors.js";
import { jsonReply, textReply } from "./replies.js";

export interface HostedTool<Api> {
  readonly description: string;
  /** The one that does its work. */
  readonly operation: string;
  readonly input: z.ZodObject;
  /** Text, or a value to send as JSON. Throws a `VendorError` for the agent to read. */
  run(input: Record<string, unknown>, api: Api): Promise<unknown>;
}

type Definition<Api, Shape extends z.ZodRawShape> = Pick<HostedTool<Api>, "description" | "operation"> & {
  readonly input: Shape;
  run(input: z.output<z.ZodObject<Shape>>, api: Api): Promise<unknown>;
};

export function toolMaker<Api>(): <Shape extends z.ZodRawShape>(given: Definition<Api, Shape>) => HostedTool<Api> {
  return (given) => ({ ...given, input: z.looseObject(given.input) }) as HostedTool<Api>;
}

export interface HostedMcpDefinition<T extends Tables, Api> {
  readonly name: string;
  readonly tools: Readonly<Record<string, HostedTool<Api>>>;
  /** The members of its OAuth metadata that name endpoints. With `registration_endpoint`, any client may register. */
  readonly endpoints: Readonly<Record<string, string>>;
  /** Undefined if the request's token is not let in. */
  open(request: WireRequest, context: ServiceContext<T>): Promise<Api | undefined>;
}

function jsonIn({ body }: WireRequest): Json {
  try {
    return JSON.parse(body.toString()) as Json;
  } catch {
    return null;
  }
}

function toolsCalledIn(request: WireRequest): string[] {
  const messages = [jsonIn(request)].flat().filter(isObject);
  return messages.flatMap(({ method, params }) =>
    method === "tools/call" && isObject(params) && typeof params.name === "string" ? params.name : [],
  );
}

const result = (text: string, isError = false): CallToolResult => ({
  content: [{ type: "text", text }],
  ...(isError && { isError }),
});

export class HostedMcp<T extends Tables, Api> {
  constructor(private readonly definition: HostedMcpDefinition<T, Api>) {}

  operationsOf(request: WireRequest): string[] {
    const { tools } = this.definition;
    return toolsCalledIn(request).flatMap((name) => (Object.hasOwn(tools, name) ? tools[name]!.operation : []));
  }

  async handle(request: WireRequest, context: ServiceContext<T>): Promise<WireResponse> {
    const { url, method, headers, body } = request;
    if (url.pathname !== "/mcp") return this.aside(request, context);
    const api = await this.definition.open(request, context);
    const challenge = `Bearer resource_metadata="${url.origin}/.well-known/oauth-protected-resource"`;
    if (api === undefined) return jsonReply({ error: "invalid_token" }, 401, { "www-authenticate": challenge });
    if (method !== "POST") return textReply("Method Not Allowed", 405, { allow: "POST" });
    // The vendors add and rename tools often, so one that is not known here may well be real.
    for (const name of toolsCalledIn(request)) {
      if (!Object.hasOwn(this.definition.tools, name))
        context.reportGap({ operation: name.slice(0, 100).toWellFormed(), detail: "Not implemented: this tool" });
    }

    // The library would hand a fault of ours to the agent, and run a batch's calls side by side.
    let queue: Promise<unknown> = Promise.resolve();
    const inTurn = (work: () => Promise<CallToolResult>): Promise<CallToolResult> => {
      const done = queue.then(work);
      queue = done;
      return done;
    };
    const handler = createMcpHandler(() => this.serverFor(api, context, inTurn), {
      maxSubscriptions: 0,
      keepAliveMs: 0,
    });
    const kept = Object.entries(headers).filter(([name]) => /^(accept|content-type|mcp-.*)$/.test(name));
    const response = await handler.fetch(new Request(url, { method, headers: kept, body: new Uint8Array(body) }));
    const text = await response.text();
    await handler.close();
    await queue;
    return {
      status: response.status,
      headers: { "content-type": response.headers.get("content-type") ?? "text/plain" },
      body: text,
    };
  }

  private serverFor(
    api: Api,
    context: ServiceContext<T>,
    inTurn: (work: () => Promise<CallToolResult>) => Promise<CallToolResult>,
  ): McpServer {
    const server = new McpServer(
      { name: this.definition.name, version: "1.0.0" },
      { capabilities: { tools: { listChanged: false } } },
    );
    for (const [name, tool] of Object.entries(this.definition.tools)) {
      const run = async (input: Record<string, unknown>): Promise<CallToolResult> => {
        try {
          const unknown = Object.keys(input).find((key) => !Object.hasOwn(tool.input.shape, key) && input[key] != null);
          const gap = unknown && `the argument ${JSON.stringify(unknown.slice(0, 100))} of ${name}`;
          if (gap) throw new VendorError("not_implemented", `Soundstage does not implement ${gap}`, gap);
          const value = await context.atomically(() => tool.run(input, api));
          return result(typeof value === "string" ? value : JSON.stringify(value));
        } catch (error) {
          if (!(error instanceof VendorError)) throw error;
          if (error.gap) context.reportGap({ operation: tool.operation, detail: `Not implemented: ${error.gap}` });
          return result(error.message, true);
        }
      };
      server.registerTool(name, { description: tool.description, inputSchema: tool.input }, (input) =>
        inTurn(() => run(input)),
      );
    }
    return server;
  }

  /** What a client asks before it signs in. */
  private aside(request: WireRequest, context: ServiceContext<T>): WireResponse {
    const { origin, pathname, href, hostname } = request.url;
    const { endpoints } = this.definition;
    if (pathname.startsWith("/.well-known/oauth-protected-resource"))
      return jsonReply({ resource: `${origin}/mcp`, authorization_servers: [origin] });
    if (pathname.startsWith("/.well-known/oauth-authorization-server")) {
      return jsonReply({
        issuer: origin,
        ...endpoints,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
      });
    }
    const client = href === endpoints.registration_endpoint ? jsonIn(request) : null;
    if (isObject(client))
      return jsonReply({ ...client, client_id: "mcp-client", token_endpoint_auth_method: "none" }, 201);
    if (pathname === "/sse")
      context.reportGap({ operation: hostname + pathname, detail: "Not implemented: the older SSE transport" });
    return textReply("Not Found", 404);
  }
}
