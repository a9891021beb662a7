import { z } from "zod";
import { anyOf, kind } from "./parts.js";

const id = z.string().min(1, "must be more than 0 characters");
const style = z.record(z.string(), z.boolean()).optional();

const inline = z.array(
  anyOf(
    kind("text", { text: id, style }),
    kind("link", { url: id, text: z.string().optional(), style }),
    kind("emoji", { name: id }),
    kind("user", { user_id: id, style }),
    kind("channel", { channel_id: id, style }),
    kind("usergroup", { usergroup_id: id, style }),
    kind("team", { team_id: id }),
    kind("broadcast", { range: z.enum(["here", "channel", "everyone"]) }),
    kind("date", { timestamp: z.number(), format: id }),
    kind("color", { value: id }),
    kind([
      "attachment_mention",
      "canvas",
      "canvas_message_unfurl",
      "canvas_user_mention",
      "message_mention",
      "work_object_mention",
      "workflow_mention",
    ]),
  ),
);

const section = kind("rich_text_section", { elements: inline });

export const richText = kind("rich_text", {
  elements: z.array(
    anyOf(
      section,
      kind(["rich_text_quote", "rich_text_preformatted"], { elements: inline }),
      kind("rich_text_list", {
        style: z.enum(["bullet", "ordered"]),
        elements: z.array(section),
        indent: z.int().min(0).max(8).optional(),
      }),
    ),
  ),
});
