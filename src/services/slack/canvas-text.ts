// A canvas is kept as Markdown, and edited by sections.
import { createHash } from "node:crypto";
import { z } from "zod";
import type { Json } from "../../store/tables.js";
import { fail } from "./errors.js";

const MAX_LENGTH = 1024 * 1024;

const document = z.object({ type: z.literal("markdown"), markdown: z.string() });
const content = z.custom<Json>().optional();

export const changeList = z.tuple([
  z.object({
    operation: z.enum([
      "insert_after",
      "insert_before",
      "insert_at_start",
      "insert_at_end",
      "replace",
      "delete",
      "rename",
    ]),
    section_id: z.string().optional(),
    document_content: content,
    title_content: content,
  }),
]);

const withinLimit = (markdown: string): string => (markdown.length > MAX_LENGTH ? fail("canvas_too_large") : markdown);

export function markdownIn(sent: Json | undefined): string {
  const { markdown } =
    document.safeParse(sent).data ?? fail("invalid_arguments", "the content must have the type markdown, and markdown");
  return withinLimit(markdown);
}

export const headingLevel = (text: string): number => /^(#{1,3}) /.exec(text)?.[1]!.length ?? 0;

/** Each heading, and each run of other lines up to a blank one outside a fence. */
export function sectionsOf(markdown: string): { id: string; text: string }[] {
  const parts: string[][] = [[]];
  let isFenced = false;
  for (const line of markdown.split("\n")) {
    if (line.startsWith("```")) isFenced = !isFenced;
    if (!isFenced && headingLevel(line) > 0) parts.push([line], []);
    else if (!isFenced && line.trim() === "") parts.push([]);
    else parts.at(-1)!.push(line);
  }
  const seen = new Map<string, number>();
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => {
      const text = lines.join("\n");
      seen.set(text, (seen.get(text) ?? 0) + 1);
      return {
        id: `temp:C:${createHash("sha256")
          .update(`${seen.get(text)} ${text}`)
          .digest("hex")
          .slice(0, 28)}`,
        text,
      };
    });
}

export function edited(
  markdown: string,
  { operation, section_id, document_content }: z.output<typeof changeList>[0],
): string {
  const added = operation === "delete" ? [] : [markdownIn(document_content)];
  if (operation === "replace" && section_id === undefined) return added[0]!;
  const sections = sectionsOf(markdown);
  const texts = sections.map(({ text }) => text);
  if (operation === "insert_at_start" || operation === "insert_at_end") {
    texts.splice(operation === "insert_at_start" ? 0 : texts.length, 0, ...added);
  } else {
    if (section_id === undefined) fail("invalid_arguments", "missing required field: section_id");
    const at = sections.findIndex(({ id }) => id === section_id);
    if (at < 0) fail("canvas_editing_failed");
    texts.splice(operation === "insert_after" ? at + 1 : at, operation.startsWith("insert") ? 0 : 1, ...added);
  }
  return withinLimit(texts.join("\n\n"));
}
