import { z } from "zod";
import { parseEnvironmentId } from "../environments/environment.js";
import { subscriptionView } from "./environment-views.js";
import { jsonRoute, type Route } from "./route.js";
import { subscribeRequest, subscription } from "../protocol/subscriptions.js";

export const subscriptionRoutes: readonly Route[] = [
  jsonRoute({
    method: "post",
    path: "/api/platform/env/{id}/subscriptions",
    summary: "Send a service's events to a URL, or keep them for a socket",
    status: 201,
    body: subscribeRequest,
    reply: subscription,
    handle: async ({ platform, params, body: { verify = true, ...options } }) =>
      subscriptionView(await platform.events.subscribe(parseEnvironmentId(params.id!), options, verify)),
  }),
  jsonRoute({
    method: "delete",
    path: "/api/platform/env/{id}/subscriptions/{subscriptionId}",
    summary: "End a subscription",
    reply: z.object({ subscriptionId: z.string(), status: z.literal("deleted") }),
    async handle({ platform, params }) {
      await platform.events.unsubscribe(parseEnvironmentId(params.id!), params.subscriptionId!);
      return { subscriptionId: params.subscriptionId!, status: "deleted" as const };
    },
  }),
];
