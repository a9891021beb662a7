import { parsedBounded } from "./bounded.js";
import { type Hiding, hidingIn } from "./hidden-styles.js";
import { lazy } from "./lazy.js";

// For a service's `grading.tables.<table>.text`.

const loadHtml = lazy(() => import("htmlparser2"));
const loadMarkdown = lazy(async () => {
  const { default: MarkdownIt } = await import("markdown-it");
  return { plain: new MarkdownIt({ html: false }), withHtml: new MarkdownIt({ html: true }) };
});

/** The parser's stack of open tags costs quadratic time, and no real page comes near this. */
const DEEPEST_HTML = 2000;
/** A picture may say anything, so a text that has one is never just the words that were asked for. */
const PICTURE = " [a picture that cannot be read] ";
const UNSEEN_TAGS = new Set("head script style template title del s strike".split(" "));
const LINE_TAGS = new Set(
  "address article blockquote br dd details div dt footer h1 h2 h3 h4 h5 h6 header hr li ol p pre section table tr ul".split(
    " ",
  ),
);

/** A link as visible text. Its target is kept, since a reader can follow it. One with no label cannot be seen. */
export function linkText(label: string, url: string): string {
  const shown = label.trim();
  if (!shown) return label;
  return shown === url || `mailto:${shown}` === url ? label : `${label} (${url})`;
}

/** The parts that are there, a line each. */
export function lines(...parts: readonly (string | null | undefined)[]): string {
  return parts.filter((part) => part?.trim()).join("\n");
}

/** What a browser would show. Text that is hidden or struck out is left out. Without `styles`, nothing can be hidden. */
export async function htmlText(html: string, { styles = true } = {}): Promise<string> {
  const { Parser } = await loadHtml();
  const hidingOf: Hiding = styles ? hidingIn(html) : (_tag, _attributes, parent) => parent;
  const parts: string[] = [];
  const open: {
    unseen: boolean;
    hiding: readonly string[];
    start: number;
    href: string | undefined;
    nextNumber?: number;
  }[] = [];
  const parser = new Parser({
    onopentag(name, attributes) {
      const { href, start, alt, src = "" } = attributes;
      const parent = open.at(-1);
      const hiding = UNSEEN_TAGS.has(name) ? ["display"] : hidingOf(name, attributes, parent?.hiding ?? []);
      const unseen = hiding.length > 0;
      if (!unseen) {
        if (LINE_TAGS.has(name)) parts.push("\n");
        if (name === "td" || name === "th" || (name === "img" && alt)) parts.push(" ");
        if (name === "img" && /^(?:https?|data|cid):/i.test(src)) parts.push(PICTURE);
        if (name === "li") parts.push(parent?.nextNumber === undefined ? "- " : `${parent.nextNumber++}. `);
      }
      const numbering = name === "ol" && { nextNumber: Number(start ?? 1) || 1 };
      open.push({ unseen, hiding, start: parts.length, href: name === "a" ? href : undefined, ...numbering });
      if (open.length > DEEPEST_HTML) parser.pause();
    },
    ontext(text) {
      if (!open.at(-1)?.unseen) parts.push(text);
    },
    onclosetag(name) {
      const closed = open.pop();
      if (!closed || closed.unseen) return;
      if (closed.href) parts.push(linkText(parts.splice(closed.start).join(""), closed.href));
      if (LINE_TAGS.has(name) && name !== "br") parts.push("\n");
    },
  });
  parser.end(html);
  // What follows a nest too deep to read is kept as it is, so that nothing can be hidden behind one.
  if (open.length > DEEPEST_HTML) parts.push(html.slice(parser.endIndex + 1));
  const shown = parts
    .join("")
    .split("\n")
    .map((line) => line.trim());
  return shown
    .filter(Boolean)
    .join("\n")
    .replace(/^(-|\d+\.)\n/gm, "$1 ");
}

/** What Markdown shows. With `html`, tags and comments in it work, though not styles; otherwise they are text. */
export async function markdownText(markdown: string | null, { html = false } = {}): Promise<string> {
  if (!markdown) return "";
  const { plain, withHtml } = await loadMarkdown();
  const rendered = parsedBounded(markdown, (text) => (html ? withHtml : plain).render(text));
  return htmlText(rendered, { styles: false });
}
