import { readGeneratedJson } from "../kit/generated.js";
import { groupBy } from "../kit/lists.js";
import { codeList, markdownTable } from "../kit/markdown.js";
import { methods } from "./methods/index.js";

function methodRow(name: string): string[] {
  const { arguments: schema, gaps = [], tokens = [], differences } = methods.get(name) ?? {};
  const notes = [tokens.join() === "user" && "User token", gaps.length > 0 && `Gaps: ${codeList(gaps)}`, differences];
  return [codeList([name]), codeList(Object.keys(schema?.shape ?? {})), notes.filter(Boolean).join(". ")];
}

function missingRows(names: readonly string[]): string[][] {
  return [...groupBy(names, (name) => name.split(".")[0]!)].map(([family, all]) => [
    codeList([family]),
    family === "admin" ? `All ${all.length}` : codeList(all.map((name) => name.slice(family.length + 1))),
  ]);
}

export function coverage(): string {
  const { source, items } = readGeneratedJson<{ source: string; items: string[] }>("slack", "methods.json");
  const served = items.filter((name) => name === "api.test" || methods.has(name));
  const missing = items.filter((name) => !served.includes(name));
  return [
    `Of the ${items.length} methods in \`${source}\`, ${served.length} are served.`,
    markdownTable(["Method", "Arguments", "Notes"], served.map(methodRow)),
    `The other ${missing.length} are reported as gaps.`,
    markdownTable(["Family", "Methods"], missingRows(missing)),
  ].join("\n\n");
}
