import { z } from "zod";
import { drawQuery, taskFamilySchema, taskPageSchema } from "../protocol/tasks.js";
import { jsonRoute, type Route } from "./route.js";

export const taskRoutes: readonly Route[] = [
  jsonRoute({
    method: "get",
    path: "/api/platform/tasks",
    summary: "Draw generated tasks",
    query: drawQuery,
    reply: taskPageSchema,
    handle: async ({ platform, query }) => (await platform.tasks.generator()).page(query),
  }),
  jsonRoute({
    method: "get",
    path: "/api/platform/taskFamilies",
    summary: "List the families of generated tasks",
    reply: z.object({ families: z.array(taskFamilySchema) }),
    handle: async ({ platform }) => ({ families: (await platform.tasks.generator()).describeFamilies() }),
  }),
];
