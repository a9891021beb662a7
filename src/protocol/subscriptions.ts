import { z } from "zod";
import { subscriptionOptions } from "../environments/events/subscription.js";

export const subscribeRequest = z.object({
  ...subscriptionOptions.shape,
  verify: z
    .boolean()
    .optional()
    .meta({ description: "False skips the vendor's test of the URL, for an app that starts later" }),
});

export const subscription = z
  .object({
    subscriptionId: z.string(),
    service: z.string(),
    userId: z.string().meta({ description: "The app hears of what this user can see" }),
    url: z.string().nullable().meta({ description: "Null for Socket Mode" }),
    secret: z.string().nullable(),
    events: z.array(z.string()).nullable().meta({ description: "Null for all" }),
    reached: z.boolean().meta({ description: "Whether the app has ever answered or connected" }),
  })
  .meta({ id: "Subscription" });

export type SubscribeRequest = z.infer<typeof subscribeRequest>;
export type SubscriptionDetails = z.infer<typeof subscription>;
