import { type Document, isAlias, isCollection, isNode, isScalar, parseDocument, visit } from "yaml";
import type { Parsed, Path } from "./parsed.js";

const MAX_ALIAS_COUNT = 10_000;

function hasPastedSpace(document: Document): boolean {
  let found = false;
  visit(document, {
    Scalar(_, { type, value }) {
      found ||= type === "PLAIN" && /^(\w+:)?\u00a0/.test(String(value));
    },
  });
  return found;
}

export function parseYaml(text: string): Parsed {
  // The core schema leaves dates as text and reads neither `no` as false nor `12:30` as a number.
  const document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    schema: "core",
    merge: true,
    prettyErrors: false,
    logLevel: "error",
  });
  const problems = document.errors.map(({ pos, code, message }) => ({
    offset: pos[0],
    cause:
      code === "DUPLICATE_KEY"
        ? `duplicate key ${JSON.stringify(/^["']?([^"':\n]*)/.exec(text.slice(pos[0]))![1])}`
        : `invalid YAML: ${message}`,
  }));
  // YAML takes a no-break space for text, and what it says then hides the cause.
  const pasted = /^[ -]*(?:\w+:)?\u00a0/m.exec(text);
  if (pasted && (problems.length > 0 || hasPastedSpace(document))) {
    problems.splice(0, problems.length, {
      offset: pasted.index,
      cause: "invalid YAML: a no-break space; type a plain one",
    });
  }

  const resolved = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
  function childOf(node: unknown, step: Path[number]): unknown {
    if (!isCollection(node)) return undefined;
    if (node.has(step)) return resolved(node.get(step, true));
    // Not written here, so it may come from a mapping that `<<` merges in.
    for (const item of node.items as { key?: unknown; value?: unknown }[]) {
      if (!isScalar(item.key) || item.key.source !== "<<") continue;
      const merged = resolved(item.value);
      const sources = isCollection(merged) && merged.has(0) ? merged.items.map(resolved) : [merged];
      return sources.map((source) => childOf(source, step)).find(Boolean);
    }
    return undefined;
  }

  return {
    value: problems.length === 0 ? document.toJS({ maxAliasCount: MAX_ALIAS_COUNT }) : undefined,
    problems,
    spanOf(path) {
      const node = path.reduce<unknown>(childOf, document.contents);
      return isNode(node) && node.range ? { start: node.range[0], end: node.range[1] } : undefined;
    },
  };
}
