import { isPlainObject } from "./nesting.js";

const PLACEHOLDER = /\{\{\s*([A-Za-z_][\w-]*)\.([\w.-]+)\s*\}\}/g;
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
  return value.replace(PLACEHOLDER, (_, name: string, path: string, offset: number) => {
    const found = find({ name, path });
    return encode(typeof found === "string" ? found : JSON.stringify(found), offset);
  });
}
