import type { Setup } from "../environments/options.js";
import { readBytesValue } from "../environments/seeds/bytes.js";
import { prepareSetups } from "../environments/setup/prepare.js";
import { IndexedRows } from "../environments/templates/indexed-rows.js";
import type { TemplateVersion } from "../environments/templates/versions.js";
import { Refusal } from "../errors.js";
import { builtIn } from "../services/registry.js";
import { hashOf } from "../store/bytes.js";
import type { Swaps } from "../store/journal.js";
import { rowFromJson } from "../store/rows.js";
import type { Tables } from "../store/tables.js";
import type { TemplateRows } from "./contents.js";

/** Puts hashes in place of the bytes in an exported template, as an environment has them. Gives the bytes. */
function takeBytes({ rows }: TemplateRows, tables: Tables): Map<string, Buffer> {
  const contents = new Map<string, Buffer>();
  const put = (content: Buffer): string => {
    const hash = hashOf(content);
    contents.set(hash, content);
    return hash;
  };
  for (const [name, { columns }] of Object.entries(tables)) {
    for (const column of Object.keys(columns).filter((at) => columns[at]!.holdsBytes)) {
      for (const row of rows[name] ?? []) {
        const reading = readBytesValue(row[column] ?? null, put, () => undefined);
        row[column] = "value" in reading ? reading.value : null;
      }
    }
  }
  return contents;
}

/** A saved template as something that setups can be worked out against. Its rows are left fit to be shown. */
export function versionOf(template: TemplateRows): TemplateVersion | undefined {
  const { service, fingerprint, rows } = template;
  const tables = builtIn.find(service)?.tables;
  const contents = takeBytes(template, tables ?? (template.tables as Tables | undefined) ?? {});
  if (!tables || fingerprint === undefined) return undefined;
  const all = Object.fromEntries(Object.keys(tables).map((name) => [name, rows[name] ?? []]));
  const indexed = Object.assign(new IndexedRows(tables, all), { contents });
  return { id: fingerprint, service, summary: { people: [], tokens: [], timers: [] }, indexed: async () => indexed };
}

/** By service, what a test's setup did to its templates, in whole rows. What cannot be worked out here is left out. */
export async function setupSwaps(setup: Setup, versions: readonly TemplateVersion[]): Promise<Record<string, Swaps>> {
  const known = Object.entries(setup).filter(([name]) => versions.some(({ service }) => service === name));
  const prepared = await prepareSetups(builtIn, Object.fromEntries(known), versions).catch((error: unknown) => {
    if (error instanceof Refusal) return [];
    throw error;
  });
  const whole = (service: string, swaps: Swaps): Swaps =>
    Object.fromEntries(
      Object.entries(swaps).map(([name, { leaving, arriving }]) => [
        name,
        { leaving, arriving: arriving.map((row) => rowFromJson(builtIn.table(service, name), row)) },
      ]),
    );
  return Object.fromEntries(prepared.map(({ service, forward }) => [service, whole(service, forward)]));
}
