import { z } from "zod";
import type { ServiceTool } from "../tool.js";

const input = z.object({
  // This also keeps the path below the service's.
  method: z
    .string()
    .regex(/^\w+(\.\w+)+$/)
    .describe("Such as chat.postMessage"),
  arguments: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("The method's arguments. A message's ts is a string"),
});

export const tool: ServiceTool<typeof input> = {
  name: "slack_api",
  description:
    "Calls a method of Slack's Web API, such as conversations.list, conversations.history, search.messages, " +
    "users.list or chat.postMessage, and returns its JSON. Methods take ids, not names. You are already signed in.",
  input,
  callOf({ method, arguments: given = {} }) {
    // Every method reads a form, but only some read JSON.
    const form = new URLSearchParams();
    for (const [name, value] of Object.entries(given)) {
      if (value !== null) form.set(name, typeof value === "string" ? value : JSON.stringify(value));
    }
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    return { path: `/api/${method}`, headers, body: form.toString() };
  },
  authorization: (token) => `Bearer ${token}`,
  failed: (reply) => reply.ok === false,
};
