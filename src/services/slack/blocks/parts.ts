import { z } from "zod";
import { isLongerThan } from "../messages/text.js";

/** A string of 1 to `length` characters. */
export function upTo(length: number): z.ZodString {
  return z
    .string()
    .min(1, "must be more than 0 characters")
    .refine((text) => !isLongerThan(text, length), `must be less than ${length + 1} characters`);
}

export function listOf<Item extends z.ZodType>(item: Item, most: number): z.ZodArray<Item> {
  return z.array(item).min(1, "must provide at least 1 items").max(most, `no more than ${most} items allowed`);
}

/** One kind of block or element. Slack adds optional fields often, so those not named here are let through. */
export function kind(type: string | string[], shape: z.ZodRawShape = {}): z.ZodObject {
  return z.looseObject({ type: z.literal([type].flat()), ...shape });
}

export function anyOf(...kinds: [z.ZodObject, ...z.ZodObject[]]): z.ZodType {
  return z.discriminatedUnion("type", kinds);
}

export function plainText(length: number): z.ZodObject {
  return z.strictObject({ type: z.literal("plain_text"), text: upTo(length), emoji: z.boolean().optional() });
}

export function mrkdwn(length: number): z.ZodObject {
  return z.strictObject({ type: z.literal("mrkdwn"), text: upTo(length), verbatim: z.boolean().optional() });
}

export function anyText(length: number): z.ZodType {
  return anyOf(plainText(length), mrkdwn(length));
}

export const webUrl = upTo(3000).regex(/^https?:\/\/\S+$/i, "invalid url");
