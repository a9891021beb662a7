// Small parts of JavaScript source. All text from the document goes through `literal`.

export const literal = (value: unknown): string => JSON.stringify(value);

const isPlainName = (name: string): boolean => /^[A-Za-z_$][\w$]*$/.test(name);

export const member = (object: string, name: string): string =>
  isPlainName(name) ? `${object}.${name}` : `${object}[${literal(name)}]`;

/** Each value is source. Undefined ones are left out. With `indent`, each has a line of its own. */
export function objectSource(entries: readonly (readonly [string, string | undefined])[], indent?: string): string {
  const parts = entries.flatMap(([name, value]) =>
    value === undefined ? [] : `${isPlainName(name) ? name : literal(name)}: ${value}`,
  );
  if (parts.length === 0) return "{}";
  return indent === undefined
    ? `{ ${parts.join(", ")} }`
    : `{\n${parts.map((part) => `${indent}  ${part},\n`).join("")}${indent}}`;
}

export function listSource(items: readonly string[], indent: string): string {
  return items.length === 0 ? "[]" : `[\n${items.map((item) => `${indent}  ${item},\n`).join("")}${indent}]`;
}

/** Imports those of `names` that `source` uses. */
export function withKit(names: readonly string[], source: string): string {
  const used = names.filter((name) => new RegExp(`(?<![\\w."])${name}[.(]`).test(source));
  return used.length === 0 ? source : `import { ${used.join(", ")} } from "soundstage/plugin";\n${source}`;
}
