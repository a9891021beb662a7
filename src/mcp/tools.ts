import { z } from "zod";

/** What a tool sends. Its path is the same below the vendor's `base` and below a direct URL. */
export interface ServiceCall {
  readonly path: string;
  readonly contentType: string;
  readonly body: string;
}

/** One tool gives an agent the whole of a service's API. */
export interface ServiceTool<Input extends z.ZodObject = z.ZodObject> {
  readonly service: string;
  readonly base: string;
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  callOf(input: z.output<Input>): ServiceCall;
  authorization(token: string): string;
  /** Whether a reply with a status of success is still the vendor's error. */
  failed(reply: Record<string, unknown>): boolean;
}

const define = <Input extends z.ZodObject>(tool: ServiceTool<Input>): ServiceTool => tool;
const fields = z.record(z.string(), z.unknown()).optional();

const slack = define({
  service: "slack",
  base: "https://slack.com",
  name: "slack_api",
  description:
    "Calls a method of Slack's Web API, such as conversations.list, conversations.history, search.messages, " +
    "users.list or chat.postMessage, and returns its JSON. Methods take ids, not names. You are already signed in.",
  input: z.object({
    // This also keeps the path below the service's.
    method: z
      .string()
      .regex(/^\w+(\.\w+)+$/)
      .describe("Such as chat.postMessage"),
    arguments: fields.describe("The method's arguments. A message's ts is a string"),
  }),
  callOf({ method, arguments: given = {} }) {
    // Every method reads a form, but only some read JSON.
    const form = new URLSearchParams();
    for (const [name, value] of Object.entries(given)) {
      if (value !== null) form.set(name, typeof value === "string" ? value : JSON.stringify(value));
    }
    return { path: `/api/${method}`, contentType: "application/x-www-form-urlencoded", body: form.toString() };
  },
  authorization: (token) => `Bearer ${token}`,
  failed: (reply) => reply.ok === false,
});

const linear = define({
  service: "linear",
  base: "https://api.linear.app",
  name: "linear_graphql",
  description:
    "Runs a query or mutation on Linear's GraphQL API, such as issues, teams, issueCreate, issueUpdate or " +
    "commentCreate, and returns its JSON. Introspection works. You are already signed in.",
  input: z.object({ query: z.string(), variables: fields }),
  callOf: (input) => ({ path: "/graphql", contentType: "application/json", body: JSON.stringify(input) }),
  authorization: (token) => token,
  failed: (reply) => Array.isArray(reply.errors),
});

export const serviceTools: readonly ServiceTool[] = [slack, linear];
