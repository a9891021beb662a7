import { z } from "zod";
import { buttons, image, inputs, overflow, pickers } from "./elements.js";
import { anyOf, anyText, kind, listOf, mrkdwn, plainText, upTo, webUrl } from "./parts.js";
import { richText } from "./rich-text.js";

const block_id = upTo(255).optional();
const cell = anyOf(kind("raw_text", { text: upTo(10_000) }), kind("raw_number", { value: z.number() }), richText);

const section = kind("section", {
  block_id,
  text: anyText(3000).optional(),
  fields: listOf(anyText(2000), 10).optional(),
  accessory: anyOf(buttons, overflow, image, ...pickers).optional(),
  expand: z.boolean().optional(),
})
  .strict()
  .refine(({ text, fields }) => text !== undefined || fields !== undefined, "must define either `text` or `fields`");

const block = anyOf(
  section,
  image,
  richText,
  kind("divider", { block_id }).strict(),
  kind("header", { block_id, text: plainText(150) }),
  kind("markdown", { block_id, text: upTo(12_000) }),
  kind("context", { block_id, elements: listOf(anyOf(image, plainText(3000), mrkdwn(3000)), 10) }),
  kind("actions", { block_id, elements: listOf(anyOf(buttons, overflow, ...pickers, kind("rich_text_input")), 25) }),
  kind("context_actions", { block_id, elements: listOf(kind(["feedback_buttons", "icon_button"]), 5) }),
  kind("input", { block_id, label: plainText(2000), element: inputs, hint: plainText(2000).optional() }),
  kind("table", { block_id, rows: listOf(listOf(cell, 20), 100) }),
  kind("file", { block_id, external_id: z.string(), source: z.literal("remote") }),
  kind("video", { block_id, alt_text: z.string(), title: plainText(200), video_url: webUrl, thumbnail_url: webUrl }),
  // The newest kinds are checked one level deep.
  kind("alert", { block_id, text: anyText(200) }),
  kind("carousel", { block_id, elements: listOf(kind("card"), 10) }),
  kind("container", { block_id, child_blocks: listOf(z.looseObject({ type: z.string() }), 10) }),
  kind(["data_table", "layout"], { block_id, rows: z.array(z.unknown()) }),
  kind("data_visualization", { block_id, title: z.string(), chart: kind(["pie", "bar", "area", "line"]) }),
  kind("task_card", { block_id, task_id: z.string(), title: z.string(), status: z.string() }),
  kind("plan", { block_id, title: z.string() }),
  kind(["card", "auth_provider"], { block_id }),
);

export const blockList = z.array(block);
