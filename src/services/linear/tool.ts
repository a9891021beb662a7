import { z } from "zod";
import type { ServiceTool } from "../tool.js";

const input = z.object({ query: z.string(), variables: z.record(z.string(), z.unknown()).optional() });

export const tool: ServiceTool<typeof input> = {
  name: "linear_graphql",
  description:
    "Runs a query or mutation on Linear's GraphQL API, such as issues, teams, issueCreate, issueUpdate or " +
    "commentCreate, and returns its JSON. Introspection works. You are already signed in.",
  input,
  callOf: (sent) => ({ path: "/graphql", headers: { "content-type": "application/json" }, body: JSON.stringify(sent) }),
  authorization: (token) => token,
  failed: (reply) => Array.isArray(reply.errors),
};
