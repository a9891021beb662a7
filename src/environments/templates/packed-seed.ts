import type { Registry } from "../../services/registry.js";
import { loadSeedFile } from "../seeds/files.js";
import type { Seed } from "../seeds/load.js";
import { storableJson } from "../../store/values.js";

const ROWS_PER_CHUNK = 1_000;

/** A seed with its rows as they are stored, in UTF-8. Each chunk owns its memory, so a thread can hand it over. */
export interface PackedSeed extends Omit<Seed, "rows"> {
  readonly chunks: readonly {
    readonly table: string;
    readonly chunk: number;
    readonly json: Uint8Array<ArrayBuffer>;
  }[];
}

export function packSeed({ rows, ...rest }: Seed): PackedSeed {
  const chunks = Object.entries(rows).flatMap(([table, all]) =>
    Array.from({ length: Math.ceil(all.length / ROWS_PER_CHUNK) }, (_, chunk) => ({
      table,
      chunk,
      json: new TextEncoder().encode(storableJson(all.slice(chunk * ROWS_PER_CHUNK, (chunk + 1) * ROWS_PER_CHUNK))),
    })),
  );
  return { ...rest, chunks };
}

/** The seed may name files below `folders`. */
export async function packSeedFile(path: string, folders: readonly string[], registry: Registry): Promise<PackedSeed> {
  return packSeed(await loadSeedFile(path, undefined, folders, registry));
}
