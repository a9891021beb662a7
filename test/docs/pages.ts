import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked, type Token } from "marked";
import { ROOT } from "../deploy/support.js";

/** Commands, or a file's text: one that follows "Save this as `PATH`", or whose first line is `# PATH`. */
export interface Block {
  text: string;
  saveAs?: string;
}

export interface Page {
  blocks: Block[];
  /** What stands in backticks. */
  spans: string[];
  links: string[];
  anchors: string[];
}

const inDocs = readdirSync(join(ROOT, "docs"), { recursive: true }).map((name) => `docs/${name}`);
export const PAGES = ["README.md", ...inDocs].filter((name) => name.endsWith(".md"));

const plainText = (token: Token): string =>
  "tokens" in token && token.tokens ? token.tokens.map(plainText).join("") : "text" in token ? token.text : "";

/** As GitHub makes them. */
function anchorOf(heading: Token, taken: string[]) {
  const stem = plainText(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
  let anchor = stem;
  for (let count = 1; taken.includes(anchor); count += 1) anchor = `${stem}-${count}`;
  return anchor;
}

export function parsePage(markdown: string): Page {
  const page: Page = { blocks: [], spans: [], links: [], anchors: [] };
  let saveAs: string | undefined;
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (token.type === "paragraph") saveAs = /save this as `([^`]+)`/i.exec(token.text)?.[1];
    if (token.type === "heading") page.anchors.push(anchorOf(token, page.anchors));
    if (token.type === "link" || token.type === "image") page.links.push(token.href);
    if (token.type === "codespan") page.spans.push(token.text);
    if (token.type === "code") {
      if (token.lang === "yaml") saveAs ??= /^# (\S+\.yaml)\n/.exec(token.text)?.[1];
      if (saveAs || /^(sh|bash|shell)$/.test(token.lang ?? "")) page.blocks.push({ text: token.text, saveAs });
      saveAs = undefined;
    }
  });
  return page;
}

export const readPage = (name: string) => parsePage(readFileSync(join(ROOT, name), "utf8"));
