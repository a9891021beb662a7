const LONGEST_NAME = 255;
// eslint-disable-next-line no-control-regex
const FORBIDDEN = /[/\\\x00-\x1f\x7f]/g;

/** Box's code for what is wrong with an item's name. */
export function nameProblem(name: string): "item_name_invalid" | "item_name_too_long" | undefined {
  if (name.length > LONGEST_NAME * 2 || [...name].length > LONGEST_NAME) return "item_name_too_long";
  return name.search(FORBIDDEN) >= 0 || /^\.{0,2}$|^ | $/.test(name) ? "item_name_invalid" : undefined;
}

/** The nearest name that Box would take. */
export function allowedName(name: string): string {
  const cut = [...name.replace(FORBIDDEN, "_").trim()].slice(0, LONGEST_NAME).join("").trim();
  return nameProblem(cut) ? "_" : cut;
}

/** Names clash if these are equal. */
export const foldName = (name: string): string => name.toLowerCase();

export const extensionOf = (name: string): string => /.\.([^.\s]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
