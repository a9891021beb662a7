import { draftTest } from "../drafting/draft.js";
import { draft, draftRequest } from "../protocol/drafting.js";
import { parseEnvironmentId } from "../environments/environment.js";
import { jsonRoute, type Route } from "./route.js";

export const draftingRoutes: readonly Route[] = [
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/draft-test",
    summary: "Write a closed-world test, with its reference solution, that asks for what the agent did here",
    body: draftRequest,
    reply: draft,
    handle: ({ platform, params, body }) => draftTest(platform.environments, parseEnvironmentId(params.id!), body),
  }),
];
