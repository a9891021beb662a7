import MarkdownIt from "markdown-it";
import { bounded, msFor } from "../../kit/bounded.js";

/** HTML in the text is shown as text. */
const markdown = new MarkdownIt({ linkify: true, breaks: true });

export const htmlOf = (text: string | null): string =>
  text ? bounded(() => markdown.render(text), msFor(text.length)).trimEnd() : "";

export function plainTextOf(text: string | null): string {
  if (!text) return "";
  const blocks = bounded(() => markdown.parse(text, {}), msFor(text.length)).filter(({ content }) => content);
  const words = ({ type, content }: { type: string; content: string }): string =>
    type.endsWith("break") ? "\n" : content;
  return blocks.map(({ children, content }) => children?.map(words).join("") ?? content.trimEnd()).join("\n");
}
