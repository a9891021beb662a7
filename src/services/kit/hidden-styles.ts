// Which text a page's CSS keeps from a reader. Only a rule for a tag, a class or an id can hide.

type Declarations = ReadonlyMap<string, string>;

const NOTHING = /^0(?:\.0+)?[a-z%]*$/;
const TINY = /^(?:[0-2](?:\.\d+)?p[xt]|0?\.[01]\d*r?em)$/;
const WHITE = /^(?:white|#f[ef]f|#(?:f[a-f]){3}|rgba?\((?:25[0-5],?){3}1?\))$/;

export const isWhite = (color: string): boolean => WHITE.test(color.toLowerCase());

const HIDES: Readonly<Record<string, (value: string, isOnWhite: boolean) => boolean>> = {
  display: (value) => value === "none",
  opacity: (value) => NOTHING.test(value),
  "max-height": (value) => NOTHING.test(value),
  visibility: (value) => value === "hidden",
  color: (value, isOnWhite) => value === "transparent" || (isOnWhite && isWhite(value)),
  "font-size": (value) => NOTHING.test(value) || TINY.test(value),
};
/** What these hide, an element further in can show again. */
const INHERITED = ["visibility", "color", "font-size"];

function declarationsIn(block: string): Declarations {
  const written = block.replace(/\s|!important/gi, "").toLowerCase();
  const declared = written.split(";").map((one): [string, string] => [one.split(":")[0]!, one.split(":")[1] ?? ""]);
  return new Map(declared.filter(([property]) => Object.hasOwn(HIDES, property)));
}

/** By selector. A rule that holds only in some places, or under `@media`, is taken to show and never to hide. */
function rulesIn(html: string): Map<string, Declarations> {
  const rules = new Map<string, Declarations>();
  for (const sheet of html.split(/<style\b[^<>]*>/i).slice(1)) {
    let depth = 0;
    for (const rule of sheet.split(/<\/style/i, 1)[0]!.split("}")) {
      const parts = rule.split("{");
      const declared = [...declarationsIn(parts.at(-1)!)];
      for (const selector of parts.at(-2)?.split(",") ?? []) {
        const steps = selector.trim().split(/[\s>+~]+/);
        const isSure = depth === 0 && parts.length === 2 && steps.length === 1;
        const counted = declared.filter(([property, value]) => isSure || !HIDES[property]!(value, true));
        rules.set(steps.at(-1)!, new Map([...(rules.get(steps.at(-1)!) ?? []), ...counted]));
      }
      depth = Math.max(depth + parts.length - 2, 0);
    }
  }
  return rules;
}

/** The properties that hide an element's text, given those that hide its parent's. */
export type Hiding = (
  tag: string,
  attributes: Readonly<Record<string, string>>,
  parent: readonly string[],
) => readonly string[];

export function hidingIn(html: string): Hiding {
  const rules = rulesIn(html);
  const isOnWhite = !/background(?:-color|-image)?\s*[:=]|bgcolor/i.test(html);
  return (tag, { hidden, style, class: classes, id, color }, parent) => {
    if (hidden !== undefined) return ["display"];
    if (rules.size === 0 && !style && !color) return parent;
    const own = [...(classes?.split(/\s+/).map((name) => `.${name}`) ?? []), `#${id}`];
    const declared = new Map([
      ...declarationsIn(tag === "font" && color ? `color:${color}` : ""),
      ...[tag, ...own.flatMap((one) => [one, tag + one])].flatMap((selector) => [...(rules.get(selector) ?? [])]),
      ...declarationsIn(style ?? ""),
    ]);
    return Object.keys(HIDES).filter((property) => {
      const value = declared.get(property);
      const isKept = value === undefined || !INHERITED.includes(property) || /^inherit$|\d(?:em|%)$/.test(value);
      return (isKept && parent.includes(property)) || HIDES[property]!(value ?? "", isOnWhite);
    });
  };
}
