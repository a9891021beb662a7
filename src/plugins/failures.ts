// Says why a plug-in's code did not load, and where.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "../errors.js";

function placeInStack(error: Error, folder: string): string | undefined {
  const [, rest] = (error.stack ?? "").split(`${pathToFileURL(folder).href}/`);
  return rest && /^[^\s)]+/.exec(rest)?.[0];
}

/** Node does not say which of an import's files it could not parse. */
async function placeOfBadSyntax(folder: string): Promise<string | undefined> {
  const { parse } = await import("acorn");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  for (const file of files.filter((name) => /\.m?js$/.test(name) && !name.includes("node_modules"))) {
    try {
      parse(readFileSync(join(folder, file), "utf8"), { ecmaVersion: "latest", sourceType: "module" });
    } catch (error) {
      const { loc } = error as { loc?: { line: number } };
      if (loc) return `${file}:${loc.line}`;
    }
  }
  return undefined;
}

export async function describeFailure(error: unknown, folder: string): Promise<string> {
  if (!(error instanceof Error)) return messageOf(error);
  const place =
    placeInStack(error, folder) ?? (error.name === "SyntaxError" ? await placeOfBadSyntax(folder) : undefined);
  return `${error.name === "Error" ? "" : `${error.name}: `}${error.message}${place ? ` (${place})` : ""}`;
}
