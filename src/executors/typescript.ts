import { type AnyNode, type ImportDeclaration, parse } from "acorn";
import { transform } from "sucrase";

interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

function importAsDeclaration({ specifiers, source, attributes }: ImportDeclaration, code: string): string {
  const given = attributes.map(({ start, end }) => code.slice(start, end)).join();
  const module = `await __import(${source.raw}${given && `, { with: { ${given} } }`})`;
  const names: string[] = [];
  let declarations = "";
  for (const specifier of specifiers) {
    const { name } = specifier.local;
    if (specifier.type === "ImportNamespaceSpecifier") declarations += `const ${name} = ${module};`;
    else if (specifier.type === "ImportDefaultSpecifier") names.push(`default: ${name}`);
    else names.push(`${code.slice(specifier.imported.start, specifier.imported.end)}: ${name}`);
  }
  return `${declarations}const { ${names.join()} } = ${module};`;
}

function* nodesOf(value: unknown): Generator<AnyNode> {
  if (typeof value !== "object" || value === null) return;
  if ("type" in value) yield value as AnyNode;
  for (const child of Object.values(value)) yield* nodesOf(child);
}

function replacementOf(node: AnyNode, code: string): Replacement | undefined {
  const { start, end } = node;
  switch (node.type) {
    case "ImportDeclaration":
      return { start, end, text: importAsDeclaration(node, code) };
    case "ImportExpression":
      return { start, end: start, text: "__" };
    case "MetaProperty":
      if (node.meta.name !== "import") return undefined;
      return { start, end, text: "({ url: `file://${process.cwd()}/main.ts`, dirname: process.cwd(), main: true })" };
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration": {
      const declaration = "declaration" in node ? node.declaration : undefined;
      if (!declaration) return { start, end, text: ";" };
      const named = node.type === "ExportNamedDeclaration" || ("id" in declaration && declaration.id);
      const keywords = named ? declaration.start : code.indexOf("default", start) + "default".length;
      return { start, end: keywords, text: named ? ";" : ";void" };
    }
    default:
      return undefined;
  }
}

/** Turns a TypeScript module into a script that the driver can run, with the same line numbers. Types are not checked. */
export function toScript(source: string): string {
  const { code } = transform(source, {
    transforms: ["typescript"],
    disableESTransforms: true,
    keepUnusedImports: true,
  });
  const tree = parse(code, { ecmaVersion: "latest", sourceType: "module" });
  const replacements = [...nodesOf(tree)].flatMap((node) => replacementOf(node, code) ?? []);
  let script = code;
  for (const { start, end, text } of replacements.sort((a, b) => b.start - a.start)) {
    script = script.slice(0, start) + text + code.slice(start, end).replace(/[^\n]/g, "") + script.slice(end);
  }
  return script;
}
