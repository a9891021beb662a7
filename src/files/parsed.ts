export type Path = readonly (string | number)[];

/** What a parser of one syntax hands back. Offsets count characters of the text. */
export interface Parsed {
  readonly value: unknown;
  readonly problems: readonly { readonly offset: number; readonly cause: string }[];
  spanOf(path: Path): { readonly start: number; readonly end: number } | undefined;
}
