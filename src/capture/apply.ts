import { mkdir, readFile, writeFile } from "node:fs/promises";
import { delimiter, dirname, join, sep } from "node:path";
import type { Target } from "../net/target.js";
import type { CaptureDocument, CaptureFile, CaptureVariable } from "../protocol/capture.js";
import { SHORTEST_REAL_TOKEN } from "./real-tokens.js";

export type Variables = Readonly<Record<string, string | undefined>>;

export interface Placement {
  /** An empty folder for the files, which only the process's user can read. */
  readonly dir: string;
  readonly proxyUrl: string;
  readonly relay: Target;
  /** What the process would get were it not captured. */
  readonly inherited: Variables;
  /** Added to those. Merged like them, but neither removed nor searched for tokens. */
  readonly added?: Variables | undefined;
}

type Fill = (text: string) => string;

function filler({ dir, proxyUrl, relay }: Placement): Fill {
  const values: Variables = {
    // In NODE_OPTIONS a backslash is an escape, and Windows takes either kind of slash.
    dir: dir.replaceAll(sep, "/"),
    pathSeparator: delimiter,
    proxyUrl,
    relayHost: relay.host,
    relayPort: String(relay.port),
  };
  return (text) => text.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => values[name] ?? placeholder);
}

function withoutSecrets({ remove, tokens }: CaptureDocument, inherited: Variables): Variables {
  function swapTokens(name: string, text: string): string {
    const left = tokens.replace.reduce(
      (rest, { pattern, value }) => rest.replace(new RegExp(pattern, "g"), value),
      text,
    );
    const standIn = tokens.variables.find((variable) => variable.name === name)?.value;
    return standIn !== undefined && left.length >= SHORTEST_REAL_TOKEN ? standIn : left;
  }
  const kept = Object.entries(inherited).filter(([name]) => !name.match(remove));
  return Object.fromEntries(
    kept.map(([name, text]) => [name, !text || tokens.keep.includes(text) ? text : swapTokens(name, text)]),
  );
}

function valueOf({ parts, separator }: CaptureVariable, base: Variables, fill: Fill): string {
  const pieces = parts.flatMap((part) => {
    if (typeof part === "string") return fill(part);
    const { drop } = part;
    const value = base[part.inherit] ?? "";
    return drop === undefined ? value : value.split(/[\s,]+/).filter((entry) => !entry.toLowerCase().match(drop));
  });
  return pieces.filter(Boolean).join(fill(separator));
}

async function contentOf(file: CaptureFile, base: Variables, fill: Fill): Promise<string | Buffer> {
  if (file.encoding === "base64") return Buffer.from(file.content, "base64");
  const paths = new Set(file.include.map((path) => path.replace(/^\$(\w+)/, (_, name: string) => base[name] ?? "")));
  const included = await Promise.all([...paths].map((path) => readFile(path, "utf8").catch(() => "")));
  const text = [...included.filter(Boolean), fill(file.content)].join("\n");
  return file.only === undefined ? text : `${[...new Set(text.match(new RegExp(file.only, "g")))].join("\n")}\n`;
}

const baseOf = (document: CaptureDocument, { inherited, added }: Placement): Variables => ({
  ...withoutSecrets(document, inherited),
  ...added,
});

/** All the variables of a captured process. */
export function variablesOf(document: CaptureDocument, placement: Placement): Record<string, string> {
  const [fill, base] = [filler(placement), baseOf(document, placement)];
  return Object.fromEntries([
    ...Object.entries(base).filter(([, value]) => value !== undefined),
    ...document.defaults
      .filter(({ unless }) => unless.every((name) => !base[name]))
      .map(({ name, value }) => [name, fill(value)]),
    ...document.variables.map((variable) => [variable.name, valueOf(variable, base, fill)]),
  ]);
}

/** Writes the document's files, and returns all the variables of a captured process. */
export async function applyCapture(document: CaptureDocument, placement: Placement): Promise<Record<string, string>> {
  const [fill, base] = [filler(placement), baseOf(document, placement)];
  await Promise.all(
    document.files.map(async (file) => {
      const path = join(placement.dir, file.path);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, await contentOf(file, base, fill));
    }),
  );
  return variablesOf(document, placement);
}
