import { z } from "zod";
import type { Json } from "../../../store/tables.js";
import { checkBlocks } from "../blocks/check.js";
import { fail } from "../errors.js";
import type { Context } from "../session.js";
import type { JsonObject } from "../tables.js";
import { isLongerThan } from "./text.js";

const LIFE_MS = 5 * 60_000;
const MAX_MARKDOWN = 12_000;
const MAX_TEXT = 40_000;
const MAX_UPDATE = 256;

const short = z.string().max(MAX_UPDATE);
const chunkList = z.array(
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("markdown_text"), text: z.string() }),
    z.object({ type: z.literal("plan_update"), title: short }),
    z.object({ type: z.literal("blocks"), blocks: z.custom<Json>(Array.isArray) }),
    z.object({
      type: z.literal("task_update"),
      id: z.string(),
      title: short,
      status: z.enum(["pending", "in_progress", "complete", "error"]),
      details: z.string().optional(),
      output: z.string().optional(),
      sources: z.array(z.custom<Json>()).optional(),
    }),
  ]),
);

export async function isStreaming({ db, stopwatch }: Context, ts: string): Promise<boolean> {
  const stream = await db
    .selectFrom("message_streams")
    .select("stopwatch")
    .where("message_id", "=", ts)
    .executeTakeFirst();
  return stream !== undefined && stopwatch - stream.stopwatch <= LIFE_MS;
}

const asRichText = (text: string): JsonObject => ({
  type: "rich_text",
  elements: [{ type: "rich_text_section", elements: [{ type: "text", text }] }],
});

/** What a streamed message holds once a call's content is added. */
export function withChunks(
  before: { message_text: string; blocks: readonly JsonObject[] | null },
  { markdown_text, chunks }: { markdown_text?: string; chunks?: Json },
): { message_text: string; blocks: JsonObject[] | null } {
  const given = chunkList.safeParse(chunks ?? []).data ?? fail("invalid_chunks");
  if (markdown_text) given.unshift({ type: "markdown_text", text: markdown_text });
  const added = given.map((chunk) => (chunk.type === "markdown_text" ? chunk.text : "")).join("");
  const message_text = before.message_text + added;
  if (isLongerThan(added, MAX_MARKDOWN) || isLongerThan(message_text, MAX_TEXT)) fail("msg_too_long");

  const blocks = [...(before.blocks ?? [])];
  const put = (block: JsonObject, isSame: (other: JsonObject) => boolean): void => {
    const at = blocks.findIndex(isSame);
    if (at < 0) blocks.push(block);
    else blocks[at] = { ...blocks[at], ...block };
  };
  for (const chunk of given) {
    if (chunk.type === "blocks") blocks.push(...(checkBlocks(chunk.blocks) ?? []));
    else if (chunk.type === "plan_update") put({ type: "plan", title: chunk.title }, ({ type }) => type === "plan");
    else if (chunk.type === "task_update") {
      const { id: task_id, title, status, details, output, sources } = chunk;
      const more = {
        ...(details && { details: asRichText(details) }),
        ...(output && { output: asRichText(output) }),
        ...(sources && { sources }),
      };
      put({ type: "task_card", task_id, title, status, ...more }, (other) => other.task_id === task_id);
    } else if (chunk.text !== "") {
      const earlier = blocks.at(-1)?.type === "markdown" ? (blocks.pop()!.text as string) : "";
      blocks.push({ type: "markdown", text: earlier + chunk.text });
    }
  }
  return { message_text, blocks: blocks.length > 0 ? blocks : null };
}
