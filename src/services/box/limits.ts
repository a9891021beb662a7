/** docs/services/box.md lists these. */
export const LIMITS = {
  fileBytes: 100_000_000,
  /** Of a file's `text` column. */
  textCharacters: 100_000,
  folderDepth: 100,
  itemsPerCopy: 1_000,
  /** Copying is refused beyond these two, since a few calls could otherwise double the account again and again. */
  files: 20_000,
  textBytes: 256 * 1024 * 1024,
  searchWords: 64,
  searchCandidates: 10_000,
} as const;
