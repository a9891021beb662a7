export const MIB = 1024 * 1024;

/** Together these bound an import's memory. docs/importing.md lists them. */
export const IMPORT_LIMITS = {
  archiveBytes: 1024 * MIB,
  entries: 200_000,
  /** Of all the entries that are read. */
  unpackedBytes: 256 * MIB,
  /** Of one entry, or of a CSV file. */
  fileBytes: 64 * MIB,
  /** Parsed JSON takes memory by the value, however few bytes spell it. */
  valuesPerFile: 2_000_000,
  values: 12_000_000,
  csvColumns: 500,
  rows: 300_000,
};

export type ImportLimits = typeof IMPORT_LIMITS;

export const sizeText = (bytes: number): string => (bytes % MIB === 0 ? `${bytes / MIB} MiB` : `${bytes} bytes`);
