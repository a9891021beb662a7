import { z } from "zod";

function isWebUrl(text: string): boolean {
  const url = URL.parse(text);
  return url !== null && ["http:", "https:"].includes(url.protocol) && url.port !== "0";
}

export const subscriptionOptions = z
  .strictObject({
    service: z.string().optional().meta({ description: "Needed when the environment has several" }),
    url: z
      .string()
      .max(2_000)
      .refine(isWebUrl, "must be an http or https URL")
      .optional()
      .meta({ description: "Where the server posts events. Without it they wait for a Socket Mode connection" }),
    secret: z.string().min(1).max(256).optional().meta({ description: "Signs deliveries; random by default" }),
    events: z.array(z.string()).min(1).max(100).optional().meta({ description: "The vendor's names; all by default" }),
  })
  .meta({ id: "SubscriptionOptions" });

export type SubscriptionOptions = z.infer<typeof subscriptionOptions>;

/** One app's interest in one service's events. */
export interface Subscription {
  readonly id: string;
  readonly service: string;
  /** The app hears of what this user can see. */
  readonly userId: string;
  /** Null for the user's sockets, which need no secret either. */
  readonly url: string | null;
  readonly secret: string | null;
  readonly events: readonly string[] | null;
  /** Whether the app has ever answered. Until then it is taken to be starting. */
  readonly reached: boolean;
}
