import MarkdownIt from "markdown-it";

/** HTML in the text is shown as text. */
const markdown = new MarkdownIt({ linkify: true, breaks: true });

export const htmlOf = (text: string | null): string => markdown.render(text ?? "").trimEnd();

export function plainTextOf(text: string | null): string {
  const blocks = markdown.parse(text ?? "", {}).filter(({ content }) => content);
  const words = ({ type, content }: { type: string; content: string }): string =>
    type.endsWith("break") ? "\n" : content;
  return blocks.map(({ children, content }) => children?.map(words).join("") ?? content.trimEnd()).join("\n");
}
