import { isPlainObject } from "./nesting.js";

const PLACEHOLDER = /\{\{\s*([A-Za-z_][\w-]*)\.([\w.-]+)\s*\}\}/g;
/** With one or more `!` after the braces it is text, and loses one of them. */
const MAYBE_ESCAPED = /\{\{(!*)\s*([A-Za-z_][\w-]*)\.([\w.-]+)\s*\}\}/g;
const ONE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

/** `{{name.some.path}}` */
export interface Placeholder {
  readonly name: string;
  readonly path: string;
}

export function placeholdersIn(value: unknown): Placeholder[] {
  return Array.from(JSON.stringify(value ?? null).matchAll(PLACEHOLDER), ([, name, path]) => ({
    name: name!,
    path: path!,
  }));
}

/** Text that filling gives back as it is now. */
export function escapePlaceholders(text: string): string {
  return text.replace(MAYBE_ESCAPED, (whole) => `{{!${whole.slice(2)}`);
}

/** Fills every string within `value`. One that is nothing but a placeholder takes the found value's type. */
export function fillPlaceholders(
  value: unknown,
  find: (placeholder: Placeholder) => unknown,
  encode: (text: string, offset: number) => string = (text) => text,
): unknown {
  if (Array.isArray(value)) return value.map((item) => fillPlaceholders(item, find));
  if (isPlainObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fillPlaceholders(item, find)]));
  }
  if (typeof value !== "string") return value;
  const [, name, path] = ONE_PLACEHOLDER.exec(value) ?? [];
  if (name && path) return find({ name, path });
  return value.replace(MAYBE_ESCAPED, (whole, marks: string, name: string, path: string, offset: number) => {
    if (marks) return `{{${whole.slice(3)}`;
    const found = find({ name, path });
    return encode(typeof found === "string" ? found : JSON.stringify(found), offset);
  });
}
