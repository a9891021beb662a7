import { z } from "zod";
import type { ServiceTool } from "../../tool.js";

const input = z.object({
  method: z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]).default("GET"),
  path: z
    .string()
    // Keeps the path below the service's.
    .refine(
      (path) => /^\/(?!\/)/.test(path) && !/[\\\s]|\/(\.|%2e){2}([/?#]|$)/i.test(path),
      "must be a path, such as /items",
    )
    .describe("The path of the URL"),
  query: z.record(z.string(), z.unknown()).optional().describe("Query parameters; a list is sent as repeats"),
  headers: z.record(z.string(), z.string()).optional(),
  body: z.unknown().optional().describe("Sent as JSON; text is sent as it is"),
  body_base64: z.base64().optional().describe("In place of body, for bytes"),
});

/** An MCP tool that sends any request to a REST API. */
export function restTool(name: string, description: string): ServiceTool {
  const tool: ServiceTool<typeof input> = {
    name,
    description: `${description} You are already signed in.`,
    input,
    callOf({ method, path, query = {}, headers = {}, body, body_base64 }) {
      const search = new URLSearchParams();
      for (const [key, values] of Object.entries(query)) {
        for (const value of [values].flat()) if (value !== null) search.append(key, String(value));
      }
      const bytes = body_base64 === undefined ? undefined : Buffer.from(body_base64, "base64");
      const given = Object.entries(headers).map(([key, value]) => [key.toLowerCase(), value] as const);
      return {
        method,
        path: search.size > 0 ? `${path}${path.includes("?") ? "&" : "?"}${search}` : path,
        headers: {
          ...((bytes ?? body) !== undefined && {
            "content-type": bytes ? "application/octet-stream" : "application/json",
          }),
          ...Object.fromEntries(given),
        },
        body: bytes ?? (body === undefined || typeof body === "string" ? body : JSON.stringify(body)),
      };
    },
    authorization: (token) => `Bearer ${token}`,
  };
  return tool;
}
