// ESLint rules for the shape of src/: imports run one way between folders, and never in a circle between files.
// Imports are found by pattern, which is many times quicker than parsing the whole tree for each file.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));
const RELATIVE_IMPORT = /(?:\bfrom|\bimport\(?)\s*"(\.[^"]*\.js)"/g;

function resolve(importer, specifier) {
  const stem = join(dirname(importer), specifier.replace(/\.js$/, ""));
  return [`${stem}.ts`, `${stem}.tsx`].find(existsSync);
}

const known = new Map();

function importsOf(file) {
  if (!known.has(file)) {
    const specifiers = [...readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)].map(([, specifier]) => specifier);
    known.set(file, specifiers.map((specifier) => resolve(file, specifier)).filter(Boolean));
  }
  return known.get(file);
}

/** The shortest chain of imports from one file to another, both included. */
function chain(from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [file, way] of chains) {
    if (file === to) return way;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...way, next]);
  }
  return undefined;
}

const pathOf = (file) => relative(SOURCE, file).replaceAll(sep, "/");

/** Makes a rule that asks `problemOf(importer, imported, options)` about each import of one of our files. */
const rule = (problemOf) => ({
  meta: { schema: false },
  create(context) {
    function check({ source }) {
      const imported = source?.value?.startsWith?.(".") && resolve(context.filename, source.value);
      const message = imported && problemOf(context.filename, imported, context.options[0]);
      if (message) context.report({ node: source, message });
    }
    return { "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": check };
  },
});

/** A service's view is a part of the inspector, and a file directly in src/ is its own layer. */
const layerOf = (file) => (/^services\/\w+\/view\//.test(pathOf(file)) ? "inspector" : pathOf(file).split("/")[0]);

function directionProblem(importer, imported, { layers, only }) {
  const [from, to] = [layerOf(importer), layerOf(imported)];
  const unlisted = [from, to].find((layer) => !layers.flat().includes(layer));
  if (unlisted) return `Give ${unlisted} a place among the layers in eslint.config.js.`;
  const depthOf = (layer) => layers.findIndex((peers) => peers.includes(layer));
  if (from === to || depthOf(to) === layers.length - 1) return undefined;
  if (depthOf(to) <= depthOf(from)) return `Imports run one way, and ${to} is not below ${from}.`;
  return only[from]?.includes(to) === false ? `${from} may import only ${only[from].join(", ")}.` : undefined;
}

export default {
  rules: {
    "one-direction": rule(directionProblem),
    "no-cycle": rule((importer, imported) => {
      const way = chain(imported, importer);
      return way && `This import closes a circle: ${way.map(pathOf).join(" > ")}.`;
    }),
  },
};
