import { copyFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Soundstage } from "../client/soundstage.js";
import { codeOf, messageOf, Refusal } from "../errors.js";
import type { Rows } from "../store/tables.js";
import { TEMPLATES } from "../suites/eval/file-names.js";
import type { Test } from "../protocol/suite.js";
import type { TemplateRows } from "./contents.js";
import { builtIn } from "../services/registry.js";

/** One that does not fit is left out, and its episodes are shown with ids in place of names. */
const ROOM_FOR_TEMPLATES = 48 * 1024 * 1024;

const savedTemplates = z.record(
  z.string(),
  z.object({
    service: z.string(),
    fingerprint: z.string().optional(),
    tables: z.record(z.string(), z.unknown()).optional(),
    rows: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))),
  }),
);

/** Keeps the rows that the tests start from, so that a report can show each episode's world without a server. */
export async function saveTemplates(client: Soundstage, tests: readonly Test[], folder: string): Promise<void> {
  const saved: [string, TemplateRows][] = [];
  let room = ROOM_FOR_TEMPLATES;
  const services = await client.listServices();
  for (const name of new Set(tests.flatMap(({ templates }) => templates.map((template) => template.name)))) {
    const { service, seed } = await client.exportTemplate(name);
    const { fingerprint } = await client.getTemplate(name);
    const rows = Object.fromEntries(Object.entries(seed).filter(([table]) => !table.startsWith("_"))) as Rows;
    const tables = builtIn.find(service) ? undefined : services.find((one) => one.name === service)?.tables;
    const size = JSON.stringify(rows).length;
    if (size <= room) saved.push([name, { service, fingerprint, rows, tables }]);
    else if (tables) saved.push([name, { service, rows: {}, tables }]);
    if (size <= room) room -= size;
  }
  await writeFile(join(folder, TEMPLATES), JSON.stringify(Object.fromEntries(saved)));
}

/** For results that are made from another folder's, which need not have any templates. */
export async function copyTemplates(from: string, to: string): Promise<void> {
  await copyFile(join(from, TEMPLATES), join(to, TEMPLATES)).catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw error;
  });
}

/** By name. A folder need not have any. */
export async function readTemplates(folder: string): Promise<Map<string, TemplateRows>> {
  const file = join(folder, TEMPLATES);
  try {
    const saved = savedTemplates.parse(JSON.parse(await readFile(file, "utf8")));
    return new Map(Object.entries(saved as Record<string, TemplateRows>));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return new Map();
    const cause = error instanceof z.ZodError ? "it does not hold templates" : messageOf(error);
    throw new Refusal(400, `${file}: ${cause}; without this file the report can still be written`);
  }
}
