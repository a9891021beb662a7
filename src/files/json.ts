import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Parsed } from "./parsed.js";

type Problem = Parsed["problems"][number];

function valueOf(node: Node, problems: Problem[]): unknown {
  if (node.type === "array") return node.children!.map((child) => valueOf(child, problems));
  if (node.type !== "object") return node.value;
  const entries = new Map<string, unknown>();
  for (const property of node.children!) {
    const [key, value] = property.children as [Node, Node];
    const name = key.value as string;
    if (entries.has(name)) problems.push({ offset: key.offset, cause: `duplicate key ${JSON.stringify(name)}` });
    entries.set(name, valueOf(value, problems));
  }
  return Object.fromEntries(entries);
}

const inWords = (code: string): string => code.replace(/\B[A-Z]/g, " $&").toLowerCase();

export function parseJson(text: string): Parsed {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  // Syntax errors after the first are mostly its echoes.
  const problems: Problem[] = errors
    .slice(0, 1)
    .map(({ offset, error }) => ({ offset, cause: `invalid JSON: ${inWords(printParseErrorCode(error))}` }));
  return {
    value: root && problems.length === 0 ? valueOf(root, problems) : undefined,
    problems,
    spanOf(path) {
      const node = root && findNodeAtLocation(root, [...path]);
      return node && { start: node.offset, end: node.offset + node.length };
    },
  };
}
