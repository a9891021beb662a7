// Writes a new plug-in's folder.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { z } from "zod";
import { codeOf, messageOf, Refusal } from "../errors.js";
import { services } from "../services/registry.js";
import { conflictOf, hostName, serviceName } from "./manifest.js";
import { readApi } from "./openapi/document.js";
import { generatePlugin } from "./openapi/generate.js";

export interface ScaffoldOptions {
  readonly name: string;
  /** Needed unless the OpenAPI document names a server. */
  readonly host?: string;
  readonly openapi?: string;
}

export interface Scaffold {
  readonly host: string;
  /** By their paths within the folder. */
  readonly files: Readonly<Record<string, string>>;
  /** What a person should know of what was written. */
  readonly notes: readonly string[];
}

function checked(flag: string, value: string, shape: z.ZodType<string>): string {
  const { error } = shape.safeParse(value);
  if (error) throw new Refusal(400, `${flag} ${JSON.stringify(value)} ${error.issues[0]!.message}`);
  return value;
}

function starterFiles(name: string, host: string): Scaffold["files"] {
  const filled = (file: string): string =>
    readFileSync(new URL(`assets/starter/${file}`, import.meta.url), "utf8")
      .replaceAll("SERVICE_NAME", name)
      .replaceAll("SERVICE_HOST", host);
  return {
    ...Object.fromEntries(["index.js", "tables.js", "operations.js"].map((file) => [file, filled(file)])),
    [`seeds/${name}_default.yaml`]: filled("seed.yaml"),
    [`testsuites/${name}-bench.yaml`]: filled("suite.yaml"),
  };
}

/** The second is for editors and `tsc`: it leads the import to this installation's types. */
function projectFiles(dir: string): Scaffold["files"] {
  const types = relative(resolve(dir), fileURLToPath(new URL("../plugin.d.ts", import.meta.url))).replaceAll(sep, "/");
  const compilerOptions = {
    ...{
      module: "nodenext",
      target: "es2023",
      checkJs: true,
      strict: true,
      skipLibCheck: true,
      maxNodeModuleJsDepth: 0,
    },
    paths: { "soundstage/plugin": [types.startsWith("../") ? types : `./${types}`] },
  };
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  return { "package.json": json({ private: true, type: "module" }), "jsconfig.json": json({ compilerOptions }) };
}

function writeFiles(dir: string, files: Scaffold["files"]): void {
  try {
    mkdirSync(dir, { recursive: true });
    const present = readdirSync(dir, { withFileTypes: true }).filter((entry) => entry.isFile());
    const clash = present.find(({ name }) => Object.hasOwn(files, name) || /^index\.m?[jt]s$/.test(name));
    if (clash) throw new Refusal(409, `${join(dir, clash.name)} exists already; choose a new folder`);
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      writeFileSync(join(dir, path), content, { flag: "wx" });
    }
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    throw new Refusal(400, `cannot write the plug-in to ${dir}: ${messageOf(error)}`);
  }
}

export async function scaffoldPlugin(dir: string, options: ScaffoldOptions): Promise<Scaffold> {
  const name = checked("--name", options.name, serviceName);
  const api = options.openapi === undefined ? undefined : await readApi(options.openapi);
  const given = options.host?.toLowerCase().replace(/^https:\/\/|\/$/g, "");
  const isUsable = hostName.safeParse(api?.host).success;
  if (given === undefined && !isUsable) {
    throw new Refusal(
      400,
      `give --host, the name by which agents call the API${api ? "; the document names none" : ""}`,
    );
  }
  const host = checked("--host", given ?? api!.host!, hostName);
  const conflict = conflictOf({ name, hosts: [host], domains: [] }, services);
  if (conflict !== undefined) throw new Refusal(409, conflict);
  const { files, notes } = api ? generatePlugin(api, name, host) : { files: starterFiles(name, host), notes: [] };
  const all = { ...files, ...projectFiles(dir) };
  writeFiles(dir, all);
  return { host, files: all, notes };
}
