// Which elements a page's CSS keeps from a reader. Only plain selectors count: a tag, a class or an id.

type Declarations = Map<string, string>;

const NOTHING = /^0(?:\.0+)?[a-z%]*$/;
const TINY = /^(?:[0-2](?:\.\d+)?p[xt]|0?\.[01]\d*r?em)$/;
const WHITE = /^(?:white|#f[ef]f|#(?:f[a-f]){3}|rgba?\((?:25[0-5],?){3}1?\))$/;

function declarationsIn(block: string): Declarations {
  const written = block.replace(/\s|!important/gi, "").toLowerCase();
  return new Map(written.split(";").map((one) => one.split(":", 2) as [string, string]));
}

/** By selector. Rules within `@media` and the like hold only for some readers, and are left out. */
function rulesIn(html: string): Map<string, Declarations> {
  const rules = new Map<string, Declarations>();
  for (const sheet of html.split(/<style\b[^<>]*>/i).slice(1)) {
    let depth = 0;
    for (const rule of sheet.split(/<\/style/i, 1)[0]!.split("}")) {
      const [selectors = "", ...blocks] = rule.split("{");
      if (depth === 0 && blocks.length === 1) {
        const declared = [...declarationsIn(blocks[0]!)].filter(([property]) => Object.hasOwn(HIDES, property));
        for (const selector of selectors.split(",").map((one) => one.trim()))
          rules.set(selector, new Map([...(rules.get(selector) ?? []), ...declared]));
      }
      depth = Math.max(depth + blocks.length - 1, 0);
    }
  }
  return rules;
}

const HIDES: Readonly<Record<string, (value: string, isOnWhite: boolean) => boolean>> = {
  display: (value) => value === "none",
  visibility: (value) => value === "hidden",
  color: (value, isOnWhite) => value === "transparent" || (isOnWhite && WHITE.test(value)),
  opacity: (value) => NOTHING.test(value),
  "max-height": (value) => NOTHING.test(value),
  "font-size": (value) => NOTHING.test(value) || TINY.test(value),
};

export const isWhite = (color: string): boolean => WHITE.test(color.toLowerCase());

/** Gives a test of whether an element of this page is hidden by its own attributes or by a style sheet. */
export function hiddenIn(html: string): (tag: string, attributes: Readonly<Record<string, string>>) => boolean {
  const rules = rulesIn(html);
  const isOnWhite = !/background(?:-color|-image)?\s*[:=]|bgcolor/i.test(html);
  return (tag, { hidden, style, class: classes, id, color }) => {
    if (hidden !== undefined) return true;
    if (rules.size === 0 && !style && !color) return false;
    const own = [...(classes?.split(/\s+/).map((name) => `.${name}`) ?? []), `#${id}`];
    const declared = new Map([
      ...declarationsIn(tag === "font" ? `color:${color}` : ""),
      ...[tag, ...own.flatMap((one) => [one, tag + one])].flatMap((selector) => [...(rules.get(selector) ?? [])]),
      ...declarationsIn(style ?? ""),
    ]);
    return Object.entries(HIDES).some(([property, hides]) => hides(declared.get(property) ?? "", isOnWhite));
  };
}
